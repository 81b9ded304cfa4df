#include "model/courseware/quiz_markup.h"

#include "model/courseware/zip_file.h"
#include "model/report/escapes.h"

#include <fmt/format.h>

namespace warpfit {

std::string xmlElement(std::string_view name, std::string_view markup, std::string_view attributes)
{
    return fmt::format("<{0}{1}{2}>{3}{4}</{0}>\n", name, attributes.empty() ? "" : " ", attributes,
                       markup.starts_with('<') ? "\n" : "", markup);
}

std::string xmlWords(std::string_view name, std::string_view words, std::string_view attributes)
{
    return xmlElement(name, escapeHtml(words), attributes);
}

std::string htmlParagraphs(const std::vector<std::string>& paragraphs)
{
    std::string html;
    for (const std::string& paragraph : paragraphs)
        html += paragraph.empty() ? "" : xmlWords("p", paragraph);
    return html;
}

std::string questionHtml(const QuizQuestion& question)
{
    std::string facts;
    for (const std::string& fact : question.facts)
        facts += xmlWords("li", fact);
    // The code comes first, where a report that shortens questions keeps it.
    return htmlParagraphs({question.code, question.text, question.factsTitle}) +
           (facts.empty() ? "" : xmlElement("ul", facts)) + htmlParagraphs({question.instruction});
}

std::string quizFingerprint(const Quiz& quiz)
{
    std::string content = quiz.title;
    for (const QuizGroup& group : quiz.groups) {
        for (const QuizQuestion& question : group.variants)
            content += question.code + question.text;
    }
    return fmt::format("{:08X}", checksumOf(content));
}

} // namespace warpfit
