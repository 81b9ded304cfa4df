#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace warpfit::cli {

/// Which of the standard streams are a terminal.
struct Terminals {
    bool in = false;
    bool out = false;
    bool err = false;
};

/// All of warpfit-cli, given the arguments after the program's name. Returns the exit status.
int runProgram(const std::vector<std::string>& arguments, std::istream& in, std::ostream& out, std::ostream& err,
               Terminals terminals = {}, const std::vector<std::string>& systemLanguages = {});

} // namespace warpfit::cli
