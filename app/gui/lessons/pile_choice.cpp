#include "app/gui/lessons/pile_choice.h"

#include "app/gui/dialogs/messages.h"
#include "app/gui/document/saving.h"
#include "app/gui/platform/file_choice.h"
#include "model/lessons/course_words.h"
#include "widgets/common/strings.h"

#include <QFileInfo>

namespace warpfit {
namespace {

/// The first file's error where none has answers.
Result<LessonPile> readLessonPile(const QStringList& paths)
{
    LessonPile pile;
    std::optional<Error> first;
    for (const QString& path : paths) {
        const Result<void> added = readUserFile(path).and_then(
            [&](const std::string& source) { return pile.add(QFileInfo(path).fileName().toStdString(), source); });
        if (!added) {
            pile.notes.push_back(added.error().message());
            first = first.value_or(added.error());
        }
    }
    if (pile.handedIn.empty() && first)
        return failure(*first);
    return pile;
}

} // namespace

void chooseLessonPile(QWidget* parent, const std::function<void(std::shared_ptr<const LessonPile>)>& use)
{
    const QString title = toQString(Text("Open lesson answers"));
    const auto open = [=](const QStringList& paths) {
        Result<LessonPile> read = readLessonPile(paths);
        if (!read)
            return showError(parent, read.error());
        const auto pile = std::make_shared<LessonPile>(*std::move(read));
        const std::vector<Lesson> answered = pile->answeredCourseLessons();
        if (!pile->lessons.empty() || answered.size() < 2)
            return use(pile);
        QStringList names{toQString(Text("All lessons that anyone answered"))};
        for (const Lesson& lesson : answered)
            names << toQString(lessonTitle(lesson, windowLanguage()));
        askWhichOf(parent, title, toQString(Text("Which lesson do you want to mark?")), names, [=](int index) {
            if (index > 0)
                pile->lessons = {answered[index - 1]};
            use(pile);
        });
    };
    chooseFiles(parent, {title, {}, toQString(Text("Lesson answers and lessons (*.json);;All files (*)"))}, open);
}

} // namespace warpfit
