#include "widgets/common/window_language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

#include <atomic>

namespace warpfit {
namespace {

/// Answers tr() from the catalogue that the command line uses too, and Qt's own buttons and dialogs from Qt's.
class CatalogueTranslator final : public QTranslator {
public:
    explicit CatalogueTranslator(Language words) : QTranslator(QCoreApplication::instance()), language(std::move(words))
    {
        const QLocale locale(QString::fromStdString(language.code()));
        m_hasQtWords = m_qtWords.load(locale, "qtbase", "_", ":/warpfit/translations") ||
                       m_qtWords.load(locale, "qtbase", "_", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    }

    bool isEmpty() const override { return false; }

    QString translate(const char* context, const char* english, const char* meaning, int count) const override
    {
        const bool isQts = context != nullptr && context[0] == 'Q' && m_hasQtWords;
        if (QString words = isQts ? m_qtWords.translate(context, english, meaning, count) : QString(); !words.isEmpty())
            return words;
        const auto found = language.find(english, meaning != nullptr ? meaning : "");
        return found ? QString::fromUtf8(found->data(), std::ssize(*found)) : QString();
    }

    const Language language;

private:
    QTranslator m_qtWords;
    bool m_hasQtWords = false;
};

/// A stopped worker may still be translating, so an earlier one stays until the application ends.
std::atomic<CatalogueTranslator*> installedTranslator = nullptr;

} // namespace

Language windowLanguage()
{
    const CatalogueTranslator* translator = installedTranslator;
    return translator != nullptr ? translator->language : Language();
}

void useLanguage(const Language& language)
{
    QCoreApplication::removeTranslator(installedTranslator.exchange(nullptr));
    if (language.isEnglish())
        return;
    installedTranslator = new CatalogueTranslator(language);
    QCoreApplication::installTranslator(installedTranslator);
    qAddPostRoutine([] { installedTranslator = nullptr; });
}

} // namespace warpfit
