#include "app/gui/window/language_menu.h"

#include "app/gui/window/main_window.h"
#include "widgets/common/strings.h"

#include <QActionGroup>
#include <QMenu>
#include <QSettings>

namespace warpfit {

Language systemLanguage()
{
    std::vector<std::string> codes;
    for (const QString& code : QLocale::system().uiLanguages())
        codes.push_back(code.toStdString());
    return Language::preferred(codes);
}

QString rememberedLanguageCode()
{
    return QSettings().value("language").toString();
}

Language rememberedLanguage()
{
    const Result<Language> chosen = Language::named(rememberedLanguageCode().toStdString());
    return chosen ? *chosen : systemLanguage();
}

void addLanguageMenu(QMenu& parent, MainWindow& window)
{
    // Translators: keep the English word beside yours, for someone who chose your language by mistake.
    QMenu* menu = parent.addMenu(MainWindow::tr("&Language"));
    menu->setObjectName(QStringLiteral("languages"));
    std::vector<LanguageName> choices = shippedLanguages();
    choices.insert(choices.begin(), {"", MainWindow::tr("The same as the &system").toStdString()});
    // A flag or an address may have chosen another than the setting.
    const std::string shown = windowLanguage().code();
    const bool followsSystem = rememberedLanguageCode().isEmpty() && shown == systemLanguage().code();
    auto* group = new QActionGroup(menu);
    for (const LanguageName& choice : choices) {
        QAction* action = menu->addAction(toQString(choice.name), [&window, code = toQString(choice.code)] {
            QSettings().setValue("language", code);
            if (rememberedLanguage().code() != windowLanguage().code())
                emit window.languageChosen();
        });
        action->setCheckable(true);
        action->setChecked(choice.code == (followsSystem ? "" : shown));
        group->addAction(action);
    }
}

} // namespace warpfit
