#include "model/lessons/staging.h"

#include "model/gpu/catalogue.h"
#include "model/lessons/course_words.h"
#include "model/lessons/wording.h"
#include "model/occupancy/derivation.h"
#include "model/occupancy/launch_error.h"
#include "model/placement/kernel_gpus.h"
#include "model/prediction/bound_words.h"
#include "model/scenario/kernel_json.h"
#include "model/scenario/waiting.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace warpfit {
namespace {

template <typename Act>
auto atKey(const std::string& key, const Act& act)
{
    try {
        return act();
    } catch (Error& error) {
        throw error.within(key);
    }
}

std::string filledAt(const char* key, const std::string& words, FactSheet& facts)
{
    return atKey(key, [&] { return fillInFacts(words, facts); });
}

Text givenBlockTimeText(const Kernel& kernel)
{
    const auto [least, most] = std::ranges::minmax(kernel.blockNs);
    return least == most ? Text::verbatim(formatDuration(most))
                         : Text("{} to {}", formatDuration(least), formatDuration(most));
}

Text givenResourcesText(const Kernel& kernel)
{
    const Text threads = plural(kernel.threadCount(), "{} thread", "{} threads");
    const Text regs = plural(kernel.regs, "{} register", "{} registers");
    if (kernel.sharedBytes() == 0)
        return Text("Each block of \"{}\" has {} and no shared memory. Each thread needs {}.",
                    shortened(kernel.name, 32), threads, regs);
    return Text("Each block of \"{}\" has {} and {} of shared memory. Each thread needs {}.",
                shortened(kernel.name, 32), threads, formatBytes(kernel.sharedBytes()), regs);
}

Text givenKernelText(const Scenario& scenario, const Kernel& kernel, bool withLaunch)
{
    std::vector<Text> sentences{givenResourcesText(kernel)};
    if (withLaunch) {
        sentences.push_back(kernel.grid ? Text("The grid has {}.", blocksText(kernel.grid->count()))
                                        : Text("The grid is one wave of blocks."));
        if (const auto prediction = predictAlone(gpuOf(scenario, kernel), kernel))
            sentences.push_back(Text("Its time is limited by {}.", boundText(prediction->bound)));
        else if (!kernel.work)
            sentences.push_back(Text("Each block takes {}.", givenBlockTimeText(kernel)));
        if (scenario.kernels.size() > 1)
            sentences.push_back(Text("It is in {}.", streamText(kernel.stream)));
    }
    return joinedText(sentences, "{} {}");
}

Text givenGpuText(const Scenario& scenario)
{
    const Gpu& gpu = scenario.gpu;
    const Text limits =
        Text("The {} has {}. Each SM has {} warp slots, {} block slots, {} registers and {} of shared memory.",
             gpuTitle(gpu), plural(gpu.sms, "{} SM", "{} SMs"), gpu.maxWarpsPerSm, gpu.maxBlocksPerSm, gpu.regsPerSm,
             formatBytes(gpu.sharedBytesPerSm));
    const bool usesShared =
        std::ranges::any_of(scenario.kernels, [](const Kernel& each) { return each.sharedBytes() > 0; });
    return usesShared && gpu.reservedSharedBytes > 0
               ? Text("{} The driver adds {} to each block.", limits, formatBytes(gpu.reservedSharedBytes))
               : limits;
}

std::vector<std::string> defaultGiven(const LessonStep& step, const Language& language)
{
    std::vector<std::string> lines{givenGpuText(step.scenario).str(language)};
    constexpr int mostKernelsGiven = 3;
    const bool withLaunch = step.view == "gpu" || step.view == "live" || step.view == "host";
    for (int kernel = 0; kernel < countOf(step.scenario.kernels); ++kernel) {
        if (kernel == step.kernel || countOf(step.scenario.kernels) <= mostKernelsGiven)
            lines.push_back(givenKernelText(step.scenario, step.scenario.kernels[kernel], withLaunch).str(language));
    }
    return lines;
}

Text sentencesOfWorking(const std::vector<Text>& lines)
{
    Text joined;
    for (const Text& line : lines)
        joined = joined.empty() ? line : Text::meaning("two sentences", "{}. {}", joined, line);
    return joined;
}

Text defaultWorking(const LessonStep& step)
{
    const Derivation derivation =
        derive(gpuOf(step.scenario, step.scenario.kernels[step.kernel]), step.scenario.kernels[step.kernel]);
    std::vector<Text> parts;
    for (const ResourceDerivation& part : derivation.resources) {
        if (part.limiting)
            parts.push_back(Text("{}: {}", part.title, sentencesOfWorking(part.lines)));
    }
    parts.push_back(derivation.conclusion);
    return Text("{}.", sentencesOfWorking(parts));
}

void stageNumericAnswer(StagedQuestion& staged, const LessonQuestion& question, FactSheet& facts)
{
    const FactValue value = facts.value(question.answer);
    if (value.unit == FactUnit::Words)
        throw Error{"", Text("\"{}\" is not a number.", shortened(question.answer)), Text("Ask with \"choices\".")};
    staged.answer = value.str();
    double scale = 1;
    if (value.unit == FactUnit::Percent) {
        staged.unit = "%";
    } else if (value.unit == FactUnit::Bytes) {
        staged.unit = "KiB";
        scale = kib;
    } else if (value.unit == FactUnit::Time) {
        staged.unit = value.number < 1000 ? "µs" : "ms";
        scale = value.number < 1000 ? 1 : 1000;
    }
    staged.number = value.unit == FactUnit::Count ? std::round(value.number) : value.number / scale;
    for (const LessonSlip& slip : question.slips) {
        const FactValue wrong = facts.value(slip.answer);
        if (wrong.unit == FactUnit::Words)
            throw Error{"", Text("\"{}\" is not a number.", shortened(slip.answer)), Text("Name another figure.")};
        staged.slips.push_back({wrong.number / scale, fillInFacts(slip.hint, facts)});
    }
    // Whoever types the figure as the window rounds it is right.
    const double rounding = value.unit == FactUnit::Count     ? 0
                            : value.unit == FactUnit::Percent ? 0.5
                                                              : std::max(0.005, staged.number / 200);
    staged.margin = std::max(rounding, staged.number * question.withinPercent / 100);
}

void stageChoices(StagedQuestion& staged, const LessonQuestion& question, FactSheet& facts)
{
    int right = 0;
    for (const LessonChoice& choice : question.choices) {
        staged.choices.push_back(fillInFacts(choice.text, facts));
        const auto holds = [&](const std::string& claim) { return checkClaim(claim, facts).holds; };
        if (std::ranges::count_if(choice.when, holds) == countOf(choice.when)) {
            ++right;
            staged.answer = staged.choices.back();
            staged.number = countOf(staged.choices) - 1;
        }
    }
    if (right != 1)
        throw Error{"", Text("The model finds {} of these choices right.", right),
                    Text("Make exactly one \"when\" hold.")};
}

StagedQuestion stageQuestion(const LessonStep& step, const LessonQuestion& question, FactSheet& facts)
{
    StagedQuestion staged{filledAt("question", question.question, facts)};
    for (const std::string& line : question.given.value_or(std::vector<std::string>()))
        staged.given.push_back(filledAt("given", line, facts));
    if (!question.given)
        staged.given = defaultGiven(step, facts.language());
    if (question.choices.empty())
        atKey("answer", [&] { stageNumericAnswer(staged, question, facts); });
    else
        atKey("choices", [&] { stageChoices(staged, question, facts); });
    staged.working = question.working.empty() ? defaultWorking(step).str(facts.language())
                                              : filledAt("working", question.working, facts);
    return staged;
}

GoalState goalStateOf(const StagedStep& staged, const LessonGoal& goal, const Scenario& now,
                      const std::stop_token& stop)
{
    if (const Text locked = lockedChange(staged.step.scenario, now, staged.free); !locked.empty())
        return {false, true, locked};
    // A kernel that is refused takes no time and waits for nothing, which would meet many a goal.
    for (const Kernel& kernel : now.kernels) {
        if (const auto error = explainLaunchError(gpuOf(now, kernel), kernel))
            return {false, false, Text("{} cannot launch. {}", shortened(kernel.name, 32), error->cause)};
    }
    FactSheet facts(now, staged.step.measurement, staged.step.kernel, stop, staged.language);
    if (!now.host.empty() && facts.value("host_errors").number > 0)
        return {false, false, Text("A call in the host program fails.")};
    if (anyWaits(now) && facts.simulation().stall)
        return {false, false, Text("The run never finishes.")};
    GoalState state{true};
    double shortfall = 0;
    for (const std::string& claim : goal.reach) {
        const ClaimState part = atKey("reach", [&] { return checkClaim(claim, facts); });
        state.met = state.met && part.holds;
        shortfall += part.shortfall;
        state.aims.push_back(goal.secret ? part.figure : Text("{} (goal: {})", part.figure, part.aim));
    }
    state.text = joinedText(state.aims, phrase("{} · {}"));
    state.shortfall = shortfall;
    if (state.met && !goal.done.empty())
        state.text = Text::verbatim(filledAt("done", goal.done, facts));
    return state;
}

void stageGoal(StagedStep& staged, LessonGoal& goal, FactSheet& facts)
{
    const LessonStep& step = staged.step;
    for (const std::string& name : goal.free)
        staged.free.push_back(atKey("free", [&] { return findField(name, step.scenario, step.kernel); }));
    for (const std::string& claim : goal.reach)
        atKey("reach", [&] { checkClaim(claim, facts); });
    filledAt("done", goal.done, facts);
    goal.hint = filledAt("hint", goal.hint, facts);
    if (step.hint.empty())
        staged.step.hint = goal.hint;
    goal.hint = step.hint;
    if (goalStateOf(staged, goal, step.scenario, {}).met)
        throw Error{"", Text("The goal is met before the student does anything."),
                    Text("Make the goal harder, or change how the step starts.")};
    if (goal.solution.empty())
        return;
    const Json values = parseJson(goal.solution).value();
    staged.solution = withFieldsSet(step.scenario, step.kernel, JsonField(values, "solution"));
    if (const GoalState solved = goalStateOf(staged, goal, *staged.solution, {}); !solved.met)
        throw Error{"solution", Text("This does not meet the goal."), solved.text};
}

StagedStep stageOn(LessonStep step, const Gpu& gpu, const Language& language)
{
    step.scenario.gpu = gpu;
    FactSheet facts(step.scenario, step.measurement, step.kernel, {}, language);
    step.title = filledAt("title", step.title, facts);
    step.text = filledAt("text", step.text, facts);
    step.hint = filledAt("hint", step.hint, facts);
    step.code = atKey("code", [&] { return fillInCode(step.code, facts); });
    step.takeaway = filledAt("takeaway", step.takeaway, facts);
    StagedStep staged{.step = step, .language = language};
    if (step.predict)
        staged.question = atKey("predict", [&] { return stageQuestion(step, *step.predict, facts); });
    if (staged.step.goal)
        atKey("goal", [&] { stageGoal(staged, *staged.step.goal, facts); });
    staged.controls = staged.free;
    for (const std::string& name : step.controls)
        staged.controls.push_back(atKey("controls", [&] { return findField(name, step.scenario, step.kernel); }));
    if (const auto pointed = catchError([&] { return findField(step.point, step.scenario, step.kernel); }))
        staged.controls.push_back(*pointed);
    return staged;
}

bool launchesAlike(const Scenario& scenario, const Gpu& other)
{
    return std::ranges::all_of(scenario.kernels, [&](const Kernel& kernel) {
        return occupancyOf(scenario.gpu, kernel).launches() == occupancyOf(other, kernel).launches();
    });
}

} // namespace

Result<StagedStep> stageStep(const Lesson& lesson, int index, const std::optional<Gpu>& studentGpu,
                             const Language& language)
{
    const LessonStep step = lessonStepIn(lesson, index, language);
    const auto stage = [&](const Gpu& gpu) {
        return catchError([&] {
            return atKey("steps[" + std::to_string(index) + "]", [&] { return stageOn(step, gpu, language); });
        });
    };
    const Gpu& own = step.scenario.gpu;
    if (!studentGpu || *studentGpu == own)
        return stage(own);
    // A step that compares the GPU with the textbook needs a real GPU.
    if (!step.pinned && !(step.textbook && studentGpu->textbook) && launchesAlike(step.scenario, *studentGpu)) {
        if (Result<StagedStep> staged = stage(*studentGpu))
            return staged;
    }
    return stage(own).map([&](StagedStep staged) {
        staged.gpuNote = step.pinned ? Text("This step needs the {}.", gpuTitle(own))
                                     : Text("This step does not work on the {}.", gpuTitle(*studentGpu));
        return staged;
    });
}

const StagedSlip* StagedQuestion::slipBehind(double guess) const
{
    const auto slip =
        std::ranges::find_if(slips, [&](const StagedSlip& each) { return accepts(guess - each.number + number); });
    return slip == slips.end() ? nullptr : &*slip;
}

std::string hintForGuess(const StagedStep& staged, double guess)
{
    const StagedSlip* slip = staged.question ? staged.question->slipBehind(guess) : nullptr;
    return slip != nullptr ? slip->hint : staged.step.hint;
}

GoalState checkGoal(const StagedStep& staged, const Scenario& now, const std::stop_token& stop)
{
    if (!staged.step.goal)
        return {};
    const LessonGoal& goal = *staged.step.goal;
    const Result<GoalState> state = catchError([&] { return goalStateOf(staged, goal, now, stop); });
    return state ? *state : GoalState{false, false, Text("{} {}", state.error().cause, state.error().fix)};
}

Result<Lesson> checkLesson(Lesson lesson)
{
    for (int index = 0; index < countOf(lesson.steps); ++index) {
        if (const Result<StagedStep> staged = stageStep(lesson, index); !staged)
            return failure(staged.error());
    }
    return lesson;
}

} // namespace warpfit
