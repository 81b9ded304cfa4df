#include "model/lessons/step_marker.h"

#include "model/gpu/catalogue.h"
#include "model/lessons/course_words.h"

#include <cmath>

namespace warpfit {
namespace {

/// In the words of the question: "37.5%", "2 ms" or a choice.
std::string givenWords(const StagedQuestion& question, double answer)
{
    if (question.choices.empty())
        return formatDecimal(answer, 4) + (question.unit.empty() || question.unit == "%" ? "" : " ") + question.unit;
    const bool isChoice = answer == std::round(answer) && answer >= 1 && answer <= countOf(question.choices);
    return isChoice ? question.choices[static_cast<std::size_t>(answer) - 1] : formatDecimal(answer, 4);
}

/// Each of these two gives the feedback, without the step's name.
Text markLessonQuestion(MarkedAnswer& marked, MarkedStep& step, const StagedQuestion& question,
                        const StepRecord& record)
{
    marked.rightValue = Text::verbatim(question.answer);
    if (!record.firstAnswer)
        return record.shownFirst ? Text("looked at the answer first; it is {}.", question.answer)
                                 : Text("no answer; it is {}.", question.answer);
    const double guess = *record.firstAnswer - (question.choices.empty() ? 0 : 1);
    marked.given = givenWords(question, *record.firstAnswer);
    marked.value = record.firstAnswer;
    marked.verdict = question.accepts(guess) ? Verdict::Right : Verdict::Wrong;
    if (marked.verdict == Verdict::Right)
        return {};
    Text wrong = question.choices.empty() ? Text("gave {}; it is {}.", marked.given, question.answer)
                                          : Text("chose \"{}\"; it is \"{}\".", marked.given, question.answer);
    const StagedSlip* slip = question.slipBehind(guess);
    if (slip == nullptr)
        return wrong;
    step.slipHint = slip->hint;
    return Text("{} {}", wrong, slip->hint);
}

Text markLessonGoal(MarkedAnswer& marked, const StagedStep& staged, const StepRecord& record)
{
    if (!record.reachedWith)
        return record.shownFirst ? Text("looked at the solution first.") : Text("did not reach the goal.");
    const GoalState state = checkGoal(staged, *record.reachedWith);
    marked.verdict = state.met ? Verdict::Right : Verdict::Wrong;
    return state.met ? Text() : Text("what the file has does not reach the goal. {}", state.text);
}

} // namespace

bool isRecordOf(const LessonRecord& record, const Lesson& lesson)
{
    return record.lesson == lesson.id && record.isShipped == lesson.isShipped;
}

StepMarker::StepMarker(const Lesson& lesson, int index, int number, Language language)
    : m_lesson(lesson), m_index(index), m_number(number), m_language(std::move(language))
{
}

Text StepMarker::label() const
{
    return Text("{}, step {}", shortened(lessonTitle(m_lesson, m_language), 100), m_index + 1);
}

const StepRecord* StepMarker::recordIn(const LessonAnswers& answers) const
{
    // Lesson files may share an id, and one file may have been opened from two places.
    const auto hasTitle = [&](const LessonRecord& record) {
        return isRecordOf(record, m_lesson) && record.title == m_lesson.title;
    };
    const bool titleIsKnown = std::ranges::any_of(answers.lessons, hasTitle);
    for (const LessonRecord& record : answers.lessons) {
        if ((titleIsKnown ? hasTitle(record) : isRecordOf(record, m_lesson)) && record.steps.contains(m_index))
            return &record.steps.at(m_index);
    }
    return nullptr;
}

const StagedStep& StepMarker::stagedOn(const Gpu& gpu)
{
    const auto known = std::ranges::find(m_staged, gpu, &std::pair<Gpu, StagedStep>::first);
    if (known != m_staged.end())
        return known->second;
    return m_staged.emplace_back(gpu, orThrow(stageStep(m_lesson, m_index, gpu, m_language), m_lesson.id)).second;
}

MarkedAnswer StepMarker::mark(const LessonAnswers& answers)
{
    const LessonStep& step = m_lesson.steps[m_index];
    const StepRecord* found = recordIn(answers);
    const bool isOutdated = found != nullptr && found->asks != stepTask(step);
    m_outdated += isOutdated ? 1 : 0;
    const StepRecord record = found == nullptr || isOutdated ? StepRecord{.gpu = step.scenario.gpu} : *found;
    const StagedStep& staged = stagedOn(record.gpu);

    MarkedAnswer marked{m_number};
    MarkedStep detail{
        .lesson = m_lesson.id, .number = m_index + 1, .gpu = gpuTitle(staged.step.scenario.gpu), .tries = record.tries};
    const Text feedback = staged.question ? markLessonQuestion(marked, detail, *staged.question, record)
                                          : markLessonGoal(marked, staged, record);
    const Text where = staged.step.scenario.gpu == step.scenario.gpu ? label() : Text("{} ({})", label(), detail.gpu);
    if (marked.verdict != Verdict::Right)
        detail.feedback = Text("{}: {}", where, feedback);
    marked.step = std::move(detail);
    return marked;
}

} // namespace warpfit
