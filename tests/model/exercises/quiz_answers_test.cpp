#include "model/exercises/answers.h"

#include <gmock/gmock.h>

namespace warpfit::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

constexpr std::string_view moodleStart = "Last name,First name,ID number,Email address,Status,Started,Completed,"
                                         "Duration,Grade/10.00,";
constexpr std::string_view canvasStart = "name,id,sis_id,section,section_id,section_sis_id,submitted,attempt,";

/// Each row is an id, a state and the cells after the grade.
std::string moodleReport(std::string_view questions, const std::vector<std::array<std::string, 3>>& rows)
{
    std::string csv = std::string(moodleStart).append(questions) + "\n";
    for (const auto& [id, state, cells] : rows)
        csv.append("Wang,Wei,")
            .append(id)
            .append(",,")
            .append(state)
            .append(",1 May,1 May,9 mins,5.00,")
            .append(cells) += "\n";
    return csv;
}

std::string canvasReport(std::string_view questions, std::string_view cells)
{
    return std::string(canvasStart).append(questions) + ",n correct,n incorrect,score\n" +
           "Wei Wang,71,S1,Lab A,5,,2026-05-01 10:00:00 UTC,1," + std::string(cells) + ",1,1,1.0\n";
}

std::string notesOn(const ClassAnswers& answers)
{
    return answers.notes.empty() ? "" : joinedText(answers.notes, "{} {}").str();
}

std::string refusalOfReport(const std::string& csv)
{
    const auto answers = readAnswers(csv);
    return answers ? "read" : answers.error().message().str();
}

TEST(QuestionCodes, AreFoundInFlattenedTextAndNowhereElse)
{
    const QuestionCode code{12, 3, 0xA1};
    EXPECT_EQ(code.str(), "[WF-12-3-000000A1]");
    EXPECT_EQ(findQuestionCode("Quiz [WF-x] [WF-12-3-000000A1]On the A100"), code);
    for (const char* text : {"", "[WF-", "[WF-12-3-000000A1", "[WF-0-3-A1]", "[WF-1--3-A1]", "[WF-1-1-123456789]"})
        EXPECT_FALSE(findQuestionCode(text)) << text;
}

TEST(MoodleReports, AnswersGoByTheirCodesAndNotByTheirColumns)
{
    const ClassAnswers answers =
        readAnswers(moodleReport("Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2",
                                 {{"1", "Finished", "\"[WF-2-5-AB]\n\nOn the T4, ...\",4,9,[WF-1-3-CD] On,-,8"},
                                  {"2", "Finished", "[WF-1-1-EF],7,9,[WF-2-5-AB],'-,8"}}))
            .value();
    ASSERT_EQ(answers.students.size(), 2U);
    EXPECT_EQ(answers.platform, CoursePlatform::Moodle);
    EXPECT_THAT(answers.idHeadings, ElementsAre("ID number", "Email address"));
    EXPECT_THAT(answers.students[0].cells, ElementsAre(Pair(2, "4")));
    EXPECT_THAT(answers.students[0].drawn,
                ElementsAre(Pair(1, QuestionCode{1, 3, 0xCD}), Pair(2, QuestionCode{2, 5, 0xAB})));
    EXPECT_THAT(answers.students[1].cells, ElementsAre(Pair(1, "7")));
    EXPECT_THAT(notesOn(answers), IsEmpty());
}

TEST(MoodleReports, HeadingsOfOlderVersionsAndOtherLanguagesAreRead)
{
    for (const std::string heading :
         {"Surname,First name,Email address,State,Started on,Completed,Time taken,Grade/10,Question 1,Response 1,Right "
          "answer 1",
          "姓,名,Email地址,状态,开始时间,完成时间,用时,成绩/10.00,试题 1,回答1,标准答案1",
          "a,b,E-Mail,c,d,e,f,\"g/10,00\",h 1,i 1,j 1"}) {
        const ClassAnswers answers =
            readAnswers(
                heading +
                "\n王,伟,w@example.org,x,1,2,3,0,[WF-1-2-AB],4,9\n李,娜,n@example.org,y,1,-,-,-,[WF-1-2-AB],5,9\n")
                .value();
        ASSERT_EQ(answers.students.size(), 1U) << heading;
        EXPECT_EQ(answers.students[0].name, "王 伟");
        EXPECT_THAT(answers.students[0].ids, ElementsAre("w@example.org"));
        EXPECT_THAT(answers.students[0].cells, ElementsAre(Pair(1, "4"))) << heading;
    }
}

TEST(MoodleReports, OnlyFinishedAttemptsAreKeptAndIdsJoinThem)
{
    const ClassAnswers answers = readAnswers(moodleReport("Response 1", {{"1", "Finished", "3"},
                                                                         {"2", "Finished", "4"},
                                                                         {"1", "In progress", "5"},
                                                                         {"1", "Finished", "6"},
                                                                         {"3", "Never submitted", "7"},
                                                                         {"4", "-", "-"}}) +
                                             "Overall average,,,,,,,,5.00,\n")
                                     .value();
    ASSERT_EQ(answers.students.size(), 2U);
    ASSERT_EQ(answers.students[0].otherAttempts.size(), 1U);
    EXPECT_THAT(answers.students[0].otherAttempts[0].cells, ElementsAre(Pair(1, "6")));
    EXPECT_THAT(notesOn(answers), AllOf(HasSubstr("2 students have no finished attempt"), HasSubstr("(line 6)")));
}

TEST(MoodleReports, TwoVariantsOfOneExerciseAreBothKept)
{
    const ClassAnswers answers = readAnswers(moodleReport("Question 1,Response 1,Question 2,Response 2",
                                                          {{"1", "Finished", "[WF-4-1-AB],3,[WF-4-2-CD],5"}}))
                                     .value();
    EXPECT_THAT(answers.students[0].cells, ElementsAre(Pair(1, "3"), Pair(2, "5")));
    EXPECT_EQ(answers.students[0].drawn.at(2), (QuestionCode{4, 2, 0xCD}));
    EXPECT_THAT(notesOn(answers), HasSubstr("two variants of one exercise"));
}

TEST(MoodleReports, TheWrongDownloadIsRefusedWithItsCure)
{
    for (const char* columns : {"Q. 1 /1.00,Q. 2 /1.00", "Question 1,Right answer 1"})
        EXPECT_THAT(refusalOfReport(moodleReport(columns, {{"1", "Finished", "1,1"}})),
                    AllOf(HasSubstr("has no responses"), HasSubstr("choose Responses")));
    EXPECT_THAT(refusalOfReport(moodleReport("Response 1", {{"1", "", "3"}, {"1", "Finished", "4"}})),
                HasSubstr("\"Last try\""));
    EXPECT_THAT(refusalOfReport(moodleReport("Response 1", {{"1", "In progress", "3"}})),
                HasSubstr("no finished attempt"));
    EXPECT_THAT(refusalOfReport(moodleReport("Response 1,Response 2", {{"1", "Finished", "3"}})),
                AllOf(HasSubstr("line 2"), HasSubstr("cut short")));
    EXPECT_THAT(refusalOfReport("Response 1,Question 1,Status,Last name\n4,[WF-1-2-AB],Finished,An\n"),
                HasSubstr("keep its columns as they are"));
    // The second of two columns in an unknown language may be the right answer.
    EXPECT_THAT(refusalOfReport("Name,Frage 1,x 1\nAn,[WF-1-2-AB],4\n"), HasSubstr("questions of a bank"));
}

TEST(MoodleReports, ALecturersOwnTableIsNotTakenForOne)
{
    for (const char* heading : {"Name,Response 1,Response 2", "Name,Question 1,Question 2", "Name,1: On the T4,2: On",
                                "姓名,第1题,第 2 题"}) {
        const ClassAnswers answers = readAnswers(heading + std::string("\nAn,3,-\n")).value();
        EXPECT_FALSE(answers.platform) << heading;
        EXPECT_THAT(answers.students[0].cells, ElementsAre(Pair(1, "3"), Pair(2, "-")));
    }
}

TEST(CanvasReports, PointsTellABlankFromAVariantThatWasNotDrawn)
{
    const ClassAnswers answers =
        readAnswers(canvasReport("901: [WF-2-1-AB]On,1.0,902: [WF-1-1-CD]On,1.0,903: [WF-1-2-EF]On,1.0,904: Any "
                                 "comments?,0.0",
                                 "6,1.0,,,,0.0,none,0.0"))
            .value();
    EXPECT_EQ(answers.platform, CoursePlatform::Canvas);
    EXPECT_THAT(answers.idHeadings, ElementsAre("sis_id", "id"));
    EXPECT_THAT(answers.students[0].details, ElementsAre("Lab A"));
    EXPECT_THAT(answers.students[0].cells, ElementsAre(Pair(2, "6")));
    EXPECT_EQ(answers.students[0].drawn.at(1).variant, 2);
    EXPECT_THAT(notesOn(answers), HasSubstr("\"Any comments?\" is not marked"));
}

TEST(CanvasReports, AnAnonymousClassIsNotOneStudent)
{
    const ClassAnswers answers =
        readAnswers("section,section_id,submitted,901: Q1,1.0\nLab A,5,x,3,0.0\nLab A,5,x,4,0.0\n").value();
    EXPECT_THAT(answers.idHeadings, IsEmpty());
    EXPECT_EQ(answers.students.size(), 2U);
}

TEST(CanvasReports, ASectionsIdInAnotherLanguageIsNoStudents)
{
    const ClassAnswers answers =
        readAnswers("名称,ID,SIS ID,班级,班级 ID,班级 SIS ID,已提交,901: Q1,1.0\n王伟,71,S1,A,5,B,x,3,0.0\n").value();
    EXPECT_EQ(answers.students[0].name, "王伟");
    EXPECT_THAT(answers.students[0].ids, ElementsAre("S1", "71"));
}

TEST(CanvasReports, BlankVariantsDoNotLengthenTheQuizWherePointsCannotTell)
{
    for (const std::string& csv : {canvasReport("901: [WF-1-1-AB],1.0,902: [WF-1-2-CD],n/a", ",0,6,1"),
                                   canvasReport("9001: [WF-1-1-AB],9002: [WF-1-2-CD]", ",6")}) {
        const ClassAnswers answers = readAnswers(csv).value();
        EXPECT_THAT(answers.exercises, ElementsAre(1));
        EXPECT_EQ(answers.students[0].drawn.at(1).variant, 2);
    }
}

TEST(CanvasReports, NewQuizzesHaveFiveColumnsForAQuestion)
{
    const ClassAnswers answers =
        readAnswers("Name,ID,SISID,SectionIDs,SectionNames,SectionSISIDs,Submitted,ElapsedTime,Attempt,"
                    "ItemID,ItemType,[WF-1-1-AB] On,EarnedPoints,Status,ItemID,ItemType,[WF-1-2-CD] On,EarnedPoints,"
                    "Status,NumberOfCorrect\nWei Wang,71,S1,5,Lab A,,2026-05-01,60,1,,,,,,8,numeric,12,1.0,Graded,1\n")
            .value();
    EXPECT_THAT(answers.students[0].ids, ElementsAre("S1", "71"));
    EXPECT_THAT(answers.students[0].cells, ElementsAre(Pair(1, "12")));
    EXPECT_EQ(answers.students[0].drawn.at(1).variant, 2);
}

TEST(CanvasReports, AQuizBuiltByHandGoesByTheNumbersInItsQuestions)
{
    const ClassAnswers answers =
        readAnswers(canvasReport("11: Your answer to exercise 3?,1.0,12: Q1: limited by?,1.0,13: Q1: blocks,1.0,14: "
                                 "习题卷的第 2 题,1.0,15: 4. On the T4,1.0,16: Group (1 to 9),0.0",
                                 "30,0.0,registers,0.0,10,0.0,20,0.0,-,0.0,7,0.0"))
            .value();
    EXPECT_THAT(answers.exercises, ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(answers.students[0].cells, ElementsAre(Pair(1, "10"), Pair(2, "20"), Pair(3, "30")));
    EXPECT_THAT(answers.students[0].drawn, IsEmpty());
}

} // namespace
} // namespace warpfit::test
