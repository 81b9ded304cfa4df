#include "tests/gui/support/window_test.h"

#include "app/desktop/probe_process.h"
#include "app/desktop/probe_settings.h"
#include "app/gui/live/probe_bar.h"
#include "widgets/common/window_language.h"
#include "widgets/live/verdict_badge.h"

#include <QDeadlineTimer>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <nlohmann/json.hpp>

#ifdef Q_OS_UNIX
#include <csignal>

namespace warpfit::test {
namespace {

/// A shell script stands in for warpfit-cli. It runs in the test's folder, beside a real recording, "answer".
class ProbeChildTest : public WindowTest {
protected:
    ProbeChildTest()
    {
        const Json recording =
            parseJson(contentsOf(sourcePath("resources/examples/21-measured-gap-fill.json"))).value();
        folder.write("answer", jsonLine(recording) + "\n");
        window.showView("live");
    }

    void useChild(const std::string& script)
    {
        const std::string path =
            folder.write("stand in.sh", "cd \"$(dirname \"$0\")\"; echo $$ >pid\n" + script + "\n");
        ProbeSettings{.prefix = QStringLiteral("sh \"%1\"").arg(QString::fromStdString(path))}.save();
    }

    /// QTest::qWaitFor sleeps between events, which would throttle a pipe.
    static bool eventually(const std::function<bool()>& holds)
    {
        QTimer wakeUp;
        wakeUp.start(10);
        for (const QDeadlineTimer deadline(std::chrono::minutes(2)); !holds() && !deadline.hasExpired();)
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        return holds();
    }

    void finishRun()
    {
        ASSERT_TRUE(eventually([&] { return !find<ProbeBar>().isRunning(); }));
        settle();
    }

    void runChild(const std::string& script)
    {
        useChild(script);
        click(button());
        finishRun();
    }

    /// Returns once the child has said that it is under way.
    void startChild(const std::string& script)
    {
        useChild("trap '' TERM; echo 'warpfit-cli: Running on a stand-in.' >&2\n" + script);
        click(button());
        ASSERT_TRUE(eventually([&] { return find<QLabel>("probe-status").text() == "Running on a stand-in."; }));
    }

    bool childIsGone() { return kill(std::stoi(contentsOf(folder.path("pid"))), 0) != 0; }
    Document& document() { return window.workspace().document(); }
    QPushButton& button() { return find<QPushButton>("run-on-gpu"); }
    QString problem() { return find<QLabel>("probe-problem").text(); }
};

TEST_F(ProbeChildTest, AsksForTheWindowsLanguage)
{
    useLanguage(Language::named("zh_CN").value());
    runChild("echo \"$@\" >arguments; cat >input; cat answer");
    useLanguage({});
    EXPECT_THAT(contentsOf(folder.path("arguments")), testing::HasSubstr(" --language zh_CN "));
}

TEST_F(ProbeChildTest, SendsTheScenarioOnStandardInputAndKeepsTheAnswerAsOneUndoStep)
{
    const std::string name = "; touch named `touch named`";
    window.workspace().editKernel("rename", [&](Kernel& kernel) { kernel.name = name; });
    const Contents before = document().contents();
    runChild("echo \"$@\" >arguments; cat >input; echo 'Welcome to the lab'; cat answer");
    EXPECT_EQ(contentsOf(folder.path("arguments")), "warpfit-cli probe - --json --progress --device 0\n");
    EXPECT_EQ(scenarioOf(contentsOf(folder.path("input"))), before.scenario);
    EXPECT_EQ(find<VerdictBadge>().verdict(), VerdictBadge::Verdict::Agrees);
    EXPECT_EQ(document().scenario().gpu.id, "h200");
    EXPECT_TRUE(document().isModified());
    press("Ctrl+Z");
    EXPECT_EQ(document().contents(), before);
}

TEST_F(ProbeChildTest, TakesARefusedLaunchAsAnAnswer)
{
    runChild(R"(echo '{"gpu": "h200", "kernels": [{"threads": 64}], "measured": [{"error": "no"}]}'; exit 1)");
    EXPECT_EQ(find<VerdictBadge>().verdict(), VerdictBadge::Verdict::Differs);
}

TEST_F(ProbeChildTest, GivesEachFailureItsOwnMessageAndLosesNothing)
{
    const Contents before = document().contents();
    const std::vector<std::pair<std::string, const char*>> cases{
        {"echo 'warpfit-cli: No NVIDIA driver was found.' >&2; echo 'srun: exit 3' >&2; exit 3",
         "No NVIDIA driver was found. Under Settings"},
        {"echo 'warpfit-cli: standard input: Refused as too long.' >&2; exit 2", "Refused as too long."},
        {"head -c 100 answer; kill -KILL $$", "The probe crashed"},
        {"printf 'ssh: <b>no route</b>' >&2; exit 255",
         "status 255 and gave no measurement. Its last words: ssh: <b>no"},
        {"exit 0", "gave no measurement"},
        {"head -c 500 answer", "cannot be read"},
        {R"(echo '{"format": 2}')", "same version"},
        {"sed s/\\\"measured\\\"/\\\"simulated\\\"/ answer", "simulated, not measured"},
        {"exec head -c 300000000 /dev/zero", "more than any recording holds"}};
    for (const auto& [script, words] : cases) {
        runChild(script);
        EXPECT_THAT(problem(), Says(words)) << script;
        EXPECT_EQ(button().text(), "Run on GPU");
        EXPECT_EQ(document().contents(), before);
    }
    runChild("cat answer");
    EXPECT_THROW(problem(), std::runtime_error);
    EXPECT_TRUE(document().contents().measurement);
}

TEST_F(ProbeChildTest, SaysWhenTheCommandDoesNotExist)
{
    ProbeSettings{.program = QString::fromStdString(folder.path("absent"))}.save();
    press("Ctrl+R");
    finishRun();
    EXPECT_THAT(problem(), Says("absent could not be started"));
}

TEST_F(ProbeChildTest, StopsAChildThatHangs)
{
    find<ProbeBar>().findChild<ProbeProcess*>()->setPatience(std::chrono::milliseconds(20));
    runChild("exec sleep 600");
    EXPECT_THAT(problem(), Says("said nothing for 100 ms"));
}

TEST_F(ProbeChildTest, CancelEndsEvenAChildThatIgnoresIt)
{
    startChild("exec sleep 600");
    EXPECT_EQ(button().text(), "Cancel");
    click(button());
    EXPECT_EQ(button().text(), "Run on GPU");
    EXPECT_TRUE(eventually([&] { return childIsGone(); }));
    EXPECT_THROW(problem(), std::runtime_error);
}

TEST_F(ProbeChildTest, AnEditDuringTheRunStaysAndLeavesItStale)
{
    startChild("until [ -f go ]; do sleep 0.02; done; cat answer");
    window.workspace().editKernel("edit", [](Kernel& kernel) { kernel.regs = 99; });
    folder.write("go", "");
    finishRun();
    EXPECT_EQ(window.workspace().kernel().regs, 99);
    EXPECT_EQ(find<VerdictBadge>().verdict(), VerdictBadge::Verdict::Stale);
}

TEST_F(ProbeChildTest, AnotherDocumentNeverGetsTheAnswer)
{
    startChild("until [ -f go ]; do sleep 0.02; done; cat answer");
    loadExample("2");
    folder.write("go", "");
    ASSERT_TRUE(eventually([&] { return childIsGone(); }));
    settle();
    EXPECT_FALSE(document().contents().measurement);
}

TEST_F(ProbeChildTest, ClosingTheWindowLeavesNoChild)
{
    useChild("trap '' TERM; touch ready; exec sleep 600");
    {
        MainWindow closing(addFeatures);
        closing.findChild<ProbeBar*>()->run();
        ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder.path("ready")); }));
        EXPECT_TRUE(closing.close());
    }
    EXPECT_TRUE(childIsGone());
}

TEST_F(ProbeChildTest, RunsTheProgramBesideTheWindowUntilAPrefixIsSet)
{
    EXPECT_EQ(ProbeSettings::load().commandLine({}).first(), QCoreApplication::applicationDirPath() + "/warpfit-cli");
    onNextDialog([](QWidget& dialog) {
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), " srun  --gpus 1 ");
        static_cast<QDialog&>(dialog).accept();
    });
    click(find<QPushButton>("probe-settings"));
    EXPECT_EQ(ProbeSettings::load().commandLine({"probe"}).join('|'), "srun|--gpus|1|warpfit-cli|probe|--device|0");
}

} // namespace
} // namespace warpfit::test
#endif
