#include "tests/support/pseudo_language.h"

#include "app/gui/lessons/lesson_player.h"
#include "tests/gui/languages/window_tour.h"
#include "widgets/code/code_view.h"
#include "widgets/common/canvas.h"
#include "widgets/common/strings.h"
#include "widgets/glossary/glossary.h"
#include "widgets/glossary/shown_text.h"
#include "widgets/sweep/sweep_form.h"

#include <QAction>
#include <QLabel>
#include <QRegularExpression>
#include <QTextDocumentFragment>

namespace warpfit::test {
namespace {

QString withoutMarkup(const QString& words)
{
    return Qt::mightBeRichText(words) ? QTextDocumentFragment::fromHtml(words).toPlainText() : words;
}

/// Of code, only the comments are words. The glossary's headings have the English on purpose.
QString withoutCode(const QWidget& widget, QString shown)
{
    static const QRegularExpression notAComment(R"(^(?:(?!// ).)*)", QRegularExpression::MultilineOption);
    static const QRegularExpression formulaOrCall(R"(\w+ = .*|\w+<<<.*|\w+\(.*\)|\{[^{}]*\}|\x{200B})");
    if (widget.font().styleHint() == QFont::Monospace && widget.inherits("QLabel"))
        return widget.property("text").toString().remove(notAComment);
    if (const auto* code = qobject_cast<const CodeView*>(&widget))
        return code->text().remove(notAComment);
    for (const TermTopic& topic : glossary()) {
        for (const Term& term : topic.terms)
            shown.replace(term.heading, term.title);
    }
    // CUDA's own message, which is quoted so that a user knows it again.
    return shown.remove(formulaOrCall).remove("too many blocks in cooperative launch");
}

/// All that a user can read of it: what it paints, its tooltips and menu entries, and what a screen reader says.
QStringList wordsOf(QWidget& widget)
{
    QStringList words{withoutMarkup(widget.toolTip()), widget.accessibleName(), widget.accessibleDescription(),
                      widget.windowTitle(), widget.property("placeholderText").toString()};
    for (const QAction* action : widget.actions())
        words << action->text() << withoutMarkup(action->toolTip());
    if (widget.isVisible())
        words << ShownText(widget).text();
    constexpr int steps = 12;
    const auto* canvas = qobject_cast<const Canvas*>(&widget);
    for (int at = 0; canvas != nullptr && widget.isVisible() && at < steps * steps; ++at)
        words << canvas->describeAt(
            {widget.width() * (at % steps + 0.5) / steps, widget.height() * (at + 0.5) / (steps * steps)});
    for (QString& part : words)
        part = part.isEmpty() ? part : withoutCode(widget, part);
    return words;
}

class PseudoLanguage : public WindowTour {
protected:
    PseudoLanguage() : WindowTour(orThrow(Language::read(pseudoLanguagePo("zh_CN")))) {}

    void inspect(QWidget& shown, const QString& stop) override
    {
        // A view behind a question still has the names of the step before.
        const std::string names = std::exchange(m_lastNames, usersText()) + " " + usersText() + " malloc execvp mark";
        for (QWidget* widget : shown.findChildren<QWidget*>() + QWidgetList{&shown}) {
            const std::string keys = keysAndCodeIn(*widget);
            for (const QString& line : wordsOf(*widget).join(u'\n').split(u'\n', Qt::SkipEmptyParts)) {
                if (m_seen.contains(line))
                    continue;
                m_seen << line;
                if (const auto words = englishWordsIn(line.toStdString(), names + keys); !words.empty())
                    english << QStringLiteral("%1, %2: \"%3\" in \"%4\"")
                                   .arg(stop, widget->metaObject()->className(), toQString(words[0]), line);
            }
        }
    }

    QStringList english;

private:
    /// What stands among the words of these two, and cannot be told from them by its looks.
    std::string keysAndCodeIn(const QWidget& widget)
    {
        if (window.findChild<SweepForm*>()->isAncestorOf(&widget))
            return " threads regs grid barriers carveout cluster";
        const auto& player = *window.findChild<LessonPlayer*>();
        return widget.inherits("warpfit::Slide") && player.isActive()
                   ? " " + toQString(player.staged().step.code).remove(QRegularExpression("// .*")).toStdString()
                   : "";
    }

    QSet<QString> m_seen;
    std::string m_lastNames;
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
