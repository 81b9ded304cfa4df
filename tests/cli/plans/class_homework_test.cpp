#include "model/base/csv.h"
#include "model/courseware/zip_file.h"
#include "tests/cli/run_cli.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

namespace warpfit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class ClassHomework : public testing::Test {
protected:
    /// Students share five names.
    std::string listOf(int count) const
    {
        const std::array names{"王伟", "An Ode", "李娜", "Bo Lu", "<b>Cy</b>"};
        std::string csv = "学号,姓名\n";
        for (int student = 0; student < count; ++student)
            csv += csvRow({"00" + std::to_string(100 + student), names[student % names.size()]});
        return folder.write("class.csv", csv);
    }

    static CliResult run(std::vector<std::string> command, const std::vector<std::string>& flags,
                         const std::string& input = {})
    {
        command.insert(command.end(), flags.begin(), flags.end());
        return runCli(command, input);
    }

    /// A row for each answer, with the ids as a spreadsheet leaves them.
    static std::string perfectAnswers(const std::vector<std::string>& flags)
    {
        std::string csv = "Student ID,Exercise,Answer\n";
        for (const Json& line : run({"exercises", "--json", "--count", "8"}, flags).lines()) {
            const Json value = line["answer"].value("value", line["answer"]["blocks_per_sm"]);
            csv += csvRow({line.value("student", "00100").substr(2), line["number"].dump(),
                           value.is_string() ? value.get<std::string>() : value.dump()});
        }
        return csv;
    }

    TemporaryFolder folder;
};

// Printed sheets are marked by their seed, so these must never change. The first is the first release's whole output.
TEST_F(ClassHomework, SeedsKeepTheirSheets)
{
    EXPECT_EQ(checksumOf(runCli({"exercises", "--seed", "7", "--count", "200", "--json"}).out), 2056804727U);
    const auto numbersOf = [](const std::vector<std::string>& flags) {
        std::string numbers;
        for (Json& line : run({"exercises", "--seed", "7", "--count", "24", "--json", "--questions"}, flags).lines()) {
            line.erase("question");
            numbers += line.dump();
        }
        return checksumOf(numbers);
    };
    EXPECT_EQ(numbersOf({"--kinds", "all"}), 899257460U);
    EXPECT_EQ(numbersOf({"--roster", listOf(5)}), 2906013871U);
    EXPECT_EQ(numbersOf({"--roster", listOf(5), "--kinds", "all", "--textbook"}), 2360787003U);
}

TEST_F(ClassHomework, TwoHundredPerfectStudentsGetFullMarks)
{
    const std::vector<std::string> flags{"--seed", "7", "--kinds", "all", "--roster", listOf(200)};
    const CliResult marked = run({"mark", "-", "--json"}, flags, perfectAnswers(flags));
    EXPECT_EQ(marked.err, "");
    const std::vector<Json> students = marked.lines();
    ASSERT_EQ(students.size(), 200U);
    for (const Json& student : students)
        EXPECT_EQ(student["score"], 8) << student;
    EXPECT_EQ(students[199]["id"], "00299");
}

TEST_F(ClassHomework, AStudentsSheetOutlivesChangesToTheList)
{
    const auto sheetIn = [](const std::string& list) {
        return runCli({"exercises", "--seed", "7", "--count", "4", "--roster", "-", "--student", "2", "--json"}, list)
            .out;
    };
    EXPECT_THAT(sheetIn("id,name\n1,A\n2,B\n"), testing::StartsWith(R"({"student":"2","name":"B","number":1,)"));
    EXPECT_EQ(sheetIn("id,name\n1,A\n2,B\n"), sheetIn("name;id\nB;2\nD;4\nC;3\n"));
}

TEST_F(ClassHomework, MarksThatFitOtherSheetsSaySo)
{
    const std::string list = listOf(30);
    const std::string own = perfectAnswers({"--seed", "7", "--roster", list});
    EXPECT_THAT(runCli({"mark", "-", "--seed", "7"}, own).err, HasSubstr("again with the class list (--roster)"));
    EXPECT_THAT(runCli({"mark", "-", "--seed", "8", "--roster", list}, own).err, HasSubstr("Check that the seed"));
    EXPECT_THAT(runCli({"mark", "-", "--seed", "7", "--roster", list}, perfectAnswers({"--seed", "7"})).err,
                HasSubstr("again without the class list"));
}

TEST_F(ClassHomework, MarksThatFitOnlySomeExercisesSaySo)
{
    const std::string list = listOf(30);
    const std::vector<std::string> mark{"mark", "-", "--seed", "7", "--roster", list};
    EXPECT_EQ(runCli(mark, perfectAnswers({"--seed", "7", "--roster", list})).err, "");
    EXPECT_THAT(runCli(mark, perfectAnswers({"--seed", "7", "--roster", list, "--textbook"})).err,
                HasSubstr("again with it (--textbook)"));
    EXPECT_THAT(runCli(mark, perfectAnswers({"--seed", "7", "--roster", list, "--gpu", "gtx-1080,t4,a100,b200"})).err,
                HasSubstr("Check that the seed"));
}

TEST_F(ClassHomework, EachStudentsFileHasNoKeyAndNoSeed)
{
    const std::vector<std::string> flags{"--seed", "86421357", "--count", "4", "--roster", listOf(5)};
    ASSERT_EQ(run({"exercises", "--each", folder.path("out")}, flags).status, 0);
    EXPECT_THAT(contentsOf(folder.path("out/00100_王伟.html")), HasSubstr("王伟 (00100)"));
    EXPECT_THAT(contentsOf(folder.path("out/00104_b-Cy-b.html")),
                testing::AllOf(HasSubstr("&lt;b&gt;Cy"), Not(HasSubstr("86421357")), Not(HasSubstr("00100")),
                               Not(HasSubstr("limited by"))));
    EXPECT_THAT(run({"exercises", "--html", "--questions"}, flags).out,
                testing::AllOf(HasSubstr("page-break-before"), Not(HasSubstr("86421357"))));
    EXPECT_THAT(run({"exercises", "--html", "--key"}, flags).out,
                testing::AllOf(HasSubstr("mark answers.csv --seed 86421357"), HasSubstr("李娜 (00102)")));
    EXPECT_THAT(run({"exercises", "--template"}, flags).out,
                HasSubstr("Student ID,Name,Q1,Q2,Q3,Q4\n00100,王伟,,,,\n"));
}

TEST_F(ClassHomework, GradeBooksGetTheirOwnColumnsBack)
{
    const auto marksFor = [&](const std::string& list) {
        const std::vector<std::string> flags{"--seed", "7", "--roster", folder.write("list.csv", list)};
        std::string answers = "Student ID,Q1,Q2\n100,";
        answers += run({"exercises", "--json"}, flags).lines()[0]["answer"]["blocks_per_sm"].dump() + ",\n";
        return run({"mark", "-", "--csv", "--title", "Week 3", "--each", folder.path("feedback")}, flags, answers).out;
    };
    EXPECT_EQ(marksFor("Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)\n  Points Possible,,,,,5\n"
                       "\"Ode, An\",51,00100,aode,A,4\n\"Lu, Bo\",52,00101,blu,B,3\n"),
              "Student,ID,SIS User ID,SIS Login ID,Section,Week 3\nPoints Possible,,,,,2\n"
              "\"Ode, An\",51,00100,aode,A,1\n\"Lu, Bo\",52,00101,blu,B,\n");
    const auto rows = readCsv(marksFor("First name,Last name,ID number,Email address\nAn,Ode,00100,a@x.test\n"), ',');
    EXPECT_THAT(rows->at(0).cells, ElementsAre("First name", "Last name", "ID number", "Email address", "score",
                                               "out_of", "Q1", "Q2", "feedback"));
    EXPECT_THAT(rows->at(1).cells,
                ElementsAre("An", "Ode", "00100", "a@x.test", "1", "2", "1", "0", HasSubstr("Exercise 2: no answer")));
    EXPECT_THAT(contentsOf(folder.path("feedback/00100_An-Ode.txt")), HasSubstr("Week 3\nAn Ode (00100): 1 of 2\n"));
}

TEST_F(ClassHomework, TheKeyIsEnoughToMarkAToyGpuWith)
{
    const std::string toy = R"({"base":"t4","sms":2,"max_blocks_per_sm":8})";
    const std::string file = folder.write("toy.json", R"({"kernels": [{"threads": 32}], "gpu": )" + toy + "}");
    const std::vector<std::string> flags{"--seed", "7", "--gpu", file, "--kinds", "waves", "--textbook"};
    EXPECT_THAT(run({"exercises", "--key"}, flags).out, HasSubstr("--gpu '" + toy + "' --kinds waves --textbook"));
    EXPECT_EQ(runCli({"mark", "-", "--json", "--seed", "7", "--gpu", toy, "--kinds", "waves", "--textbook"},
                     perfectAnswers(flags))
                  .json()["score"],
              8);
}

TEST_F(ClassHomework, ComesOutInTheChosenLanguage)
{
    const std::vector<std::string> flags{"--seed", "7", "--count", "2", "--roster", listOf(1), "--language", "zh_CN"};
    EXPECT_THAT(run({"exercises", "--html"}, flags).out, testing::AllOf(HasSubstr("线程块"), Not(HasSubstr("kernel"))));
    EXPECT_THAT(run({"mark", "-", "--csv"}, flags, "学号,Q1,Q2\n100,999,\n").out,
                testing::AllOf(HasSubstr("学号,姓名,score,"), HasSubstr("未作答")));
}

} // namespace
} // namespace warpfit::test
