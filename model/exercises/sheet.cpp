#include "model/exercises/sheet.h"

#include "model/base/csv.h"
#include "model/base/pause.h"
#include "model/exercises/answers.h"
#include "model/gpu/catalogue.h"
#include "model/gpu/gpu_json.h"
#include "model/report/escapes.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace warpfit {
namespace {

/// Gathers parts into one page of HTML. Each part starts a page of paper.
class SheetWriter {
public:
    explicit SheetWriter(const SheetStyle& style) : m_style(style) {}

    void addQuestions(const std::vector<Exercise>& exercises, const ListedStudent* student)
    {
        const std::string blank(20, '_');
        addHeading(sheetTitle(m_style));
        if (student == nullptr)
            addParagraph(Text("Name: {0}{0}", blank));
        else
            m_body += "<p><b>" + html(student->label()) + "</b></p>\n";
        addTable(gpuFactsTable(exercises));
        addNumbered(exercises, [&](const Exercise& exercise) {
            return html(questionText(exercise)) + "<br><br>" +
                   html(exercise.kind == ExerciseKind::Blocks
                            ? Text("Blocks per SM: {} Limited by: {}", blank.substr(10), blank)
                            : Text("{}: {}", answerLabel(exercise), blank));
        });
    }

    void addKeyHeading(const SheetRecipe& recipe, bool hasRoster)
    {
        addHeading(Text("{}: key", sheetTitle(m_style)));
        addParagraph(recipeText(recipe));
        addParagraph(markCommandText(recipe, hasRoster));
    }

    void addWorking(const std::vector<Exercise>& exercises)
    {
        addNumbered(exercises, [&](const Exercise& exercise) {
            std::string body = html(questionText(exercise)) + "<br><b>" + html(answerText(exercise)) + "</b>";
            for (const Text& line : workingLines(exercise))
                body += "<br>" + html(line);
            return body;
        });
    }

    /// As several tables, each as wide as the paper allows.
    void addKeyTable(const std::vector<std::vector<Text>>& rows)
    {
        constexpr int answersAcross = 10;
        for (int first = 1; first < countOf(rows[0]); first += answersAcross) {
            std::vector<std::vector<Text>> part;
            for (const std::vector<Text>& row : rows) {
                part.push_back({row[0]});
                part.back().insert(part.back().end(), row.begin() + first,
                                   row.begin() + std::min(countOf(row), first + answersAcross));
            }
            m_body += first > 1 ? "<p></p>\n" : "";
            addTable(part, true);
        }
    }

    void addParagraph(const Text& text) { m_body += "<p>" + html(text) + "</p>\n"; }

    std::string page() const
    {
        return fmt::format("<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\"><title>{}</title>\n<style>\n"
                           "body {{ font-family: sans-serif; font-size: 10.5pt; max-width: 50em; }}\n"
                           "h1 {{ font-size: 16pt; }} table {{ border-collapse: collapse; }}\n"
                           "tr {{ page-break-inside: avoid; }}\n</style></head><body>\n{}</body></html>\n",
                           html(sheetTitle(m_style)), m_body);
    }

private:
    std::string html(const Text& text) const { return escapeHtml(text.str(m_style.translate)); }

    void addHeading(const Text& title)
    {
        m_body +=
            fmt::format("<h1{}>{}</h1>\n", m_body.empty() ? "" : R"( style="page-break-before: always")", html(title));
    }

    /// A long table is in smaller type, and repeats its first row on every page.
    void addTable(const std::vector<std::vector<Text>>& rows, bool isLong = false)
    {
        if (rows.empty())
            return;
        m_body += fmt::format(R"(<table border="1" cellspacing="0" cellpadding="3" width="100%"{}>)",
                              isLong ? R"( style="font-size: 8.5pt")" : "");
        for (const std::vector<Text>& row : rows) {
            const bool isHeading = &row == rows.data();
            m_body += isLong && isHeading ? "<thead><tr>" : "<tr>";
            for (const Text& cell : row)
                m_body += fmt::format(R"(<{0} align="{1}">{2}</{0}>)", isHeading ? "th" : "td",
                                      &cell == row.data() ? "left" : "right", html(cell));
            m_body += isLong && isHeading ? "</tr></thead>\n" : "</tr>\n";
        }
        m_body += "</table>\n";
    }

    /// A table for each exercise, which a printer can keep on one page.
    void addNumbered(const std::vector<Exercise>& exercises, const std::function<std::string(const Exercise&)>& body)
    {
        for (int index = 0; index < countOf(exercises); ++index)
            m_body += fmt::format("<table cellpadding=\"6\" width=\"100%\"><tr><td valign=\"top\" align=\"right\" "
                                  "width=\"7%\"><b>{}.</b></td><td width=\"93%\">{}</td></tr></table>\n",
                                  index + 1, body(exercises[index]));
    }

    const SheetStyle& m_style;
    std::string m_body;
};

bool asksOnlyForBlocks(const SheetRecipe& recipe)
{
    return recipe.drawnKinds() == SheetRecipe().kinds;
}

/// A changed GPU is written out, so that the key is enough to mark with.
std::string gpuFlags(const std::vector<Gpu>& gpus)
{
    std::vector<std::string> ids;
    std::string changed;
    for (const Gpu& gpu : gpus) {
        if (!isModified(gpu)) {
            ids.push_back(gpu.id);
            continue;
        }
        changed += " --gpu '";
        for (const char letter : gpuToJson(gpu).dump())
            changed += letter == '\'' ? std::string("\\u0027") : std::string(1, letter);
        changed += '\'';
    }
    return (ids.empty() ? "" : fmt::format(" --gpu {}", fmt::join(ids, ","))) + changed;
}

} // namespace

Text sheetTitle(const SheetStyle& style)
{
    return style.title.empty() ? Text("Occupancy exercises") : Text::verbatim(style.title);
}

Text recipeText(const SheetRecipe& recipe)
{
    std::vector<Text> gpus;
    for (const Gpu& gpu : recipe.drawnGpus())
        gpus.push_back(isModified(gpu) ? gpuTitle(gpu) : Text::verbatim(gpu.id));
    std::vector<Text> sentences{Text("Seed {}, {}, on {}.", std::to_string(recipe.seed),
                                     plural(recipe.count, "{} exercise", "{} exercises"),
                                     joinedText(gpus, phrase("{},{}")))};
    if (!asksOnlyForBlocks(recipe)) {
        std::vector<Text> kinds;
        std::ranges::transform(recipe.drawnKinds(), std::back_inserter(kinds), exerciseKindTitle);
        sentences.push_back(Text("Kinds: {}.", joinedText(kinds, phrase("{}; {}"))));
    }
    if (recipe.textbook)
        sentences.push_back(Text("Textbook arithmetic is on."));
    return joinedText(sentences, phrase("{} {}"));
}

Text markCommandText(const SheetRecipe& recipe, bool hasRoster)
{
    std::vector<std::string> kinds;
    std::ranges::transform(recipe.drawnKinds(), std::back_inserter(kinds), exerciseKindKey);
    return Text("To mark, choose the same in the window, or run: {}",
                fmt::format("warpfit-cli mark answers.csv --seed {} --count {}{}{}{}{}", recipe.seed, recipe.count,
                            gpuFlags(recipe.drawnGpus()),
                            asksOnlyForBlocks(recipe) ? "" : fmt::format(" --kinds {}", fmt::join(kinds, ",")),
                            recipe.textbook ? " --textbook" : "", hasRoster ? " --roster class.csv" : ""));
}

std::string sheetHtml(const SheetRecipe& recipe, const std::vector<Exercise>& exercises, const SheetStyle& style)
{
    SheetWriter writer(style);
    if (style.part != SheetPart::Key)
        writer.addQuestions(exercises, nullptr);
    if (style.part != SheetPart::Questions) {
        writer.addKeyHeading(recipe, false);
        writer.addWorking(exercises);
    }
    return writer.page();
}

std::string answerTemplateCsv(int count, const Roster* roster)
{
    const auto row = [&](std::vector<std::string> cells, bool isHeading) {
        for (int number = 1; number <= count; ++number)
            cells.push_back(isHeading ? "Q" + std::to_string(number) : "");
        return csvRow(cells);
    };
    if (roster == nullptr)
        return row({"Student"}, true);
    std::string csv = row({"Student ID", "Name"}, true);
    for (const ListedStudent& student : roster->students)
        csv += row({student.id, student.name}, false);
    return markedForExcel(csv);
}

ClassSheets::ClassSheets(SheetRecipe recipe, Roster roster, ExerciseVariants variants)
    : m_recipe(std::move(recipe)), m_roster(std::move(roster)), m_variants(std::move(variants))
{
}

Result<ClassSheets> ClassSheets::of(SheetRecipe recipe, Roster roster)
{
    if (std::ssize(roster.students) * std::int64_t{recipe.count} > mostAnswersToMark)
        return failure({"", Text("This is over the limit of {} exercises for a whole class.", mostAnswersToMark),
                        Text("Ask for fewer, or split the class list.")});
    return ExerciseVariants::of(recipe).map(
        [&](const ExerciseVariants& variants) { return ClassSheets(std::move(recipe), std::move(roster), variants); });
}

std::vector<Exercise> ClassSheets::exercisesOf(int student) const
{
    mayPause();
    return m_variants.sheetOf(m_roster.students.at(student).id);
}

std::vector<std::vector<Text>> ClassSheets::keyTable() const
{
    std::vector<std::vector<Text>> rows{{Text("Student")}};
    for (int number = 1; number <= m_recipe.count; ++number)
        rows[0].push_back(Text("{}", number));
    for (int student = 0; student < countOf(m_roster.students); ++student) {
        std::vector<Text>& row = rows.emplace_back(1, m_roster.students[student].label());
        for (const Exercise& exercise : exercisesOf(student)) {
            const RightAnswer right = rightAnswer(exercise);
            row.push_back(answerValueText(right, right.value));
        }
    }
    return rows;
}

std::string ClassSheets::html(const SheetStyle& style) const
{
    SheetWriter writer(style);
    for (int student = 0; style.part != SheetPart::Key && student < countOf(m_roster.students); ++student)
        writer.addQuestions(exercisesOf(student), &m_roster.students[student]);
    if (style.part == SheetPart::Questions)
        return writer.page();
    writer.addKeyHeading(m_recipe, true);
    if (m_roster.students.size() == 1) {
        writer.addParagraph(m_roster.students[0].label());
        writer.addWorking(exercisesOf(0));
    } else {
        writer.addKeyTable(keyTable());
    }
    return writer.page();
}

std::string ClassSheets::previewHtml(const SheetStyle& style) const
{
    constexpr int mostAnswersShown = 2000;
    const int students = countOf(m_roster.students);
    if (students == 1)
        return html(style);
    SheetWriter writer(style);
    if (style.part != SheetPart::Key) {
        writer.addQuestions(exercisesOf(0), m_roster.students.data());
        writer.addParagraph(plural(students - 1, "The preview leaves out {} more student's sheet.",
                                   "The preview leaves out {} more students' sheets."));
    }
    if (style.part != SheetPart::Questions) {
        ClassSheets start = *this;
        const int shown = std::min(students, mostAnswersShown / m_recipe.count);
        start.m_roster.students.resize(shown);
        writer.addKeyHeading(m_recipe, true);
        writer.addKeyTable(start.keyTable());
        if (shown < students)
            writer.addParagraph(plural(students - shown, "The preview leaves out {} more row of the key.",
                                       "The preview leaves out {} more rows of the key."));
    }
    return writer.page();
}

std::string ClassSheets::studentHtml(int student, const SheetStyle& style) const
{
    SheetWriter writer(style);
    writer.addQuestions(exercisesOf(student), &m_roster.students.at(student));
    return writer.page();
}

} // namespace warpfit
