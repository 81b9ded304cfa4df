#include "model/base/csv.h"
#include "model/exercises/question_bank.h"
#include "tests/cli/run_cli.h"

#include <gmock/gmock.h>

namespace warpfit::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// One student's right answers to the second variants of seed 7's first exercises.
std::string analysisOfBank(int exercises)
{
    std::vector<std::string> heading{"name", "id", "sis_id", "submitted"};
    std::vector<std::string> row{"=Wei Wang", "71", "S1", "2026-05-04"};
    const Quiz quiz = questionBank({.seed = 7, .count = exercises}, 2).value();
    for (const QuizGroup& group : quiz.groups) {
        heading.insert(heading.end(), {"900: " + group.variants[1].code, "1.0"});
        row.insert(row.end(), {group.variants[1].answers[0].given, "1.0"});
    }
    return csvRow(heading) + csvRow(row);
}

TEST(CoursePlatforms, ABankStatesItsFactsAndKeepsTheSeedOut)
{
    const CliResult bank = runCli({"exercises", "--seed", "918273", "--count", "1", "--gpu", "a100", "--moodle"});
    EXPECT_EQ(bank.status, 0);
    EXPECT_THAT(bank.out, AllOf(HasSubstr("Block slots: 32"), HasSubstr("Registers: 65,536"),
                                HasSubstr("Exercise 1, variant 10"), Not(HasSubstr("918273"))));
    EXPECT_THAT(bank.err, HasSubstr("mark answers.csv --seed 918273 --count 1 --gpu a100"));
}

TEST(CoursePlatforms, ALecturersWordsStayText)
{
    const CliResult bank = runCli({"exercises", "--count", "1", "--moodle", "--title", "/a/b <i>", "--gpu",
                                   R"({"base": "t4", "name": "<script>x", "sms": 2})"});
    EXPECT_THAT(bank.out, AllOf(HasSubstr("$course$/top/ //a//b &amp;lt;i&amp;gt; "),
                                HasSubstr("&amp;lt;script&amp;gt;x"), Not(HasSubstr("&lt;script"))));
}

TEST(CoursePlatforms, BanksOfOtherSeedsGetOtherCategories)
{
    const auto category = [](const char* seed) {
        const std::string xml = runCli({"exercises", "--seed", seed, "--count", "1", "--moodle"}).out;
        return xml.substr(0, xml.find("</category>"));
    };
    EXPECT_EQ(category("7"), category("7"));
    EXPECT_NE(category("7"), category("8"));
}

TEST(CoursePlatforms, BadFlagsAreRefusedByName)
{
    const auto refusal = [](std::vector<std::string> flags) {
        flags.insert(flags.begin(), "exercises");
        const CliResult result = runCli(flags);
        EXPECT_EQ(result.status, 2);
        EXPECT_EQ(result.out, "");
        return result.err;
    };
    EXPECT_THAT(refusal({"--moodle", "--json"}), HasSubstr("--json cannot be mixed"));
    EXPECT_THAT(refusal({"--moodle", "--html"}), HasSubstr("--html"));
    EXPECT_THAT(refusal({"--moodle", "--count", "500", "--variants", "11"}), HasSubstr("at most 5,000 questions"));
    EXPECT_THAT(refusal({"--count", "1", "--qti", "no-such-folder/quiz.zip"}), HasSubstr("no-such-folder/quiz.zip"));
    EXPECT_THAT(runCli({"exercises", "--variants", "3"}).err, HasSubstr("--variants is not used"));
}

TEST(CoursePlatforms, AReportOfAnotherBankIsNeverMarked)
{
    const std::string report = analysisOfBank(3);
    EXPECT_EQ(runCli({"mark", "-", "--seed", "7", "--json"}, report).json()["score"], 3);
    for (std::vector<std::string> flags : std::vector<std::vector<std::string>>{{"--seed", "8"},
                                                                                {"--seed", "7", "--kinds", "waves"},
                                                                                {"--seed", "7", "--gpu", "v100"},
                                                                                {"--seed", "7", "--textbook"}}) {
        flags.insert(flags.begin(), {"mark", "-"});
        const CliResult result = runCli(flags, report);
        EXPECT_EQ(result.status, 2) << flags.back();
        EXPECT_THAT(result.err, AllOf(HasSubstr("line 2"), HasSubstr("other settings"), HasSubstr("Give the seed")));
    }
    for (const std::string code : {"[WF-1-2000000000-AB]", "[WF-501-1-AB]"})
        EXPECT_EQ(runCli({"mark", "-", "--seed", "7"}, "name,id,900: " + code + ",1.0\nAn,1,3,0.0\n").status, 2);
}

TEST(CoursePlatforms, AnExerciseThatTheQuizLeftOutIsNamedAsSuch)
{
    const CliResult result = runCli({"mark", "-", "--seed", "7", "--count", "3"}, analysisOfBank(2));
    EXPECT_THAT(result.out, AllOf(HasSubstr("2 of 3"), HasSubstr("Exercise 3: the quiz did not ask it.")));
    EXPECT_THAT(result.err, HasSubstr("1 student was not given every exercise"));
}

TEST(CoursePlatforms, CanvasGetsItsOwnIdsAndOneAssignment)
{
    EXPECT_EQ(runCli({"mark", "-", "--seed", "7", "--canvas", "--title", "Week 3"}, analysisOfBank(2)).out,
              "Student,ID,SIS User ID,SIS Login ID,Section,Week 3\nPoints Possible,,,,,2\n'=Wei Wang,71,S1,,,2\n");
    EXPECT_THAT(runCli({"mark", "-", "--seed", "7", "--canvas"}, "Name,ID,Q1\nAn,1,32\n").err,
                HasSubstr("--canvas needs the ids"));
}

TEST(CoursePlatforms, QuestionsPastedFromTheSheetAreKnownInAnyOrder)
{
    const std::vector<Json> sheet = runCli({"exercises", "--seed", "7", "--count", "3", "--json"}).lines();
    std::vector<std::string> heading{"name", "id"};
    std::vector<std::string> row{"An", "1"};
    for (const int index : {2, 0, 1}) {
        heading.insert(heading.end(), {"900: " + sheet[index]["question"].get<std::string>(), "1.0"});
        row.insert(row.end(), {sheet[index]["answer"]["blocks_per_sm"].dump(), "0.0"});
    }
    EXPECT_EQ(runCli({"mark", "-", "--seed", "7", "--json"}, csvRow(heading) + csvRow(row)).json()["score"], 3);

    const CliResult inOrder =
        runCli({"mark", "-", "--seed", "7", "--json"}, "name,id,1: First,1.0,2: Second,1.0\nAn,1,32,0.0,2,0.0\n");
    EXPECT_EQ(inOrder.json()["score"], 2);
    EXPECT_THAT(inOrder.err, HasSubstr("taken in the report's order"));
}

} // namespace
} // namespace warpfit::test
