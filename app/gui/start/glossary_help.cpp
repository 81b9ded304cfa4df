#include "app/gui/start/glossary_help.h"

#include "app/gui/lessons/lesson_player.h"
#include "app/gui/window/main_window.h"
#include "model/lessons/course.h"
#include "model/scenario/examples.h"
#include "model/scenario/kernel_label.h"
#include "widgets/common/strings.h"
#include "widgets/glossary/glossary_dialog.h"
#include "widgets/glossary/term_links.h"

#include <QMenu>

#include <set>

namespace warpfit {
namespace {

using OwnWords = std::set<std::string>;

bool isFromAnExample(const std::string& words)
{
    return std::ranges::count(examples(windowLanguage()), words, &Example::note) > 0;
}

void noteStepNames(const std::vector<HostStep>& steps, OwnWords& words)
{
    for (const HostStep& step : steps) {
        words.insert(step.name);
        noteStepNames(step.steps, words);
    }
}

void noteScenarioWords(const Scenario& scenario, OwnWords& words)
{
    words.insert({scenario.name, scenario.gpu.name});
    if (!scenario.note.empty() && !isFromAnExample(scenario.note))
        words.insert(scenario.note);
    for (const Kernel& kernel : scenario.kernels)
        words.insert({kernel.name, kernelLabel(kernel.name)});
    for (const HostThread& thread : scenario.host) {
        words.insert({thread.name, thread.context});
        noteStepNames(thread.steps, words);
    }
}

void noteLecturersWords(const LessonPlayer& player, OwnWords& words)
{
    const auto isThisOne = [&](const Lesson& own) {
        return own.id == player.lesson().id && own.title == player.lesson().title;
    };
    if (!player.isActive() || std::ranges::any_of(courseLessons(), isThisOne))
        return;
    const StagedStep& staged = player.staged();
    words.insert({player.lesson().title, staged.step.title, staged.step.text});
    if (staged.step.goal)
        words.insert({staged.step.goal->hint, staged.step.goal->done});
    if (const std::optional<StagedQuestion>& question = staged.question) {
        words.insert({question->question, question->working});
        words.insert(question->given.begin(), question->given.end());
        words.insert(question->choices.begin(), question->choices.end());
    }
}

QStringList usersWordsIn(MainWindow& window, const LessonPlayer& player)
{
    OwnWords words;
    noteScenarioWords(window.workspace().scenario(), words);
    noteLecturersWords(player, words);
    QStringList all{window.workspace().document().path()};
    for (const std::string& one : words)
        all << toQString(one);
    return all;
}

} // namespace

void addGlossary(MainWindow& window)
{
    const LessonPlayer& player = *window.findChild<LessonPlayer*>();
    auto* links = new TermLinks(window, [&] { return usersWordsIn(window, player); });
    // These quote files and their paths.
    setLinksTerms(*window.findChild<QWidget*>(QStringLiteral("file-status")), false);
    redirectTerm(*window.findChild<QWidget*>(QStringLiteral("host-view")), QStringLiteral("thread"),
                 QStringLiteral("cpu-thread"));

    const auto lookUp = [&window](const QString& id) {
        auto* dialog = window.findChild<GlossaryDialog*>();
        (dialog != nullptr ? dialog : new GlossaryDialog(&window))->lookUp(id);
    };
    QObject::connect(links, &TermLinks::clicked, &window, lookUp, Qt::QueuedConnection);
    QAction* explain = window.menu(MainWindow::Menu::Help).addAction(MainWindow::tr("&Glossary"), &window, [=] {
        const Term* term = links->termInQuestion();
        lookUp(term != nullptr ? term->id : QString());
    });
    explain->setShortcut(QKeySequence::HelpContents);
    explain->setShortcutContext(Qt::ApplicationShortcut);
}

} // namespace warpfit
