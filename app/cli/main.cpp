#include "app/cli/cli_program.h"
#include "app/streams/standard_streams.h"
#include "app/streams/system_languages.h"

#include <iostream>

int main(int argc, char** argv)
{
    using namespace warpfit;
    prepareStandardStreams();
    return cli::runProgram(
        {argv + 1, argv + argc}, std::cin, std::cout, std::cerr,
        {isTerminal(StandardStream::In), isTerminal(StandardStream::Out), isTerminal(StandardStream::Err)},
        systemLanguages());
}
