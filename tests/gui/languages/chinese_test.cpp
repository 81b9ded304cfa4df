#include "app/desktop/window_in_language.h"
#include "app/gui/lessons/lesson_player.h"
#include "app/gui/window/crash_recovery.h"
#include "model/lessons/course.h"
#include "tests/gui/languages/window_tour.h"
#include "widgets/controls/headline.h"
#include "widgets/glossary/shown_text.h"

#include <QLabel>
#include <QMenu>
#include <QRegularExpression>
#include <QSettings>

namespace warpfit::test {
namespace {

bool cutsItsWords(const QWidget& widget)
{
    if (const auto* label = qobject_cast<const QLabel*>(&widget))
        return label->wordWrap() ? label->heightForWidth(label->width()) > label->height()
                                 : !label->text().isEmpty() && label->sizeHint().width() > label->width();
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    return button != nullptr && button->icon().isNull() &&
           button->fontMetrics().size(Qt::TextShowMnemonic, button->text()).width() > button->width();
}

/// A command that opens a dialog ends like that on purpose, and a long cell of a list has a tooltip.
bool elides(const QWidget& widget, const QString& shown)
{
    static const QRegularExpression cutShort(R"([\x{4E00}-\x{9FFF}\d] ?…)");
    return shown.contains(cutShort) && !widget.property("text").toString().endsWith(u'…') &&
           !(widget.parent() != nullptr && widget.parent()->inherits("QAbstractItemView"));
}

class InChinese : public WindowTour {
protected:
    InChinese() : WindowTour(orThrow(Language::named("zh_CN"))) {}

    void inspect(QWidget& shown, const QString& stop) override
    {
        for (QWidget* widget : shown.findChildren<QWidget*>() + QWidgetList{&shown}) {
            if (widget->visibleRegion().isEmpty())
                continue;
            const QString words = ShownText(*widget).text();
            const bool lacksGlyph = std::ranges::any_of(words, [&](QChar letter) {
                return letter.script() == QChar::Script_Han && !widget->fontMetrics().inFont(letter);
            });
            if (cutsItsWords(*widget) || elides(*widget, words) || lacksGlyph)
                faults << stop + ", " + widget->metaObject()->className() + ": " + words;
        }
    }

    QStringList faults;
};

TEST_F(InChinese, FindsALabelThatIsClipped)
{
    auto* label = new QLabel("每个 SM 的线程块数", &window);
    label->resize(40, 20);
    label->show();
    inspect(window, "here");
    EXPECT_THAT(faults, testing::ElementsAre(Says("here, QLabel")));
}

TEST_F(InChinese, NoViewClipsALabel)
{
    tourViews();
    EXPECT_EQ(faults.join(u'\n'), "");
}

TEST_F(InChinese, NoLessonClipsALabel)
{
    tourLessons(false);
    EXPECT_EQ(faults.join(u'\n'), "");
}

TEST_F(InChinese, NoSlideClipsALabel)
{
    tourLessons(true);
    EXPECT_EQ(faults.join(u'\n'), "");
}

TEST_F(InChinese, NoDialogClipsALabel)
{
    tourDialogs();
    EXPECT_EQ(faults.join(u'\n'), "");
}

TEST_F(InChinese, NoMenuUsesAKeyTwice)
{
    for (const QWidget* menu : window.findChildren<QWidget*>()) {
        QStringList keys;
        for (const QAction* action :
             menu->inherits("QMenu") || menu->inherits("QMenuBar") ? menu->actions() : QList<QAction*>())
            keys << QKeySequence::mnemonic(action->text()).toString();
        keys.removeAll(QString());
        const QString all = keys.join(u' ');
        EXPECT_EQ(keys.removeDuplicates(), 0) << all.toStdString();
    }
}

class LanguageMenu : private InLanguage, public testing::Test {
protected:
    LanguageMenu() : InLanguage({})
    {
        QSettings().clear();
        EXPECT_TRUE(window().files().loadExample({}));
        new CrashRecovery(window(), m_recovery);
        window().show();
    }

    MainWindow& window() { return m_shown.window(); }

    void choose(const QString& name)
    {
        const QList<QAction*> choices = window().findChild<QMenu*>("languages")->actions();
        (*std::ranges::find(choices, name, &QAction::text))->trigger();
        QCoreApplication::sendPostedEvents(&m_shown);
        window().settle();
    }

    QString headline() { return window().findChild<Headline*>("headline")->text(); }

    TemporaryFolder folder;

private:
    QString m_recovery = QString::fromStdString(folder.path("unsaved"));
    WindowInLanguage m_shown{m_recovery};
};

TEST_F(LanguageMenu, ChangesTheWordsAndKeepsUnsavedWorkWithItsFile)
{
    const QString path =
        QString::fromStdString(folder.write("计划.json", R"({"gpu": "a100", "kernels": [{"threads": 256}]})"));
    ASSERT_TRUE(window().files().load(path));
    window().workspace().document().edit("Edit", [](Scenario& scenario) { scenario.kernels[0].regs = 128; });
    choose("简体中文");
    EXPECT_THAT(headline(), Says("2 个线程块"));
    EXPECT_TRUE(window().workspace().document().hasUnsavedWork());
    EXPECT_EQ(window().workspace().document().path(), path);
    choose("English");
    EXPECT_THAT(headline(), Says("2 blocks"));
    EXPECT_EQ(QSettings().value("language"), "en");
}

TEST_F(LanguageMenu, KeepsASavedFileAndItsView)
{
    const QString path =
        QString::fromStdString(folder.write("plan.json", R"({"gpu": "t4", "kernels": [{"threads": 64}]})"));
    ASSERT_TRUE(window().files().load(path));
    window().showView("curves");
    choose("简体中文");
    EXPECT_EQ(window().workspace().document().path(), path);
    EXPECT_FALSE(window().workspace().document().hasUnsavedWork());
    EXPECT_EQ(window().currentViewName(), "curves");
}

TEST_F(LanguageMenu, GoesOnWithTheLessonInTheNewLanguage)
{
    window().findChild<LessonPlayer*>()->start(orThrow(findCourseLesson("limits")), "limits", 3);
    window().settle();
    choose("简体中文");
    const auto& player = *window().findChild<LessonPlayer*>();
    ASSERT_TRUE(player.isActive());
    EXPECT_EQ(player.index(), 3);
    EXPECT_TRUE(player.isAsking());
    EXPECT_EQ(player.staged().step.title, "寄存器");
    EXPECT_THAT(window().windowTitle(), testing::Not(Says("Registers")));
}

} // namespace
} // namespace warpfit::test
