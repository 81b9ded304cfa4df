#include "tests/gui/lessons/lesson_test.h"

#include "app/gui/lessons/lesson_progress.h"
#include "model/lessons/course_words.h"
#include "model/lessons/lesson_marking.h"
#include "widgets/common/strings.h"

#include <QDialogButtonBox>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>
#include <QTabBar>
#include <QTableView>

namespace warpfit::test {
namespace {

class LessonAnswersInWindow : public LessonTest {
protected:
    ~LessonAnswersInWindow() override { useLanguage({}); }

    void guess(const QString& typed)
    {
        // As an input method enters it.
        auto& field = find<QLineEdit>("lesson-guess");
        field.setText(typed);
        QTest::keyClick(&field, Qt::Key_Return);
        settle();
    }

    void choose(const QString& words)
    {
        for (QAction* action : window.menu(MainWindow::Menu::Teach).actions()) {
            if (action->text().remove(u'&').startsWith(words))
                action->trigger();
        }
        settle();
    }

    std::string saveAs(const QString& name, const QString& id)
    {
        std::string path = folder.path(id.toStdString() + ".json");
        onNextDialog([=](QWidget& dialog) {
            dialog.findChild<QLineEdit*>("student-name")->setText(name);
            dialog.findChild<QLineEdit*>("student-id")->setText(id);
            QTest::keyClick(dialog.findChild<QLineEdit*>("student-id"), Qt::Key_Return);
        });
        onNextDialog([=](QWidget& chooser) { enterFileName(chooser, toQString(path)); });
        choose("Save my lesson answers");
        return path;
    }

    MarkedStudent savedAndMarked()
    {
        LessonPile pile;
        EXPECT_TRUE(pile.add("saved", contentsOf(saveAs("王伟", "101"))));
        return markLessons(pile).value().students.at(0);
    }
};

TEST_F(LessonAnswersInWindow, FirstAnswersAndGoalsGoIntoAFileThatMarks)
{
    startAt("limits", 2);
    guess("3");
    guess("2");
    startAt("limits", 2);
    guess("2");
    push("next");
    guess("５０％");
    EXPECT_THAT(said("verdict"), Says("You were right."));
    push("next");
    push("next");
    startAt("limits", 7);
    type(find<KnobControl>("regs").box(), "64");
    type(find<KnobControl>("dynamic_smem").box(), "32");
    const MarkedStudent student = savedAndMarked();
    EXPECT_EQ(student.label(), "王伟 (101)");
    std::vector<Verdict> verdicts;
    std::ranges::transform(student.answers, std::back_inserter(verdicts), &MarkedAnswer::verdict);
    using enum Verdict;
    EXPECT_THAT(verdicts, testing::ElementsAre(Wrong, Right, Blank, Blank, Blank, Right));
    EXPECT_EQ(student.answers[0].step.value().tries, 3);
    EXPECT_THAT(feedbackText(student.answers[2]).str(), testing::HasSubstr("looked at the answer first"));
}

TEST_F(LessonAnswersInWindow, AShownSolutionIsNotAGoalReached)
{
    startAt("limits", 7);
    push("solve");
    EXPECT_THAT(said("goal"), Says("Goal reached"));
    EXPECT_EQ(savedAndMarked().score(), 0);
}

TEST_F(LessonAnswersInWindow, OldProgressStillLoadsAndHasNothingToSave)
{
    QSettings().setValue("lessons/limits/last", 3);
    QSettings().setValue("lessons/limits/done", QStringList{"0", "1", "2"});
    pickLesson(3);
    EXPECT_EQ(player().index(), 3);
    QString told;
    onNextDialog([&](QWidget& box) {
        told = dynamic_cast<QMessageBox&>(box).text();
        box.close();
    });
    choose("Save my lesson answers");
    EXPECT_THAT(told, Says("not answered anything"));
}

TEST_F(LessonAnswersInWindow, WhatWasDoneInChineseHoldsInEnglish)
{
    useLanguage(Language::named("zh_CN").value());
    startAt("limits", 2);
    const LessonStep chinese = lessonStepIn(player().lesson(), 1, windowLanguage());
    EXPECT_NE(chinese.title, player().lesson().steps[1].title);
    guess("２");
    EXPECT_EQ(said("title"), toQString(chinese.title));
    push("leave");
    useLanguage({});
    pickLesson(3);
    EXPECT_EQ(player().index(), 1);
    EXPECT_TRUE(LessonProgress::load("limits", 7).doneSteps.contains(1));
    EXPECT_EQ(savedAndMarked().score(), 1);
}

TEST_F(LessonAnswersInWindow, TheMarkingPageOpensTheFiles)
{
    startAt("limits", 2);
    guess("2");
    push("leave");
    const std::string first = saveAs("Student A", "101");
    const std::string second = saveAs("Student B", "102");
    const std::string bad = folder.write("bad.json", "{}");
    choose("Exercises");
    auto& tabs = find<QTabBar>("Pages");
    click(tabs, tabs.tabRect(1).center());
    onNextDialog([&](QWidget& chooser) {
        enterFileName(chooser, toQString('"' + first + "\" \"" + second + "\" \"" + bad + '"'));
    });
    click(find<QPushButton>("Open lesson answers…"));
    const QAbstractItemModel& table = *find<QTableView>("Marks").model();
    ASSERT_EQ(table.rowCount(), 2);
    EXPECT_EQ(table.index(1, 0).data().toString(), "Student B (102)");
    EXPECT_EQ(table.index(1, 1).data().toString(), "1 of 6");
    EXPECT_EQ(table.headerData(2, Qt::Horizontal).toString(), "limits:2");
    EXPECT_THAT(find<QLabel>("class-summary").text(), Says("bad.json: This is not a file of lesson answers."));
}

} // namespace
} // namespace warpfit::test
