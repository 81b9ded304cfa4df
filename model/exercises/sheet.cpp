#include "model/exercises/sheet.h"

#include "model/base/csv.h"
#include "model/gpu/catalogue.h"
#include "model/report/escapes.h"

#include <fmt/format.h>

namespace warpfit {
namespace {

class SheetWriter {
public:
    SheetWriter(const std::vector<Exercise>& exercises, const SheetStyle& style)
        : m_exercises(exercises), m_style(style)
    {
    }

    std::string page(const SheetRecipe& recipe) const
    {
        return fmt::format("<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\"><title>{}</title>\n<style>\n"
                           "body {{ font-family: sans-serif; font-size: 10.5pt; max-width: 50em; }}\n"
                           "h1 {{ font-size: 16pt; }} table {{ border-collapse: collapse; }}\n"
                           "tr {{ page-break-inside: avoid; }}\n</style></head><body>\n{}{}</body></html>\n",
                           html(sheetTitle(m_style)), m_style.part == SheetPart::Key ? "" : questions(),
                           m_style.part == SheetPart::Questions ? "" : key(recipe));
    }

private:
    std::string html(const Text& text) const { return escapeHtml(text.str(m_style.translate)); }

    std::string facts() const
    {
        std::string table = R"(<table border="1" cellspacing="0" cellpadding="3" width="100%">)";
        const auto rows = gpuFactsTable(m_exercises);
        for (const std::vector<Text>& row : rows) {
            table += "<tr>";
            for (const Text& cell : row)
                table += fmt::format(R"(<{0} align="{1}">{2}</{0}>)", &row == rows.data() ? "th" : "td",
                                     &cell == row.data() ? "left" : "right", html(cell));
            table += "</tr>\n";
        }
        return table + "</table>\n";
    }

    /// A table for each exercise, which a printer can keep on one page.
    std::string numbered(const std::function<std::string(const Exercise&)>& body) const
    {
        std::string tables;
        for (int index = 0; index < countOf(m_exercises); ++index)
            tables += fmt::format("<table cellpadding=\"6\" width=\"100%\"><tr><td valign=\"top\" align=\"right\" "
                                  "width=\"7%\"><b>{}.</b></td><td width=\"93%\">{}</td></tr></table>\n",
                                  index + 1, body(m_exercises[index]));
        return tables;
    }

    std::string questions() const
    {
        const std::string blank(20, '_');
        return fmt::format("<h1>{}</h1>\n<p>{}</p>\n", html(sheetTitle(m_style)), html(Text("Name: {0}{0}", blank))) +
               facts() + numbered([&](const Exercise& exercise) {
                   return html(questionText(exercise)) + "<br><br>" +
                          html(Text("Blocks per SM: {} Limited by: {}", blank.substr(10), blank));
               });
    }

    std::string key(const SheetRecipe& recipe) const
    {
        return fmt::format("<h1{}>{}</h1>\n<p>{}</p>\n",
                           m_style.part == SheetPart::Both ? R"( style="page-break-before: always")" : "",
                           html(Text("{}: key", sheetTitle(m_style))), html(recipeText(recipe))) +
               numbered([&](const Exercise& exercise) {
                   std::string body = html(questionText(exercise)) + "<br><b>" + html(answerText(exercise)) + "</b>";
                   for (const Text& line : workingLines(exercise))
                       body += "<br>" + html(line);
                   return body;
               });
    }

    const std::vector<Exercise>& m_exercises;
    const SheetStyle& m_style;
};

} // namespace

Text sheetTitle(const SheetStyle& style)
{
    return style.title.empty() ? Text("Occupancy exercises") : Text::verbatim(style.title);
}

Text recipeText(const SheetRecipe& recipe)
{
    std::vector<std::string> ids;
    for (const Gpu& gpu : recipe.drawnGpus())
        ids.push_back(isModified(gpu) ? gpuTitle(gpu).str() : gpu.id);
    return Text("Seed {}, {}, on {}.", std::to_string(recipe.seed), plural(recipe.count, "{} exercise", "{} exercises"),
                fmt::format("{}", fmt::join(ids, ",")));
}

std::string sheetHtml(const SheetRecipe& recipe, const std::vector<Exercise>& exercises, const SheetStyle& style)
{
    return SheetWriter(exercises, style).page(recipe);
}

std::string answerTemplateCsv(int count)
{
    std::vector<std::string> heading{"Student"};
    for (int number = 1; number <= count; ++number)
        heading.push_back("Q" + std::to_string(number));
    return csvRow(heading);
}

} // namespace warpfit
