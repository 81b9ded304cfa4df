#pragma once

#include "model/lessons/lesson_answers.h"

#include <QString>

#include <set>

namespace warpfit {

/// How far the student has come in one lesson. It is kept in the settings, under the lesson's id or its file's path.
struct LessonProgress {
    int lastStep = 0;
    std::set<int> doneSteps; ///< Read, answered or solved

    static LessonProgress load(const QString& name, int stepCount);
    void save(const QString& name) const;
    static void forgetAll();
};

/// Adds to what the student has answered in that lesson. It is kept with the progress, and forgotten with it.
void changeLessonRecord(const QString& name, const Lesson& lesson, const std::function<void(LessonRecord&)>& change);
/// The course's in its order, and then those of lesson files.
std::vector<LessonRecord> allLessonRecords();

} // namespace warpfit
