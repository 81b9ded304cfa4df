#include "widgets/glossary/term_drawings.h"

namespace warpfit {
namespace {

struct RoomDrawings : SketchParts {
    Q_DECLARE_TR_FUNCTIONS(Glossary)

public:
    /// SMs side by side, each with room for four blocks.
    static void sms(Sketch& s, const QRectF& room, int count, const std::function<Part(int sm, int place)>& part)
    {
        for (int sm = 0; sm < count; ++sm) {
            const QRectF one(room.left() + sm * room.width() / count, room.top(), room.width() / count - 0.4,
                             room.height());
            s.frame(one, tr("SM %1").arg(sm));
            s.tiles(one.adjusted(0.35, 1.4, -0.25, -0.25), 2, 2, [&](int place) { return part(sm, place); });
        }
    }

    /// The way from an SM to DRAM, with the parts that an entry is about in colour.
    static void memories(Sketch& s, bool showsCaches)
    {
        const QColor cache = (showsCaches ? a() : free()).color;
        for (int sm = 0; sm < 4; ++sm) {
            s.frame({1.0 + 7.6 * sm, 0.2, 7.2, 2.2}, tr("SM %1").arg(sm));
            s.box({4.6 + 7.6 * sm, 0.6, 3.3, 1.5}, cache, tr("L1"));
            s.arrow({4.6 + 7.6 * sm, 3.4}, {4.6 + 7.6 * sm, 2.6});
        }
        s.box({1, 3.5, 30, 1.5}, cache, tr("L2 cache"));
        s.arrow({16, 5.9}, {16, 5.1});
        s.box({1, 6, 30, 2.5}, (showsCaches ? free() : a()).color, tr("DRAM"));
        s.caption(tr("The further from the SM, the larger and the slower"));
    }

    static TermDrawings basics()
    {
        return {
            {"thread",
             [](Sketch& s) {
                 s.tiles({1, 1, 30, 2.2}, 6, 1, [](int i) {
                     return Part{0, (i == 2 ? a() : pale()).color, tr("thread %1").arg(i)};
                 });
                 s.tiles({1, 5.4, 30, 2.2}, 6, 1, [](int i) {
                     return Part{0, (i == 2 ? b() : free()).color, QStringLiteral("c[%1]").arg(i)};
                 });
                 for (int i = 0; i < 6; ++i)
                     s.arrow({3.45 + 5 * i, 3.4}, {3.45 + 5 * i, 5.1});
                 s.caption(tr("Each thread computes one element"));
             }},
            {"block",
             [](Sketch& s) {
                 s.frame({3, 0.2, 26, 8.2}, tr("One block"));
                 s.tiles({3.5, 1.6, 25.1, 6.4}, 32, 8, [](int) { return a(); });
                 s.caption(tr("256 threads. Each small square is one thread."));
             }},
            {"register",
             [](Sketch& s) {
                 for (int i = 0; i < 3; ++i)
                     s.row(1 + 2.4 * i, tr("thread %1").arg(i),
                           {a(5, QStringLiteral("i = %1").arg(i)), a(5, QStringLiteral("x = %1.5").arg(2 * i + 1)),
                            a(5, QStringLiteral("y = %1.0").arg(7 - i)), pale(5, tr("more", "drawing"))},
                           2);
                 s.caption(tr("Each thread has its own registers"));
             }},
            {"warp",
             [](Sketch& s) {
                 for (int warp = 0; warp < 3; ++warp) {
                     s.words({0, 1.2 + 2.3 * warp, 4, 1.5}, tr("warp %1").arg(warp));
                     s.tiles({4, 1.2 + 2.3 * warp, 27, 1.6}, 32, 1,
                             [=](int i) { return 32 * warp + i < 80 ? a() : free(); });
                 }
                 s.caption(tr("A block of 80 threads is 3 warps"));
             }},
            {"grid",
             [](Sketch& s) {
                 s.frame({2, 0.2, 28, 8.2}, tr("One grid"));
                 s.tiles({2.5, 1.6, 27.1, 6.4}, 6, 3, [](int i) { return a(0, tr("block %1").arg(i)); });
                 s.caption(tr("A grid of 18 blocks"));
             }},
            {"kernel",
             [](Sketch& s) {
                 s.frame({0.5, 2, 11, 4.5}, tr("CPU"));
                 s.box({1, 3.6, 10.1, 2.2}, theme().free, "add<<<6, 256>>>()");
                 s.arrow({12, 4.6}, {16, 4.6});
                 s.words({11.5, 3.2, 5, 1.2}, tr("launch", "drawing"));
                 s.frame({16.5, 0.6, 15, 7.4}, tr("GPU"));
                 s.tiles({17, 2.1, 14.1, 5.5}, 3, 2, [](int i) { return block(i); });
                 s.caption(tr("One launch of kernel A makes 6 blocks"));
             }},
            {"sm",
             [](Sketch& s) {
                 s.frame({0.5, 0.2, 31, 8.2}, tr("GPU"));
                 sms(s, {1, 1.7, 30.4, 6.2}, 4,
                     [](int sm, int place) { return place < 3 ? block(sm + 4 * place) : free(); });
                 s.caption(tr("A small GPU with 4 SMs. Each holds 3 blocks of kernel A."));
             }},
            {"shared-memory",
             [](Sketch& s) {
                 for (int number = 0; number < 2; ++number) {
                     const double left = 1 + 15.5 * number;
                     s.frame({left, 0.2, 14.5, 8.2}, tr("block %1").arg(number));
                     s.tiles({left + 0.5, 1.7, 13.6, 1.8}, 3, 1, [](int i) { return pale(0, tr("thread %1").arg(i)); });
                     for (int i = 0; i < 3; ++i)
                         s.arrow({left + 2.7 + 4.55 * i, 3.7}, {left + 2.7 + 4.55 * i, 5.3});
                     s.box({left + 0.5, 5.6, 13.6, 2.4}, kernelColor(0), tr("shared memory"));
                 }
                 s.caption(tr("Each block has its own shared memory"));
             }},
            {"lane",
             [](Sketch& s) {
                 s.words({0, 2, 7.5, 1.7}, tr("first f()"), Qt::AlignRight | Qt::AlignVCenter);
                 s.tiles({8, 2, 24, 1.8}, 32, 1, [](int i) { return i < 8 ? a() : free(); });
                 s.words({0, 5, 7.5, 1.7}, tr("then g()"), Qt::AlignRight | Qt::AlignVCenter);
                 s.tiles({8, 5, 24, 1.8}, 32, 1, [](int i) { return i < 8 ? free() : a(); });
                 s.caption(tr("The 32 lanes of one warp. The grey lanes do nothing."));
             }},
        };
    }

    static TermDrawings insideAnSm()
    {
        return {
            {"occupancy",
             [](Sketch& s) {
                 s.frame({2, 0.2, 28, 8.2}, tr("The warp slots of one SM"));
                 s.tiles({2.5, 1.6, 27.1, 6.4}, 16, 4, [](int i) { return i % 16 < 6 ? a() : free(); });
                 s.caption(tr("24 warps ÷ 64 warp slots = 37.5% occupancy"));
             }},
            {"warp-slot",
             [](Sketch& s) {
                 s.frame({2, 0.2, 28, 8.2}, tr("The warp slots of one SM"));
                 s.tiles({2.5, 1.6, 27.1, 6.4}, 16, 4, [](int i) { return i % 16 < 2 ? block(0) : free(); });
                 s.caption(tr("Block A0 has 256 threads, so it takes 8 of the 64 slots"));
             }},
            {"block-slot",
             [](Sketch& s) {
                 s.words({0, 1, 7.5, 2}, tr("32 block slots"), Qt::AlignRight | Qt::AlignVCenter);
                 s.tiles({8, 1, 12, 2}, 16, 2, [](int) { return a(); });
                 s.words({0, 4, 7.5, 2}, tr("64 warp slots"), Qt::AlignRight | Qt::AlignVCenter);
                 s.tiles({8, 4, 24, 2}, 32, 2, [](int i) { return i % 32 < 16 ? a() : free(); });
                 s.caption(tr("32 blocks of one warp: the SM is half empty, but no more fit"));
             }},
            {"cliff",
             [](Sketch& s) {
                 s.row(1.5, tr("32 registers"), std::vector(8, a(3, kernelLetter(0))), 2.2);
                 std::vector fewer(6, a(3.75, kernelLetter(0)));
                 fewer.push_back(free(1.5));
                 s.row(4.8, tr("33 registers"), fewer, 2.2);
                 s.caption(tr("One SM's registers. 33 is rounded up to 40, so only 6 blocks fit."));
             }},
            {"sub-partition",
             [](Sketch& s) {
                 for (int i = 0; i < 4; ++i)
                     s.row(0.6 + 1.9 * i, tr("sub-partition %1").arg(i),
                           {a(6.7, tr("warp %1").arg(i)), a(6.7, tr("warp %1").arg(i + 4)),
                            a(6.7, tr("warp %1").arg(i + 8)), lost(3.9, tr("unused", "drawing"))});
                 s.caption(tr("The registers of one SM. What is left over cannot hold a warp."));
             }},
            {"reserve",
             [](Sketch& s) {
                 s.row(1.5, tr("You ask for"), {a(20, tr("48 KiB"))}, 2.2);
                 s.row(4.8, tr("The block takes"), {a(20, tr("48 KiB")), {0.55, theme().text}, gap(3.4, tr("+ 1 KiB"))},
                       2.2);
                 s.caption(tr("The shared memory of one block"));
             }},
            {"carve-out",
             [](Sketch& s) {
                 s.row(1.5, tr("Small carve-out"), {a(8, tr("shared: 64 KiB")), free(16, tr("L1 cache: 128 KiB"))},
                       2.2);
                 s.row(4.8, tr("Large carve-out"), {a(20.5, tr("shared: 164 KiB")), free(3.5, tr("L1"))}, 2.2);
                 s.caption(tr("Two ways to divide the 192 KiB of an A100's SM"));
             }},
            {"spill",
             [](Sketch& s) {
                 s.row(1, tr("Registers"), {a(4, "a"), a(4, "b"), a(4, "c"), a(4, "d"), lost(4, "e")}, 2.2);
                 s.arrow({26, 3.4}, {26, 5.1});
                 s.row(5.4, tr("Slower memory"), {free(16), b(4, "e")}, 2.2);
                 s.caption(tr("Five variables, but registers for only four"));
             }},
            {"compute-capability",
             [](Sketch& s) {
                 const QStringList words{"6.0",    "7.0",   "7.5",    "8.0",    "8.9",      "9.0",
                                         "Pascal", "Volta", "Turing", "Ampere", "Ada",      "Hopper",
                                         "P100",   "V100",  "T4",     "A100",   "RTX 4090", "H100"};
                 s.tiles({0.5, 1, 31, 6.6}, 6, 3, [&](int i) {
                     return i < 6 ? a(0, words[i]) : i < 12 ? pale(0, words[i]) : free(0, words[i]);
                 });
                 s.caption(tr("The number, the name of the design, and one GPU that has it"));
             }},
            {"tensor-core",
             [](Sketch& s) {
                 s.tiles({3, 1, 6.5, 6.5}, 4, 4, [](int) { return a(); });
                 s.words({9.5, 1, 3, 6.5}, "×");
                 s.tiles({12.7, 1, 6.5, 6.5}, 4, 4, [](int) { return b(); });
                 s.words({19.2, 1, 3, 6.5}, "=");
                 s.tiles({22.4, 1, 6.5, 6.5}, 4, 4, [](int) { return c(); });
                 s.caption(tr("One instruction for two whole tiles"));
             }},
            {"fma",
             [](Sketch& s) {
                 s.box({2, 3, 4, 2.6}, pale().color, "a");
                 s.words({6, 3, 2, 2.5}, "×");
                 s.box({8, 3, 4, 2.6}, pale().color, "b");
                 s.words({12, 3, 2, 2.5}, "+");
                 s.box({14, 3, 4, 2.6}, pale().color, "c");
                 s.arrow({19, 4.25}, {23, 4.25});
                 s.box({24, 3, 6, 2.6}, kernelColor(0), tr("result"));
                 s.caption(tr("One instruction, two operations"));
             }},
        };
    }

    static TermDrawings wholeGpu()
    {
        return {
            {"block-scheduler",
             [](Sketch& s) {
                 s.frame({0.5, 2.5, 12, 4}, tr("Waiting blocks"));
                 s.tiles({1, 4, 11.1, 2}, 4, 1, [](int i) { return block(9 - i); });
                 s.arrow({13, 5}, {15.5, 5});
                 sms(s, {16, 1.2, 16, 6.6}, 2,
                     [](int sm, int place) { return place < 3 ? block(sm + 2 * place) : free(); });
                 s.caption(tr("A6 is next. It goes to an SM that has room for it."));
             }},
            {"cluster",
             [](Sketch& s) {
                 s.frame({0.5, 0.2, 31, 8.2}, tr("One GPC"));
                 sms(s, {1, 1.7, 30.4, 6.2}, 5,
                     [](int sm, int place) { return sm < 4 && place == 0 ? block(sm) : free(); });
                 s.caption(tr("One cluster of 4 blocks, on neighbouring SMs"));
             }},
            {"connection",
             [](Sketch& s) {
                 s.row(1.5, tr("connection 0"), {a(7, tr("stream 0")), free(17)}, 2.2);
                 s.row(4.8, tr("connection 1"), {b(7, tr("stream 1")), c(7, tr("stream 8")), free(10)}, 2.2);
                 s.caption(tr("The kernel of stream 8 waits behind the kernel of stream 1"));
             }},
            {"bound",
             [](Sketch& s) {
                 s.row(1, tr("Arithmetic", "drawing"), {pale(6, "25%"), free(18)});
                 s.row(3.4, tr("L2 cache"), {pale(12, "50%"), free(12)});
                 s.row(5.8, tr("DRAM"), {a(22.8, "95%"), free(1.2)});
                 s.caption(tr("How busy each part is. This kernel is limited by DRAM."));
             }},
            {"bandwidth",
             [](Sketch& s) {
                 s.row(1, tr("1 block"), {block(0, 8), free(16, tr("not used"))});
                 s.row(3.4, tr("3 blocks"), {block(0, 8), block(1, 8), block(2, 8)});
                 s.row(5.8, tr("6 blocks"),
                       {block(0, 4), block(1, 4), block(2, 4), block(3, 4), block(4, 4), block(5, 4)});
                 s.caption(tr("The whole bar is all the bytes that can move in one second"));
             }},
            {"dram", [](Sketch& s) { memories(s, false); }},
            {"cache", [](Sketch& s) { memories(s, true); }},
            {"host",
             [](Sketch& s) {
                 s.frame({0.5, 0.8, 11, 7}, tr("Host"));
                 s.tiles({1, 2.3, 10.1, 5.1}, 1, 2,
                         [](int i) { return free(0, i == 0 ? tr("CPU") : tr("its memory")); });
                 s.frame({20.5, 0.8, 11, 7}, tr("Device"));
                 s.tiles({21, 2.3, 10.1, 5.1}, 1, 2, [](int i) { return a(0, i == 0 ? tr("GPU") : tr("its memory")); });
                 s.words({12, 2.2, 8, 1.2}, tr("launches", "drawing"));
                 s.arrow({12, 3.6}, {20, 3.6});
                 s.words({12, 4.8, 8, 1.2}, tr("copies", "drawing"));
                 s.arrow({12, 6.2}, {20, 6.2});
                 s.arrow({20, 6.2}, {12, 6.2});
                 s.caption(tr("Two processors, each with its own memory"));
             }},
            {"pinned",
             [](Sketch& s) {
                 s.row(1.5, tr("Pinned", "drawing"), {a(6, tr("your data")), gap(12), free(6, tr("GPU"))}, 2.2);
                 s.arrow({14.3, 2.55}, {25.6, 2.55});
                 s.row(4.8, tr("Pageable", "drawing"),
                       {a(6, tr("your data")), gap(2.5), lost(7, tr("pinned buffer")), gap(2.5), free(6, tr("GPU"))},
                       2.2);
                 s.arrow({14.3, 5.85}, {16.1, 5.85});
                 s.arrow({23.8, 5.85}, {25.6, 5.85});
                 s.caption(tr("Pageable memory is copied twice"));
             }},
            {"scenario",
             [](Sketch& s) {
                 s.frame({2, 0.6, 28, 7.4}, tr("One scenario"));
                 s.box({2.5, 2.1, 12, 5.5}, theme().free, tr("GPU: A100"));
                 s.tiles({15, 2.1, 14.6, 5.5}, 1, 2,
                         [](int i) { return i == 0 ? a(0, tr("Kernel A: gemm")) : b(0, tr("Kernel B: copy")); });
                 s.caption(tr("Everything that File > Save writes"));
             }},
            {"kib",
             [](Sketch& s) {
                 s.frame({3, 0.2, 26, 8.2}, tr("1 KiB"));
                 s.tiles({3.5, 1.6, 25.1, 6.4}, 32, 8, [](int i) { return i == 0 ? a() : pale(); });
                 s.caption(tr("Each small square is one float, of 4 bytes"));
             }},
        };
    }
};

} // namespace

TermDrawings drawingsOfRoom()
{
    TermDrawings drawings = RoomDrawings::basics();
    drawings.merge(RoomDrawings::insideAnSm());
    drawings.merge(RoomDrawings::wholeGpu());
    return drawings;
}

} // namespace warpfit
