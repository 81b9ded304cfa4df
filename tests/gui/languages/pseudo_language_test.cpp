#include "tests/support/pseudo_language.h"

#include "tests/gui/languages/window_tour.h"
#include "widgets/common/canvas.h"
#include "widgets/common/strings.h"
#include "widgets/glossary/shown_text.h"

#include <QAction>
#include <QDialogButtonBox>
#include <QLabel>
#include <QRegularExpression>
#include <QTextDocumentFragment>

namespace warpfit::test {
namespace {

QString withoutMarkup(const QString& words)
{
    return Qt::mightBeRichText(words) ? QTextDocumentFragment::fromHtml(words).toPlainText() : words;
}

/// All that a user can read of it: what it paints, its tooltips and menu entries, and what a screen reader says.
QStringList wordsOf(QWidget& widget)
{
    QStringList words{withoutMarkup(widget.toolTip()), widget.accessibleName(), widget.accessibleDescription(),
                      widget.windowTitle(), widget.property("placeholderText").toString()};
    for (const QAction* action : widget.actions())
        words << action->text() << withoutMarkup(action->toolTip());
    if (!widget.isVisible())
        return words;
    words << ShownText(widget).text();
    constexpr int steps = 12;
    const auto* canvas = qobject_cast<const Canvas*>(&widget);
    for (int at = 0; canvas != nullptr && at < steps * steps; ++at)
        words << canvas->describeAt(
            {widget.width() * (at % steps + 0.5) / steps, widget.height() * (at + 0.5) / (steps * steps)});
    return words;
}

class PseudoLanguage : public WindowTour {
protected:
    PseudoLanguage() : WindowTour(orThrow(Language::read(pseudoLanguagePo()))) {}

    void inspect(QWidget& shown, const QString& stop) override
    {
        const std::string names = usersText();
        for (QWidget* widget : shown.findChildren<QWidget*>() + QWidgetList{&shown}) {
            for (const QString& line : wordsOf(*widget).join(u'\n').split(u'\n', Qt::SkipEmptyParts)) {
                if (m_seen.contains(line))
                    continue;
                m_seen << line;
                if (const auto words = englishWordsIn(line.toStdString(), names); !words.empty())
                    english << QStringLiteral("%1, %2: \"%3\" in \"%4\"")
                                   .arg(stop, widget->metaObject()->className(), toQString(words[0]), line);
            }
        }
    }

    QStringList english;

private:
    QSet<QString> m_seen;
};

TEST_F(PseudoLanguage, FindsALabelThatIsNotTranslated)
{
    (new QLabel("Forgotten words", &window))->show();
    inspect(window, "here");
    EXPECT_THAT(english, testing::ElementsAre(Says("\"Forgotten\" in")));
}

TEST_F(PseudoLanguage, LeavesNoEnglishInTheViews)
{
    tourViews();
    EXPECT_EQ(english.join(u'\n'), "");
}

TEST_F(PseudoLanguage, LeavesNoEnglishInTheLessons)
{
    tourLessons(false);
    EXPECT_EQ(english.join(u'\n'), "");
}

TEST_F(PseudoLanguage, LeavesNoEnglishOnTheSlides)
{
    tourLessons(true);
    EXPECT_EQ(english.join(u'\n'), "");
}

TEST_F(PseudoLanguage, LeavesNoEnglishInTheDialogs)
{
    tourDialogs();
    EXPECT_EQ(english.join(u'\n'), "");
}

} // namespace
} // namespace warpfit::test
