#include "app/cli/console.h"

#include <gmock/gmock.h>

#include <sstream>

namespace warpfit::test {
namespace {

using namespace std::chrono_literals;

/// What a terminal shows after these bytes.
std::string screenAfter(const std::string& bytes)
{
    std::string screen;
    std::string line;
    std::size_t column = 0;
    for (const char byte : bytes + '\n') {
        const std::size_t shownLength = line.find_last_not_of(' ') + 1;
        if (byte == '\n')
            screen += std::exchange(line, {}).substr(0, shownLength) + '\n';
        else if (byte != '\r')
            line.replace(column, 1, 1, byte);
        column = byte == '\n' || byte == '\r' ? 0 : column + 1;
    }
    screen.pop_back();
    return screen;
}

/// Both streams on one terminal. The test alone says what time it is.
class OnATerminal : public testing::Test {
protected:
    std::string screen() const { return screenAfter(bytes.str()); }

    std::stringbuf bytes;
    std::ostream out{&bytes};
    std::ostream err{&bytes};
    std::optional<cli::ProgressLine> progress{std::in_place, out, err, cli::Terminals{.out = true, .err = true}};
};

TEST_F(OnATerminal, ProgressComesAfterTwoSecondsAndIsRewritten)
{
    progress->draw(1s);
    EXPECT_EQ(bytes.str(), "");
    progress->draw(2s);
    EXPECT_EQ(screen(), "warpfit-cli: working, 2 s so far");
    progress->setShare("simulating", 0.425);
    progress->draw(10s);
    EXPECT_EQ(screen(), "warpfit-cli: simulating, 42%, 10 s so far");
    progress->setShare("simulating", 1);
    progress->draw(11s);
    EXPECT_EQ(screen(), "warpfit-cli: working, 11 s so far");
    progress.reset();
    EXPECT_EQ(screen(), "");
}

TEST_F(OnATerminal, WideCharactersAreWipedByTheirColumns)
{
    progress->setLanguage([](const char* /*pattern*/) { return "已用 {} 秒"; });
    progress->draw(2s);
    progress.reset();
    EXPECT_EQ(bytes.str(), "warpfit-cli: 已用 2 秒\r" + std::string(13 + 9, ' ') + '\r');
}

TEST_F(OnATerminal, OtherOutputWipesTheProgressAndIsNeverCutByIt)
{
    progress->draw(2s);
    out << "half";
    progress->draw(3s);
    out << " a line" << '\n';
    progress->draw(4s);
    err << "a note\n";
    EXPECT_EQ(screen(), "half a line\na note\n");
}

TEST(Progress, StaysOutOfLogsAndOfRedirectedAnswers)
{
    for (const bool isTerminal : {false, true}) {
        std::ostringstream out;
        std::ostringstream err;
        cli::ProgressLine progress(out, err, {.err = isTerminal});
        out << "half";
        progress.draw(5s);
        EXPECT_EQ(out.str(), "half");
        EXPECT_EQ(screenAfter(err.str()), isTerminal ? "warpfit-cli: working, 5 s so far" : "");
    }
}

TEST(Progress, CountsTheLinesOfAnInputAndTheShareOfEach)
{
    std::istringstream in("{}\n{}\n{}\n{}\n");
    std::ostringstream out;
    std::ostringstream err;
    cli::Console console(in, out, err, {.err = true});
    std::vector<std::string> seen;
    console.forEachInput("-", [&](const Json&) {
        console.showShareOfAnswer("simulating", 0.5);
        console.progress.draw(2s);
        seen.push_back(screenAfter(err.str()));
        return Result<void>();
    });
    using testing::HasSubstr;
    EXPECT_THAT(seen, testing::ElementsAre(HasSubstr("12%"), HasSubstr("37%"), HasSubstr("62%"), HasSubstr("87%")));
}

} // namespace
} // namespace warpfit::test
