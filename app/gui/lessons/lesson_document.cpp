#include "app/gui/lessons/lesson_document.h"

#include "app/gui/document/saving.h"
#include "app/gui/document/scenario_file.h"
#include "app/gui/platform/file_choice.h"
#include "model/base/resources.h"
#include "model/lessons/course_words.h"
#include "model/lessons/lesson_json.h"
#include "widgets/common/strings.h"

#include <QDir>

namespace warpfit {

LessonDocument::LessonDocument() : m_draft(Text("My lesson").str(windowLanguage())), m_saved(m_draft) {}

Result<void> LessonDocument::open(const QString& name)
{
    const auto adopt = [this](LessonDraft draft, FileVersion file) {
        m_saved = std::move(draft);
        m_file = std::move(file);
        m_draft = m_saved;
        m_earlier.clear();
        m_lastField.clear();
    };
    if (QDir::isRelativePath(name)) {
        for (const Resource& file : resourcesUnder("lessons/")) {
            if (const Json json = parseJson(file.bytes).value(); json["lesson"] == name.toStdString()) {
                adopt(LessonDraft::resume(jsonLine(courseFileIn(json, windowLanguage()))).value(), {});
                return {};
            }
        }
    }
    return readUserFile(name).and_then([&](const std::string& source) {
        return LessonDraft::read(source)
            .map([&](LessonDraft draft) {
                adopt(std::move(draft), {fullPath(name), digestOf(source), stampOf(name)});
            })
            .map_error([&](const Error& error) { return error.within(name.toStdString()); });
    });
}

void LessonDocument::change(LessonDraft draft, const QString& field)
{
    constexpr std::size_t mostUndoSteps = 50;
    if (draft == m_draft)
        return;
    if (std::exchange(m_lastField, field) != field || field.isEmpty())
        m_earlier.push_back(std::move(m_draft));
    if (m_earlier.size() > mostUndoSteps)
        m_earlier.pop_front();
    m_draft = std::move(draft);
}

void LessonDocument::undo()
{
    if (m_earlier.empty())
        return;
    m_draft = std::move(m_earlier.back());
    m_earlier.pop_back();
    m_lastField.clear();
}

void LessonDocument::discard()
{
    change(m_saved);
}

void LessonDocument::save(QWidget& parent, const QString& path, const QString& folder, const Then& saved)
{
    const auto otherKind = [](const std::string& name, const std::string& source) {
        const Result<Json> json = parseJson(source);
        return json && isLessonJson(*json) ? Text() : Text("{} is not a lesson. What it holds would be lost.", name);
    };
    const QString proposal =
        m_file.path.isEmpty()
            ? QDir(folder).absoluteFilePath(toQString(m_draft.json().value("lesson", "lesson")) + ".json")
            : m_file.path;
    confirmSavePath(
        &parent, path, {.start = proposal, .filters = toQString(Text("Lessons (*.json)"))},
        [this, otherKind](const QString& to) { return lossInReplacing(to, m_file, otherKind); },
        [this, &parent, saved](const QString& to) {
            const std::string source = m_draft.source();
            if (const Result<void> written = saveAtomically(to, source); !written)
                return showError(&parent, written.error());
            m_file = {fullPath(to), digestOf(source), stampOf(to), true};
            m_saved = m_draft;
            m_lastField.clear();
            saved();
        });
}

} // namespace warpfit
