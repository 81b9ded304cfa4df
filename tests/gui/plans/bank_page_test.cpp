#include "tests/gui/plans/plan_window_test.h"

#include "model/courseware/moodle_xml.h"
#include "model/courseware/qti_package.h"
#include "model/exercises/question_bank.h"

#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTabBar>

namespace warpfit::test {
namespace {

class BankInWindow : public PlanWindowTest {
protected:
    BankInWindow()
    {
        trigger(window.menu(MainWindow::Menu::Teach), "Exercises");
        type(find<QSpinBox>("Seed"), "7");
    }

    void showPage(int index)
    {
        auto& tabs = find<QTabBar>("Pages");
        click(tabs, tabs.tabRect(index).center());
    }

    std::string saved(const QString& button, const std::string& name)
    {
        chooseFile(folder.path(name));
        click(find<QPushButton>(button));
        return contentsOf(folder.path(name));
    }
};

TEST_F(BankInWindow, SavesForBothPlatformsAndShowsTheSeedToKeep)
{
    type(find<QLineEdit>("Title"), "Week 3");
    showPage(2);
    type(find<QSpinBox>("Variants of each exercise"), "3");
    const Quiz quiz = questionBank({.seed = 7}, 3, {.title = "Week 3"}).value();
    EXPECT_EQ(saved("Save for Moodle…", "bank.xml"), moodleXml(quiz));
    EXPECT_EQ(saved("Save for Canvas…", "quiz.zip"), qtiPackage(quiz));
    EXPECT_THAT(find<QPlainTextEdit>("Steps for Moodle and Canvas").toPlainText(), Says("--seed 7"));
}

TEST_F(BankInWindow, MarksCanvassReportForItsGradeBook)
{
    const QuizQuestion question = questionBank({.seed = 7, .count = 1}, 2).value().groups[0].variants[1];
    showPage(1);
    chooseFile(folder.write("analysis.csv", "name,id,900: " + question.code + ",1.0\nWei Wang,71," +
                                                question.answers[0].given + ",1.0\n"));
    click(find<QPushButton>("Open answers…"));
    EXPECT_THAT(saved("Save marks for Canvas…", "marks.csv"), testing::EndsWith("Wei Wang,71,,,,1\n"));
}

} // namespace
} // namespace warpfit::test
