#pragma once

#include "model/courseware/quiz.h"

#include <string_view>

namespace warpfit {

constexpr std::string_view xmlDeclaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// <name attributes>markup</name>. The caller has escaped both.
std::string xmlElement(std::string_view name, std::string_view markup, std::string_view attributes = {});
/// The same around words, which stay words.
std::string xmlWords(std::string_view name, std::string_view words, std::string_view attributes = {});

std::string htmlParagraphs(const std::vector<std::string>& paragraphs);
std::string questionHtml(const QuizQuestion& question);

/// Eight hexadecimal digits that differ between quizzes, so that importing one neither replaces another nor joins it.
std::string quizFingerprint(const Quiz& quiz);

} // namespace warpfit
