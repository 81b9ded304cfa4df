#include "model/lessons/draft_check.h"

#include "model/lessons/goal_search.h"
#include "model/lessons/lesson_json.h"

namespace warpfit {
namespace {

/// "steps[0].goal.reach" becomes "Step 3, goal.reach".
Error inDraftStep(Error error, int index)
{
    constexpr std::string_view alone = "steps[0]";
    if (error.place.starts_with(alone))
        error.place.erase(0, error.place.find_first_not_of(",. ", alone.size()));
    return error.within(Text("Step {}", index + 1));
}

Result<StagedStep> stagedDraftStep(const LessonDraft& draft, int index)
{
    if (!draft.step(index).contains("text"))
        return failure({"", Text("The step has no text yet."), Text("Write what the student should read.")});
    return draft.stepAlone(index).and_then([](const Lesson& lesson) { return stageStep(lesson, 0); });
}

/// An empty solution removes it.
void setDraftSolution(LessonDraft& draft, int index, const std::string& solution)
{
    Json step = draft.step(index);
    if (solution.empty())
        step["goal"].erase("solution");
    else
        step["goal"]["solution"] = parseJson(solution).value();
    draft.setStep(index, std::move(step));
}

} // namespace

Result<std::string> checkDraftStep(const LessonDraft& draft, int index, const std::stop_token& stop)
{
    return stagedDraftStep(draft, index)
        .and_then([&](const StagedStep& staged) {
            return staged.solution ? Result<std::string>(std::string()) : findSolution(staged, stop);
        })
        .map_error([&](const Error& error) { return inDraftStep(error, index); });
}

CheckedDraft checkDraft(LessonDraft draft)
{
    if (draft.stepCount() == 0)
        return {std::move(draft), Error{"", Text("The lesson has no steps yet."), Text("Add at least one.")}};
    for (int index = 0; index < draft.stepCount(); ++index) {
        const Result<std::string> found = checkDraftStep(draft, index);
        if (!found)
            return {std::move(draft), found.error(), index};
        if (!found->empty())
            setDraftSolution(draft, index, *found);
    }
    const Result<Lesson> whole = lessonFromJson(draft.json());
    return {std::move(draft), whole ? std::nullopt : std::optional(whole.error())};
}

Result<Lesson> playableDraft(LessonDraft draft, int index, const Text::Translate& translate)
{
    const Result<StagedStep> staged = stagedDraftStep(draft, index);
    if (!staged)
        return failure(inDraftStep(staged.error(), index));
    if (staged->step.goal && !staged->solution)
        setDraftSolution(draft, index, findSolution(*staged).value_or(""));
    const Result<Lesson> whole = lessonFromJson(draft.json());
    return whole ? whole : draft.stepAlone(index).map([&](Lesson lesson) {
        lesson.title = Text("Preview").str(translate);
        return lesson;
    });
}

Result<void> takeDraftSolution(LessonDraft& draft, int index, const Scenario& solved)
{
    LessonDraft unsolved = draft;
    setDraftSolution(unsolved, index, {});
    return stagedDraftStep(unsolved, index)
        .and_then([&](const StagedStep& staged) { return solutionShownBy(staged, solved); })
        .map([&](const std::string& solution) { setDraftSolution(draft, index, solution); })
        .map_error([&](const Error& error) { return inDraftStep(error, index); });
}

} // namespace warpfit
