#pragma once

#include <string>
#include <vector>

namespace warpfit {

// What a course platform imports. All words are plain text, already in their language.

struct QuizAnswer {
    std::string given; ///< A number with a decimal point, or a choice's words
    bool right = false;
    std::string feedback;
    double tolerance = 0; ///< Around a number
};

struct QuizQuestion {
    std::string code; ///< Shown before the question, so that a report of responses says which one a student got
    std::string name;
    std::string text;
    std::string factsTitle;
    std::vector<std::string> facts;
    std::string instruction; ///< Just above the answer
    bool isChoice = false;
    std::vector<QuizAnswer> answers; ///< Every choice; or the right numbers, and then those that slips give
    std::vector<std::string> working;
};

/// The variants of one exercise. A student gets one of them.
struct QuizGroup {
    std::string name;
    std::vector<QuizQuestion> variants;
};

struct Quiz {
    std::string title;
    std::vector<QuizGroup> groups;
};

} // namespace warpfit
