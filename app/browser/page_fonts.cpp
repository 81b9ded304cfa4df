#include "app/browser/page_fonts.h"

#include "app/browser/page.h"
#include "app/gui/lessons/lesson_player.h"
#include "app/gui/window/main_window.h"
#include "model/lessons/lesson_json.h"
#include "widgets/common/strings.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QFontMetrics>

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

void replacePageFont()
{
    static int loaded = -1;
    QFontDatabase::removeApplicationFont(loaded);
    // Qt knows a font that is still in use by its file's name, and would take the smaller one again.
    static int count = 0;
    const QString path = QStringLiteral("/page-font-%1.ttf").arg(++count);
    QFile::rename(QStringLiteral("/page-font.ttf"), path);
    loaded = QFontDatabase::addApplicationFont(path);
    // Emptying Qt's cache of fonts reaches each QFont only once. A new cache reaches them all.
    QFont::cleanup();
    QEvent change(QEvent::FontChange);
    for (QWidget* widget : QApplication::allWidgets()) {
        QApplication::sendEvent(widget, &change);
        widget->update();
    }
}

std::string usersWordsIn(MainWindow& window)
{
    const Scenario& scenario = window.workspace().scenario();
    std::string words = scenario.name + scenario.note + scenario.gpu.name;
    for (const Kernel& kernel : scenario.kernels)
        words += kernel.name;
    if (const auto& player = *window.findChild<LessonPlayer*>(); player.isActive())
        words += jsonLine(lessonToJson(player.lesson()));
    return words;
}

} // namespace

void takeFontsFromPage()
{
    replacePageFont();
    answerPage("fontChanged", [](const QJsonValue&) {
        replacePageFont();
        return QJsonValue();
    });
    answerPage("hasGlyphs", [](const QJsonValue& letters) {
        const QFontMetrics metrics(QApplication::font());
        return std::ranges::all_of(letters.toString(), [&](QChar letter) { return metrics.inFont(letter); });
    });
}

void askForMissingGlyphs(MainWindow& window)
{
    // Later, since a lesson is active only once its scenario is in the document.
    const auto ask = [&window] {
        QTimer::singleShot(0, &window, [&window] { askPage("needGlyphs", toQString(usersWordsIn(window))); });
    };
    QObject::connect(&window.workspace().document(), &Document::replaced, &window, ask);
    ask();
}

} // namespace warpfit
