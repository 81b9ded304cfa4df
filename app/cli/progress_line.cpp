#include "app/cli/progress_line.h"

#include "app/cli/display_width.h"

#include <algorithm>
#include <condition_variable>
#include <ostream>

namespace warpfit::cli {

/// Stands in for a stream's buffer. A write that blocks, as one to a pager does, holds the progress line back too.
class ProgressLine::Tap final : public std::streambuf {
public:
    Tap(ProgressLine& line, std::ostream& stream, bool isTerminal)
        : m_line(line), m_stream(stream), m_isTerminal(isTerminal), m_target(stream.rdbuf(this))
    {
    }

    ~Tap() override
    {
        const std::ios::iostate state = m_stream.rdstate();
        m_stream.rdbuf(m_target);
        m_stream.setstate(state);
    }

    std::streambuf& target() const { return *m_target; }

protected:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override
    {
        const std::scoped_lock lock(m_line.m_writing);
        if (m_isTerminal && count > 0) {
            m_line.rewrite({}, 0);
            m_line.m_isMidLine = bytes[count - 1] != '\n';
        }
        return m_target->sputn(bytes, count);
    }

    int_type overflow(int_type letter) override
    {
        const char byte = traits_type::to_char_type(letter);
        return letter == traits_type::eof() || xsputn(&byte, 1) == 1 ? traits_type::not_eof(letter)
                                                                     : traits_type::eof();
    }

    int sync() override
    {
        const std::scoped_lock lock(m_line.m_writing);
        return m_target->pubsync();
    }

private:
    ProgressLine& m_line;
    std::ostream& m_stream;
    bool m_isTerminal;
    std::streambuf* m_target;
};

ProgressLine::ProgressLine(std::ostream& out, std::ostream& err, Terminals terminals) : m_terminals(terminals)
{
    if (!terminals.err)
        return;
    m_out = std::make_unique<Tap>(*this, out, terminals.out);
    m_err = std::make_unique<Tap>(*this, err, true);
}

ProgressLine::~ProgressLine()
{
    m_clock = {};
    rewrite({}, 0);
}

void ProgressLine::start()
{
    if (!m_terminals.err || m_clock.joinable())
        return;
    m_clock = std::jthread([this, began = std::chrono::steady_clock::now()](const std::stop_token& stop) {
        std::mutex unshared;
        std::unique_lock lock(unshared);
        std::condition_variable_any alarm;
        while (!alarm.wait_for(lock, stop, std::chrono::milliseconds(200), [&] { return stop.stop_requested(); }))
            draw(std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - began));
    });
}

void ProgressLine::setShare(const char* activity, double share)
{
    m_activity = activity;
    m_share = share;
}

void ProgressLine::draw(std::chrono::seconds elapsed)
{
    const std::scoped_lock lock(m_writing);
    if (!m_terminals.err || elapsed < std::chrono::seconds(2) || m_isMidLine)
        return;
    // Answers that wait in the buffer belong above the line.
    if (m_terminals.out)
        m_out->target().pubsync();
    const double share = m_share;
    // Translators: as in "simulating, 42%, 5 s so far".
    const Text words = share < 1 ? Text("{}, {}%, {} s so far", Text(m_activity.load()), static_cast<int>(100 * share),
                                        elapsed.count())
                                 : Text("working, {} s so far", elapsed.count());
    const std::string line = "warpfit-cli: " + words.str(m_translate);
    rewrite(line, displayWidth(line));
}

/// With spaces and carriage returns, which every terminal knows.
void ProgressLine::rewrite(const std::string& line, std::size_t columns)
{
    if (line == m_shown)
        return;
    const std::string bytes = line + std::string(m_shownColumns - std::min(m_shownColumns, columns), ' ') + '\r';
    m_err->target().sputn(bytes.data(), std::ssize(bytes));
    m_err->target().pubsync();
    m_shown = line;
    m_shownColumns = columns;
}

} // namespace warpfit::cli
