#include "tests/gui/support/window_test.h"
#include "widgets/controls/headline.h"
#include "widgets/glossary/glossary_dialog.h"
#include "widgets/glossary/term_links.h"
#include "widgets/glossary/term_search.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QHelpEvent>
#include <QLabel>
#include <QLineEdit>
#include <QToolTip>

#include <set>

namespace warpfit::test {
namespace {

using testing::ElementsAre;

QStringList idsMentioned(const QString& text, const QStringList& usersWords = {})
{
    QStringList ids;
    for (const Mention& mention : mentionsIn(text, usersWords))
        ids << mention.term->id;
    return ids;
}

TEST(TermSearch, TheLongestWholeSpellingWins)
{
    EXPECT_THAT(idsMentioned("Warp slots, warps and 3 SMs"), ElementsAre("warp-slot", "warp", "sm"));
    EXPECT_THAT(idsMentioned("achieved occupancy by sub- partition"),
                ElementsAre("achieved-occupancy", "sub-partition"));
    EXPECT_THAT(idsMentioned("warp_sum, small, blocking, grid.json, regis…"), ElementsAre());
}

TEST(TermSearch, UsersWordsAreNoTermsEvenWhenCutShort)
{
    EXPECT_THAT(idsMentioned("my warp sum needs registers", {"my warp sum"}), ElementsAre("register"));
    EXPECT_THAT(idsMentioned("my warp su…\nblocks", {"my warp sum of rows"}), ElementsAre("block"));
    EXPECT_THAT(idsMentioned("Look at the grid", {"Look at the\ngrid and then go on"}), ElementsAre());
    EXPECT_THAT(idsMentioned("tail waits for a wave", {"tail", "wav"}), ElementsAre("wave"));
}

class GlossaryWindow : public WindowTest {
protected:
    TermLinks& links() { return *window.findChild<TermLinks*>(); }

    QPoint placeOf(QWidget& widget, const QString& id)
    {
        for (const TermLink& link : links().linksIn(widget)) {
            if (link.term->id == id)
                return link.place.box.center().toPoint();
        }
        throw std::runtime_error("no link to " + id.toStdString());
    }

    void pointAt(QWidget& widget, QPoint point)
    {
        QTest::mouseMove(window.windowHandle(), widget.mapTo(&window, point));
    }

    /// The id of the entry that is open, which is then closed; empty where none is.
    QString takeEntry()
    {
        QApplication::processEvents();
        auto* dialog = window.findChild<GlossaryDialog*>();
        if (dialog == nullptr || !dialog->isVisible())
            return {};
        dialog->close();
        return dialog->shownTerm()->id;
    }

    /// Follows one link to each term in each widget, and gives the terms.
    QStringList followLinksInView()
    {
        QStringList reached;
        // The underlines come and go.
        const QWidgetList children = window.centralWidget()->findChildren<QWidget*>();
        for (const auto& widget : QList<QPointer<QWidget>>(children.begin(), children.end())) {
            for (const TermLink& link : widget ? links().linksIn(*widget) : std::vector<TermLink>()) {
                const QPoint point = link.place.box.center().toPoint();
                const bool isScrolledAway = !widget->visibleRegion().contains(point);
                if (isScrolledAway || !m_followed.insert({widget, link.term}).second)
                    continue;
                pointAt(*widget, point);
                press("F1");
                EXPECT_EQ(takeEntry(), link.term->id) << widget->metaObject()->className();
                reached << link.term->id;
            }
        }
        return reached;
    }

private:
    std::set<std::pair<QWidget*, const Term*>> m_followed;
};

TEST_F(GlossaryWindow, EveryTermInTheMainViewsLeadsToItsEntry)
{
    loadExample("2");
    QStringList reached;
    for (const char* view : {"sm", "gpu", "curves", "live", "warps", "threads"}) {
        SCOPED_TRACE(view);
        window.showView(view);
        settle();
        reached << followLinksInView();
    }
    loadExample("44");
    reached << followLinksInView();
    EXPECT_THAT(reached, testing::IsSupersetOf({"thread", "block", "register", "warp", "grid", "kernel", "sm",
                                                "shared-memory", "occupancy", "warp-slot", "block-slot", "wave",
                                                "stream", "fma", "warp-scheduler", "copy-engine", "cpu-thread"}));
}

TEST_F(GlossaryWindow, NoLabelHasATermThatIsNotLinked)
{
    int terms = 0;
    for (const QString& view : window.viewNames()) {
        window.showView(view);
        settle();
        for (QLabel* label : window.centralWidget()->findChildren<QLabel*>()) {
            if (!label->isVisible())
                continue;
            const std::size_t mentions = mentionsIn(label->text()).size();
            EXPECT_GE(links().linksIn(*label).size(), mentions) << label->text().toStdString();
            terms += static_cast<int>(mentions);
        }
    }
    EXPECT_GT(terms, 30);
}

TEST_F(GlossaryWindow, AClickOnADrawnWordOpensItButADragOrAClickBesideItDoesNot)
{
    auto& words = find<Headline>();
    const QPoint word = placeOf(words, "occupancy");
    drag(words, {word, word + QPoint(60, 0), word});
    EXPECT_EQ(takeEntry(), "");
    drag(words, {QPoint(2, 2)});
    EXPECT_EQ(takeEntry(), "");
    drag(words, {word});
    EXPECT_EQ(takeEntry(), "occupancy");
}

TEST_F(GlossaryWindow, AControlKeepsItsClick)
{
    auto& button = find<QAbstractButton>("more");
    drag(button, {placeOf(button, "stream")});
    EXPECT_TRUE(button.isChecked());
    EXPECT_EQ(takeEntry(), "");
}

TEST_F(GlossaryWindow, OnlyTheWidgetUnderThePointerIsUnderlined)
{
    auto& words = find<Headline>();
    const QImage plain = words.grab().toImage();
    pointAt(words, placeOf(words, "occupancy"));
    EXPECT_TRUE(QTest::qWaitFor([&] { return words.cursor().shape() == Qt::PointingHandCursor; }));
    EXPECT_NE(words.grab().toImage(), plain);
    QHelpEvent help(QEvent::ToolTip, placeOf(words, "occupancy"), words.mapToGlobal(placeOf(words, "occupancy")));
    QApplication::sendEvent(&words, &help);
    EXPECT_THAT(QToolTip::text(), testing::AllOf(Says(termWithId("occupancy")->meaning), Says("3 blocks per SM")));
    QToolTip::hideText();
    pointAt(*window.currentView(), {1, 1});
    EXPECT_EQ(words.grab().toImage(), plain);
    EXPECT_EQ(words.cursor().shape(), Qt::ArrowCursor);
}

TEST_F(GlossaryWindow, UsersWordsAreShownAsTheyAreAndNeverLinked)
{
    load(R"({"gpu": "a100", "note": "My <b>cliff</b> and my barrier", "view": "gpu",
        "kernels": [{"name": "<i>divergence cluster", "threads": 64}, {"name": "event", "threads": 64}]})");
    EXPECT_EQ(ShownText(find<QLabel>("note")).text(), "My <b>cliff</b> and my barrier");
    QStringList linked;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        for (const TermLink& link : links().linksIn(*widget)) {
            linked << link.term->id;
            EXPECT_THAT(link.term->id,
                        testing::Not(testing::AnyOf("cliff", "barrier", "divergence", "cluster", "event")))
                << ShownText(*widget).text().toStdString();
        }
    }
    EXPECT_THAT(linked, testing::Contains("block"));
}

TEST_F(GlossaryWindow, F1ExplainsTheControlWithTheFocus)
{
    pointAt(*window.currentView(), {1, 1});
    find<QWidget>("regs").findChild<QAbstractSpinBox*>()->setFocus();
    press("F1");
    EXPECT_EQ(takeEntry(), "register");
}

TEST_F(GlossaryWindow, ItStartsAtThreadAndIsSearchedFromTheKeyboard)
{
    GlossaryDialog dialog(&window);
    dialog.lookUp({});
    auto& search = *dialog.findChild<QLineEdit*>();
    for (const char* id : {"thread", "block", "register"}) {
        EXPECT_EQ(dialog.shownTerm()->id, id);
        QTest::keyClick(&search, Qt::Key_Down);
    }
    type(search, "cudamallochost");
    EXPECT_EQ(dialog.shownTerm()->id, "pinned");
    type(search, "(<b>");
    EXPECT_EQ(dialog.shownTerm(), nullptr);
    EXPECT_TRUE(dialog.isVisible());
    dialog.lookUp("wave");
    EXPECT_EQ(dialog.shownTerm()->id, "wave");
}

} // namespace
} // namespace warpfit::test
