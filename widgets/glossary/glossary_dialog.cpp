#include "widgets/glossary/glossary_dialog.h"

#include "widgets/common/parts.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/glossary/term_links.h"
#include "widgets/glossary/term_picture.h"
#include "widgets/glossary/term_search.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QStyledItemDelegate>

#include <set>

namespace warpfit {
namespace {

/// As HTML, with a link at the first mention of each term that is not in `linked` yet.
QString withTermLinks(const QString& words, std::set<const Term*>& linked)
{
    QString html;
    qsizetype done = 0;
    for (const Mention& mention : mentionsIn(words)) {
        if (!linked.insert(mention.term).second)
            continue;
        html += words.mid(done, mention.start - done).toHtmlEscaped() +
                QStringLiteral("<a href='%1'>%2</a>")
                    .arg(mention.term->id, words.mid(mention.start, mention.length).toHtmlEscaped());
        done = mention.start + mention.length;
    }
    return html + words.mid(done).toHtmlEscaped();
}

/// Topics cannot be chosen, but should not look switched off.
class TopicPainter final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->palette.setColor(QPalette::Disabled, QPalette::Text, theme().accent);
    }
};

} // namespace

GlossaryDialog::GlossaryDialog(QWidget* parent)
    : QDialog(parent), m_search(new QLineEdit), m_list(new QListWidget), m_title(plainLabel()), m_meaning(new QLabel),
      m_picture(new TermPicture), m_detail(new QLabel), m_code(plainLabel())
{
    setWindowTitle(tr("Glossary"));
    setLinksTerms(*this, false);
    const int em = fontMetrics().height();
    m_search->setPlaceholderText(tr("Search for a word"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setClearButtonEnabled(true);
    m_search->installEventFilter(this);
    m_list->setAccessibleName(tr("Words", "glossary"));
    m_list->setFixedWidth(15 * em);
    m_list->setItemDelegate(new TopicPainter(m_list));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    m_back = buttons->addButton(tr("&Back", "glossary"), QDialogButtonBox::ActionRole);
    m_back->setShortcut(QKeySequence::Back);
    m_back->setEnabled(false);

    auto* layout = new QGridLayout(this);
    layout->addWidget(m_search, 0, 0);
    layout->addWidget(m_list, 1, 0, 2, 1);
    layout->addWidget(scrollingText(buildEntry(), tr("What the word means")), 0, 1, 2, 1);
    layout->addWidget(buttons, 2, 1);
    layout->setColumnStretch(1, 1);
    layout->setRowStretch(1, 1);
    resize(QSize(52 * em, 31 * em).boundedTo(screen()->availableSize()));

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_search, &QLineEdit::textChanged, this, &GlossaryDialog::fillList);
    connect(m_list, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        showEntry(item != nullptr ? termWithId(item->data(Qt::UserRole).toString()) : nullptr);
    });
    connect(m_back, &QPushButton::clicked, this, [this] { select(m_trail.takeLast()); });
    fillList();
}

QWidget* GlossaryDialog::buildEntry()
{
    m_title->setFont(scaledFont(font(), 1.5, true));
    m_title->setWordWrap(true);
    m_meaning->setFont(scaledFont(font(), 1.15));
    for (QLabel* label : {m_meaning, m_detail}) {
        label->setTextFormat(Qt::RichText);
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextBrowserInteraction);
        connect(label, &QLabel::linkActivated, this, &GlossaryDialog::follow, Qt::QueuedConnection);
    }
    m_code->setFont(monospaced(scaledFont(font(), 0.95)));
    m_code->setWordWrap(true);
    m_code->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_code->setBackgroundRole(QPalette::AlternateBase);
    m_code->setAutoFillBackground(true);
    const int em = fontMetrics().height();
    m_code->setMargin(em / 2);

    auto* entry = new QWidget;
    entry->setBackgroundRole(QPalette::Base);
    auto* layout = new QVBoxLayout(entry);
    layout->setContentsMargins(em, em * 2 / 3, em, em * 2 / 3);
    layout->setSpacing(em / 2);
    for (QWidget* part : std::initializer_list<QWidget*>{m_title, m_meaning, m_picture, m_detail, m_code})
        layout->addWidget(part);
    layout->addStretch();
    return entry;
}

void GlossaryDialog::fillList()
{
    m_list->clear();
    const auto add = [this](const Term& term) {
        auto* item = new QListWidgetItem(QStringLiteral("  ") + term.title, m_list);
        item->setData(Qt::UserRole, term.id);
    };
    const bool isSearch = !m_search->text().trimmed().isEmpty();
    if (isSearch) {
        for (const Term* term : searchTerms(m_search->text()))
            add(*term);
    } else {
        QFont bold;
        bold.setWeight(QFont::DemiBold);
        for (const TermTopic& topic : glossary()) {
            auto* heading = new QListWidgetItem(topic.title, m_list);
            heading->setFlags(Qt::NoItemFlags);
            heading->setFont(bold);
            heading->setSizeHint({0, m_list->fontMetrics().height() * 2});
            heading->setTextAlignment(Qt::AlignLeft | Qt::AlignBottom);
            for (const Term& term : topic.terms)
                add(term);
        }
    }
    m_list->setCurrentRow(isSearch ? 0 : 1);
    if (m_list->count() == 0)
        showEntry(nullptr);
}

void GlossaryDialog::select(const QString& id)
{
    m_search->clear();
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->data(Qt::UserRole) == id)
            m_list->setCurrentRow(row);
    }
    m_back->setEnabled(!m_trail.isEmpty());
}

void GlossaryDialog::follow(const QString& id)
{
    if (m_shown != nullptr)
        m_trail << m_shown->id;
    select(id);
}

void GlossaryDialog::lookUp(const QString& id)
{
    m_trail.clear();
    show();
    select(id);
    raise();
    activateWindow();
    m_search->setFocus();
}

void GlossaryDialog::showEntry(const Term* term)
{
    m_shown = term;
    const Term entry = term != nullptr ? *term
                                       : Term{.heading = tr("Nothing found"),
                                              .meaning = tr("Try a shorter word, or another spelling.")};
    std::set<const Term*> linked{term};
    m_title->setText(entry.heading);
    m_meaning->setText(withTermLinks(entry.meaning, linked));
    m_detail->setText(withTermLinks(entry.detail, linked));
    showIfAny(*m_code, entry.code);
    m_picture->showTerm(entry.id);
    m_picture->setAccessibleName(entry.heading);
}

bool GlossaryDialog::eventFilter(QObject* watched, QEvent* event)
{
    if (watched != m_search || event->type() != QEvent::KeyPress)
        return QDialog::eventFilter(watched, event);
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down)
        return QApplication::sendEvent(m_list, event);
    // The entry is shown already, and Enter would press Close.
    return key == Qt::Key_Return || key == Qt::Key_Enter;
}

} // namespace warpfit
