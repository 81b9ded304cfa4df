#pragma once

#include "model/exercises/marking.h"
#include "model/lessons/lesson_answers.h"

namespace warpfit {

/// The files that a lecturer gives for marking: students' lesson answers, and perhaps lesson files of their own.
struct LessonPile {
    struct HandedIn {
        std::string file;
        LessonAnswers answers;
    };

    std::vector<HandedIn> handedIn;
    std::vector<Lesson> lessons;
    std::vector<Text> notes; ///< To go with the marks

    /// Either kind of file. A failure changes nothing.
    Result<void> add(const std::string& file, std::string_view source);
    /// The lessons of the course that anyone has answers for, in its order.
    std::vector<Lesson> answeredCourseLessons() const;
};

/// Whether a file that is given for marking belongs on such a pile, and is not a table.
bool belongsOnLessonPile(std::string_view source);

/// A point for each question whose first answer is right, and for each goal that was reached without its solution.
/// Both are worked out again, on the student's GPU. The pile's own lessons are marked; if it has none, those of the
/// course that anyone has answers for.
Result<ClassMarks> markLessons(const LessonPile& pile, const Roster* roster = nullptr, const Language& language = {});

} // namespace warpfit
