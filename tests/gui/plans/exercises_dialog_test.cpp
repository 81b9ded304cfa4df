#include "tests/gui/plans/plan_window_test.h"

#include "app/gui/exercises/exercises_dialog.h"
#include "model/courseware/zip_file.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTabBar>
#include <QTextBrowser>

namespace warpfit::test {
namespace {

class ExercisesInWindow : public PlanWindowTest {
protected:
    ExercisesInWindow()
    {
        trigger(window.menu(MainWindow::Menu::Teach), "Exercises");
        type(find<QSpinBox>("Seed"), "7");
    }

    QString preview() { return find<QTextBrowser>("Preview").toPlainText(); }

    std::string saved(const QString& button, const std::string& name)
    {
        chooseFile(folder.path(name));
        click(find<QPushButton>(button));
        return contentsOf(folder.path(name));
    }

    void openAnswers(const std::string& path)
    {
        auto& tabs = find<QTabBar>("Pages");
        click(tabs, tabs.tabRect(1).center());
        chooseFile(path);
        click(find<QPushButton>("Open answers…"));
    }
};

TEST_F(ExercisesInWindow, ShowsAndSavesTheSeedsSheetWithOrWithoutItsKey)
{
    const SheetRecipe recipe{7};
    const std::vector<Exercise> exercises = makeExercises(recipe).value();
    EXPECT_THAT(preview(), Says(questionText(exercises[9]).str().c_str()));
    EXPECT_THAT(preview(), Says(workingLines(exercises[9])[0].str().c_str()));
    EXPECT_THAT(saved("Save PDF…", "sheet.pdf"), testing::StartsWith("%PDF"));

    type(find<QLineEdit>("Title"), "<i>Week 3</i>");
    QTest::keyClick(&find<QComboBox>("Show"), Qt::Key_Down);
    settle();
    EXPECT_THAT(preview(), Says("<i>Week 3</i>"));
    EXPECT_THAT(preview(), testing::Not(Says("Seed 7")));
    EXPECT_EQ(saved("Save HTML…", "sheet.html"), sheetHtml(recipe, exercises, {SheetPart::Questions, "<i>Week 3</i>"}));
}

TEST_F(ExercisesInWindow, MarksAClassAndAgainWhenTheSeedChanges)
{
    openAnswers(sourcePath("tests/data/format1/answers.csv").string());
    auto& table = find<QTableView>("Marks");
    ASSERT_EQ(table.model()->rowCount(), 3);
    EXPECT_EQ(cell(table, 0, "Score"), "4 of 4");
    EXPECT_EQ(cell(table, 1, "Q1"), "✗ 48");
    click(*table.viewport(), table.visualRect(table.model()->index(1, 0)).center());
    EXPECT_THAT(find<QPlainTextEdit>("Feedback").toPlainText(), Says("gave 48; it is 32. Likely slip"));
    EXPECT_THAT(saved("Save marks…", "marks.csv"), testing::HasSubstr("Student A,4,4,1,1,1,1,"));
    type(find<QSpinBox>("Seed"), "8");
    EXPECT_NE(cell(table, 0, "Score"), "4 of 4");
}

TEST_F(ExercisesInWindow, ShowsIdsAndNamesTheColumnsThatItPassedOver)
{
    openAnswers(
        folder.write("class.csv", "Student ID,Name,Seat,Exercise,Answer\n101,Wei Wang,4,1,32\n102,Wei Wang,5,1,≥32\n"));
    auto& table = find<QTableView>("Marks");
    EXPECT_EQ(cell(table, 0, "Student"), "Wei Wang (101)");
    EXPECT_EQ(cell(table, 1, "Student"), "Wei Wang (102)");
    EXPECT_EQ(cell(table, 1, "Q1"), "? ≥32");
    EXPECT_THAT(find<QLabel>("class-summary").text(), Says("\"Seat\" was passed over"));
    EXPECT_THAT(saved("Save marks…", "marks.csv"), testing::HasSubstr("Student ID\nWei Wang,1,1,1,,101\n"));
}

TEST_F(ExercisesInWindow, ABadFileIsExplainedAndKeepsTheMarks)
{
    openAnswers(sourcePath("tests/data/format1/answers.csv").string());
    QString message;
    const QString path = QString::fromStdString(folder.write("notes.csv", "nothing,here\n"));
    onNextDialog([&](QWidget& chooser) {
        enterFileName(chooser, path);
        onNextDialog([&](QWidget& box) {
            message = dynamic_cast<QMessageBox&>(box).text();
            box.close();
        });
    });
    click(find<QPushButton>("Open answers…"));
    EXPECT_THAT(message, Says("No row names the students"));
    EXPECT_THAT(find<QLabel>("class-summary").text(), Says("3 students"));
}

TEST_F(ExercisesInWindow, StartsWithAFreshSeed)
{
    std::set<int> seeds;
    for (int start = 0; start < 3; ++start) {
        const ExercisesDialog dialog(window);
        seeds.insert(dialog.findChild<QSpinBox*>()->value());
    }
    EXPECT_GT(seeds.size(), 1U);
    EXPECT_GE(*seeds.begin(), 100'000'000);
}

TEST_F(ExercisesInWindow, UsesTheKindsTheScenariosGpuAndTheTextbook)
{
    load(R"({"gpu": {"base": "t4", "name": "Toy", "sms": 2}, "kernels": [{"threads": 64}]})");
    click(find<QPushButton>("Use the scenario's GPU"));
    find<QCheckBox>("Textbook arithmetic").click();
    click(find<QPushButton>("Kinds"));
    QCheckBox& waves = find<QCheckBox>("Waves");
    waves.click();
    waves.window()->close();
    settle();
    EXPECT_THAT(preview(), Says("On the Toy (textbook), which has 2 SMs"));
    EXPECT_THAT(preview(), Says("--kinds blocks,waves --textbook"));
}

TEST_F(ExercisesInWindow, CountsTheNamesThatAPdfCannotDraw)
{
    if (window.fontMetrics().inFontUcs4(U'\U00018B00'))
        GTEST_SKIP() << "this computer has a font for the Khitan script";
    chooseFile(folder.write("class.csv", "学号,姓名\n01,王伟\n02,王\U00018B00\n03,An Ode\n"));
    click(find<QPushButton>("Open a class list…"));
    EXPECT_THAT(find<QLabel>("class-list").text(), Says("The fonts lack a letter of 1 name"));
}

TEST_F(ExercisesInWindow, MakesAndMarksASheetForEachStudent)
{
    const std::string list = "学号,姓名\n01,王伟\n02,王伟\n03,An Ode\n";
    const ClassSheets sheets = ClassSheets::of({7}, readRoster(list).value()).value();
    chooseFile(folder.write("class.csv", list));
    click(find<QPushButton>("Open a class list…"));
    EXPECT_THAT(find<QLabel>("class-list").text(), Says("3 students"));
    EXPECT_THAT(preview(), Says(questionText(sheets.exercisesOf(0)[9]).str().c_str()));
    EXPECT_EQ(saved("Save HTML…", "all.html"), sheets.html({}));
    EXPECT_THAT(saved("Save PDF…", "all.pdf"), testing::StartsWith("%PDF"));

    QTest::keyClick(&find<QComboBox>("Students"), Qt::Key_Down);
    EXPECT_EQ(saved("Save HTML…", "each.zip"), zipFile({{"01_王伟.html", sheets.studentHtml(0, {})},
                                                        {"02_王伟.html", sheets.studentHtml(1, {})},
                                                        {"03_An-Ode.html", sheets.studentHtml(2, {})}}));
    EXPECT_THAT(saved("Save PDF…", "pdfs.zip"), testing::HasSubstr("02_王伟.pdf"));

    const std::string right = formatDecimal(rightAnswer(sheets.exercisesOf(1)[1]).value, 0);
    openAnswers(folder.write("answers.csv", "Student ID,Q2\n2," + right + "\n3,999\n"));
    auto& table = find<QTableView>("Marks");
    EXPECT_EQ(cell(table, 0, "Student"), "王伟 (02)");
    EXPECT_EQ(cell(table, 0, "Score"), "1 of 1");
    EXPECT_THAT(find<QLabel>("class-summary").text(), Says("has no answers: 王伟 (01)"));
    EXPECT_THAT(saved("Save marks…", "marks.csv"), testing::HasSubstr("\n01,王伟,,,,\n02,王伟,1,1,1,\n"));
    EXPECT_THAT(saved("Save feedback…", "feedback.zip"), testing::HasSubstr("03_An-Ode.txt"));
}

} // namespace
} // namespace warpfit::test
