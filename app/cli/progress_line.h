#pragma once

#include "app/cli/cli_program.h"
#include "model/base/text.h"

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <thread>

namespace warpfit::cli {

/// One line on standard error, where that is a terminal, that says how far a slow command is. While it lives, whatever
/// else is written to the two streams wipes it first.
class ProgressLine {
public:
    ProgressLine(std::ostream& out, std::ostream& err, Terminals terminals);
    ~ProgressLine();

    /// Only before the clock starts.
    void setLanguage(Text::Translate translate) { m_translate = std::move(translate); }
    /// Starts the clock, unless it runs already.
    void start();
    /// `activity` is a phrase, such as "reading". With a share of 1 the line goes back to the time alone.
    void setShare(const char* activity, double share);
    /// What the clock does several times a second.
    void draw(std::chrono::seconds elapsed);

private:
    class Tap;

    void rewrite(const std::string& line, std::size_t columns);

    Terminals m_terminals;
    Text::Translate m_translate;
    std::atomic<const char*> m_activity = "";
    std::atomic<double> m_share = 1;
    std::mutex m_writing;
    std::string m_shown;
    std::size_t m_shownColumns = 0; ///< Kept, since the destructor erases the line and measuring can throw
    bool m_isMidLine = false;       ///< Other output has left a line unfinished
    std::unique_ptr<Tap> m_out;
    std::unique_ptr<Tap> m_err;
    std::jthread m_clock;
};

} // namespace warpfit::cli
