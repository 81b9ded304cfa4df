#include "tests/gui/support/window_test.h"

#include "model/gpu/textbook.h"
#include "widgets/code/code_view.h"
#include "widgets/code/spotlight.h"
#include "widgets/common/paragraph.h"
#include "widgets/controls/derivation_sheet.h"
#include "widgets/controls/knob_control.h"
#include "widgets/host/lane_chart.h"
#include "widgets/lessons/thread_picture.h"
#include "widgets/sm/sm_picture.h"

#include <QApplication>
#include <QClipboard>
#include <QListView>
#include <QToolButton>

namespace warpfit::test {
namespace {

using testing::AllOf;
using testing::Not;

class CodeWindow : public WindowTest {
protected:
    CodeView& code() { return find<CodeView>("kernel-code"); }
    KnobControl& knob(const char* key) { return find<KnobControl>(key); }
    const Kernel& kernel() { return window.workspace().kernel(); }

    void hover(QWidget& widget, QPointF point)
    {
        QTest::mouseMove(window.windowHandle(), widget.mapTo(&window, point.toPoint()));
        settle();
    }

    static bool isWhollyInSight(const QWidget& widget)
    {
        return widget.visibleRegion().boundingRect().height() == widget.height();
    }

    QString smWords()
    {
        QString words = find<Paragraph>("verdict").text();
        for (const SmPiece& piece : find<SmPicture>().pieces())
            words += u'\n' + piece.label + u' ' + piece.note + u' ' + piece.tip;
        return words;
    }

    qsizetype smPieces(SmPiece::Kind kind, KernelFigure figure)
    {
        return std::ranges::count_if(find<SmPicture>().pieces(), [&](const SmPiece& piece) {
            return piece.kind == kind && piece.figure == figure;
        });
    }

    void clickCell(ThreadPicture::Level level, std::int64_t number)
    {
        const std::vector<NumberedCell> cells = find<ThreadPicture>().cellsOf(level);
        const auto cell = std::ranges::find(cells, number, &NumberedCell::number);
        ASSERT_NE(cell, cells.end());
        click(find<ThreadPicture>(), cell->rect.center().toPoint());
    }
    QString working() { return find<ThreadPicture>().working().join(u'\n'); }
};

TEST_F(CodeWindow, TheCodeFollowsADragAndStaysInSightWithTheSliders)
{
    EXPECT_THAT(code().text(), AllOf(Says("__launch_bounds__(256, 3)"), Says("gemm<<<324, 256, 48 * 1024>>>")));
    CliffSlider& slider = knob("dynamic_smem").slider();
    QTest::mousePress(&slider, Qt::LeftButton, {}, slider.pointOf(48 * kib));
    slider.setValue(64 * kib);
    EXPECT_THAT(code().text(), AllOf(Says("__launch_bounds__(256, 2)"), Says("SharedMemorySize, 64 * 1024")));
    QTest::mouseRelease(&slider, Qt::LeftButton);
    settle();
    EXPECT_EQ(code().height(), code().heightForWidth(code().width()));
    EXPECT_TRUE(isWhollyInSight(find<QToolButton>("more")));
    EXPECT_TRUE(code().parentWidget()->rect().contains(code().geometry()));
}

TEST_F(CodeWindow, WithLittleRoomTheLaunchStaysAndAllIsCopied)
{
    click(find<QToolButton>("more"));
    EXPECT_THAT(code().text(), AllOf(Says("gemm<<<"), Not(Says("__global__"))));
    click(find<QToolButton>("copy-kernel-code"));
    EXPECT_THAT(QApplication::clipboard()->text(), AllOf(Says("__global__"), Says("gemm<<<")));
}

TEST_F(CodeWindow, CodeSliderArithmeticAndPictureLightEachOther)
{
    auto& sheet = find<DerivationSheet>();
    auto& picture = find<SmPicture>();
    for (const auto& [figure, key] : {std::pair{KernelFigure::Threads, "threads"},
                                      {KernelFigure::Registers, "regs"},
                                      {KernelFigure::Shared, "dynamic_smem"}}) {
        const std::vector<std::pair<QWidget*, QRectF>> parts{{&code(), code().figureRect(figure)},
                                                             {&knob(key), knob(key).slider().geometry()},
                                                             {&sheet, sheet.figureRect(figure)},
                                                             {&picture, picture.figureRect(figure)}};
        for (const auto& [source, place] : parts) {
            hover(window, {1, 1});
            EXPECT_EQ(Spotlight::of(window.workspace()).lit(), KernelFigure::None);
            std::vector<QImage> unlit;
            for (const auto& part : parts)
                unlit.push_back(part.first->grab().toImage());
            hover(*source, place.center());
            EXPECT_EQ(Spotlight::of(window.workspace()).lit(), figure) << source->metaObject()->className();
            for (std::size_t part = 0; part < parts.size(); ++part)
                EXPECT_TRUE(parts[part].first->grab().toImage() != unlit[part]) << key << " " << part;
        }
    }
}

TEST_F(CodeWindow, ABlockKeepsItsSidesUnderTheSlider)
{
    type(knob("threads").box(), "32x8");
    EXPECT_EQ(kernel().threads, (Dim3{32, 8}));
    EXPECT_EQ(knob("threads").box().text(), "32 × 8");
    EXPECT_THAT(code().text(), Says("dim3(32, 8)"));
    CliffSlider& slider = knob("threads").slider();
    drag(slider, {slider.pointOf(256), slider.pointOf(1), slider.pointOf(512)});
    EXPECT_EQ(kernel().threads, (Dim3{32, 16}));
    press("Ctrl+Z");
    EXPECT_EQ(knob("threads").box().text(), "32 × 8");
    knob("threads").box().setFocus();
    press("Up");
    EXPECT_EQ(kernel().threads, (Dim3{32, 9}));
    type(knob("threads").box(), "16x");
    EXPECT_EQ(kernel().threads, (Dim3{32, 9}));
    type(knob("threads").box(), "288");
    EXPECT_EQ(kernel().threads, Dim3{288});
    EXPECT_EQ(knob("threads").box().text(), "288");
    type(knob("grid").box(), "64x32");
    EXPECT_EQ(kernel().grid, (Dim3{64, 32}));
}

TEST_F(CodeWindow, AClickOrAKeyWorksOutAThreadsIndex)
{
    using Level = ThreadPicture::Level;
    window.showView("threads");
    settle();
    clickCell(Level::Grid, 3);
    clickCell(Level::Block, 37);
    EXPECT_THAT(working(), AllOf(Says("threadIdx.x = 3 × 256 + 37 = 805"), Says("warp 1, lane 5")));
    press("Down");
    press("Shift+Right");
    EXPECT_THAT(working(), AllOf(Says("4 × 256 + 69 = 1093"), Says("warp 2, lane 5")));
    press("Shift+End");
    type(knob("threads").box(), "16x16");
    type(knob("grid").box(), "5x4");
    EXPECT_THAT(working(), AllOf(Says("threadIdx.x = 4 × 16 + 5 = 69"), Says("threadIdx.y = 3 × 16 + 4 = 52")));
}

TEST_F(CodeWindow, ARefusedKernelWithNoBlocksStillHasThreads)
{
    load(R"({"gpu": "a100", "view": "threads", "kernels": [{"threads": [64, 64]}]})");
    find<ThreadPicture>().setFocus();
    press("End");
    press("Shift+Right");
    EXPECT_THAT(working(), Says("warp 127, lane 31"));
}

TEST_F(CodeWindow, TheFirstExampleAt32KibHasNoCarveOutUntilAsked)
{
    type(knob("dynamic_smem").box(), "32K");
    EXPECT_THAT(smWords(), AllOf(Not(Says("carve-out")), Not(Says("sub-partition")), Says("132 KiB of 164 KiB"),
                                 Says("only 32 KiB are free")));
    window.workspace().guide().setShowsTextbook(true);
    EXPECT_THAT(smWords(), AllOf(Says("132 KiB carve-out"), Says("sub-partition")));
}

TEST_F(CodeWindow, AFinerRuleIsDrawnWhereItKeepsABlockOut)
{
    const auto detailsOf = [&](const std::string& figures) {
        load(R"({"gpu": "a100", "view": "sm", "kernels": [{)" + figures + "}]}");
        return find<SmPicture>().details();
    };
    EXPECT_EQ(detailsOf(R"("threads": 256, "regs": 64, "dynamic_smem": "30K")"), (SmDetails{false, false, false}));
    EXPECT_EQ(detailsOf(R"("threads": 128, "dynamic_smem": "41K")"), (SmDetails{false, true, false}));
    EXPECT_TRUE(detailsOf(R"("threads": 128, "dynamic_smem": "20K", "carveout": 25)").addresses);
    EXPECT_EQ(detailsOf(R"("threads": 64, "regs": 48)"), (SmDetails{true, false, false}));
    EXPECT_EQ(smPieces(SmPiece::Kind::Unusable, KernelFigure::Registers), 4);
}

TEST_F(CodeWindow, ATextbooksGpuCountsThreadsAndHasNoFinerRules)
{
    click(find<QToolButton>("more"));
    window.workspace().guide().setShowsTextbook(true);
    window.workspace().document().edit("Textbook",
                                       [](Scenario& scenario) { scenario.gpu = withTextbook(scenario.gpu, true); });
    settle();
    EXPECT_THAT(smWords(), AllOf(Says("Threads 768 of 2,048"), Not(Says("carve-out")), Not(Says("sub-partition")),
                                 Not(Says("driver")), Not(Says("L1")), Not(Says("warp"))));
    EXPECT_THROW(knob("carveout"), std::runtime_error);
}

TEST_F(CodeWindow, TheSmsBlocksHaveTheKernelsOwnLetter)
{
    window.workspace().editKernel("Mark", [](Kernel& edited) { edited.mark = 3; });
    settle();
    EXPECT_THAT(smWords(), AllOf(Says("D1"), Not(Says("A1"))));
}

TEST_F(CodeWindow, AHostProgramsStepIsLitUnderTheCursorOrTheMouse)
{
    load(R"({"gpu": "a100", "view": "host", "kernels": [{"name": "a", "grid": 1, "threads": 64}],
             "costs": {"context_us": 0}, "host": [{"steps": [{"cpu_us": 100}, {"launch": "a"}, {"sync": "device"}]}]})");
    auto& calls = find<CodeView>("host-code");
    auto& lanes = find<LaneChart>();
    const auto lit = [&] {
        return calls.litLines().size() == 1 ? calls.code()[*calls.litLines().begin()].text() : std::string();
    };
    hover(window, {1, 1});
    window.workspace().setCursor(150'000);
    EXPECT_EQ(lit(), "  cudaDeviceSynchronize();");
    const int syncLine = *calls.litLines().begin();
    window.workspace().setCursor(50'000);
    EXPECT_THAT(lit(), testing::HasSubstr("cpuWork(100)"));
    hover(lanes, lanes.pointOf(1, 150'000));
    EXPECT_THAT(lit(), testing::HasSubstr("a<<<1, 64, 0, stream0>>>"));
    hover(calls, calls.lineRect(syncLine - 2).center());
    EXPECT_EQ(lanes.pointedStep(), (StepId{0, 0}));
    click(calls, calls.lineRect(syncLine).center().toPoint());
    EXPECT_THAT(find<QListView>("host-steps").currentIndex().data().toString(), Says("Synchronize"));
}

TEST(CodeLayout, ChineseFillsARowAndNoRowStartsWithAComma)
{
    const CodeLayout layout = layOutCode(plainCode("// 编译器会选择寄存器数，以便容纳三块。"), 13,
                                         [](QStringView words) { return static_cast<double>(words.size()); });
    QStringList rows(layout.rowCount());
    for (const CodeRun& run : layout.runs)
        rows[run.row] += run.text;
    EXPECT_EQ(rows, (QStringList{"// 编译器会选择寄存器", "// 数，以便容纳三块。"}));
}

TEST(CodeLayout, ALongLineGoesOnIndentedAndACommentAsAComment)
{
    const CodeLayout layout =
        layOutCode(plainCode("k<<<1, 32, 48 * 1024>>>();\n\n\t// one two three four\n/* int\n*/ int"), 18,
                   [](QStringView words) { return static_cast<double>(words.size()); });
    QStringList rows(layout.rowCount());
    for (const CodeRun& run : layout.runs)
        rows[run.row] = rows[run.row].leftJustified(qRound(run.left)) + run.text;
    EXPECT_EQ(rows, (QStringList{"k<<<1, 32,", "  48 * 1024>>>();", "", "    // one two", "    // three four", "/* int",
                                 "*/ int"}));
    EXPECT_EQ(layout.runs.back().ink, CodeInk::Keyword);
    EXPECT_EQ(layout.runs[layout.runs.size() - 2].ink, CodeInk::Comment);
}

} // namespace
} // namespace warpfit::test
