#include "widgets/host/context_panel.h"

#include "model/host/context_state.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

namespace warpfit {
namespace {

constexpr int rowsInCard = 4;

template <typename Item, typename Name>
QString joinedNames(const std::vector<Item>& items, const QString& separator, const Name& nameOf)
{
    constexpr int most = 12;
    QStringList names;
    for (int i = 0; i < std::min(most, countOf(items)); ++i)
        names << nameOf(items[i]);
    if (countOf(items) > most)
        names << QStringLiteral("…");
    return items.empty() ? QStringLiteral("–") : names.join(separator);
}

} // namespace

ContextPanel::ContextPanel(QWidget* parent) : Canvas(parent)
{
    setObjectName(QStringLiteral("host-contexts"));
    setAccessibleName(tr("What each context owns, and each thread's context stack"));
}

void ContextPanel::setRun(std::shared_ptr<const HostLanes> lanes)
{
    m_lanes = std::move(lanes);
    makeCards();
    setMinimumWidth(minimumSizeHint().width());
}

void ContextPanel::setTime(Nanoseconds timeNs)
{
    if (std::exchange(m_timeNs, timeNs) != timeNs)
        makeCards();
}

ContextPanel::Card ContextPanel::contextCard(int context) const
{
    const ContextState state = contextStateAt(m_lanes->scenario(), m_lanes->run(), context, m_timeNs);
    const QString comma = listSeparator();
    const auto name = [](const std::string& words) { return toQString(shortened(words)); };
    const auto stream = [](int number) {
        return number == defaultStream ? tr("default", "stream") : QString::number(number);
    };
    const bool alive = state.phase == ContextPhase::Alive || state.phase == ContextPhase::OnTheSms;
    return {name(m_lanes->run().contexts[context].name),
            toQString(contextPhaseText(state.phase)),
            state.phase == ContextPhase::OnTheSms,
            !alive,
            {{tr("Memory", "of the GPU"),
              alive ? toQString(formatRoundedBytes(state.ownBytes + state.bufferBytes)) : QStringLiteral("–")},
             {tr("Modules"), joinedNames(state.modules, comma, name)},
             {tr("Streams"), joinedNames(state.streams, comma, stream)},
             {tr("Events"), joinedNames(state.events, comma, name)}},
            alive ? tr("The context itself takes %1 of GPU memory. The buffers for its copies take %2.")
                        .arg(toQString(formatRoundedBytes(state.ownBytes)),
                             toQString(formatRoundedBytes(state.bufferBytes)))
                  : tr("A context owns nothing before it is created. When it is destroyed, all its memory, streams and "
                       "events are freed.")};
}

void ContextPanel::makeCards()
{
    m_cards.clear();
    update();
    if (!m_lanes)
        return;
    const HostRun& run = m_lanes->run();
    for (int context = 0; context < countOf(run.contexts); ++context)
        m_cards.push_back(contextCard(context));
    const auto entry = [&](int context) {
        const QString name = toQString(shortened(run.contexts[context].name));
        return m_timeNs >= run.contexts[context].destroyedNs ? tr("%1 (destroyed)").arg(name) : name;
    };
    for (int thread = 0; thread < countOf(run.threads); ++thread) {
        if (thread % rowsInCard == 0)
            m_cards.push_back(
                {.title = tr("Context stacks"),
                 .state = tr("top first"),
                 .note = tr("Each CPU thread has a stack of contexts. Its CUDA calls go to the context on top.")});
        const std::vector<int> stack = run.threads[thread].stackAt(m_timeNs);
        m_cards.back().rows.emplace_back(toQString(threadText(m_lanes->scenario(), thread)),
                                         stack.empty() ? tr("empty", "queue or stack")
                                                       : joinedNames(stack, QStringLiteral(" › "), entry));
    }
    for (int context = 0; context < countOf(run.contexts); ++context) {
        if (const Text risk = sharingRiskText(run, context); !risk.empty()) {
            m_cards.push_back({.title = tr("Threads share a context"), .note = toQString(risk)});
            break;
        }
    }
}

QSize ContextPanel::minimumSizeHint() const
{
    return {13 * em() * std::max(1, countOf(m_cards)), qRound((rowsInCard * 0.9 + 2.1) * em())};
}

QRectF ContextPanel::boxOf(int card) const
{
    const double gap = std::round(em() / 3.0);
    const double pitch = std::min(17.0 * em(), ratio(width() - gap, m_cards.size()));
    return {gap + 0.5 + std::round(card * pitch), std::round(gap / 3) + 0.5, std::round(pitch) - gap - 1,
            minimumSizeHint().height() - gap - 1};
}

QString ContextPanel::describeAt(QPointF point) const
{
    for (int index = 0; index < countOf(m_cards); ++index) {
        if (const Card& card = m_cards[index]; boxOf(index).contains(point)) {
            if (card.rows.empty())
                return card.note;
            QStringList lines{tr("%1 at %2: %3").arg(card.title, toQString(formatDuration(m_timeNs)), card.state)};
            for (const auto& [name, value] : card.rows)
                lines << tr("%1: %2").arg(name, value);
            return (lines << card.note).join(u'\n');
        }
    }
    return {};
}

void ContextPanel::draw(QPainter& painter)
{
    for (int index = 0; index < countOf(m_cards); ++index) {
        const Card& card = m_cards[index];
        const QRectF box = boxOf(index);
        painter.setPen(QPen(card.active ? theme().accent : theme().line, card.active ? 2 : 1,
                            card.faded ? Qt::DashLine : Qt::SolidLine));
        painter.drawRoundedRect(box, 0.3 * em(), 0.3 * em());
        QRectF line(box.left() + 0.5 * em(), box.top() + 0.25 * em(), box.width() - em(), 1.1 * em());
        painter.setFont(scaledFont(font(), 0.85));
        const double stateWidth = painter.fontMetrics().horizontalAdvance(card.state) + em() / 3.0;
        drawLabel(painter, line, card.state, card.active ? theme().accent : theme().muted,
                  Qt::AlignRight | Qt::AlignVCenter);
        painter.setFont(scaledFont(font(), 0.9, true));
        drawLabel(painter, line.adjusted(0, 0, -stateWidth, 0), card.title, card.faded ? theme().muted : theme().text);
        painter.setFont(scaledFont(font(), 0.85));
        if (card.rows.empty()) {
            painter.setFont(scaledFont(font(), 0.78));
            painter.setPen(theme().text);
            painter.drawText(QRectF(line.bottomLeft(), box.bottomRight() - QPointF(4, 0)), Qt::TextWordWrap, card.note);
        }
        line = {line.left(), line.bottom(), line.width(), 0.9 * em()};
        for (const auto& [name, value] : card.rows) {
            drawLabel(painter, {line.topLeft(), QSizeF(3.4 * em(), line.height())}, name, theme().muted);
            drawLabel(painter, line.adjusted(3.7 * em(), 0, 0, 0), value, theme().text);
            line.translate(0, line.height());
        }
    }
}

} // namespace warpfit
