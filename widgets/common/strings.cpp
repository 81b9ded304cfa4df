#include "widgets/common/strings.h"

#include <QLabel>

namespace warpfit {

QString toQString(const Text& text)
{
    return toQString(text.str(windowLanguage()));
}

QString toQString(const std::string& words)
{
    return QString::fromStdString(words);
}

QStringList toQStrings(const std::vector<Text>& texts)
{
    QStringList words;
    for (const Text& text : texts)
        words << toQString(text);
    return words;
}

QString listSeparator()
{
    return toQString(Text::meaning("items of a list", "{}, {}", "", ""));
}

QString plainTip(const QString& words)
{
    if (words.isEmpty())
        return {};
    return QStringLiteral("<p style='white-space:pre-wrap'>%1</p>").arg(words.toHtmlEscaped());
}

QString menuText(QString words)
{
    return words.replace(u'&', QStringLiteral("&&")).replace(u'\t', u' ').replace(u'\n', u' ');
}

QLabel* plainLabel(const QString& words, QWidget* parent)
{
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(words);
    return label;
}

QLabel* hintLabel(const QString& words, QWidget* parent)
{
    QLabel* label = plainLabel(words, parent);
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

} // namespace warpfit
