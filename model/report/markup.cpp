#include "model/report/markup.h"

#include "model/base/language.h"
#include "model/base/words.h"
#include "model/report/escapes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace warpfit {
namespace {

/// What differs between the formats. In the patterns, {0} is the content.
struct Syntax {
    std::string (*escape)(std::string_view);
    std::array<const char*, 2> headings;
    const char* paragraph;
    const char* strong;
    const char* lineBreak; ///< Inside a cell
    const char* headingCell;
    const char* cell;
    const char* cellSeparator;
    const char* row;
    const char* table; ///< {0} is the heading row, {1} the other rows and {2} the columns' declaration
};

constexpr Syntax htmlSyntax{
    .escape = escapeHtml,
    .headings = {"<h1>{0}</h1>\n", "<h2>{0}</h2>\n"},
    .paragraph = "<p>{0}</p>\n",
    .strong = "<strong>{0}</strong>",
    .lineBreak = "<br>",
    .headingCell = "<th>{0}</th>",
    .cell = "<td>{0}</td>",
    .cellSeparator = "",
    .row = "<tr>{0}</tr>\n",
    .table = "<table>\n{0}{1}</table>\n",
};

constexpr Syntax markdownSyntax{
    .escape = escapeMarkdown,
    .headings = {"## {0}\n\n", "### {0}\n\n"},
    .paragraph = "{0}\n\n",
    .strong = "**{0}**",
    .lineBreak = "<br>",
    .headingCell = "{0}",
    .cell = "{0}",
    .cellSeparator = " | ",
    .row = "| {0} |\n",
    .table = "{0}|{2}\n{1}\n",
};

constexpr Syntax latexSyntax{
    .escape = escapeLatex,
    .headings = {"\\section*{{{0}}}\n\n", "\\subsection*{{{0}}}\n\n"},
    .paragraph = "\\noindent {0}\\smallskip\n\n",
    .strong = "\\textbf{{{0}}}",
    .lineBreak = "\\newline ",
    .headingCell = "{0}",
    .cell = "{0}",
    .cellSeparator = " & ",
    .row = "{0} \\\\ \\hline\n",
    .table = "\\noindent{{\\small\\begin{{tabular}}{{{2}}}\n{0}{1}\\end{{tabular}}}}\\medskip\n\n",
};

/// Chinese, Japanese or Korean, which are two letters wide.
bool isEastAsian(std::string_view character)
{
    return character.size() == 3 && character >= "\u2E80";
}

int widthInLetters(std::string_view words)
{
    const std::vector<std::string_view> characters = splitCharacters(words);
    return countOf(characters) + static_cast<int>(std::ranges::count_if(characters, isEastAsian));
}

/// Without a package for them, LaTeX stops at these characters or leaves them out.
std::string latexPackageNote(std::string_view body, const Text::Translate& translate)
{
    if (std::ranges::none_of(splitCharacters(body), isEastAsian))
        return {};
    const Text note =
        Text("This has Chinese or other East Asian characters. Put {} in the preamble, and compile with XeLaTeX.",
             "\\usepackage{ctex}");
    return "% " + note.str(translate) + "\n\n";
}

/// "zh-CN". A browser chooses fonts and breaks lines by it.
std::string languageTag(const Text::Translate& translate)
{
    const auto* language = translate.target<Language>();
    std::string tag = language != nullptr ? language->code() : "en";
    std::ranges::replace(tag, '_', '-');
    return escapeHtml(tag);
}

/// Only a column of a stated width can hold several lines, or wrap a long name.
const char* latexColumn(const ReportTable& table, std::size_t column, const Text::Translate& translate)
{
    const char* declaration = "l";
    for (const ReportRow& row : table.rows) {
        if (row.cells[column].size() > 1)
            return "p{0.55\\linewidth}";
        if (widthInLetters(row.cells[column].front().str(translate)) > 16)
            declaration = "p{0.22\\linewidth}";
    }
    return declaration;
}

constexpr const char* htmlPage = R"(<!DOCTYPE html>
<html lang="{2}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{0}</title>
<style>
:root {{ color-scheme: light dark; }}
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }}
h1, h2, p, td {{ overflow-wrap: anywhere; }}
h2 {{ margin-top: 2rem; break-after: avoid; }}
table {{ border-collapse: collapse; font-variant-numeric: tabular-nums; }}
th, td {{ padding: 0.3rem 1.5rem 0.3rem 0; border-bottom: 1px solid #8886; text-align: left; vertical-align: top; }}
figure {{ margin: 2rem 0; break-inside: avoid; }}
img {{ width: 100%; border: 1px solid #8886; }}
figcaption, summary {{ opacity: 0.75; }}
details {{ margin-top: 2rem; }}
pre {{ white-space: pre-wrap; overflow-wrap: anywhere; }}
</style>
</head>
<body>
{1}</body>
</html>
)";

class PartWriter {
public:
    PartWriter(Markup markup, const Text::Translate& translate)
        : m_markup(markup), m_syntax(markup == Markup::Html       ? htmlSyntax
                                     : markup == Markup::Markdown ? markdownSyntax
                                                                  : latexSyntax),
          m_translate(translate)
    {
    }

    std::string words(const Text& text, bool strong = false) const
    {
        const std::string escaped = m_syntax.escape(text.str(m_translate));
        return strong && !escaped.empty() ? fill(m_syntax.strong, escaped) : escaped;
    }

    std::string operator()(const ReportHeading& heading) const
    {
        return fill(m_syntax.headings[heading.level - 1], words(heading.words));
    }

    std::string operator()(const ReportParagraph& paragraph) const
    {
        return fill(m_syntax.paragraph, words(paragraph.words, paragraph.strong));
    }

    std::string operator()(const ReportTable& table) const
    {
        ReportRow headings;
        std::string columns;
        for (const Text& heading : table.headings) {
            columns += m_markup == Markup::Latex ? latexColumn(table, headings.cells.size(), m_translate) : " --- |";
            headings.cells.push_back({heading});
        }
        std::string rows;
        for (const ReportRow& one : table.rows)
            rows += row(one, m_syntax.cell);
        return fill(m_syntax.table, row(headings, m_syntax.headingCell), rows, columns);
    }

    std::string operator()(const ReportPicture& picture) const
    {
        if (m_markup != Markup::Html)
            return {};
        return fmt::format("<figure><img src=\"{0}\" alt=\"{1}\"><figcaption>{1}</figcaption></figure>\n",
                           escapeHtml(picture.dataUrl), words(picture.caption));
    }

    std::string operator()(const ReportSource& source) const
    {
        if (m_markup != Markup::Html)
            return {};
        return fmt::format("<details><summary>{}</summary><pre>{}</pre></details>\n", words(source.title),
                           escapeHtml(source.source));
    }

private:
    template <typename... Contents>
    static std::string fill(const char* pattern, const Contents&... contents)
    {
        return fmt::format(fmt::runtime(pattern), contents...);
    }

    std::string row(const ReportRow& one, const char* cellPattern) const
    {
        std::vector<std::string> cells;
        for (const std::vector<Text>& cell : one.cells) {
            std::string lines;
            for (const Text& line : cell)
                lines += (lines.empty() ? "" : m_syntax.lineBreak) + words(line, one.strong);
            cells.push_back(fill(cellPattern, lines));
        }
        return fill(m_syntax.row, fmt::to_string(fmt::join(cells, m_syntax.cellSeparator)));
    }

    Markup m_markup;
    const Syntax& m_syntax;
    const Text::Translate& m_translate;
};

} // namespace

std::string renderReport(const Report& report, Markup markup, const Text::Translate& translate)
{
    const PartWriter writer(markup, translate);
    std::string body;
    for (const ReportPart& part : report.parts)
        body += std::visit(writer, part);
    if (markup == Markup::Html)
        return fmt::format(htmlPage, writer.words(report.title), body, languageTag(translate));
    return markup == Markup::Latex ? latexPackageNote(body, translate) + body : body;
}

} // namespace warpfit
