#include "model/base/csv.h"

#include "model/base/decimal.h"
#include "model/base/json.h"

#include <csv.h>

#include <algorithm>

namespace warpfit {
namespace {

/// Gathers libcsv's callbacks into rows. Nothing throws through the C library: rows are visited after it returns.
class CsvParser {
public:
    explicit CsvParser(char separator)
    {
        csv_init(&m_parser, CSV_REPALL_NL);
        csv_set_delim(&m_parser, static_cast<unsigned char>(separator));
    }
    ~CsvParser() { csv_free(&m_parser); }
    CsvParser(const CsvParser&) = delete;
    CsvParser& operator=(const CsvParser&) = delete;

    /// Whether the bytes ended a row.
    bool feed(std::string_view bytes)
    {
        m_rowEnded = false;
        csv_parse(&m_parser, bytes.data(), bytes.size(), endCell, endRow, this);
        return m_rowEnded;
    }

    CsvRow row;

private:
    static void endCell(void* bytes, std::size_t size, void* self)
    {
        auto& cells = static_cast<CsvParser*>(self)->row.cells;
        cells.push_back(size == 0 ? std::string() : std::string(static_cast<const char*>(bytes), size));
    }
    static void endRow(int /*terminator*/, void* self) { static_cast<CsvParser*>(self)->m_rowEnded = true; }

    csv_parser m_parser{};
    bool m_rowEnded = false;
};

bool wouldRunAsFormula(std::string_view cell)
{
    const auto start = cell.find_first_not_of(" \t\r\n");
    if (start == std::string_view::npos || std::string_view("=+-@").find(cell[start]) == std::string_view::npos)
        return false;
    double number = 0;
    const char* end = cell.data() + cell.size();
    const bool isNumber =
        cell.find_first_not_of("0123456789.eE+-") == std::string_view::npos && readDecimal(cell, number).ptr == end;
    return !isNumber;
}

std::string quotedCell(std::string_view cell)
{
    std::string quoted(2 * cell.size() + 2, '\0');
    quoted.resize(csv_write(quoted.data(), quoted.size(), cell.data(), cell.size()));
    return quoted;
}

} // namespace

Result<void> forEachCsvRow(std::string_view source, char separator, const std::function<bool(CsvRow& row)>& visit,
                           int firstLine)
{
    if (source.starts_with("\xEF\xBB\xBF"))
        source.remove_prefix(3);
    CsvParser parser(separator);
    parser.row.line = firstLine;
    bool rowEnded = true;
    for (int line = firstLine; !source.empty();) {
        const auto end = std::min(source.find_first_of("\r\n"), source.size());
        parser.feed(source.substr(0, end));
        rowEnded = parser.feed("\n");
        source.remove_prefix(std::min(source.size(), end + (source.substr(end).starts_with("\r\n") ? 2 : 1)));
        ++line;
        if (!rowEnded)
            continue;
        const bool blank = std::ranges::all_of(parser.row.cells, &std::string::empty);
        if (!blank && !visit(parser.row))
            return {};
        parser.row.cells.clear();
        parser.row.line = line;
    }
    if (!rowEnded)
        return failure({linePlace(parser.row.line), Text("A quoted cell never closes."),
                        Text("The file may have been cut short: save it again.")});
    return {};
}

Result<std::vector<CsvRow>> readCsv(std::string_view source, char separator, int firstLine)
{
    std::vector<CsvRow> rows;
    const auto keep = [&](CsvRow& row) {
        rows.push_back(std::move(row));
        return true;
    };
    return forEachCsvRow(source, separator, keep, firstLine).map([&] { return std::move(rows); });
}

std::string csvRow(const std::vector<std::string>& cells, char separator)
{
    // Every common separator is quoted, so that a spreadsheet which splits on another one starts no cell mid-text.
    const std::string special = std::string("\",;\t\r\n") + separator;
    std::string row;
    for (const std::string& cell : cells) {
        if (&cell != &cells.front())
            row += separator;
        const std::string text = wouldRunAsFormula(cell) ? "'" + cell : cell;
        const bool plain =
            text.find_first_of(special) == std::string::npos && !text.starts_with(' ') && !text.ends_with(' ');
        row += plain ? text : quotedCell(text);
    }
    return row + '\n';
}

std::string markedForExcel(const std::string& csv)
{
    return std::ranges::any_of(csv, [](unsigned char letter) { return letter > 127; }) ? "\xEF\xBB\xBF" + csv : csv;
}

} // namespace warpfit
