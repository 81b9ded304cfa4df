#include "model/lessons/lesson_marking.h"

#include "model/lessons/course.h"
#include "model/lessons/lesson_json.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace warpfit::test {
namespace {

using testing::HasSubstr;

/// Every question right at once, and every goal reached.
LessonRecord perfectRecord(const Lesson& lesson, const std::optional<Gpu>& gpu = {})
{
    LessonRecord record{lesson.id, lesson.title, lesson.isShipped};
    for (int index = 0; index < countOf(lesson.steps); ++index) {
        const StagedStep staged = stageStep(lesson, index, gpu).value();
        if (staged.question)
            record.noteGuess(index, staged, staged.question->number);
        if (staged.solution)
            record.noteReached(index, staged, *staged.solution);
    }
    return record;
}

class LessonMarking : public testing::Test {
protected:
    /// Through the file's text.
    void handIn(const std::string& file, const LessonAnswers& answers)
    {
        const Result<void> added = pile.add(file, jsonDocument(lessonAnswersToJson(answers)));
        ASSERT_TRUE(added) << added.error().message().str();
    }

    static std::string allOf(const std::vector<Text>& lines) { return joinedText(lines, "{}\n{}").str(); }

    const Lesson limits = findCourseLesson("limits").value();
    LessonPile pile;
};

TEST_F(LessonMarking, APerfectStudentGetsEveryPointOfTheCourse)
{
    LessonAnswers answers{"Student A", "1"};
    int tasks = 0;
    for (const Lesson& lesson : courseLessons()) {
        answers.lessons.push_back(perfectRecord(lesson));
        for (const LessonStep& step : lesson.steps)
            tasks += step.predict || step.goal ? 1 : 0;
    }
    handIn("a.json", answers);
    const MarkedStudent student = markLessons(pile).value().students.at(0);
    EXPECT_EQ(student.score(), tasks) << allOf(studentReport(student));
    EXPECT_EQ(student.answers.size(), tasks);
}

TEST_F(LessonMarking, EachAnswerIsWorkedOutAgainOnItsOwnGpu)
{
    LessonRecord record = perfectRecord(limits, gpuNamed("t4"));
    handIn("a.json", {"Student A", "1", {record}});
    record.steps.at(1).gpu = gpuNamed("h100-sxm");
    record.steps.at(6).reachedWith.value().kernels[0].threads = {32};
    handIn("b.json", {"Student B", "2", {record}});
    const ClassMarks marks = markLessons(pile).value();
    EXPECT_EQ(marks.students[0].score(), 6);
    EXPECT_EQ(allOf(studentReport(marks.students[1])),
              "Student B (2): 4 of 6\n"
              "    The four limits, step 2 (H100 SXM): gave 1; it is 2.\n"
              "    The four limits, step 7: what the file has does not reach the goal. For gemm, the block size is "
              "locked.");
}

TEST_F(LessonMarking, OnlyTheFirstOutcomeCountsAndItsSlipIsNamed)
{
    LessonRecord record{limits.id, limits.title, true};
    const auto staged = [&](int index) { return stageStep(limits, index).value(); };
    record.noteGuess(1, staged(1), 3);
    record.noteGuess(1, staged(1), 2);
    record.noteShown(2, staged(2));
    record.noteGuess(2, staged(2), 50);
    record.noteShown(6, staged(6));
    record.noteReached(6, staged(6), staged(6).solution.value());
    handIn("a.json", {"Student A", "", {record}});
    const ClassMarks marks = markLessons(pile).value();
    EXPECT_EQ(marks.students[0].score(), 0);
    const std::string report = allOf(studentReport(marks.students[0]));
    EXPECT_THAT(report, HasSubstr("step 2: gave 3; it is 2. Only whole blocks fit"));
    EXPECT_THAT(report, HasSubstr("step 3: looked at the answer first; it is 50%."));
    EXPECT_THAT(report, HasSubstr("step 4: no answer"));
    EXPECT_THAT(report, HasSubstr("step 7: looked at the solution first."));
    EXPECT_THAT(allOf(classSummary(marks)), HasSubstr("step 2: 1 student needed the hint \"Only whole blocks"));
    EXPECT_EQ(markedStudentToJson(marks.students[0])["answers"][0]["tries"], 2);
}

TEST_F(LessonMarking, ALecturersCopyNeedsItsFileAndNoticesAnEdit)
{
    Json copy = lessonToJson(limits);
    handIn("a.json", {"Student A", "1", {perfectRecord(lessonFromJson(copy).value())}});
    EXPECT_THAT(markLessons(pile).error().fix.str(), HasSubstr("give its file"));
    copy["steps"][1]["predict"]["answer"] = "by_warps";
    ASSERT_TRUE(pile.add("copy.json", jsonLine(copy)));
    const ClassMarks marks = markLessons(pile).value();
    EXPECT_EQ(marks.students[0].score(), 5);
    EXPECT_THAT(allOf(marks.notes), HasSubstr("step 2: 1 answer is to another version"));
}

TEST_F(LessonMarking, AClassListTellsNamesakesApartAndNamesTheRest)
{
    const LessonRecord whole = perfectRecord(limits);
    LessonRecord begun = whole;
    begun.steps.erase(6);
    handIn("new.json", {"王伟", "0102", {whole}});
    handIn("old.json", {"王伟", "102", {begun}});
    handIn("other.json", {"王伟", "101", {begun}});
    handIn("guest.json", {"Guest", "999", {whole}});
    const Roster roster = readRoster("Name,Student ID\n王伟,101\n王伟,102\nStudent C,103\n").value();
    const ClassMarks marks = markLessons(pile, &roster).value();
    const std::string csv = gradeBookCsv(marks, roster, {});
    EXPECT_THAT(csv, HasSubstr("Name,Student ID,score,out_of,limits:2,limits:3,"));
    EXPECT_THAT(csv, HasSubstr("\n王伟,101,5,6,1,1,1,1,1,0,"));
    EXPECT_THAT(csv, HasSubstr("\n王伟,102,6,6,"));
    for (const char* words : {"old.json is passed over", "\"Guest\" (guest.json)", "no answers: Student C (103)"})
        EXPECT_THAT(allOf(marks.notes), HasSubstr(words));
}

TEST_F(LessonMarking, NamesakesWithoutIdsAreBothMarked)
{
    handIn("a.json", {"Wei Wang", "", {perfectRecord(limits)}});
    handIn("b.json", {"Wei Wang", "", {}});
    const ClassMarks marks = markLessons(pile).value();
    EXPECT_EQ(studentReport(marks.students.at(1))[0].str(), "Wei Wang (b.json): 0 of 6");
}

TEST_F(LessonMarking, ABadFileIsNamedWithItsPlace)
{
    const auto fault = [&](const char* source) { return pile.add("a.json", source).error().message().str(); };
    EXPECT_THAT(fault(R"({"gpu": "t4"})"), HasSubstr("a.json: This is not a file of lesson answers."));
    EXPECT_THAT(fault(R"({"format": 2, "lesson_answers": []})"), HasSubstr("format 2"));
    EXPECT_THAT(fault(R"({"student": "A", "lesson_answers": [{"lesson": "limits", "steps": [{"step": 0}]}]})"),
                HasSubstr("a.json, lesson_answers[0].steps[0].step"));
    EXPECT_TRUE(pile.handedIn.empty());
}

} // namespace
} // namespace warpfit::test
