#include "model/import/table.h"

#include "model/import/lines.h"

namespace warpfit::importing {
namespace {

std::vector<std::string> spacedCells(std::string_view line, std::size_t maxCells = 4096)
{
    const auto parts = split(line, "  ", maxCells);
    return {parts.begin(), parts.end()};
}

std::vector<std::string> headerCells(std::string_view line, char separator)
{
    if (separator == 0)
        return spacedCells(line);
    const auto rows = readCsv(line, separator);
    return rows && !rows->empty() ? rows->front().cells : std::vector<std::string>();
}

/// Where each column starts, from the rule of dashes that Nsight Systems draws under its headings.
std::vector<std::size_t> ruleColumns(std::string_view line)
{
    std::vector<std::size_t> starts;
    if (line.find_first_not_of("- ") != std::string_view::npos)
        return starts;
    for (auto at = line.find('-'); at != std::string_view::npos; at = line.find('-', line.find(' ', at)))
        starts.push_back(starts.empty() ? 0 : at - 1);
    return starts;
}

bool hasFigure(const CsvRow& row)
{
    return std::ranges::any_of(row.cells, [](const std::string& cell) { return startsWithDigit(withoutSpaces(cell)); });
}

} // namespace

std::optional<Table> Table::find(std::string_view text, std::initializer_list<std::string_view> headings)
{
    constexpr std::size_t longestHeader = 1 << 20;
    for (Lines lines(text); const auto line = lines.next();) {
        const std::string folded = foldName(line->text.substr(0, longestHeader));
        if (!std::ranges::all_of(headings, [&](std::string_view heading) { return contains(folded, heading); }))
            continue;
        for (const char separator : {',', ';', '\t', '|', '\0'}) {
            Table table;
            table.setHeadings(headerCells(line->text.substr(0, longestHeader), separator));
            if (!std::ranges::all_of(headings, [&](std::string_view name) { return table.column({name}).has_value(); }))
                continue;
            table.m_separator = separator;
            table.m_headerLine = line->number;
            table.m_body = text.substr(line->text.data() - text.data() + line->text.size() + (line->ended ? 1 : 0));
            return table;
        }
    }
    return std::nullopt;
}

Table Table::ofNamedRows(std::vector<NamedRow> rows)
{
    Table table;
    table.setHeadings(rows[0].first);
    table.m_headerLine = rows[0].second.line;
    for (auto& [names, row] : rows) {
        if (names != rows[0].first)
            failCutShort(row.line, Text("Entry {} has other fields than the first.", table.m_rows.size() + 1));
        table.m_rows.push_back(std::move(row));
    }
    return table;
}

void Table::setHeadings(const std::vector<std::string>& cells)
{
    m_firstHeading = cells.empty() ? "" : cells[0];
    for (const std::string_view cell : cells) {
        // "Start (ns)" or "Duration [us]"
        const std::size_t open = std::min(cell.size(), cell.find_first_of("(["));
        const std::string_view unit = cell.substr(std::min(cell.size(), open + 1));
        m_headings.push_back(foldName(cell.substr(0, open)));
        m_units.emplace_back(withoutSpaces(unit.substr(0, unit.find_first_of(")]"))));
    }
}

std::optional<int> Table::column(std::initializer_list<std::string_view> headings) const
{
    for (const std::string_view heading : headings) {
        if (const auto found = std::ranges::find(m_headings, heading); found != m_headings.end())
            return static_cast<int>(found - m_headings.begin());
    }
    return std::nullopt;
}

int Table::require(std::string_view heading) const
{
    const auto found = column({heading});
    if (!found)
        failAt(m_headerLine, Text("The table has no \"{}\" column.", heading),
               Text("Export it again with all of its columns."));
    return *found;
}

void Table::takeUnits(const CsvRow& row)
{
    if (row.cells.size() != m_units.size())
        return;
    for (int column = 0; column < countOf(m_units); ++column) {
        if (const std::string_view unit = cell(row, column); !unit.empty())
            m_units[column] = unit;
    }
}

void Table::forEachAlignedRow(const std::function<bool(CsvRow& row)>& visit) const
{
    std::vector<std::size_t> starts;
    for (Lines lines(m_body, m_headerLine + 1); const auto line = lines.next();) {
        if (auto rule = ruleColumns(line->text); rule.size() == m_headings.size()) {
            starts = std::move(rule);
            continue;
        }
        CsvRow row{.line = line->number};
        if (starts.empty() || !startsWithDigit(withoutSpaces(line->text))) {
            row.cells = spacedCells(line->text, m_headings.size());
        } else {
            for (std::size_t i = 0; i < starts.size() && starts[i] < line->text.size(); ++i) {
                const std::size_t end = i + 1 < starts.size() ? starts[i + 1] : line->text.size();
                if (end < line->text.size() && line->text[end] != ' ')
                    failCutShort(line->number, Text("This row does not line up with the table's columns."));
                row.cells.emplace_back(withoutSpaces(line->text.substr(starts[i], end - starts[i])));
            }
        }
        if (!row.cells.empty() && !visit(row))
            return;
    }
}

void Table::forEachRow(int lastNeeded, const std::function<void(const CsvRow& row)>& visit)
{
    bool sawData = false;
    std::size_t ownWidth = m_headings.size();
    std::size_t otherWidth = 0;
    const auto sort = [&](CsvRow& row) {
        if (!hasFigure(row)) {
            const bool headerAgain = row.cells[0] == m_firstHeading && row.cells.size() == m_headings.size();
            // Units may differ after a repeated header, where the output of two runs was joined.
            sawData &= !headerAgain;
            if (!sawData && !headerAgain)
                takeUnits(row);
            if (m_passOverOthers) {
                otherWidth = row.cells.size() > 1 && !headerAgain ? row.cells.size() : otherWidth;
                return true;
            }
            // The headings of another report end this one.
            constexpr int fewestHeadings = 5;
            return !sawData || std::ranges::count(row.cells, "") > countOf(row.cells) - fewestHeadings;
        }
        const bool ofOtherTable =
            row.cells.size() == otherWidth && otherWidth != ownWidth && otherWidth != m_headings.size();
        if (ofOtherTable || foldUsersName(row.cells[0]) == "total")
            return true;
        if (countOf(row.cells) > lastNeeded) {
            const auto surplus = row.cells.begin() + std::min(countOf(row.cells), countOf(m_headings));
            if (!std::all_of(surplus, row.cells.end(), [](const std::string& cell) { return cell.empty(); }))
                failAt(row.line,
                       Text("This row has {}, and the header has {}.",
                            plural(countOf(row.cells), "{} cell", "{} cells"), m_headings.size()),
                       Text("Quote any cell that holds the separator, or export the table again."));
            sawData = true;
            ownWidth = row.cells.size();
            otherWidth = 0;
            visit(row);
        } else if (startsWithDigit(cell(row, m_firstHeading.empty() ? 1 : 0))) {
            failCutShort(row.line, Text("This row stops after {} of {}.", row.cells.size(),
                                        plural(countOf(m_headings), "{} cell", "{} cells")));
        }
        return true;
    };
    if (!m_rows.empty())
        std::ranges::for_each(m_rows, visit);
    else if (m_separator == 0)
        forEachAlignedRow(sort);
    else
        orThrow(forEachCsvRow(m_body, m_separator, sort, m_headerLine + 1));
}

std::string_view Table::cell(const CsvRow& row, std::optional<int> column)
{
    const std::string_view text = column && *column < countOf(row.cells) ? withoutSpaces(row.cells[*column]) : "";
    const bool dash = text.find_first_not_of('-') == std::string_view::npos;
    return dash || text.ends_with("n/a") || text == "N/A" ? "" : text;
}

std::optional<PrintedNumber> Table::figure(const CsvRow& row, std::optional<int> column,
                                           std::string_view defaultUnit) const
{
    const std::string_view text = cell(row, column);
    if (text.empty())
        return std::nullopt;
    const std::string_view unit = withoutSpaces(m_units[*column]);
    return printedNumberOf(text, unit.empty() ? defaultUnit : unit, row.line);
}

} // namespace warpfit::importing
