#include "app/gui/lessons/lesson_progress.h"

#include "model/lessons/course.h"

#include <QSettings>
#include <QUrl>

#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

QString progressGroup(const QString& name)
{
    return QStringLiteral("lessons/") + QString::fromLatin1(QUrl::toPercentEncoding(name));
}

Result<LessonRecord> storedLessonRecord(const QString& group)
{
    return parseJson(QSettings().value(group + "/answers").toString().toStdString()).and_then(lessonRecordFromJson);
}

} // namespace

LessonProgress LessonProgress::load(const QString& name, int stepCount)
{
    QSettings settings;
    settings.beginGroup(progressGroup(name));
    // A lecturer's file may have lost steps since.
    LessonProgress progress{std::clamp(settings.value("last").toInt(), 0, stepCount - 1)};
    for (const QString& step : settings.value("done").toStringList()) {
        if (step.toInt() >= 0 && step.toInt() < stepCount)
            progress.doneSteps.insert(step.toInt());
    }
    return progress;
}

void LessonProgress::save(const QString& name) const
{
    QStringList done;
    for (const int step : doneSteps)
        done << QString::number(step);
    QSettings settings;
    settings.beginGroup(progressGroup(name));
    settings.setValue("last", lastStep);
    settings.setValue("done", done);
}

void LessonProgress::forgetAll()
{
    QSettings().remove("lessons");
}

void changeLessonRecord(const QString& name, const Lesson& lesson, const std::function<void(LessonRecord&)>& change)
{
    LessonRecord record{lesson.id, lesson.title, lesson.isShipped};
    // Another lesson may have been saved under the same path since.
    if (const Result<LessonRecord> stored = storedLessonRecord(progressGroup(name));
        stored && stored->lesson == lesson.id)
        record.steps = stored->steps;
    change(record);
    QSettings().setValue(progressGroup(name) + "/answers",
                         QString::fromStdString(jsonLine(lessonRecordToJson(record))));
}

std::vector<LessonRecord> allLessonRecords()
{
    QStringList groups;
    for (const Lesson& lesson : courseLessons())
        groups << progressGroup(QString::fromStdString(lesson.id));
    QSettings settings;
    settings.beginGroup("lessons");
    for (const QString& group : settings.childGroups())
        groups << "lessons/" + group;
    groups.removeDuplicates();
    std::vector<LessonRecord> records;
    for (const QString& group : groups) {
        if (Result<LessonRecord> record = storedLessonRecord(group))
            records.push_back(*std::move(record));
    }
    return records;
}

} // namespace warpfit
