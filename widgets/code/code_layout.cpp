#include "widgets/code/code_layout.h"

#include "widgets/glossary/word_breaks.h"

#include "model/code/identifiers.h"
#include "widgets/common/theme.h"

#include <algorithm>
#include <array>

namespace warpfit {
namespace {

bool isWordCharacter(QChar character)
{
    return character.isLetterOrNumber() || character == u'_';
}

CodeInk inkOfWord(QStringView word)
{
    if (word.front().isDigit())
        return CodeInk::Number;
    const bool isBuiltIn = word == u"threadIdx" || word == u"blockIdx" || word == u"blockDim" || word == u"gridDim";
    if (isBuiltIn || word.startsWith(u"__") || word.startsWith(u"cuda") ||
        (word.size() > 2 && word.startsWith(u"cu") && word[2].isUpper()))
        return CodeInk::Cuda;
    return isCudaKeyword(word.toString().toStdString()) ? CodeInk::Keyword : CodeInk::Plain;
}

/// An ink for each character. `inComment` carries an open /* from line to line.
std::vector<CodeInk> inksOf(QStringView line, bool& inComment)
{
    std::vector<CodeInk> inks;
    for (qsizetype at = 0; at < line.size(); at = std::ssize(inks)) {
        const QStringView rest = line.sliced(at);
        qsizetype length = 1;
        CodeInk ink = CodeInk::Plain;
        if (inComment || rest.startsWith(u"/*")) {
            const qsizetype end = rest.indexOf(u"*/", inComment ? 0 : 2);
            inComment = end < 0;
            length = inComment ? rest.size() : end + 2;
            ink = CodeInk::Comment;
        } else if (rest.startsWith(u"//")) {
            length = rest.size();
            ink = CodeInk::Comment;
        } else if (rest.front() == u'"') {
            while (length < rest.size() && rest[length] != u'"')
                length += rest[length] == u'\\' ? 2 : 1;
            length = std::min(length + 1, rest.size());
            ink = CodeInk::Number;
        } else if (rest.startsWith(u"<<<") || rest.startsWith(u">>>")) {
            length = 3;
            ink = CodeInk::Cuda;
        } else if (isWordCharacter(rest.front())) {
            const bool isNumber = rest.front().isDigit();
            while (length < rest.size() && (isWordCharacter(rest[length]) || (isNumber && rest[length] == u'.')))
                ++length;
            ink = inkOfWord(rest.first(length));
        }
        inks.insert(inks.end(), length, ink);
    }
    return inks;
}

/// How good it is to start a new row at `at`. Only CUDA's longest names need to break inside a word.
int breakQuality(QStringView line, qsizetype at)
{
    const QStringView before = line.first(at);
    if (line[at] == u' ' || line[at].isLowSurrogate())
        return 0;
    if (isUnspacedLetter(line[at]))
        return before.back().category() == QChar::Punctuation_Open ? 1 : 4;
    if (isWordCharacter(before.back()))
        return before.back() == u'_' || (before.back().isLower() && line[at].isUpper()) ? 2 : 1;
    const bool splitsAValue = before.endsWith(u"* ") || before.endsWith(u"<< ") || line[at] == u'*' ||
                              line[at] == u'<' || line[at] == u'{' ||
                              before.lastIndexOf(u"dim3(") > before.lastIndexOf(u')');
    if (before.endsWith(u' ') || before.endsWith(u"<<<") || (before.endsWith(u'(') && line[at] != u')'))
        return splitsAValue ? 3 : 4;
    return 1;
}

class CodeWrapper {
public:
    CodeWrapper(double width, const std::function<double(QStringView)>& widthOf) : m_width(width), m_widthOf(widthOf) {}

    void addLine(const CodeLine& line)
    {
        m_text.clear();
        m_spans.clear();
        for (int span = 0; span < countOf(line.spans); ++span) {
            m_text += QString::fromStdString(line.spans[span].text);
            m_spans.resize(m_text.size(), span);
        }
        m_inks = inksOf(m_text, m_inComment);
        const qsizetype indent = std::ranges::find_if(m_text, [](QChar each) { return each != u' '; }) - m_text.begin();
        const double indentWidth = std::min(m_widthOf(QStringView(m_text).first(indent)), m_width / 2);
        const qsizetype comment = m_text.indexOf(u"//");
        int row = m_layout.rowCount();
        qsizetype from = indent;
        do {
            m_x = indentWidth;
            if (comment >= 0 && comment < from && m_inks[comment] == CodeInk::Comment)
                addRun(QStringLiteral("// "), from, row);
            else if (from > indent)
                m_x += m_widthOf(u"  ");
            const qsizetype to = endOfRow(from);
            addRuns(from, to, row++);
            from = to;
        } while (from < m_text.size());
        m_layout.firstRows.push_back(row);
    }

    CodeLayout take() { return std::move(m_layout); }

private:
    qsizetype endOfRow(qsizetype from) const
    {
        const QStringView text = m_text;
        qsizetype best = std::min(from + 1, text.size());
        int bestQuality = 0;
        double x = m_x;
        for (qsizetype at = from; at < text.size(); ++at) {
            if (const int quality = at > from ? breakQuality(text, at) : 0; quality > 0 && quality >= bestQuality) {
                best = at;
                bestQuality = quality;
            }
            x += m_widthOf(text.sliced(at, 1));
            if (x > m_width && text[at] != u' ')
                return best;
        }
        return text.size();
    }

    void addRuns(qsizetype from, qsizetype to, int row)
    {
        while (to > from && m_text[to - 1] == u' ')
            --to;
        for (qsizetype end = from; from < to; from = end) {
            while (end < to && m_spans[end] == m_spans[from] && (m_inks[end] == m_inks[from] || m_text[end] == u' '))
                ++end;
            addRun(m_text.sliced(from, end - from), from, row);
        }
    }

    void addRun(const QString& text, qsizetype like, int row)
    {
        const double width = m_widthOf(text);
        m_layout.runs.push_back({text, m_inks[like], countOf(m_layout.firstRows) - 1, m_spans[like], row, m_x, width});
        m_x += width;
        m_layout.width = std::max(m_layout.width, m_x);
    }

    double m_width;
    const std::function<double(QStringView)>& m_widthOf;
    CodeLayout m_layout;
    bool m_inComment = false;
    // Of the line at hand
    QString m_text;
    std::vector<int> m_spans;
    std::vector<CodeInk> m_inks;
    double m_x = 0;
};

} // namespace

QColor colorOf(CodeInk ink)
{
    const std::array inks{theme().text, theme().accent, QColor(theme().dark ? 0xD2A8FF : 0x7A3EB1), theme().good,
                          theme().muted};
    return inks[static_cast<std::size_t>(ink)];
}

CodeLayout layOutCode(const Code& code, double width, const std::function<double(QStringView)>& widthOf)
{
    CodeWrapper wrapper(width, widthOf);
    for (const CodeLine& line : code)
        wrapper.addLine(line);
    return wrapper.take();
}

} // namespace warpfit
