#include "app/cli/console.h"

#include "app/cli/display_width.h"
#include "model/base/files.h"

#include <nlohmann/json.hpp>

#include <cctype>
#include <istream>
#include <ostream>
#include <utility>

namespace warpfit::cli {
namespace {

constexpr int mostLineBytes = 16 * kib * kib;

/// As std::getline, but it stops soon after the limit.
bool readLine(std::istream& in, std::string& line)
{
    line.clear();
    std::array<char, 4 * kib> piece{};
    while (std::ssize(line) <= mostLineBytes) {
        in.getline(piece.data(), std::ssize(piece));
        line.append(piece.data(), in.gcount() - (in.good() ? 1 : 0));
        if (in.rdstate() != std::ios::failbit)
            return in.good() || !line.empty();
        in.clear();
    }
    return true;
}

bool startsLongerValue(const std::string& line)
{
    return !parseJson(line) &&
           (std::ranges::count(line, '{') > std::ranges::count(line, '}') || line.find("/*") != std::string::npos);
}

} // namespace

void Console::speak(const Language& chosen)
{
    language = chosen;
    translate = chosen;
    progress.setLanguage(translate);
}

std::vector<std::string> Console::cells(const std::vector<Text>& row) const
{
    std::vector<std::string> shown(row.size());
    std::ranges::transform(row, shown.begin(), [this](const Text& cell) { return words(cell); });
    return shown;
}

void Console::print(const Text& line)
{
    out << withoutControls(words(line)) << '\n';
}

void Console::printJson(const Json& answer)
{
    out << jsonLine(answer) << '\n';
}

void Console::printTable(const std::vector<std::vector<std::string>>& rows)
{
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], displayWidth(row[column]));
    }
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column)
            line += paddedTo(widths[column] + 2, row[column]);
        print(Text::verbatim(line.erase(line.find_last_not_of(' ') + 1)));
    }
}

void Console::printRows(const std::vector<Text>& headings, int count, int most,
                        const std::function<std::vector<Text>(int row)>& cellsOf)
{
    std::vector<std::vector<std::string>> rows;
    for (int row = -1; row < std::min(count, most); ++row) {
        std::vector<std::string>& shown = rows.emplace_back(cells(row < 0 ? headings : cellsOf(row)));
        shown.emplace(shown.begin());
    }
    printTable(rows);
    if (count > most)
        print(Text("  and {} more; --all lists them.", count - most));
}

void Console::warn(const Text& line)
{
    err << "warpfit-cli: " << withoutControls(words(line)) << '\n';
}

void Console::fail(const Error& error, Status status)
{
    warn(error.message());
    raise(status);
}

std::optional<std::string> Console::read(const std::string& path)
{
    Result<std::string> bytes = path == "-" ? readAll(in) : readFile(path);
    if (waitsForTyping && path == "-")
        progress.start();
    if (bytes)
        return *std::move(bytes);
    fail(bytes.error().within(inputName(path)));
    return std::nullopt;
}

void Console::answerValue(const Result<Json>& value, int line, const std::string& path, const JsonAnswer& answer)
{
    const Result<void> result = value ? answer(*value) : failure(value.error());
    if (result)
        return;
    // A syntax error already names its line.
    const bool placed = !value && !result.error().place.empty();
    const Error error = result.error().within(linePlace(placed ? 0 : line)).within(inputName(path));
    // A parent that reads only the answers would let standard error's pipe fill up, and both would wait for ever.
    constexpr int mostRepeatedErrors = 50;
    if (json && line > 0 && ++m_badLines > mostRepeatedErrors)
        raise(Status::BadInput);
    else
        fail(error);
    if (json && m_badLines == mostRepeatedErrors)
        warn(Text("Further bad lines are reported only in their answers."));
    if (json && line > 0)
        printJson({{"error", jsonWords(error.message())}});
}

void Console::forEachInput(const std::string& path, const JsonAnswer& answer)
{
    if (const auto source = read(path))
        forEachValue(*source, path, answer);
}

void Console::forEachValue(std::string_view source, const std::string& path, const JsonAnswer& answer)
{
    const std::int64_t lineCount = std::ranges::count(source, '\n') + (source.ends_with('\n') ? 0 : 1);
    forEachJson(source, [&](const Result<Json>& value, int line) {
        m_linesAnswered = std::max(0, line - 1);
        m_lineCount = line > 0 ? lineCount : 1;
        if (m_lineCount > 1)
            showShareOfAnswer("", 0);
        answerValue(value, line, path, answer);
        return true;
    });
}

void Console::serveLines(const JsonAnswer& answer)
{
    // UTF-16, which starts with one of these bytes, comes from a saved file.
    if (in.peek() == 0xFF || in.peek() == 0xFE)
        return forEachInput("-", answer);
    bool started = false;
    std::string line;
    for (int number = 1; out && number < std::numeric_limits<int>::max() && readLine(in, line); ++number) {
        if (std::ssize(line) > mostLineBytes)
            return fail(Error{linePlace(number), Text("It is longer than {}.", formatBytes(mostLineBytes)),
                              Text("Put one kernel on each line.")}
                            .within(inputName("-")));
        if (isBlankOrComment(line))
            continue;
        if (!std::exchange(started, true) && startsLongerValue(line)) {
            if (const auto rest = read("-"))
                forEachValue(std::string(number - 1, '\n') + line + '\n' + *rest, "-", answer);
            return;
        }
        answerValue(parseJson(line, number), number, "-", answer);
        out.flush();
    }
    if (!started || in.bad())
        forEachInput("-", answer);
}

void Console::showShareOfAnswer(const char* activity, double share)
{
    progress.setShare(m_lineCount > 1 ? phrase("answering the lines") : activity,
                      ratio(static_cast<double>(m_linesAnswered) + share, m_lineCount));
}

EnglishText inputName(const std::string& path)
{
    return path == "-" ? Text("standard input") : Text::verbatim(path);
}

std::string withoutControls(std::string words)
{
    std::ranges::replace_if(
        words, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return words;
}

std::string shellWord(std::string_view word)
{
    const auto isPlain = [](unsigned char letter) {
        return letter >= 0x80 || std::isalnum(letter) != 0 ||
               std::string_view("_-+./:").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, isPlain))
        return std::string(word);
    std::string quoted = "'";
    for (const char letter : word)
        quoted += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    return quoted + "'";
}

} // namespace warpfit::cli
