#include "tests/cli/run_cli.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

namespace warpfit::test {
namespace {

TEST(LessonsCommand, ListsTheCourse)
{
    const std::vector<Json> lessons = runCli({"lessons", "--json"}).lines();
    ASSERT_EQ(lessons.size(), 13);
    EXPECT_EQ(lessons[2]["id"], "limits");
    EXPECT_EQ(lessons[2]["title"], "The four limits");
    EXPECT_EQ(lessons[2]["steps"], 7);
}

TEST(LessonsCommand, PrintsALessonWithTheAnswersForAGpu)
{
    EXPECT_EQ(runCli({"lessons", "limits", "--json"}).json()["script"][1]["answer"], "2");
    EXPECT_EQ(runCli({"lessons", "3", "--gpu", "t4", "--json"}).json()["script"][1]["answer"], "1");
    EXPECT_THAT(runCli({"lessons", sourcePath("tests/data/format1/lesson.json").string()}).out,
                testing::HasSubstr("answer: 6"));
}

TEST(LessonsCommand, BadInputIsStatusTwoWithTheCause)
{
    const CliResult unknown = runCli({"lessons", "clifs"});
    EXPECT_EQ(unknown.status, 2);
    EXPECT_THAT(unknown.err, testing::HasSubstr("Did you mean \"cliffs\"?"));
    EXPECT_EQ(runCli({"lessons", "-"}, "").status, 2);
    EXPECT_THAT(runCli({"simulate", sourcePath("tests/data/format1/lesson.json").string()}).err,
                testing::HasSubstr("This is a lesson"));
}

std::string lessonSample(const std::string& name)
{
    return sourcePath("tests/data/format1/" + name).string();
}

TEST(MarkingLessons, FormatOneStillMarks)
{
    const CliResult result =
        runCli({"mark", lessonSample("lesson-answers.json"), lessonSample("lesson.json"), "--json"});
    EXPECT_EQ(result.status, 0) << result.err;
    const Json student = result.json();
    EXPECT_EQ(student["id"], "101");
    EXPECT_EQ(student["score"], 1);
    EXPECT_EQ(student["out_of"], 3);
    EXPECT_EQ(student["answers"][0]["given"], 7);
    EXPECT_EQ(student["answers"][0]["expected"], "6");
    EXPECT_EQ(student["answers"][1]["verdict"], "right");
}

TEST(MarkingLessons, AFolderIsMarkedForTheGradeBookInSpiteOfABadFile)
{
    const TemporaryFolder folder;
    std::filesystem::create_directories(folder.path("in/王伟_101"));
    folder.write("in/王伟_101/a.json", R"({"student": "王伟", "id": "101", "lesson_answers": [
        {"lesson": "limits", "shipped": true, "steps": [{"step": 2, "asks": "blocks_per_sm", "gpu": "t4", "first_answer": 1}]},
        {"lesson": "cliffs", "shipped": true, "steps": []}]})");
    folder.write("in/cut.json", R"({"student": "B", )");
    const std::string roster = folder.write("class.csv", "Name,Student ID\n王伟,101\nB,102\n");
    const CliResult result = runCli({"mark", folder.path("in"), "--lesson", "limits", "--roster", roster, "--csv"});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, testing::HasSubstr("cut.json"));
    EXPECT_THAT(result.out, testing::HasSubstr("\n王伟,101,1,6,1,0,0,0,0,0,"));
}

TEST(MarkingLessons, TheWrongFlagsAreExplained)
{
    const std::string answers = lessonSample("lesson-answers.json");
    EXPECT_THAT(runCli({"mark", answers, "--seed", "7"}).err, testing::HasSubstr("leave out --seed"));
    EXPECT_THAT(runCli({"mark", answers}).err, testing::HasSubstr("give its file"));
    EXPECT_THAT(runCli({"mark", answers, "--lesson", "clifs"}).err, testing::HasSubstr("Did you mean \"cliffs\"?"));
    EXPECT_THAT(runCli({"simulate", answers}).err, testing::HasSubstr("warpfit-cli mark"));
}

} // namespace
} // namespace warpfit::test
