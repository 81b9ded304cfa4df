#include "widgets/glossary/term_drawings.h"

namespace warpfit {
namespace {

struct TimeDrawings : SketchParts {
    Q_DECLARE_TR_FUNCTIONS(Glossary)

public:
    struct Row {
        QString name;
        std::vector<Part> parts;
    };

    static void timeline(Sketch& s, const std::vector<Row>& rows, const QString& caption)
    {
        const double pitch = std::min(2.8, 7.2 / static_cast<double>(rows.size()));
        double top = 7.4 - pitch * static_cast<double>(rows.size());
        for (const Row& row : rows) {
            s.row(top, row.name, row.parts, pitch - 0.2);
            top += pitch;
        }
        s.timeAxis(7.5);
        s.caption(caption);
    }

    /// Four SMs that hold one block each.
    static void waves(Sketch& s, int blocks, const QString& last, const QString& caption)
    {
        std::vector<Row> rows{{QString(), {gap(8, tr("first wave")), gap(8, tr("second wave")), gap(8, last)}}};
        for (int sm = 0; sm < 4; ++sm) {
            rows.push_back({tr("SM %1").arg(sm)});
            for (int number = sm; number < 12; number += 4)
                rows.back().parts.push_back(number < blocks ? block(number, 8) : lost(8, tr("idle")));
        }
        timeline(s, rows, caption);
    }

    static QString streamName(int number) { return tr("stream %1").arg(number); }
    static QString warpName(int number) { return tr("warp %1").arg(number); }
    static QString smName(int number) { return tr("SM %1").arg(number); }

    static TermDrawings insideAnSm()
    {
        return {
            {"barrier",
             [](Sketch& s) {
                 const Part line{0.4, theme().text};
                 timeline(s,
                          {{QString(), {gap(11.2), gap(8, tr("barrier"))}},
                           {warpName(0), {a(6), pale(9, tr("waits", "drawing")), line, a(8)}},
                           {warpName(1), {a(15), line, a(8)}},
                           {warpName(2), {a(10), pale(5, tr("waits", "drawing")), line, a(8)}}},
                          tr("No warp passes the barrier until the slowest has reached it"));
             }},
            {"latency",
             [](Sketch& s) {
                 const Part wait = pale(10, tr("waits for its data"));
                 timeline(s,
                          {{warpName(0), {a(3.5, tr("load", "drawing")), wait, a(3.5, tr("add", "drawing"))}},
                           {warpName(1), {gap(3.5), a(3.5, tr("load", "drawing")), wait, a(3.5, tr("add", "drawing"))}},
                           {warpName(2), {gap(7), a(3.5, tr("load", "drawing")), wait, a(3.5, tr("add", "drawing"))}}},
                          tr("While one warp waits, the SM runs the others"));
             }},
            {"warp-scheduler",
             [](Sketch& s) {
                 std::vector<Row> rows{{warpName(0)}, {warpName(1)}, {warpName(2)}, {tr("issue slot")}};
                 for (int cycle = 0; cycle < 8; ++cycle) {
                     for (int warp = 0; warp < 3; ++warp)
                         rows[warp].parts.push_back(cycle % 4 == warp ? a(3, tr("FMA")) : pale(3));
                     rows[3].parts.push_back(cycle % 4 < 3 ? a(3, tr("used", "drawing"))
                                                           : lost(3, tr("empty", "drawing")));
                 }
                 timeline(s, rows, tr("Each column is one cycle. In every fourth, no warp is ready."));
             }},
            {"cycle",
             [](Sketch& s) {
                 std::vector<Part> ticks;
                 for (int cycle = 0; cycle < 8; ++cycle)
                     ticks.push_back(free(3, QString::number(cycle)));
                 timeline(
                     s, {{tr("cycle", "drawing"), ticks}, {tr("one warp"), {a(12, tr("FMA")), a(12, tr("next FMA"))}}},
                     tr("Here, the result of an FMA is ready after 4 cycles"));
             }},
        };
    }

    static TermDrawings wholeGpu()
    {
        return {
            {"wave",
             [](Sketch& s) {
                 waves(s, 12, tr("third wave"), tr("This GPU holds 4 blocks at once, so 12 blocks are 3 waves"));
             }},
            {"tail",
             [](Sketch& s) { waves(s, 9, tr("tail", "drawing"), tr("Two full waves, and then A8 runs alone")); }},
            {"stream",
             [](Sketch& s) {
                 timeline(s, {{streamName(1), {a(12, "A"), b(12, "B")}}, {streamName(2), {gap(3), c(12, "C")}}},
                          tr("B must wait for A. C is in another stream, so it need not wait."));
             }},
            {"default-stream",
             [](Sketch& s) {
                 timeline(s,
                          {{streamName(1), {a(8, "A")}},
                           {tr("default stream"), {gap(8, tr("waits", "drawing")), b(8, "B")}},
                           {streamName(2), {gap(16, tr("waits", "drawing")), c(8, "C")}}},
                          tr("B waits for A, and C waits for B"));
             }},
            {"priority",
             [](Sketch& s) {
                 timeline(s,
                          {{tr("priority 0"), {block(0, 6), gap(12, tr("waits", "drawing")), block(1, 6)}},
                           {tr("priority −1"), {gap(6), b(6, "B0"), b(6, "B1")}}},
                          tr("B was launched later, but its blocks go before A1"));
             }},
            {"utilization",
             [](Sketch& s) {
                 timeline(s,
                          {{smName(0), {block(0, 24)}},
                           {smName(1), {free(24)}},
                           {smName(2), {free(24)}},
                           {smName(3), {free(24)}}},
                          tr("One block runs all the time, so GPU busy is 100%"));
             }},
            {"sms-active",
             [](Sketch& s) {
                 timeline(s,
                          {{smName(0), {block(0, 24)}},
                           {smName(1), {block(1, 12), free(12)}},
                           {smName(2), {block(2, 12), free(12)}},
                           {smName(3), {free(24)}}},
                          tr("Half of the area has a block, so SMs active is 50%"));
             }},
            {"achieved-occupancy",
             [](Sketch& s) {
                 s.frame({8, 0.2, 24, 7}, tr("The warp slots of one SM"));
                 s.tiles({8.3, 1.5, 23.5, 5.5}, 2, 4, [](int i) { return i % 2 == 0 || i > 3 ? a() : free(); });
                 s.timeAxis(7.5);
                 s.caption(tr("First 100% and then 50%, so 75% on average"));
             }},
            {"work",
             [](Sketch& s) {
                 timeline(s, {{tr("Alone", "drawing"), {block(0, 12)}}, {tr("With others", "drawing"), {block(0, 22)}}},
                          tr("The same work can take longer when the GPU is shared"));
             }},
            {"simulated",
             [](Sketch& s) {
                 timeline(s,
                          {{tr("Simulated", "drawing"), {block(0, 7.5), block(1, 7.5), block(2, 7.5)}},
                           {tr("Measured", "drawing"), {block(0, 7.8), block(1, 7.3), block(2, 8.2)}}},
                          tr("An example of how the two may differ"));
             }},
        };
    }

    static TermDrawings host()
    {
        return {
            {"cpu-thread",
             [](Sketch& s) {
                 timeline(s,
                          {{tr("CPU thread 1"), {free(5, tr("launch A"))}},
                           {tr("CPU thread 2"), {gap(8), free(5, tr("launch B"))}},
                           {tr("GPU"), {gap(5), a(10, "A"), b(9, "B")}}},
                          tr("Two CPU threads give work to one GPU"));
             }},
            {"synchronize",
             [](Sketch& s) {
                 timeline(
                     s,
                     {{tr("CPU"), {free(4.5, tr("launch A")), pale(9, tr("synchronize")), free(4.5, tr("launch B"))}},
                      {tr("GPU"), {gap(4.5), a(9, "A"), lost(4.5, tr("idle")), b(6, "B")}}},
                     tr("The CPU waits for the GPU, and then the GPU waits for the CPU"));
             }},
            {"copy-engine",
             [](Sketch& s) {
                 timeline(
                     s,
                     {{tr("Copy engine"),
                       {pale(8, tr("data for A")), {8, mix(theme().surface, kernelColor(1), 0.3), tr("data for B")}}},
                      {tr("SMs"), {gap(8), a(8, "A"), b(8, "B")}}},
                     tr("The data for B is copied while A runs"));
             }},
            {"event",
             [](Sketch& s) {
                 timeline(s,
                          {{streamName(1), {a(10, "A"), {3.5, theme().text, tr("event")}, c(10, "C")}},
                           {streamName(2), {gap(13.5, tr("waits for the event")), b(10, "B")}}},
                          tr("B waits for A, but not for C"));
             }},
            {"context",
             [](Sketch& s) {
                 timeline(s,
                          {{tr("context 1"), {a(5.5, "A"), gap(6.5), a(5.5, "A")}},
                           {tr("context 2"), {gap(6), b(5.5, "B"), gap(6.5), b(5.5, "B")}}},
                          tr("Two contexts take turns on the GPU"));
             }},
        };
    }

    static TermDrawings sharing()
    {
        return {
            {"deadlock",
             [](Sketch& s) {
                 timeline(s,
                          {{smName(0), {pale(24, tr("A0 waits for A2"))}},
                           {smName(1), {pale(24, tr("A1 waits for A2"))}},
                           {tr("queue", "drawing"), {lost(24, tr("A2 waits for a free SM"))}}},
                          tr("Three blocks wait for each other on a GPU that holds two"));
             }},
            {"cooperative",
             [](Sketch& s) {
                 timeline(s,
                          {{smName(0), {b(10, "B0"), block(0, 12)}}, {smName(1), {free(10, tr("idle")), block(1, 12)}}},
                          tr("A is cooperative, so A1 does not start until A0 can"));
             }},
            {"partition",
             [](Sketch& s) {
                 timeline(s,
                          {{smName(0), {b(6, "B0"), b(6, "B1"), free(12, tr("idle"))}},
                           {smName(1), {block(0, 12), block(2, 12)}},
                           {smName(2), {block(1, 12), block(3, 12)}}},
                          tr("B has SM 0 to itself, and A never uses it"));
             }},
            {"graph",
             [](Sketch& s) {
                 timeline(s,
                          {{tr("one by one"), {a(4, "A"), gap(4), b(4, "B"), gap(4), c(4, "C")}},
                           {tr("in a graph"), {a(4, "A"), gap(1), b(4, "B"), gap(1), c(4, "C")}}},
                          tr("The kernels are the same, but the gaps are shorter"));
             }},
            {"dependent-launch",
             [](Sketch& s) {
                 timeline(
                     s,
                     {{tr("first kernel"), {b(12)}},
                      {tr("second kernel"), {gap(5), pale(7.5, tr("placed, waits")), a(10, tr("runs", "drawing"))}}},
                     tr("The second kernel is already on the SMs when the first ends"));
             }},
            {"warpgroup",
             [](Sketch& s) {
                 s.row(1.5, tr("at the launch"), {a(8, "168"), a(8, "168"), a(8, "168")}, 2.4);
                 s.row(4.5, tr("later", "drawing"), {a(1.9, "40"), a(11.05, "232"), a(11.05, "232")}, 2.4);
                 s.caption(tr("Registers per thread in three warpgroups. The sum stays 504."));
             }},
        };
    }
};

} // namespace

TermDrawings drawingsOfTime()
{
    TermDrawings drawings = TimeDrawings::insideAnSm();
    drawings.merge(TimeDrawings::wholeGpu());
    drawings.merge(TimeDrawings::host());
    drawings.merge(TimeDrawings::sharing());
    return drawings;
}

} // namespace warpfit
