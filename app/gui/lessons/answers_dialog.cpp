#include "app/gui/lessons/answers_dialog.h"

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/dialogs/messages.h"
#include "app/gui/document/saving.h"
#include "app/gui/lessons/lesson_progress.h"
#include "model/base/words.h"
#include "model/lessons/course_words.h"
#include "widgets/common/bounded_label.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

constexpr auto studentNameKey = "student/name";
constexpr auto studentIdKey = "student/id";

QString recordLines(const std::vector<LessonRecord>& records)
{
    QStringList lines;
    for (const LessonRecord& record : records) {
        const auto answered =
            std::ranges::count_if(record.steps, [](const auto& entry) { return !entry.second.shownFirst; });
        const std::string title = lessonTitle({.title = record.title, .isShipped = record.isShipped}, windowLanguage());
        lines << toQString(Text("{}: {}", shortened(title), plural(answered, "{} answer", "{} answers")));
    }
    return lines.join(u'\n');
}

Text lossOfOtherFile(const QString& path)
{
    const QFileInfo file(path);
    if (!file.isFile() || file.size() == 0 ||
        parseJson(readUserFile(path).value_or("")).map(isLessonAnswersJson).value_or(false))
        return {};
    return Text("{} is not a file of lesson answers. What it holds would be lost.", file.fileName().toStdString());
}

} // namespace

void LessonAnswersDialog::offer(QWidget& window, const QString& folder)
{
    std::vector<LessonRecord> records = allLessonRecords();
    if (records.empty())
        return tell(&window, tr("You have not answered anything in a lesson yet. Choose Teach > Lessons to begin."));
    showModal(new LessonAnswersDialog(window, std::move(records), folder));
}

LessonAnswersDialog::LessonAnswersDialog(QWidget& window, std::vector<LessonRecord> records, QString folder)
    : QDialog(&window), m_records(std::move(records)), m_folder(std::move(folder)),
      m_name(new QLineEdit(QSettings().value(studentNameKey).toString())),
      m_id(new QLineEdit(QSettings().value(studentIdKey).toString()))
{
    setWindowTitle(tr("Save my lesson answers"));
    auto* lessons = new BoundedLabel(14);
    lessons->setObjectName(QStringLiteral("answered-lessons"));
    lessons->setText(recordLines(m_records));
    auto* layout = new QFormLayout(this);
    layout->addRow(hintLabel(tr("The file has your first answer to each question, and the goals that you reached. Give "
                                "it to your lecturer.")));
    layout->addRow(lessons);
    m_name->setObjectName(QStringLiteral("student-name"));
    m_id->setObjectName(QStringLiteral("student-id"));
    for (const auto& [title, field] : {std::pair(tr("Your name"), m_name), std::pair(tr("Your student id"), m_id)}) {
        field->setAccessibleName(title);
        field->setMaxLength(100);
        layout->addRow(title, field);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* saveButton = buttons->addButton(tr("Save as…"), QDialogButtonBox::AcceptRole);
    layout->addRow(buttons);
    const int wide = 28 * fontMetrics().height();
    resize(wide, heightForWidth(wide));

    const auto followName = [this, saveButton] { saveButton->setEnabled(!m_name->text().trimmed().isEmpty()); };
    followName();
    connect(m_name, &QLineEdit::textChanged, this, followName);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, &LessonAnswersDialog::save);
}

void LessonAnswersDialog::save()
{
    const QString name = m_name->text().simplified();
    const QString id = toQString(withHalfWidthCharacters(m_id->text().toStdString())).simplified();
    QSettings().setValue(studentNameKey, name);
    QSettings().setValue(studentIdKey, id);
    // A lecturer keeps the whole class's files in one folder.
    static const QRegularExpression notInFileNames(QStringLiteral(R"([^\p{L}\p{N}]+)"));
    const QString stem = (id + u' ' + name).trimmed().replace(notInFileNames, QStringLiteral("-")).left(60);
    const QString proposal = QDir(m_folder).absoluteFilePath(stem + QStringLiteral(".answers.json"));
    const std::string bytes = jsonDocument(lessonAnswersToJson({name.toStdString(), id.toStdString(), m_records}));
    afterDialog(parentWidget(), [window = parentWidget(), proposal, bytes] {
        saveBytesAs(window, proposal, tr("Lesson answers (*.json)"), bytes, lossOfOtherFile);
    });
}

} // namespace warpfit
