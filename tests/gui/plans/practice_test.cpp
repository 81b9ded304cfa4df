#include "tests/gui/plans/plan_window_test.h"

#include "app/gui/exercises/practice_dialog.h"
#include "model/simulation/simulation.h"
#include "widgets/common/strings.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTextBrowser>

namespace warpfit::test {
namespace {

class Practice : public PlanWindowTest {
protected:
    void begin(std::uint32_t seed = 7)
    {
        (new PracticeDialog(window, seed))->show();
        settle();
    }

    const Exercise& exercise() { return window.findChild<PracticeDialog*>()->run().exercise(); }
    QPushButton& button(const QString& name) { return find<QPushButton>("practice-" + name); }
    QString verdict() { return find<QLabel>("lesson-help").text(); }
    QString help() { return find<QTextBrowser>("practice-help").toPlainText(); }
    QString score() { return find<QLabel>("practice-score").text(); }

    void tick(ExerciseKind kind)
    {
        click(find<QPushButton>("Kinds"));
        auto& box = find<QCheckBox>(toQString(exerciseKindTitle(kind)));
        QTest::keyClick(&box, Qt::Key_Space);
        box.window()->close();
        settle();
    }

    void give(double value)
    {
        const std::vector<AnswerChoice> choices = rightAnswer(exercise()).choices;
        if (choices.empty())
            return type(find<QLineEdit>("lesson-guess"), QString::number(value));
        const auto index = std::ranges::find(choices, value, &AnswerChoice::value) - choices.begin();
        click(find<QPushButton>(QStringLiteral("lesson-choice-%1").arg(index + 1)));
    }
};

TEST_F(Practice, TheMenuOpensItWithTheGpusLimitsAndWithoutTheAnswer)
{
    trigger(window.menu(MainWindow::Menu::Teach), "Practice");
    EXPECT_EQ(exercise().gpu, window.workspace().scenario().gpu);
    EXPECT_THAT(help(), Says("Block slots"));
    EXPECT_THAT(help(), testing::Not(Says("Worked solution")));
    EXPECT_FALSE(button("open").isEnabled());
    EXPECT_EQ(score(), "Right on the first try: 0 of 0");
}

TEST_F(Practice, AWrongAnswerNamesItsSlipAndOnlyTheFirstScores)
{
    begin();
    const WrongAnswer wrong = wrongAnswers(exercise()).at(0);
    give(wrong.value);
    EXPECT_THAT(verdict(), Says(slipText(wrong.diagnosis.slips.at(0)).str().c_str()));
    give(rightAnswer(exercise()).value);
    EXPECT_EQ(verdict(), "That is right. " + toQString(answerText(exercise())) + ".");
    EXPECT_THAT(help(), Says(workingLines(exercise()).back().str().c_str()));
    EXPECT_EQ(score(), "Right on the first try: 0 of 1");

    const Kernel first = exercise().kernel;
    click(button("next"));
    EXPECT_NE(exercise().kernel, first);
    give(rightAnswer(exercise()).value);
    EXPECT_EQ(score(), "Right on the first try: 1 of 2");
}

TEST_F(Practice, HintsComeOneAtATime)
{
    begin();
    for (const Text& hint : exerciseHints(exercise())) {
        EXPECT_THAT(help(), testing::Not(Says(hint.str().c_str())));
        click(button("hint"));
        EXPECT_THAT(help(), Says(hint.str().c_str()));
    }
    EXPECT_FALSE(button("hint").isEnabled());
}

TEST_F(Practice, EveryKindCanBeChosenAndAnswered)
{
    begin();
    tick(ExerciseKind::Blocks);
    EXPECT_THAT(help(), Says("Tick at least one kind"));
    for (const ExerciseKind kind : exerciseKinds) {
        tick(kind);
        ASSERT_EQ(exercise().kind, kind);
        give(rightAnswer(exercise()).value);
        tick(kind);
    }
    EXPECT_EQ(score(), "Right on the first try: 8 of 8");
}

TEST_F(Practice, AShownAnswerDoesNotScoreAndOpensInTheMainWindow)
{
    begin();
    click(button("working"));
    EXPECT_EQ(score(), "Right on the first try: 0 of 1");
    click(button("open"));
    EXPECT_EQ(window.workspace().kernel(), exercise().kernel);
    EXPECT_THAT(headline(), Says(blocksText(std::llround(rightAnswer(exercise()).value)).str().c_str()));
}

TEST(PracticeScenario, TheSecondKernelWaitsExactlyWhereItDoesNotFit)
{
    const std::vector<Exercise> exercises = makeExercises({.count = 24, .kinds = {ExerciseKind::Sharing}}).value();
    for (const Exercise& exercise : exercises) {
        const Simulation run = simulate(practiceScenario(exercise).value()).value();
        const KernelRun& second = run.kernels.at(1);
        EXPECT_EQ(second.startNs < run.kernels[0].endNs, rightAnswer(exercise).value == 1)
            << questionText(exercise).str();
    }
}

} // namespace
} // namespace warpfit::test
