#pragma once

#include "model/lessons/lesson_marking.h"

class QWidget;

namespace warpfit {

/// Asks for students' lesson answers and any lesson files, and then which lesson to mark if that is open. It returns at
/// once. A file that cannot be read is named in the pile's notes.
void chooseLessonPile(QWidget* parent, const std::function<void(std::shared_ptr<const LessonPile>)>& use);

} // namespace warpfit
