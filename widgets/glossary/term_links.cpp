#include "widgets/glossary/term_links.h"

#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/glossary/term_search.h"

#include <QAbstractButton>
#include <QApplication>
#include <QHeaderView>
#include <QHelpEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QTextDocument>
#include <QToolTip>

#include <algorithm>
#include <set>
#include <utility>

namespace warpfit {
namespace {

constexpr auto unlinkedProperty = "linksNoTerms";
constexpr auto redirectProperty = "redirectedTerms";

bool mayHaveLinks(const QWidget& widget)
{
    const auto* area = qobject_cast<const QAbstractScrollArea*>(widget.parentWidget());
    const bool isRowsOrField = area != nullptr && area->viewport() == &widget && !area->inherits("QHeaderView");
    if (isRowsOrField || widget.inherits("QLineEdit") || widget.inherits("QMenu") || widget.inherits("QMenuBar"))
        return false;
    for (const QWidget* part = &widget; part != nullptr; part = part->parentWidget()) {
        if (part->property(unlinkedProperty).toBool())
            return false;
    }
    // These quote files, and would keep the glossary from being used.
    return !widget.window()->isModal();
}

const Term* termMeantIn(const QWidget& widget, const Term* term)
{
    for (const QWidget* part = &widget; part != nullptr; part = part->parentWidget()) {
        if (const Term* other = termWithId(part->property(redirectProperty).toMap().value(term->id).toString()))
            return other;
    }
    return term;
}

/// A guess, for the cursor and the tooltip. What a click does is decided by the widget.
bool seemsToTakeClicks(const QWidget& widget)
{
    return widget.focusPolicy() != Qt::NoFocus || widget.testAttribute(Qt::WA_SetCursor) ||
           widget.inherits("QAbstractButton") || widget.inherits("warpfit::Chart") ||
           qobject_cast<QHeaderView*>(widget.parentWidget()) != nullptr;
}

} // namespace

class TermLinks::Underlines final : public QWidget {
public:
    explicit Underlines(QWidget* parent) : QWidget(parent) { setAttribute(Qt::WA_TransparentForMouseEvents); }

    QList<QLineF> faint;
    QList<QLineF> strong;

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setPen(QPen(theme().muted, 1, Qt::DotLine));
        painter.drawLines(faint);
        painter.setPen(QPen(theme().accent, 2, Qt::SolidLine, Qt::FlatCap));
        painter.drawLines(strong);
    }
};

void setLinksTerms(QWidget& widget, bool links)
{
    widget.setProperty(unlinkedProperty, !links);
}

void redirectTerm(QWidget& widget, const QString& fromId, const QString& toId)
{
    QVariantMap redirects = widget.property(redirectProperty).toMap();
    redirects.insert(fromId, toId);
    widget.setProperty(redirectProperty, redirects);
}

TermLinks::TermLinks(QWidget& window, std::function<QStringList()> usersWords)
    : QObject(&window), m_window(window), m_usersWords(std::move(usersWords))
{
    m_rest.setSingleShot(true);
    m_rest.setInterval(120);
    connect(&m_rest, &QTimer::timeout, this, &TermLinks::read);
    QApplication::instance()->installEventFilter(this);
}

TermLinks::~TermLinks()
{
    QApplication::instance()->removeEventFilter(this);
}

std::vector<TermLink> TermLinks::linksIn(QWidget& widget) const
{
    if (!widget.isVisible() || !mayHaveLinks(widget))
        return {};
    const QScopedValueRollback busy(m_isBusy, true);
    const ShownText shown(widget);
    std::vector<TermLink> links;
    if (shown.text().isEmpty())
        return links;
    for (const Mention& mention : mentionsIn(shown.text(), m_usersWords())) {
        for (const TextPlace& place : shown.placesOf(mention.start, mention.length))
            links.push_back({termMeantIn(widget, mention.term), place});
    }
    return links;
}

const Term* TermLinks::termInQuestion()
{
    read();
    if (const Term* pointed = pointedTerm())
        return pointed;
    const QWidget* focus = QApplication::focusWidget();
    if (focus == nullptr)
        return nullptr;
    const auto* button = qobject_cast<const QAbstractButton*>(focus);
    const std::vector<Mention> named =
        mentionsIn(focus->accessibleName() + u'\n' + (button != nullptr ? button->text() : QString()), m_usersWords());
    return named.empty() ? nullptr : termMeantIn(*focus, named.front().term);
}

bool TermLinks::isOurs(const QObject* object) const
{
    if (!object->isWidgetType())
        return false;
    while (object != nullptr && object != &m_window)
        object = object->parent();
    return object != nullptr;
}

bool TermLinks::eventFilter(QObject* watched, QEvent* event)
{
    if (m_isBusy)
        return false;
    switch (event->type()) {
    case QEvent::MouseMove:
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
        if (isOurs(watched))
            followMouse(*static_cast<QWidget*>(watched), *static_cast<QMouseEvent*>(event));
        break;
    case QEvent::Leave:
    case QEvent::Hide:
        if (watched == m_pointed)
            pointAt(nullptr, {});
        break;
    case QEvent::Paint:
        if (watched == m_pointed)
            noteRepaint();
        break;
    case QEvent::ToolTip:
        return watched == m_pointed && explainInTooltip(*m_pointed, *static_cast<QHelpEvent*>(event));
    default:
        break;
    }
    return false;
}

void TermLinks::followMouse(QWidget& receiver, const QMouseEvent& event)
{
    const QPoint point = event.globalPosition().toPoint();
    QWidget* window = receiver.window();
    const auto widgetThere = [&] { return window->childAt(window->mapFromGlobal(point)); };
    if (event.type() == QEvent::MouseButtonPress) {
        // A press goes up from parent to parent until one wants it, so only an unwanted one reaches the window.
        m_unwantedPress = receiver.isWindow() && event.button() == Qt::LeftButton ? std::optional(point) : std::nullopt;
    } else if (event.type() == QEvent::MouseMove) {
        if (m_unwantedPress && (point - *m_unwantedPress).manhattanLength() >= QApplication::startDragDistance())
            m_unwantedPress.reset();
        pointAt(event.buttons() == Qt::NoButton || m_unwantedPress ? widgetThere() : nullptr, point);
    } else if (std::exchange(m_unwantedPress, std::nullopt)) {
        pointAt(widgetThere(), point);
        read();
        if (const Term* term = pointedTerm())
            emit clicked(term->id);
    }
}

void TermLinks::pointAt(QWidget* widget, QPoint globalPoint)
{
    if (widget != m_pointed) {
        m_pointed = widget;
        m_links.clear();
        widget != nullptr ? m_rest.start() : m_rest.stop();
    }
    if (widget != nullptr)
        m_point = widget->mapFromGlobal(globalPoint);
    underline();
}

void TermLinks::noteRepaint()
{
    if (std::exchange(m_causedRepaint, false))
        return;
    // The words are on the move, as in playback. No widget may be hidden in the middle of painting.
    if (m_rest.isActive() && !m_links.empty()) {
        m_links.clear();
        QTimer::singleShot(0, this, &TermLinks::underline);
    }
    m_rest.start();
}

void TermLinks::read()
{
    m_rest.stop();
    m_links = m_pointed ? linksIn(*m_pointed) : std::vector<TermLink>();
    underline();
}

const Term* TermLinks::pointedTerm() const
{
    const auto link =
        std::ranges::find_if(m_links, [&](const TermLink& one) { return one.place.box.contains(m_point); });
    return m_pointed && link != m_links.end() ? link->term : nullptr;
}

void TermLinks::underline()
{
    const QScopedValueRollback busy(m_isBusy, true);
    if (m_withHandCursor)
        std::exchange(m_withHandCursor, nullptr)->unsetCursor();
    if (m_underlines && (m_underlines->parentWidget() != m_pointed || m_links.empty())) {
        m_underlines->hide();
        std::exchange(m_underlines, nullptr)->deleteLater();
    }
    if (!m_pointed || m_links.empty())
        return;
    const bool takesClicks = seemsToTakeClicks(*m_pointed);
    QList<QLineF> faint;
    QList<QLineF> strong;
    std::set<const Term*> marked;
    for (const TermLink& link : m_links) {
        const bool isFirst = marked.insert(link.term).second;
        if (link.place.box.contains(m_point))
            (takesClicks ? faint : strong) << link.place.underline;
        else if (isFirst && !takesClicks)
            faint << link.place.underline;
    }
    if (!strong.isEmpty()) {
        m_withHandCursor = m_pointed;
        m_pointed->setCursor(Qt::PointingHandCursor);
    }
    if (!m_underlines)
        m_underlines = new Underlines(m_pointed);
    if (m_underlines->faint == faint && m_underlines->strong == strong)
        return;
    m_causedRepaint = true;
    m_underlines->faint = faint;
    m_underlines->strong = strong;
    m_underlines->setGeometry(m_pointed->rect());
    m_underlines->show();
    m_underlines->update();
}

bool TermLinks::explainInTooltip(QWidget& receiver, QHelpEvent& event)
{
    read();
    const Term* term = pointedTerm();
    if (term == nullptr)
        return false;
    // What the widget has to say comes first.
    const QScopedValueRollback busy(m_isBusy, true);
    const QString before = QToolTip::text();
    QHelpEvent own(QEvent::ToolTip, event.pos(), event.globalPos());
    QApplication::sendEvent(&receiver, &own);
    QString tip = QToolTip::text() == before ? QString() : QToolTip::text();
    if (!Qt::mightBeRichText(tip))
        tip = plainTip(tip);
    const QString way = m_withHandCursor ? tr("Click the word to see a picture.") : tr("Press F1 to see a picture.");
    tip += QStringLiteral("<p><b>%1</b><br>%2<br><i>%3</i></p>")
               .arg(term->heading.toHtmlEscaped(), term->meaning.toHtmlEscaped(), way.toHtmlEscaped());
    QToolTip::showText(event.globalPos(), tip, &receiver);
    event.accept();
    return true;
}

} // namespace warpfit
