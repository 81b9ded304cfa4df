#include "model/courseware/qti_package.h"

#include "model/base/decimal.h"
#include "model/courseware/quiz_markup.h"
#include "model/courseware/zip_file.h"
#include "model/report/escapes.h"

#include <fmt/format.h>

namespace warpfit {
namespace {

std::string qtiField(std::string_view label, std::string_view entry)
{
    return xmlElement("qtimetadatafield", xmlWords("fieldlabel", label) + xmlWords("fieldentry", entry));
}

std::string qtiMaterial(std::string_view content, std::string_view type)
{
    return xmlElement("material", xmlWords("mattext", content, fmt::format(R"(texttype="text/{}")", type)));
}

std::string qtiIdentity(std::string_view id, std::string_view title)
{
    return fmt::format(R"(ident="{}" title="{}")", id, escapeHtml(title));
}

std::string qtiTest(std::string_view comparison, std::string_view value)
{
    return xmlWords(comparison, value, R"(respident="response1")");
}

class QtiItem {
public:
    QtiItem(const QuizQuestion& question, const Text::Translate& translate) : m_question(question)
    {
        // Canvas tells a feedback's purpose from its id.
        addFeedback("general_fb", "<other/>", question.working);
        if (question.isChoice)
            addChoices();
        else
            addNumbers(translate);
    }

    std::string xml(std::string_view id) const
    {
        const std::string fields =
            qtiField("question_type", m_question.isChoice ? "multiple_choice_question" : "numerical_question") +
            qtiField("points_possible", "1");
        const std::string outcomes =
            xmlElement("outcomes", R"(<decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/>)");
        return xmlElement("item",
                          xmlElement("itemmetadata", xmlElement("qtimetadata", fields)) +
                              xmlElement("presentation", qtiMaterial(questionHtml(m_question), "html") + m_response) +
                              xmlElement("resprocessing", outcomes + m_conditions) + m_feedback,
                          qtiIdentity(id, m_question.name));
    }

private:
    void addFeedback(std::string_view id, std::string_view condition, const std::vector<std::string>& paragraphs)
    {
        const std::string html = htmlParagraphs(paragraphs);
        if (html.empty())
            return;
        m_conditions += xmlElement("respcondition",
                                   xmlElement("conditionvar", condition) +
                                       fmt::format(R"(<displayfeedback feedbacktype="Response" linkrefid="{}"/>)", id),
                                   R"(continue="Yes")");
        m_feedback += xmlElement("itemfeedback", xmlElement("flow_mat", qtiMaterial(html, "html")),
                                 fmt::format(R"(ident="{}")", id));
    }

    void addScore(std::string_view condition)
    {
        m_conditions += xmlElement("respcondition",
                                   xmlElement("conditionvar", condition) +
                                       xmlWords("setvar", "100", R"(action="Set" varname="SCORE")"),
                                   R"(continue="No")");
    }

    void addChoices()
    {
        const auto idOf = [&](const QuizAnswer& answer) {
            return std::to_string(1001 + (&answer - m_question.answers.data()));
        };
        std::string labels;
        for (const QuizAnswer& answer : m_question.answers) {
            labels += xmlElement("response_label", qtiMaterial(answer.given, "plain"),
                                 fmt::format(R"(ident="{}")", idOf(answer)));
            addFeedback(idOf(answer) + "_fb", qtiTest("varequal", idOf(answer)), {answer.feedback});
        }
        for (const QuizAnswer& answer : m_question.answers) {
            if (answer.right)
                addScore(qtiTest("varequal", idOf(answer)));
        }
        m_response = xmlElement("response_lid", xmlElement("render_choice", labels),
                                R"(ident="response1" rcardinality="Single")");
    }

    /// Canvas gives full marks for every number that a question lists, so the slips' numbers go in one comment.
    void addNumbers(const Text::Translate& translate)
    {
        std::vector<std::string> slips;
        for (const QuizAnswer& answer : m_question.answers) {
            double value = 0;
            readDecimal(answer.given, value);
            const std::string range = qtiTest("vargte", formatDecimal(value - answer.tolerance, 6)) +
                                      qtiTest("varlte", formatDecimal(value + answer.tolerance, 6));
            if (answer.right)
                addScore(xmlElement("or", qtiTest("varequal", answer.given) + xmlElement("and", range)));
            else
                slips.push_back(Text("If you answered {}: {}", answer.given, answer.feedback).str(translate));
        }
        addFeedback("general_incorrect_fb", "<other/>", slips);
        m_response = xmlElement(
            "response_str", xmlElement("render_fib", R"(<response_label ident="answer1"/>)", R"(fibtype="Decimal")"),
            R"(ident="response1" rcardinality="Single")");
    }

    const QuizQuestion& m_question;
    std::string m_response;
    std::string m_conditions;
    std::string m_feedback;
};

std::string qtiGroup(const QuizGroup& group, const std::string& id, const Text::Translate& translate)
{
    const std::string pickOne =
        xmlWords("selection_number", "1") + xmlElement("selection_extension", xmlWords("points_per_item", "1"));
    std::string xml = xmlElement("selection_ordering", xmlElement("selection", pickOne));
    for (int index = 0; index < countOf(group.variants); ++index)
        xml += QtiItem(group.variants[index], translate).xml(fmt::format("{}_{}", id, index + 1));
    return xmlElement("section", xml, qtiIdentity(id, group.name));
}

std::string qtiAssessment(const Quiz& quiz, const std::string& id, const Text::Translate& translate)
{
    std::string groups;
    for (int index = 0; index < countOf(quiz.groups); ++index)
        groups += qtiGroup(quiz.groups[index], fmt::format("{}_{}", id, index + 1), translate);
    return xmlElement("questestinterop",
                      xmlElement("assessment",
                                 xmlElement("qtimetadata", qtiField("cc_maxattempts", "1")) +
                                     xmlElement("section", groups, R"(ident="root_section")"),
                                 qtiIdentity(id, quiz.title)),
                      R"(xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")");
}

/// A graded quiz, which stays unpublished until the lecturer has looked at it.
std::string canvasSettings(const Quiz& quiz, const std::string& id)
{
    return xmlElement("quiz",
                      xmlWords("title", quiz.title) + xmlWords("shuffle_answers", "false") +
                          xmlWords("scoring_policy", "keep_highest") + xmlWords("quiz_type", "assignment") +
                          xmlWords("points_possible", std::to_string(quiz.groups.size())) +
                          xmlWords("allowed_attempts", "1") + xmlWords("available", "false"),
                      fmt::format(R"(identifier="{}" xmlns="http://canvas.instructure.com/xsd/cccv1p0")", id));
}

std::string qtiManifest(const std::string& id, const std::string& questionsPath, const std::string& settingsPath)
{
    const std::string resources =
        xmlElement("resource",
                   fmt::format(R"(<file href="{}"/><dependency identifierref="{}_meta"/>)", questionsPath, id),
                   fmt::format(R"(identifier="{}" type="imsqti_xmlv1p2")", id)) +
        xmlElement("resource", fmt::format(R"(<file href="{}"/>)", settingsPath),
                   fmt::format(R"(identifier="{}_meta" type="{}" href="{}")", id,
                               "associatedcontent/imscc_xmlv1p1/learning-application-resource", settingsPath));
    return xmlElement(
        "manifest",
        xmlElement("metadata", xmlWords("schema", "IMS Content") + xmlWords("schemaversion", "1.1.3")) +
            "<organizations/>\n" + xmlElement("resources", resources),
        fmt::format(R"(identifier="{}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1")", id));
}

} // namespace

std::string qtiPackage(const Quiz& quiz, const Text::Translate& translate)
{
    const std::string id = "warpfit_" + quizFingerprint(quiz);
    const std::string questionsPath = fmt::format("{0}/{0}.xml", id);
    const std::string settingsPath = id + "/assessment_meta.xml";
    const std::string declaration(xmlDeclaration);
    return zipFile({{"imsmanifest.xml", declaration + qtiManifest(id, questionsPath, settingsPath)},
                    {questionsPath, declaration + qtiAssessment(quiz, id, translate)},
                    {settingsPath, declaration + canvasSettings(quiz, id)}});
}

} // namespace warpfit
