#include "app/gui/exercises/bank_page.h"

#include "app/gui/dialogs/messages.h"
#include "app/gui/document/background_runner.h"
#include "app/gui/document/saving.h"
#include "app/gui/exercises/form_row.h"
#include "app/gui/platform/file_choice.h"
#include "model/courseware/moodle_xml.h"
#include "model/courseware/qti_package.h"
#include "model/exercises/question_bank.h"
#include "widgets/controls/count_box.h"

#include <QPlainTextEdit>

namespace warpfit {

BankPage::BankPage(QWidget* parent)
    : QWidget(parent), m_variants(new CountBox), m_steps(new QPlainTextEdit), m_exporter(new ExportRunner(this))
{
    m_variants->setRange(1, mostBankVariants);
    m_variants->setValue(defaultBankVariants);
    m_steps->setAccessibleName(tr("Steps for Moodle and Canvas"));
    m_steps->setReadOnly(true);
    auto* row = new QHBoxLayout;
    addLabelled(*row, tr("Variants of each exercise"), m_variants);
    row->addStretch(1);
    m_saveButtons = {addRowButton(*row, tr("Save for Moodle…")), addRowButton(*row, tr("Save for Canvas…"))};
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_steps, 1);
    layout->addLayout(row);

    connect(m_saveButtons[0], &QPushButton::clicked, this, [this] { save(CoursePlatform::Moodle); });
    connect(m_saveButtons[1], &QPushButton::clicked, this, [this] { save(CoursePlatform::Canvas); });
}

void BankPage::setRecipe(SheetRecipe recipe)
{
    m_recipe = std::move(recipe);
    const QStringList steps{
        tr("The platform draws one variant of each exercise for each student, and marks it. Its report of responses "
           "can be opened on the Marking page, which names the class's common slips."),
        tr("Moodle: import the file into the question bank as Moodle XML. Add one random question from each "
           "exercise's category to a quiz. Afterwards, download the quiz's Responses report as CSV, with \"question "
           "text\" ticked."),
        tr("Canvas: import the file as a QTI .zip file, and publish the quiz. Afterwards, download the Student "
           "Analysis from the quiz's statistics."),
        toQString(bankReminder(m_recipe))};
    m_steps->setPlainText(steps.join(QStringLiteral("\n\n")));
}

void BankPage::enableSaving()
{
    for (QPushButton* button : m_saveButtons)
        button->setEnabled(!m_exporter->isBusy());
}

void BankPage::save(CoursePlatform platform)
{
    const bool isMoodle = platform == CoursePlatform::Moodle;
    const auto write = [this, isMoodle](const QString& path) {
        m_exporter->run(
            [path, isMoodle, recipe = m_recipe, variants = m_variants->value(),
             style = SheetStyle{.title = m_title, .translate = windowLanguage()}](const std::stop_token&) {
                return questionBank(recipe, variants, style).and_then([&](const Quiz& quiz) {
                    return saveAtomically(path, isMoodle ? moodleXml(quiz) : qtiPackage(quiz, style.translate));
                });
            },
            [this](const Result<void>& saved) {
                enableSaving();
                showIfFailed(this, saved);
            });
        enableSaving();
    };
    confirmSavePath(this, {},
                    {.start = isMoodle ? QStringLiteral("moodle.xml") : QStringLiteral("canvas.zip"),
                     .filters = isMoodle ? tr("Moodle XML (*.xml)") : tr("Zip files (*.zip)")},
                    {}, write);
}

} // namespace warpfit
