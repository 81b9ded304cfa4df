#include "model/exercises/roster_match.h"

#include <gmock/gmock.h>

namespace warpfit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> listedIn(const std::string& source)
{
    const Result<Roster> roster = readRoster(source);
    if (!roster)
        return {roster.error().message().str()};
    std::vector<std::string> labels;
    for (const ListedStudent& student : roster->students)
        labels.push_back(student.label().str());
    return labels;
}

TEST(ClassList, IsTheSameInEveryLayout)
{
    for (const char* source :
         {"id,name\n007,An Ode\n008,An Ode\n", "name,email,id\nAn Ode,a@x.test,007\nAn Ode,b@x.test,008\n",
          "student,name\n007,An Ode\n008,An Ode",
          "\xEF\xBB\xBFsep=;\r\nClass list by ID;;\r\n;;\r\nNo.;Student ID;Name\r\n1;'007;An Ode\r\n2;=\"008\";An "
          "Ode\r\n;Total;2\r\n",
          "First name\tLast name\tID number\tEmail address\tGroups\nAn\tOde\t007\ta@x.test\tA\nAn\tOde\t008\tb@x."
          "test\t\n",
          "\"First name\",Surname,\"ID number\",Institution,Department,\"Email address\",\"Quiz: Email and ID "
          "(Real)\",\"Last downloaded from this course\"\nAn,Ode,007,,,a@x.test,-,1\nAn,Ode,008,,,b@x.test,3.00,1\n"})
        EXPECT_THAT(listedIn(source), ElementsAre("An Ode (007)", "An Ode (008)")) << source;
    for (const char* source :
         {"并行计算 学生名单\n教师姓名：某某\n序号,学 号,姓　名,班级\n1,２０２３,王伟,一班\n合计：1 人\n",
          "名,姓,学号,电子邮件地址\n伟,王,2023,w@x.test\n"})
        EXPECT_THAT(listedIn(source), ElementsAre("王伟 (2023)")) << source;
}

TEST(ClassList, FromCanvasLeavesOutItsOwnRows)
{
    const Roster roster = readRoster("Student,ID,SIS User ID,SIS Login ID,Section,Name the limit (41),Current Score\n"
                                     ",,,,,Manual Posting,\n    Points Possible,,,,,10.00,(read only)\n"
                                     "\"Ode, An\",51,007,aode,A,,\n\"Lu, Bo\",52,,blu,A,,\n"
                                     "\"Student, Test\",99,,f3a1,A,,\n")
                              .value();
    EXPECT_TRUE(roster.isCanvasGradeBook);
    EXPECT_THAT(roster.headings, ElementsAre("Student", "ID", "SIS User ID", "SIS Login ID", "Section"));
    ASSERT_EQ(roster.students.size(), 2U);
    EXPECT_EQ(roster.students[0].id, "007");
    EXPECT_EQ(roster.students[1].id, "52");
    EXPECT_THAT(roster.notes.back().str(), HasSubstr("1 student has no \"SIS User ID\""));
}

TEST(ClassList, ThatCannotBeTrustedNamesTheCause)
{
    const std::map<std::string, std::string> cases{
        {"id,name\n007,A\n8,B\n7,C\n", "Lines 2 and 4 have the same id"},
        {"name\nAn Ode\nan  ode\n", "Lines 2 and 3 have the same name"},
        {"id,name\n1,A\n,B\n", "line 3: \"B\" has no id"},
        {"id,name\n2.02301E+11,A\n", "line 2: A spreadsheet has rounded"},
        {"id,name\n1,Ode, An\n", "line 2: This row has 3 cells"},
        {"id,name\n1,\xCD\xF5\xCE\xB0\n", "such as GBK. Open it in your spreadsheet, and save as CSV UTF-8"},
        {"PK\3\4", "not CSV"},
        {"id,name\n", "No students"},
        {"1,An Ode\n2,Bo Lu\n", "No row says"}};
    for (const auto& [source, words] : cases)
        EXPECT_THAT(listedIn(source), ElementsAre(HasSubstr(words)));
}

TEST(ClassList, GivesSafeAndDistinctFileNames)
{
    const Roster roster =
        readRoster("id,name\n1,王伟\n2,王伟\n../x,A/B\n.x,a:b\ncon,\n3,\u202Etxt.exe\nÉ,É x\né,é x\n").value();
    EXPECT_THAT(studentFileNames(roster),
                ElementsAre("1_王伟", "2_王伟", "x_A-B", "x_a-b_2", "con_sheet", "3_txt-exe", "É_É-x", "é_é-x_2"));
}

class MatchingAList : public testing::Test {
protected:
    /// For each student of the list, the line of their answers, or 0.
    std::vector<int> linesOf(const std::string& source)
    {
        const ClassAnswers answers = readAnswers(source).value();
        const RosterMatch match = matchRoster(roster, answers);
        notes = joinedText(match.notes, "{} {}").str();
        std::vector<int> lines;
        for (const std::optional<int> row : match.rows)
            lines.push_back(row ? answers.students[*row].line : 0);
        return lines;
    }

    Roster roster = readRoster("id,name,email\n001,Wei Wang,w1@x.test\n002,Wei Wang,w2@x.test\n003,An Ode,a@x.test\n"
                               "004,Bo Lu,b@x.test\n")
                        .value();
    std::string notes;
};

TEST_F(MatchingAList, GoesByAnyIdAndThenByAUniqueName)
{
    EXPECT_THAT(linesOf("Student ID,Name,Q1\n2,Wei Wang,4\n1,Wei Wang,4\n,\"Ode, An\",4\n"), ElementsAre(3, 2, 4, 0));
    EXPECT_EQ(notes, "1 student on the class list has no answers: Bo Lu (004).");
    EXPECT_THAT(linesOf("Email,Q1\nW2@x.test,4\n"), ElementsAre(0, 2, 0, 0));
    EXPECT_THAT(linesOf("Student,Q1\n004,4\nan ode,4\n"), ElementsAre(0, 0, 3, 2));
    EXPECT_THAT(linesOf("ID,Name,Q1\n1,Bo Lu,4\n2,An Ode,4\n"), ElementsAre(0, 0, 3, 2)) << "a form's own numbers";
}

TEST_F(MatchingAList, GuessesNothing)
{
    EXPECT_THAT(linesOf("Student ID,Name,Q1\n,Wei Wang,4\n9,Cy Ray,4\n3,Bo Lu,4\n3,An Ode,4\n4,Bo Lu,\n"),
                ElementsAre(0, 0, 5, 0));
    EXPECT_THAT(notes, HasSubstr("\"Wei Wang\" (line 2) is not marked, because 2 students"));
    EXPECT_THAT(notes, HasSubstr("not on the class list, and is not marked: \"Cy Ray\" (9, line 3)"));
    EXPECT_THAT(notes, HasSubstr("\"Bo Lu\" (3, line 4) has the id of An Ode (003)"));
}

} // namespace
} // namespace warpfit::test
