#include "widgets/glossary/term_search.h"

#include "widgets/glossary/per_language.h"
#include "widgets/glossary/word_breaks.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace warpfit {
namespace {

constexpr QChar ellipsisMark = u'…';

std::vector<const Term*> listTerms()
{
    std::vector<const Term*> all;
    for (const TermTopic& topic : glossary()) {
        for (const Term& term : topic.terms)
            all.push_back(&term);
    }
    return all;
}

const std::vector<const Term*>& everyTerm()
{
    return oncePerLanguage<listTerms>();
}

struct SpellingIndex {
    QHash<QString, const Term*> terms;
    QRegularExpression pattern;
};

/// A line may break at a space or after a hyphen, so neither counts.
QString spellingKey(const QString& words)
{
    return words.toLower().remove(u' ').remove(u'-');
}

QString spellingPattern(const QString& spelling)
{
    const char* space = std::ranges::any_of(spelling, isUnspacedLetter) ? " *" : " +";
    return QRegularExpression::escape(spelling).replace("\\ ", space).replace("\\-", "- ?");
}

SpellingIndex indexSpellings()
{
    SpellingIndex index;
    QStringList patterns;
    for (const Term* term : everyTerm()) {
        for (const QString& spelling : term->spellings)
            index.terms.insert(spellingKey(spelling), term);
        for (const QString& spelling : term->spellings + term->lookalikes)
            patterns << spellingPattern(spelling);
    }
    std::ranges::sort(patterns, std::greater(), &QString::size);
    const QString wordEdge = QStringLiteral("(?:(?<!%1)|(?!%1))").arg(spacedLetterPattern);
    const QString addedS = QStringLiteral("(?:(?<=%1)s)?").arg(spacedLetterPattern);
    // The longest spelling is final: where it is cut short or names a file, no shorter one stands in for it.
    index.pattern = QRegularExpression(
        QStringLiteral("(?<!…)%1(?>(%2)%3%1)(?!…|\\.[a-z0-9_])").arg(wordEdge, patterns.join(u'|'), addedS),
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    return index;
}

/// Too long to be a term that merely begins as the user's words do.
bool isSeveralWords(QStringView text)
{
    constexpr int longestUnspacedTerm = 7;
    return text.contains(u' ') || std::ranges::count_if(text, isUnspacedLetter) > longestUnspacedTerm;
}

/// How much of the text, from its start, is those words or what is left of them before a cut. Spaces do not count.
qsizetype quotedLength(QStringView text, QStringView words)
{
    qsizetype at = 0;
    for (const QChar letter : words) {
        if (letter.isSpace())
            continue;
        while (at < text.size() && text[at].isSpace())
            ++at;
        const bool isClipped = at == text.size() && isSeveralWords(text);
        if (isClipped || (at < text.size() && text[at] == ellipsisMark && letter != ellipsisMark))
            return at;
        if (at == text.size() || text[at] != letter)
            return 0;
        ++at;
    }
    return at < text.size() && areInOneWord(text[at - 1], text[at]) ? 0 : at;
}

std::vector<bool> usersLetters(const QString& text, const QStringList& usersWords)
{
    std::vector<bool> quoted(text.size());
    for (const QString& padded : usersWords) {
        const QStringView words = QStringView(padded).trimmed();
        if (words.isEmpty())
            continue;
        for (qsizetype at = text.indexOf(words[0]); at >= 0; at = text.indexOf(words[0], at + 1)) {
            if (at == 0 || !areInOneWord(text[at - 1], text[at]))
                std::fill_n(quoted.begin() + at, quotedLength(QStringView(text).mid(at), words), true);
        }
    }
    return quoted;
}

/// Lower is better.
int searchRank(const Term& term, const QString& query)
{
    const auto begins = [&](const QString& words) { return words.startsWith(query, Qt::CaseInsensitive); };
    const std::vector<Mention> named = mentionsIn(query);
    if (!named.empty() && named.front().term == &term && named.front().length == query.size())
        return 0;
    if (begins(term.title) || std::ranges::any_of(term.spellings, begins))
        return 1;
    return (term.heading + term.spellings.join(u'|')).contains(query, Qt::CaseInsensitive) ? 2 : 3;
}

} // namespace

const Term* termWithId(const QString& id)
{
    const auto found = std::ranges::find(everyTerm(), id, &Term::id);
    return found == everyTerm().end() ? nullptr : *found;
}

std::vector<const Term*> searchTerms(const QString& query)
{
    const QString asked = query.simplified();
    const QStringList words = asked.split(u' ', Qt::SkipEmptyParts);
    std::multimap<int, const Term*> ranked;
    for (const Term* term : everyTerm()) {
        const QString entry =
            QStringList{term->heading, term->spellings.join(u'|'), term->meaning, term->detail, term->code}.join(u' ');
        const auto has = [&](const QString& word) { return entry.contains(word, Qt::CaseInsensitive); };
        if (const int rank = searchRank(*term, asked); rank == 0 || std::ranges::all_of(words, has))
            ranked.emplace(rank, term);
    }
    std::vector<const Term*> found;
    for (const auto& entry : ranked)
        found.push_back(entry.second);
    return found;
}

std::vector<Mention> mentionsIn(const QString& text, const QStringList& usersWords)
{
    const SpellingIndex& index = oncePerLanguage<indexSpellings>();
    const std::vector<bool> quoted = usersLetters(text, usersWords);
    std::vector<Mention> mentions;
    for (const QRegularExpressionMatch& match : index.pattern.globalMatch(text)) {
        const Term* term = index.terms.value(spellingKey(match.captured(1)));
        const auto first = quoted.begin() + match.capturedStart();
        if (term != nullptr && std::count(first, first + match.capturedLength(), true) == 0)
            mentions.push_back({term, match.capturedStart(), match.capturedLength()});
    }
    return mentions;
}

} // namespace warpfit
