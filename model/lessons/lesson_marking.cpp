#include "model/lessons/lesson_marking.h"

#include "model/base/pause.h"
#include "model/exercises/roster_match.h"
#include "model/exercises/student_id.h"
#include "model/lessons/course.h"
#include "model/lessons/lesson_json.h"
#include "model/lessons/step_marker.h"

#include <nlohmann/json.hpp>

#include <set>

namespace warpfit {
namespace {

using HandedInFiles = std::vector<const LessonPile::HandedIn*>;

std::size_t recordedSteps(const LessonAnswers& answers)
{
    std::size_t count = 0;
    for (const LessonRecord& record : answers.lessons)
        count += record.steps.size();
    return count;
}

/// A student who saves again has all the old answers in the new file. Without an id, a namesake may be someone else.
HandedInFiles oneFileEach(const LessonPile& pile, std::vector<Text>& notes)
{
    HandedInFiles files;
    std::map<std::pair<std::string, std::string>, std::size_t> places;
    for (const LessonPile::HandedIn& file : pile.handedIn) {
        const LessonAnswers& answers = file.answers;
        const auto [place, isNew] =
            places.emplace(std::pair(comparableId(answers.id), comparableId(answers.student)), files.size());
        if (isNew || answers.id.empty()) {
            files.push_back(&file);
            continue;
        }
        const LessonPile::HandedIn* passedOver = &file;
        if (recordedSteps(answers) > recordedSteps(files[place->second]->answers))
            std::swap(passedOver, files[place->second]);
        notes.push_back(Text("{} is passed over: {} is the same student's, and has at least as many answers.",
                             passedOver->file, files[place->second]->file));
    }
    return files;
}

/// Who is marked, with the file of each. Throws Error.
HandedInFiles listStudents(ClassMarks& marks, const HandedInFiles& files, const Roster* roster)
{
    if (roster == nullptr) {
        std::map<std::string, int> labels;
        for (const auto* file : files)
            ++labels[marks.students
                         .emplace_back(MarkedStudent{.name = file->answers.student, .ids = {file->answers.id}})
                         .label()];
        for (std::size_t index = 0; index < files.size(); ++index) {
            if (labels[marks.students[index].label()] > 1)
                marks.students[index].toldApartBy = files[index]->file;
        }
        return files;
    }
    ClassAnswers rows{.idHeadings = marks.idHeadings};
    for (const auto* file : files)
        rows.students.push_back({.name = file->answers.student, .ids = {file->answers.id}, .file = file->file});
    const RosterMatch match = matchRoster(*roster, rows);
    marks.notes.insert(marks.notes.end(), match.notes.begin(), match.notes.end());
    HandedInFiles listed;
    for (int index = 0; index < countOf(roster->students); ++index) {
        const ListedStudent& student = roster->students[index];
        if (const std::optional<int> row = match.rows[index]) {
            marks.students.push_back(
                {.name = student.name.empty() ? student.id : student.name, .ids = {student.id}, .listed = index});
            listed.push_back(files[*row]);
        }
    }
    if (listed.empty())
        throw Error{"", Text("No answers belong to a student on the class list. {}", match.notes.front()),
                    Text("Check that both files are for the same class, and have the same ids.")};
    return listed;
}

/// The lecturers' lessons that have answers here, but no file.
std::vector<Text> lessonsWithoutAFile(const LessonPile& pile)
{
    std::set<std::string> titles;
    for (const LessonPile::HandedIn& file : pile.handedIn) {
        for (const LessonRecord& record : file.answers.lessons) {
            const auto isIt = [&](const Lesson& lesson) { return isRecordOf(record, lesson); };
            if (!record.isShipped && std::ranges::none_of(pile.lessons, isIt))
                titles.insert(shortened(record.title.empty() ? record.lesson : record.title));
        }
    }
    constexpr int mostNamed = 10;
    std::vector<Text> names;
    for (auto title = titles.begin(); title != titles.end() && countOf(names) < mostNamed; ++title)
        names.push_back(Text("\"{}\"", *title));
    return names;
}

/// The step that most students missed, and the commonest slips.
std::vector<Text> lessonFindings(const ClassMarks& marks, const std::vector<StepMarker>& markers)
{
    std::vector<int> misses(markers.size());
    std::map<std::pair<std::size_t, std::string>, int> answersBySlip;
    for (const MarkedStudent& student : marks.students) {
        for (std::size_t index = 0; index < markers.size(); ++index) {
            const MarkedAnswer& answer = student.answers[index];
            misses[index] += answer.verdict == Verdict::Right ? 0 : 1;
            if (answer.step && !answer.step->slipHint.empty())
                ++answersBySlip[{index, answer.step->slipHint}];
        }
    }
    std::vector<Text> lines;
    if (const auto hardest = std::ranges::max_element(misses); *hardest > 0)
        lines.push_back(Text("Hardest: {}, which {} missed.", markers[hardest - misses.begin()].label(), *hardest));
    std::vector<std::pair<std::pair<std::size_t, std::string>, int>> slips(answersBySlip.begin(), answersBySlip.end());
    std::ranges::stable_sort(slips, std::greater(), [](const auto& slip) { return slip.second; });
    constexpr std::size_t slipsListed = 3;
    slips.resize(std::min(slips.size(), slipsListed));
    for (const auto& [slip, count] : slips)
        lines.push_back(Text::counted(count, "{}: {} student needed the hint \"{}\"",
                                      "{}: {} students needed the hint \"{}\"", markers[slip.first].label(), count,
                                      slip.second));
    return lines;
}

/// Throws Error.
std::vector<StepMarker> markersOf(const std::vector<Lesson>& lessons, const Language& language)
{
    std::vector<StepMarker> markers;
    for (const Lesson& lesson : lessons) {
        for (int index = 0; index < countOf(lesson.steps); ++index) {
            if (!stepTask(lesson.steps[index]).empty())
                markers.emplace_back(lesson, index, countOf(markers) + 1, language);
        }
    }
    if (markers.empty())
        throw Error{"", Text("There is no question or goal to mark."),
                    Text("For a lesson of your own, give its file together with the students' files.")};
    return markers;
}

} // namespace

Result<void> LessonPile::add(const std::string& file, std::string_view source)
{
    const auto take = [&](const Json& json) -> Result<void> {
        if (isLessonJson(json))
            return lessonFromJson(json).and_then(checkLesson).map([&](Lesson one) {
                lessons.push_back(std::move(one));
            });
        return lessonAnswersFromJson(json).map([&](LessonAnswers one) { handedIn.push_back({file, std::move(one)}); });
    };
    return parseJson(source).and_then(take).map_error([&](const Error& error) { return error.within(file); });
}

std::vector<Lesson> LessonPile::answeredCourseLessons() const
{
    std::vector<Lesson> answered;
    std::ranges::copy_if(courseLessons(), std::back_inserter(answered), [&](const Lesson& lesson) {
        return std::ranges::any_of(handedIn, [&](const HandedIn& file) {
            return std::ranges::any_of(file.answers.lessons,
                                       [&](const LessonRecord& record) { return isRecordOf(record, lesson); });
        });
    });
    return answered;
}

bool belongsOnLessonPile(std::string_view source)
{
    const std::size_t start = source.find_first_not_of("\xEF\xBB\xBF \t\r\n");
    return start != std::string_view::npos && (source[start] == '{' || source[start] == '/');
}

Result<ClassMarks> markLessons(const LessonPile& pile, const Roster* roster, const Language& language)
{
    return catchError([&] {
        if (pile.handedIn.empty())
            throw Error{"", Text("No file has a student's lesson answers."),
                        Text("A student makes one with Teach > Save my lesson answers.")};
        const std::vector<Lesson> lessons = pile.lessons.empty() ? pile.answeredCourseLessons() : pile.lessons;
        std::vector<StepMarker> markers = markersOf(lessons, language);
        ClassMarks marks{.notes = pile.notes, .idHeadings = {"Student ID"}};
        const HandedInFiles files = listStudents(marks, oneFileEach(pile, marks.notes), roster);
        for (std::size_t student = 0; student < files.size(); ++student) {
            mayPause();
            for (StepMarker& marker : markers)
                marks.students[student].answers.push_back(marker.mark(files[student]->answers));
        }
        marks.findings = lessonFindings(marks, markers);
        if (const std::vector<Text> missing = lessonsWithoutAFile(pile); !missing.empty())
            marks.notes.push_back(
                Text("Answers to {} are not marked. To mark them, give the lesson's file too.", listText(missing)));
        for (const StepMarker& marker : markers) {
            if (marker.outdated() > 0)
                marks.notes.push_back(Text::counted(marker.outdated(),
                                                    "{}: {} answer is to another version of this step, and scores 0.",
                                                    "{}: {} answers are to another version of this step, and score 0.",
                                                    marker.label(), marker.outdated()));
        }
        return marks;
    });
}

} // namespace warpfit
