#include "widgets/glossary/glossary.h"

#include "widgets/common/strings.h"
#include "widgets/glossary/glossary_entries.h"
#include "widgets/glossary/per_language.h"

namespace warpfit {
namespace {

Term translatedTerm(const TermWords& words)
{
    Term term{.id = words.id,
              .title = toQString(words.title),
              .meaning = toQString(words.meaning),
              .detail = toQString(words.detail),
              .code = words.code};
    const QString english = toQString(words.title.str());
    term.heading = term.title == english ? english : term.title + QStringLiteral(" · ") + english;
    for (const QString& list : {toQString(words.spellings), toQString(words.spellings.str())}) {
        for (const QString& padded : list.split(u'|')) {
            const QString spelling = QString(padded).remove(u'!').simplified();
            if (!spelling.isEmpty())
                (padded.contains(u'!') ? term.lookalikes : term.spellings) << spelling;
        }
    }
    term.spellings.removeDuplicates();
    for (const Text& comment : words.comments)
        term.code = term.code.arg(toQString(comment));
    return term;
}

std::vector<TermTopic> translatedTopics()
{
    std::vector<TermTopic> topics;
    for (const TopicWords& words : glossaryWords()) {
        topics.push_back({.title = toQString(words.title)});
        for (const TermWords& term : words.terms)
            topics.back().terms.push_back(translatedTerm(term));
    }
    return topics;
}

} // namespace

const std::vector<TermTopic>& glossary()
{
    return oncePerLanguage<translatedTopics>();
}

} // namespace warpfit
