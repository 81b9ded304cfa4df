#pragma once

#include "app/cli/progress_line.h"
#include "model/base/json.h"
#include "model/base/language.h"
#include "model/scenario/scenario.h"

#include <iosfwd>

namespace warpfit::cli {

/// The exit statuses, best first.
enum class Status : std::uint8_t { Done, No, BadInput, NoGpu };

/// What a table lists without --all.
constexpr int mostListedRows = 40;

/// A command's streams, and the worst status so far.
class Console {
public:
    Console(std::istream& input, std::ostream& output, std::ostream& errors, Terminals terminals)
        : in(input), out(output), err(errors), progress(output, errors, terminals)
    {
    }

    void speak(const Language& chosen);
    std::string words(const Text& text) const { return text.str(translate); }
    std::string jsonWords(const Text& text) const { return text.str(jsonTranslate); }
    /// For words that become part of an answer before it is printed.
    const Text::Translate& answerTranslate() const { return json ? jsonTranslate : translate; }
    /// A row for printTable.
    std::vector<std::string> cells(const std::vector<Text>& row) const;

    void print(const Text& line);
    void printJson(const Json& answer);
    /// Columns as wide as their widest cell; the first row is the heading.
    void printTable(const std::vector<std::vector<std::string>>& rows);
    /// Indented. Of more than `most` rows, a line says how many are left out.
    void printRows(const std::vector<Text>& headings, int count, int most,
                   const std::function<std::vector<Text>(int row)>& cellsOf);
    /// To standard error, which is where all but the answer goes.
    void warn(const Text& line);
    void fail(const Error& error, Status status = Status::BadInput);
    void raise(Status status) { m_status = std::max(m_status, status); }
    Status status() const { return m_status; }

    /// A file's bytes, or standard input's for "-". Reports its own failure.
    std::optional<std::string> read(const std::string& path);

    using JsonAnswer = std::function<Result<void>(const Json&)>;
    /// Answers the file's one JSON value, or each of its lines. A line that fails is reported with its place and,
    /// under --json, answered with {"error": ...}, so that answers and lines still pair up.
    void forEachInput(const std::string& path, const JsonAnswer& answer);
    /// The same for a file that is already read.
    void forEachValue(std::string_view source, const std::string& path, const JsonAnswer& answer);
    /// The same for standard input, but each line is answered before the next is read.
    void serveLines(const JsonAnswer& answer);
    /// For an answer to call, with the share of its own work.
    void showShareOfAnswer(const char* activity, double share);

    std::istream& in;
    std::ostream& out;
    std::ostream& err;
    ProgressLine progress;
    bool waitsForTyping = false; ///< Then the progress starts once the input is read
    bool json = false;
    Language language;
    Text::Translate translate; ///< Into that language
    /// Likewise, but only where --language is given, so that a script gets the same JSON and CSV on every machine.
    Text::Translate jsonTranslate;

private:
    void answerValue(const Result<Json>& value, int line, const std::string& path, const JsonAnswer& answer);

    Status m_status = Status::Done;
    std::int64_t m_linesAnswered = 0;
    std::int64_t m_lineCount = 1;
    std::int64_t m_badLines = 0;
};

/// How messages name an input.
EnglishText inputName(const std::string& path);

/// A name from a file must not move the cursor or recolour a terminal.
std::string withoutControls(std::string words);

/// For a command that the user is to paste: in single quotes, unless no shell would change it.
std::string shellWord(std::string_view word);

} // namespace warpfit::cli
