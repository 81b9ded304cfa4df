#include "widgets/course/lesson_cards.h"

#include "widgets/common/canvas.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QScrollBar>
#include <QStyledItemDelegate>

#include <algorithm>

namespace warpfit {
namespace {

QString progressOfCard(const LessonCard& card)
{
    if (card.doneSteps == card.steps)
        return LessonCards::tr("Done");
    if (card.doneSteps > 0)
        return toQString(
            Text::counted(card.steps, "{} of {} step done", "{} of {} steps done", card.doneSteps, card.steps));
    return toQString(
        Text("{} · {}", plural(card.steps, "{} step", "{} steps"), plural(card.minutes, "{} minute", "{} minutes")));
}

QColor colorOfTile(const Thumbnail::Tile& tile)
{
    switch (tile.kind) {
    case Thumbnail::Tile::Kind::Kernel:
        return kernelColor(tile.kernel);
    case Thumbnail::Tile::Kind::Waiting:
        return mix(theme().surface, kernelColor(tile.kernel), 0.25);
    case Thumbnail::Tile::Kind::Copy:
        return theme().muted;
    case Thumbnail::Tile::Kind::Free:
        break;
    }
    return theme().free;
}

void drawThumbnail(QPainter& painter, QRectF room, const Thumbnail& picture)
{
    const QFontMetricsF metrics(painter.font());
    double gutter = 0;
    for (const QString& name : picture.rowNames)
        gutter = std::max(gutter, metrics.horizontalAdvance(name) + metrics.height() / 2);
    const double rowHeight = room.height() / std::max(1.0, static_cast<double>(picture.rowNames.size()));
    for (int row = 0; const QString& name : picture.rowNames)
        drawLabel(painter, {room.left(), room.top() + rowHeight * row++, gutter, rowHeight - 2}, name, theme().muted);
    room.setLeft(room.left() + gutter);
    const auto pixelAt = [&](QPointF at) {
        return QPoint(qRound(room.left() + at.x() * room.width()), qRound(room.top() + at.y() * room.height()));
    };
    for (const Thumbnail::Tile& tile : picture.tiles) {
        const QPoint corner = pixelAt(tile.rect.topLeft());
        const QPoint size = pixelAt(tile.rect.bottomRight()) - corner;
        const auto withGap = [](int length) { return length > 2 ? length - 1 : std::max(length, 1); };
        painter.fillRect(corner.x(), corner.y(), withGap(size.x()), withGap(size.y()), colorOfTile(tile));
    }
}

class CardPainter final : public QStyledItemDelegate {
public:
    explicit CardPainter(LessonCards& list) : QStyledItemDelegate(&list), m_list(list) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return m_list.gridSize();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const LessonCard& card = m_list.cards()[index.row()];
        const double em = option.fontMetrics.height();
        const bool chosen = index == m_list.currentIndex();
        const QRectF outline = QRectF(option.rect).adjusted(em / 4, em / 4, -em / 4, -em / 4);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(chosen || option.state.testFlag(QStyle::State_MouseOver) ? theme().accent : theme().line,
                             chosen ? 3 : 1));
        painter->setBrush(theme().surface);
        painter->drawRoundedRect(outline, em / 3, em / 3);

        QRectF room = outline.adjusted(0.7 * em, 0.7 * em, -0.7 * em, -0.5 * em);
        painter->setFont(scaledFont(option.font, 0.75));
        drawThumbnail(*painter, {room.left(), room.top(), room.width(), 3.6 * em}, card.picture);
        room.setTop(room.top() + 4 * em);
        drawProgress(*painter, {room.left(), room.bottom() - em, room.width(), em}, card, option.font);
        room.setBottom(room.bottom() - 1.1 * em);

        QRectF title;
        painter->setFont(scaledFont(option.font, 1, true));
        painter->setPen(theme().text);
        painter->drawText(room, Qt::TextWordWrap, card.title, &title);
        room.setTop(title.bottom() + 0.15 * em);
        for (const double size : {0.95, 0.85, 0.75}) {
            painter->setFont(scaledFont(option.font, size));
            if (painter->boundingRect(room, Qt::TextWordWrap, card.summary).height() <= room.height())
                break;
        }
        painter->drawText(room, Qt::TextWordWrap, card.summary);
        painter->restore();
    }

private:
    /// A mark for each step, and the same in words.
    static void drawProgress(QPainter& painter, const QRectF& room, const LessonCard& card, const QFont& font)
    {
        const double pitch = std::min(0.7 * room.height(), 0.4 * room.width() / card.steps);
        painter.setPen(Qt::NoPen);
        for (int step = 0; step < card.steps; ++step) {
            painter.setBrush(step < card.doneSteps ? theme().good : theme().line);
            painter.drawEllipse(QPointF(room.left() + (step + 0.36) * pitch, room.center().y()), 0.36 * pitch,
                                0.36 * pitch);
        }
        painter.setFont(scaledFont(font, 0.85));
        drawLabel(painter, room, progressOfCard(card), card.doneSteps > 0 ? theme().good : theme().muted,
                  Qt::AlignRight | Qt::AlignVCenter);
    }

    LessonCards& m_list;
};

} // namespace

LessonCards::LessonCards(QWidget* parent) : QListWidget(parent)
{
    setAccessibleName(tr("Lessons"));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFrameShape(NoFrame);
    setItemDelegate(new CardPainter(*this));
    viewport()->setBackgroundRole(QPalette::Window);
    viewport()->setAttribute(Qt::WA_Hover);
}

void LessonCards::setCards(std::vector<LessonCard> cards)
{
    m_cards = std::move(cards);
    while (count() > std::ssize(m_cards))
        delete item(count() - 1);
    for (int row = 0; const LessonCard& card : m_cards) {
        QListWidgetItem* entry = row < count() ? item(row) : new QListWidgetItem(this);
        entry->setText(card.title);
        entry->setToolTip(plainTip(card.summary));
        entry->setData(Qt::AccessibleDescriptionRole, card.summary + u'\n' + progressOfCard(card));
        ++row;
    }
    viewport()->update();
}

void LessonCards::resizeEvent(QResizeEvent* event)
{
    const int em = fontMetrics().height();
    const int room = width() - verticalScrollBar()->sizeHint().width() - 4;
    setGridSize({room / std::max(1, room / (16 * em)), em * 12});
    QListWidget::resizeEvent(event);
}

} // namespace warpfit
