#include "app/gui/exercises/sheet_page.h"

#include "app/gui/dialogs/messages.h"
#include "app/gui/document/background_runner.h"
#include "app/gui/document/saving.h"
#include "app/gui/exercises/form_row.h"
#include "app/gui/exercises/sheet_pdf.h"
#include "app/gui/platform/file_choice.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTextBrowser>

namespace warpfit {

SheetPage::SheetPage(QWidget* parent)
    : QWidget(parent), m_title(new QLineEdit), m_part(new QComboBox), m_whom(new QComboBox), m_state(plainLabel()),
      m_preview(new QTextBrowser), m_previewer(new BackgroundRunner(this)), m_exporter(new ExportRunner(this))
{
    m_title->setPlaceholderText(toQString(sheetTitle({})));
    // In SheetPart's order.
    m_part->addItems({tr("Questions and key"), tr("Questions only"), tr("Key only")});
    m_whom->setAccessibleName(tr("Students"));
    m_whom->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_whom->setMinimumContentsLength(26);
    m_preview->setAccessibleName(tr("Preview"));
    m_preview->document()->setDefaultStyleSheet(QLatin1String(sheetTableRules));
    auto* choices = new QHBoxLayout;
    addLabelled(*choices, tr("Title"), m_title, 1);
    addLabelled(*choices, tr("Show"), m_part);
    choices->addWidget(m_whom);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_state, 1);
    m_saveButtons = {addRowButton(*buttons, tr("Save PDF…")), addRowButton(*buttons, tr("Save HTML…"))};
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(choices);
    layout->addWidget(m_preview, 1);
    layout->addLayout(buttons);
    listStudents();

    connect(m_title, &QLineEdit::textChanged, this, &SheetPage::remake);
    connect(m_title, &QLineEdit::textChanged, this, &SheetPage::titleChanged);
    for (QComboBox* box : {m_part, m_whom})
        connect(box, &QComboBox::currentIndexChanged, this, &SheetPage::remake);
    connect(m_saveButtons[0], &QPushButton::clicked, this, [this] { save(SheetFormat::Pdf); });
    connect(m_saveButtons[1], &QPushButton::clicked, this, [this] { save(SheetFormat::Html); });
}

void SheetPage::setRecipe(SheetRecipe recipe, std::shared_ptr<const Roster> roster)
{
    m_recipe = std::move(recipe);
    if (m_roster != roster) {
        m_roster = std::move(roster);
        listStudents();
    }
    remake();
}

void SheetPage::listStudents()
{
    const QSignalBlocker quiet(m_whom);
    m_whom->clear();
    m_whom->setVisible(m_roster != nullptr);
    if (!m_roster)
        return;
    QStringList choices{tr("All students, in one file"), tr("A file for each student (zip)")};
    for (const ListedStudent& student : m_roster->students)
        choices << toQString(student.label()).simplified().left(100);
    m_whom->addItems(choices);
}

SheetOrder SheetPage::order() const
{
    const int whom = m_whom->currentIndex();
    const SheetPart part = whom == FileEach ? SheetPart::Questions : static_cast<SheetPart>(m_part->currentIndex());
    SheetOrder order{m_recipe, {part, m_title->text().toStdString(), windowLanguage()}, m_roster, whom == FileEach};
    if (whom >= FirstStudent)
        order.roster = std::make_shared<const Roster>(Roster{.students = {m_roster->students[whom - FirstStudent]}});
    return order;
}

void SheetPage::remake()
{
    m_part->setEnabled(m_whom->currentIndex() != FileEach);
    m_previewer->run([shown = order()](const std::stop_token&) { return sheetPreview(shown); },
                     [this](const Result<std::string>& html) {
                         if (html)
                             m_preview->setHtml(toQString(*html));
                         else
                             m_preview->setPlainText(toQString(html.error().message()));
                         m_hasSheet = html.has_value();
                         enableSaving();
                     });
    enableSaving();
}

void SheetPage::enableSaving()
{
    for (QPushButton* button : m_saveButtons)
        button->setEnabled(m_hasSheet && !m_exporter->isBusy());
    const bool hasKey = order().style.part != SheetPart::Questions;
    m_state->setText(m_exporter->isBusy() ? tr("Saving…")
                     : hasKey             ? tr("This file has the key: do not hand it out.")
                                          : tr("Save the key too: marking needs the seed that is on it."));
}

void SheetPage::save(SheetFormat format)
{
    const SheetOrder wanted = order();
    const auto [ending, filter] = wanted.fileEach              ? std::pair(".zip", tr("Zip files (*.zip)"))
                                  : format == SheetFormat::Pdf ? std::pair(".pdf", tr("PDF (*.pdf)"))
                                                               : std::pair(".html", tr("Web pages (*.html)"));
    const auto write = [this, wanted, format](const QString& path) {
        m_exporter->run(
            [=](const std::stop_token& stop) {
                return sheetFile(wanted, format, stop).and_then([&](const std::string& bytes) {
                    return saveAtomically(path, bytes);
                });
            },
            [this](const Result<void>& saved) {
                enableSaving();
                showIfFailed(this, saved);
            });
        enableSaving();
    };
    confirmSavePath(this, {}, {.start = proposedName(wanted) + ending, .filters = filter}, {}, write);
}

QString SheetPage::proposedName(const SheetOrder& order) const
{
    const std::array names{tr("exercises-with-key"), tr("exercises"), tr("key")};
    const QString& name = names[static_cast<std::size_t>(order.style.part)];
    return m_whom->currentIndex() >= FirstStudent ? name + u'-' + toQString(studentFileNames(*order.roster)[0]) : name;
}

} // namespace warpfit
