#include "widgets/common/bounded_label.h"

#include "widgets/common/parts.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QPainter>
#include <QPlainTextEdit>
#include <QToolButton>
#include <QVBoxLayout>

namespace warpfit {
namespace {

/// More than any label's lines hold. Laying out a text of megabytes would stop the window.
constexpr int mostLettersLaidOut = 4000;
constexpr int wrappedFromTop = Qt::TextWordWrap | Qt::AlignTop;

} // namespace

BoundedLabel::BoundedLabel(int mostLines, QPalette::ColorRole ink, QWidget* parent)
    : QLabel(parent), m_mostLines(mostLines), m_showAll(new QToolButton(this))
{
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setIndent(0);
    setForegroundRole(ink);
    m_showAll->setObjectName(QStringLiteral("show-all"));
    m_showAll->setText(tr("Show all"));
    m_showAll->setForegroundRole(QPalette::ButtonText);
    m_showAll->setBackgroundRole(QPalette::Button);
    m_showAll->hide();
    connect(m_showAll, &QToolButton::clicked, this, &BoundedLabel::showAll);
}

QSize BoundedLabel::wrappedSize(int width) const
{
    return fontMetrics().boundingRect(0, 0, width, 0, wrappedFromTop, text().left(mostLettersLaidOut)).size();
}

int BoundedLabel::mostTextHeight() const
{
    // The text's own letters, because those from a fallback font make taller lines.
    const QString line = u'x' + text().left(100).simplified() + u'\n';
    return fontMetrics().size(0, line.repeated(m_mostLines).chopped(1)).height();
}

QSize BoundedLabel::sizeHint() const
{
    const int width = 30 * fontMetrics().height();
    return {std::min(width, wrappedSize(width).width() + 1), heightForWidth(width)};
}

QSize BoundedLabel::minimumSizeHint() const
{
    return QSize(1, fontMetrics().height()).grownBy(contentsMargins() + margin());
}

int BoundedLabel::heightForWidth(int width) const
{
    const QMargins margins = contentsMargins() + margin();
    const int textHeight = wrappedSize(width - margins.left() - margins.right()).height();
    return std::clamp(textHeight, fontMetrics().height(), std::max(fontMetrics().height(), mostTextHeight())) +
           margins.top() + margins.bottom();
}

void BoundedLabel::paintEvent(QPaintEvent* event)
{
    // Here, because QLabel tells no subclass of a new text.
    QRect room = contentsRect() - (QMargins() + margin());
    const QSize needed = wrappedSize(room.width());
    const bool fits = text().size() <= mostLettersLaidOut && needed.boundedTo(room.size()) == needed;
    m_showAll->setVisible(!fits);
    if (fits)
        return QLabel::paintEvent(event);
    const QSize button = m_showAll->sizeHint().boundedTo(size());
    m_showAll->setGeometry({{room.right() + 1 - button.width(), (height() - button.height()) / 2}, button});
    room.setRight(m_showAll->x() - fontMetrics().height() / 2);
    room.setHeight(std::min(room.height(), mostTextHeight()));
    QPainter painter(this);
    drawFrame(&painter);
    painter.drawText(room, wrappedFromTop, text().left(mostLettersLaidOut));
}

void BoundedLabel::showAll()
{
    auto* dialog = new QDialog(window());
    dialog->setWindowTitle(tr("The whole text"));
    auto* page = new QPlainTextEdit(text());
    page->setReadOnly(true);
    page->setAccessibleName(dialog->windowTitle());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(page);
    layout->addWidget(buttons);
    dialog->resize(window()->size() * 0.7);
    showModal(dialog);
}

} // namespace warpfit
