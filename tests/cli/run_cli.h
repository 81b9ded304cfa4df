#pragma once

#include "app/cli/cli_program.h"
#include "model/base/json.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace warpfit::test {

struct CliResult {
    int status = 0;
    std::string out;
    std::string err;

    /// Throws where standard output holds anything but one JSON value a line.
    std::vector<Json> lines() const
    {
        std::vector<Json> values;
        std::istringstream stream(out);
        for (std::string line; std::getline(stream, line);)
            values.push_back(Json::parse(line));
        return values;
    }
    Json json() const { return Json::parse(out); }
};

inline CliResult runCli(const std::vector<std::string>& arguments, const std::string& input = {},
                        const std::vector<std::string>& systemLanguages = {})
{
    std::istringstream in(input);
    std::ostringstream out;
    std::ostringstream err;
    const int status = cli::runProgram(arguments, in, out, err, {}, systemLanguages);
    return {status, out.str(), err.str()};
}

} // namespace warpfit::test
