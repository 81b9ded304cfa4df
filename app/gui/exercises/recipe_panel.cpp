#include "app/gui/exercises/recipe_panel.h"

#include "app/gui/dialogs/messages.h"
#include "app/gui/document/background_runner.h"
#include "app/gui/document/saving.h"
#include "app/gui/exercises/form_row.h"
#include "app/gui/platform/file_choice.h"
#include "model/gpu/textbook.h"
#include "widgets/common/bounded_label.h"
#include "widgets/controls/count_box.h"
#include "widgets/exercises/kind_chooser.h"
#include "widgets/sweep/gpu_chooser.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QRandomGenerator>

namespace warpfit {
namespace {

int namesBeyondFont(const Roster& roster, const QFontMetrics& font)
{
    return static_cast<int>(std::ranges::count_if(roster.students, [&](const ListedStudent& student) {
        return std::ranges::any_of(toQString(student.label()).toUcs4(), [&](char32_t letter) {
            return QChar::isPrint(letter) && !QChar::isSpace(letter) && !font.inFontUcs4(letter);
        });
    }));
}

} // namespace

RecipePanel::RecipePanel(std::function<Gpu()> scenarioGpu, QWidget* parent)
    : QWidget(parent), m_scenarioGpu(std::move(scenarioGpu)), m_seed(new CountBox), m_count(new CountBox),
      m_kinds(new KindChooser), m_gpus(new GpuChooser), m_textbook(new QCheckBox(tr("Textbook arithmetic"))),
      m_rosterState(new BoundedLabel(2)), m_reader(new BackgroundRunner(this))
{
    // Nine digits: too many to try by hand.
    m_seed->setRange(0, std::numeric_limits<std::int32_t>::max());
    m_seed->setValue(QRandomGenerator::global()->bounded(100'000'000, 1'000'000'000));
    m_seed->setToolTip(tr("A new one each time that Warpfit starts. To mark, type the one on the key."));
    m_count->setRange(1, mostExercises);
    m_count->setValue(SheetRecipe().count);
    auto* first = new QHBoxLayout;
    m_seed->setAccessibleName(tr("Seed"));
    first->addWidget(m_seed);
    first->addSpacing(8);
    addLabelled(*first, tr("Exercises"), m_count);
    addLabelled(*first, tr("Kinds"), m_kinds);
    first->addStretch(1);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    int line = 0;
    for (const auto& [title, row] : {std::pair<QString, QLayout*>{tr("Seed"), first},
                                     {tr("GPUs"), buildGpuRow()},
                                     {tr("Class list"), buildRosterRow()}}) {
        grid->addWidget(plainLabel(title), line, 0);
        grid->addLayout(row, line++, 1);
    }
    grid->setColumnStretch(1, 1);
    setRoster(nullptr, {});
    for (QSpinBox* box : {m_seed, m_count})
        connect(box, &QSpinBox::valueChanged, this, &RecipePanel::changed);
    connect(m_kinds, &KindChooser::kindsChosen, this, &RecipePanel::changed);
}

QLayout* RecipePanel::buildGpuRow()
{
    m_gpus->setGpus(SheetRecipe::defaultGpus());
    m_textbook->setAccessibleName(m_textbook->text());
    m_textbook->setToolTip(tr("Plain division, without a GPU's finer rules"));
    auto* row = new QHBoxLayout;
    row->addWidget(m_gpus);
    QPushButton* own = addRowButton(*row, tr("Use the scenario's GPU"));
    own->setToolTip(tr("The GPU of the main window, with any limits that you changed there"));
    row->addSpacing(8);
    row->addWidget(m_textbook);
    row->addStretch(1);
    connect(m_gpus, &GpuChooser::gpusChosen, this, &RecipePanel::changed);
    connect(m_textbook, &QCheckBox::toggled, this, &RecipePanel::changed);
    connect(own, &QPushButton::clicked, this, &RecipePanel::useScenarioGpu);
    return row;
}

QLayout* RecipePanel::buildRosterRow()
{
    m_rosterState->setObjectName(QStringLiteral("class-list"));
    auto* row = new QHBoxLayout;
    QPushButton* open = addRowButton(*row, tr("Open a class list…"));
    open->setToolTip(tr("A CSV with ids and names, from a spreadsheet, Moodle or Canvas"));
    m_removeRoster = addRowButton(*row, tr("Use no list"));
    row->addSpacing(8);
    row->addWidget(m_rosterState, 1);
    connect(open, &QPushButton::clicked, this, [this] {
        chooseFile(this, {tr("Open a class list"), {}, tr("CSV (*.csv *.tsv *.txt);;All files (*)")},
                   [this](const QString& path) { openRoster(path); });
    });
    connect(m_removeRoster, &QPushButton::clicked, this, [this, open] {
        open->setFocus();
        setRoster(nullptr, {});
    });
    return row;
}

SheetRecipe RecipePanel::recipe() const
{
    return {static_cast<std::uint32_t>(m_seed->value()), m_count->value(), m_gpus->gpus(), m_kinds->kinds(),
            m_textbook->isChecked()};
}

void RecipePanel::useScenarioGpu()
{
    const Gpu gpu = m_scenarioGpu();
    m_gpus->setGpus({withTextbook(gpu, false)});
    const QSignalBlocker once(m_textbook);
    m_textbook->setChecked(gpu.textbook || m_textbook->isChecked());
    emit changed();
}

void RecipePanel::openRoster(const QString& path)
{
    Result<std::string> source = readUserFile(path);
    if (!source)
        return showError(this, source.error());
    m_reader->run([text = *std::move(source)](const std::stop_token&) { return readRoster(text); },
                  [this, path](const Result<Roster>& roster) {
                      if (roster)
                          setRoster(std::make_shared<const Roster>(*roster), QFileInfo(path).fileName());
                      else
                          showError(this, roster.error().within(path.toStdString()));
                  });
}

void RecipePanel::setRoster(std::shared_ptr<const Roster> roster, const QString& fileName)
{
    m_roster = std::move(roster);
    m_removeRoster->setVisible(m_roster != nullptr);
    std::vector<Text> lines{Text("None: everyone gets the same sheet.")};
    if (m_roster) {
        const int count = countOf(m_roster->students);
        lines = {Text::counted(count, "{}: {} student, with their own sheet.",
                               "{}: {} students, each with their own sheet.", fileName.toStdString(), count)};
        lines.insert(lines.end(), m_roster->notes.begin(), m_roster->notes.end());
        if (const int lacking = namesBeyondFont(*m_roster, fontMetrics()); lacking > 0)
            lines.push_back(
                Text::counted(lacking, "The fonts lack a letter of {} name: a PDF loses it, and HTML keeps it.",
                              "The fonts lack letters of {} names: a PDF loses them, and HTML keeps them.", lacking));
    }
    m_rosterState->setText(toQStrings(lines).join(u'\n'));
    emit changed();
}

} // namespace warpfit
