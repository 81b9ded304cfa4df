#include "widgets/slides/slide_layout.h"

#include <QFontMetricsF>

#include <algorithm>

namespace warpfit {
namespace {

using SlideFace = TypeRange::Face;

constexpr QMarginsF slideMargins(56, 32, 56, 50);
constexpr QMarginsF slideCardPadding(18, 12, 18, 12);
constexpr double slideGap = 14;

QRectF topOfRoom(const QRectF& room, double height)
{
    return {room.topLeft(), QSizeF(room.width(), std::min(height, room.height()))};
}

/// Each of these takes its place out of the room.
FittedText takeSlideText(QRectF& room, const QString& words, double mostHeight, const TypeRange& type)
{
    FittedText text = fitText(words, topOfRoom(room, mostHeight), type);
    if (!words.isEmpty())
        room.setTop(text.rect.bottom() + 6);
    return text;
}

SlideCard takeSlideCard(QRectF& room, const QString& words, double mostHeight, const TypeRange& type)
{
    if (words.isEmpty())
        return {};
    const FittedText text = fitText(words, topOfRoom(room, mostHeight) - slideCardPadding, type);
    const QRectF frame = text.rect + slideCardPadding;
    room.setTop(frame.bottom() + slideGap);
    return {frame, text};
}

QRectF takeSlideBottom(QRectF& room, double height)
{
    const QRectF taken(room.left(), room.bottom() - height, room.width(), height);
    room.setBottom(taken.top() - slideGap);
    return taken;
}

/// At the top right, and no wider than its longest line.
SlideCard takeSlideCode(QRectF& room, const QString& code, double mostShare, int largestPx)
{
    if (code.isEmpty())
        return {};
    QRectF column = room;
    column.setWidth(mostShare * room.width());
    SlideCard card = takeSlideCard(column, code, room.height(), {largestPx, 13, SlideFace::Mono});
    const double usedWidth = QFontMetricsF(card.text.font).size(Qt::TextExpandTabs, card.text.words).width() + 2;
    card.text.rect.setWidth(std::min(card.text.rect.width(), usedWidth));
    card.text.rect.moveRight(room.right() - slideCardPadding.right());
    card.frame = card.text.rect + slideCardPadding;
    room.setRight(card.frame.left() - 1.5 * slideGap);
    return card;
}

void layOutSlideFoot(SlideLayout& layout, const SlideWords& words, const QRectF& room)
{
    const auto part = [&](const QString& text, double from, double to) {
        return fitText(text, {room.left() + from * room.width(), room.bottom() + 14, (to - from) * room.width(), 21},
                       {16, 13});
    };
    layout.source = part(words.source, 0, 0.44);
    layout.help = part(words.help, 0.45, 0.93);
    layout.place = part(words.place, 0.93, 1);
}

void layOutSlideResult(SlideLayout& layout, const SlideResult& result, const QRectF& frame)
{
    QRectF inside = frame.adjusted(22, 5, -14, -5);
    const QRectF all = inside;
    layout.resultLabel = fitText(result.label, topOfRoom(inside, inside.height() / 2), {19, 14});
    inside.setTop(layout.resultLabel.rect.bottom());
    layout.result = {frame, fitText(result.value, inside, {30, 14, SlideFace::Bold})};
    const double spare = all.bottom() - layout.result.text.rect.bottom();
    layout.resultLabel.rect.translate(0, spare / 2);
    layout.result.text.rect.translate(0, spare / 2);
}

void layOutSlideStrip(SlideLayout& layout, const SlideResult& result, int knobCount, QRectF& room)
{
    const bool hasResult = !result.value.isEmpty();
    if (knobCount == 0 && !hasResult)
        return;
    QRectF strip = takeSlideBottom(room, knobCount == 0 ? 72 : 80);
    constexpr double between = 32;
    constexpr double widestKnob = 760;
    const double resultShares = !hasResult ? 0 : knobCount == 1 ? 1.1 : 1.3;
    const double gaps = between * (knobCount - (hasResult ? 0 : 1));
    const double width = std::min(widestKnob, (strip.width() - gaps) / (knobCount + resultShares));
    if (!hasResult)
        strip.setLeft(strip.center().x() - (knobCount * width + gaps) / 2);
    for (int knob = 0; knob < knobCount; ++knob) {
        layout.knobs.emplace_back(strip.topLeft(), QSizeF(width, strip.height()));
        strip.setLeft(strip.left() + width + between);
    }
    if (hasResult)
        layOutSlideResult(layout, result, strip);
}

/// All in one size of type, so that none stands out.
std::vector<SlideCard> takeSlideChoices(QRectF& room, const QStringList& choices)
{
    const auto count = static_cast<int>(choices.size());
    const int columns = count == 3 ? 3 : 2;
    const int rows = (count + columns - 1) / columns;
    const double height = rows == 1 ? 132 : rows == 2 ? 84 : 62;
    const QRectF all = takeSlideBottom(room, rows * (height + slideGap) - slideGap);
    const double width = (all.width() + slideGap) / columns - slideGap;
    std::vector<SlideCard> cards(choices.size());
    TypeRange type{34, 14, SlideFace::Bold};
    for (int pass = 0; pass < 2; ++pass) {
        for (int index = 0; index < count; ++index) {
            const int row = index / columns;
            const QRectF frame(all.left() + index % columns * (width + slideGap), all.top() + row * (height + slideGap),
                               width, height);
            const QRectF inside = frame.adjusted(78, rows == 1 ? 12 : 6, -14, rows == 1 ? -12 : -6);
            cards[index] = {frame, fitText(choices[index], inside, type).centredIn(inside)};
            type.largestPx = cards[index].text.font.pixelSize();
        }
    }
    return cards;
}

/// A card for each line, in the largest type at which all fit.
std::vector<SlideCard> takeSlideGiven(QRectF& room, const QStringList& given)
{
    constexpr int mostCards = 4;
    constexpr int smallestPx = 14;
    const QStringList lines = given.size() <= mostCards ? given : QStringList{given.join(u'\n')};
    for (int sizePx = 30;; --sizePx) {
        QRectF left = room;
        std::vector<SlideCard> cards;
        for (const QString& line : lines)
            cards.push_back(takeSlideCard(left, line, left.height(), {sizePx, sizePx}));
        if (sizePx == smallestPx ||
            std::ranges::none_of(cards, [](const SlideCard& card) { return card.text.isCut; })) {
            room = left;
            return cards;
        }
    }
}

void moveSlideCard(SlideCard& card, QPointF by)
{
    card.frame.translate(by);
    card.text.rect.translate(by);
}

void layOutSlideQuestion(SlideLayout& layout, const SlideWords& words, const SlideQuestion& question, QRectF room)
{
    layout.title = takeSlideText(room, words.title, 108, {44, 24, SlideFace::Bold});
    room.setTop(room.top() + 6);
    layout.point = takeSlideText(room, words.point, 112, {30, 18});
    layout.detail = takeSlideText(room, words.detail, 60, {24, 16});
    room.setTop(room.top() + slideGap);
    if (!question.choices.isEmpty())
        layout.choices = takeSlideChoices(room, question.choices);
    const QRectF all = room;
    if (words.code.count(u'\n') < 2 || question.given.isEmpty())
        layout.code = takeSlideCard(room, words.code, room.height(), {28, 13, SlideFace::Mono});
    else
        layout.code = takeSlideCode(room, words.code, 0.6, 28);
    layout.given = takeSlideGiven(room, question.given);

    // What is left over goes to a blank for the number, and then round the cards.
    room = all.adjusted(0, std::max(room.top(), layout.code.frame.bottom() + slideGap) - all.top(), 0, 0);
    constexpr QSizeF blankSize(300, 96);
    if (question.choices.isEmpty() && room.height() >= blankSize.height()) {
        const QRectF frame({room.center().x() - blankSize.width() / 2, room.top()}, blankSize);
        const QString blank = (QStringLiteral("? ") + question.unit).trimmed();
        layout.blank = {frame, fitText(blank, frame, {60, 30, SlideFace::Bold}).centredIn(frame)};
        room.setTop(frame.bottom());
    }
    const double spare = std::max(0.0, room.height());
    const double drop = spare / (layout.blank.frame.isEmpty() ? 2 : 3);
    moveSlideCard(layout.code, {0, drop});
    for (SlideCard& card : layout.given)
        moveSlideCard(card, {0, drop});
    moveSlideCard(layout.blank, {0, 2 * drop});
}

/// An East Asian character is as wide as two letters.
qsizetype widthInLetters(const QString& words)
{
    constexpr char16_t firstEastAsian = 0x2E80;
    return words.size() + std::ranges::count_if(words, [](QChar letter) { return letter.unicode() >= firstEastAsian; });
}

/// A few lines of code stand beside the title and the point, so that the picture keeps the whole width.
void layOutSlideHead(SlideLayout& layout, const SlideWords& words, QRectF& room)
{
    constexpr int mostLinesOnTop = 7;
    const bool codeIsOnTop = !words.code.isEmpty() && words.code.count(u'\n') < mostLinesOnTop;
    QRectF head = topOfRoom(room, 300);
    if (codeIsOnTop)
        layout.code = takeSlideCode(head, words.code, 0.55, 21);
    layout.title = takeSlideText(head, words.title, 54, {42, 22, SlideFace::Bold});
    // One sentence gets large lines. An older lesson has a paragraph in its place, which gets more and smaller ones.
    constexpr int longestSentence = 190;
    const bool isSentence = widthInLetters(words.point) <= longestSentence;
    layout.point = takeSlideText(head, words.point, (isSentence ? 72 : 112) * (codeIsOnTop ? 1.45 : 1),
                                 isSentence ? TypeRange{28, 18} : TypeRange{24, 16});
    layout.detail = takeSlideText(head, words.detail, codeIsOnTop ? 84 : 62, {22, 16});
    room.setTop(std::max(head.top(), layout.code.frame.bottom() + 4) + 10);
}

} // namespace

SlideLayout layOutSlide(const SlideWords& words, int knobCount, QSizeF page)
{
    SlideLayout layout;
    QRectF room = QRectF({}, page) - slideMargins;
    layOutSlideFoot(layout, words, room);
    if (words.question) {
        layOutSlideQuestion(layout, words, *words.question, room);
        return layout;
    }
    layOutSlideHead(layout, words, room);
    layOutSlideStrip(layout, words.result, knobCount, room);
    if (layout.code.frame.isEmpty())
        layout.code = takeSlideCode(room, words.code, 0.42, 21);
    layout.picture = room;
    return layout;
}

} // namespace warpfit
