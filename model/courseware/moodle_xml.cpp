#include "model/courseware/moodle_xml.h"

#include "model/base/text.h"
#include "model/courseware/quiz_markup.h"

#include <fmt/format.h>

namespace warpfit {
namespace {

std::string moodleHtml(std::string_view name, std::string_view html)
{
    return xmlElement(name, xmlWords("text", html), R"(format="html")");
}

/// Moodle drops what looks like a tag from a name, reads a single / as a subcategory, and keeps 255 characters.
std::string moodleCategoryName(std::string_view words)
{
    std::string name;
    for (const char letter : words)
        name += letter == '/' ? "//" : letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : std::string(1, letter);
    return (name.starts_with('/') ? " " : "") + name + (name.ends_with('/') ? " " : "");
}

std::string moodleCategory(std::string_view path)
{
    return xmlElement("question", xmlElement("category", xmlWords("text", path)), R"(type="category")");
}

/// A number gets the first answer that it matches.
std::string moodleAnswer(const QuizQuestion& question, const QuizAnswer& answer)
{
    return xmlElement(
        "answer",
        xmlWords("text", question.isChoice ? htmlParagraphs({answer.given}) : answer.given) +
            moodleHtml("feedback", htmlParagraphs({answer.feedback})) +
            (question.isChoice ? "" : xmlWords("tolerance", formatDecimal(answer.tolerance, 6))),
        fmt::format(R"(fraction="{}" format="{}")", answer.right ? 100 : 0, question.isChoice ? "html" : "plain_text"));
}

std::string moodleQuestion(const QuizQuestion& question)
{
    std::string xml = xmlElement("name", xmlWords("text", question.name)) +
                      moodleHtml("questiontext", questionHtml(question)) +
                      moodleHtml("generalfeedback", htmlParagraphs(question.working)) + xmlWords("defaultgrade", "1");
    if (question.isChoice)
        xml += xmlWords("single", "true") + xmlWords("shuffleanswers", "false") + xmlWords("answernumbering", "none");
    for (const QuizAnswer& answer : question.answers)
        xml += moodleAnswer(question, answer);
    return xmlElement("question", xml, question.isChoice ? R"(type="multichoice")" : R"(type="numerical")");
}

} // namespace

std::string moodleXml(const Quiz& quiz)
{
    constexpr std::size_t mostTitleBytes = 120;
    const std::string top =
        "$course$/top/" + moodleCategoryName(shortened(quiz.title, mostTitleBytes) + " " + quizFingerprint(quiz));
    std::string xml = moodleCategory(top);
    for (const QuizGroup& group : quiz.groups) {
        xml += moodleCategory(top + "/" + moodleCategoryName(group.name));
        for (const QuizQuestion& question : group.variants)
            xml += moodleQuestion(question);
    }
    return std::string(xmlDeclaration) + xmlElement("quiz", xml);
}

} // namespace warpfit
