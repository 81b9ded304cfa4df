#include "app/gui/lessons/step_slide.h"

#include "app/gui/lessons/lesson_player.h"
#include "app/gui/window/main_window.h"
#include "widgets/common/strings.h"

namespace warpfit {
namespace {

QStringList slideLines(const std::vector<std::string>& lines)
{
    QStringList all;
    for (const std::string& line : lines)
        all << toQString(line);
    return all;
}

void addSlideAnswer(SlideWords& words, const LessonStep& step, const StagedQuestion& question)
{
    // An older lesson's text only sets the question, so its working is the point. The Why panel is a working itself.
    if (step.takeaway.empty())
        words.point = toQString(question.working);
    words.detail = step.takeaway.empty() || step.point == "why" ? QString() : toQString(question.working);
    const double within = question.choices.empty() && step.predict ? step.predict->withinPercent : 0;
    const Text answer = within > 0 ? Text("Answer: {} (within {}% is right)", question.answer, formatDecimal(within, 4))
                                   : Text("Answer: {}", question.answer);
    words.result = {toQString(question.question), toQString(answer), SlideResult::Tone::Good};
    // The class has read it with the question, and the picture needs the room.
    words.code.clear();
}

void addSlideGoal(SlideWords& words, const GoalState& goal)
{
    if (goal.met) {
        words.point = toQString(goal.text);
        words.detail.clear();
        // It is of the program as it began.
        words.code.clear();
        words.result = {{}, LessonPlayer::tr("Goal reached"), SlideResult::Tone::Good};
    } else {
        // Several aims get a line each, and need the label's room.
        const QStringList aims = toQStrings(goal.aims.empty() ? std::vector{goal.text} : goal.aims);
        words.result = {aims.size() == 1 ? LessonPlayer::tr("Not yet") : QString(), aims.join(u'\n'),
                        goal.breaksLock ? SlideResult::Tone::Bad : SlideResult::Tone::Open};
    }
}

} // namespace

SlidePlan stepSlide(MainWindow& window, const LessonPlayer& player)
{
    const StagedStep& staged = player.staged();
    const LessonStep& step = staged.step;
    SlideWords words{.title = toQString(step.title).simplified(),
                     .point = toQString(step.takeaway.empty() ? step.text : step.takeaway),
                     .code = toQString(step.code),
                     .source = slideSource(window, toQString(player.title()).simplified()),
                     .place = LessonPlayer::tr("%1 / %2").arg(player.index() + 1).arg(player.lesson().steps.size())};
    if (player.showsHint() && !player.hint().isEmpty())
        words.detail = LessonPlayer::tr("Hint: %1").arg(player.hint());
    if (staged.question && player.isAsking()) {
        const StagedQuestion& question = *staged.question;
        words.title = toQString(question.question);
        words.point = toQString(step.text);
        words.question = {slideLines(question.given), slideLines(question.choices), toQString(question.unit)};
        return {words};
    }
    const bool isStepsView = window.currentViewName() == toQString(step.view);
    if (staged.question)
        addSlideAnswer(words, step, *staged.question);
    if (step.goal)
        addSlideGoal(words, player.goal());
    // An answer holds only until a slider moves.
    const bool isEdited = window.workspace().document().isModified();
    if (!step.goal && (staged.question ? isEdited : step.point == "headline"))
        words.result = {{}, slideHeadline(window).front()};
    return {words, isStepsView ? toQString(step.point) : QString(), staged.controls};
}

} // namespace warpfit
