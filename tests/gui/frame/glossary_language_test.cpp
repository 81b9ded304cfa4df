#include "tests/gui/support/window_test.h"
#include "widgets/common/strings.h"
#include "widgets/glossary/glossary_dialog.h"
#include "widgets/glossary/shown_text.h"
#include "widgets/glossary/term_picture.h"
#include "widgets/glossary/term_search.h"

#include <QLabel>

namespace warpfit::test {
namespace {

using testing::ElementsAre;

constexpr auto smallChineseGlossary = R"(msgid ""
msgstr ""
"Language: zh_CN\n"
"X-Language-Name: 简体中文\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=1; plural=0;\n"

msgctxt "term"
msgid "Block"
msgstr "线程块"

msgctxt "spellings"
msgid "thread|threadIdx"
msgstr "线程"

msgctxt "spellings"
msgid "block|thread block|blockIdx|blockDim"
msgstr "线程块|"

msgctxt "spellings"
msgid "CPU thread|host thread"
msgstr "CPU 线程"

msgctxt "spellings"
msgid "stream|non-blocking"
msgstr "流|!轮流|!流水线"

msgctxt "code comment"
msgid "256 threads per block"
msgstr "每个线程块 256 个线程"
)";

class GlossaryInChinese : public testing::Test {
protected:
    GlossaryInChinese() { useLanguage(Language::read(smallChineseGlossary).value()); }
    ~GlossaryInChinese() override { useLanguage({}); }

    /// Each as its term's id and the words that lead there.
    static QStringList links(const QString& text, const QStringList& usersWords = {})
    {
        QStringList found;
        for (const Mention& mention : mentionsIn(text, usersWords))
            found << mention.term->id + u' ' + text.mid(mention.start, mention.length);
        return found;
    }
};

TEST_F(GlossaryInChinese, TheLongestSpellingWinsWithoutSpaces)
{
    EXPECT_THAT(links("每个线程块有256线程"), ElementsAre("block 线程块", "thread 线程"));
    EXPECT_THAT(links("两个CPU线程和一个 CPU 线程"), ElementsAre("cpu-thread CPU线程", "cpu-thread CPU 线程"));
    EXPECT_THAT(links("每个线程…\n每个线程块…"), ElementsAre());
}

TEST_F(GlossaryInChinese, EnglishSpellingsStillLinkAndOnlyTheyTakeAnS)
{
    EXPECT_THAT(links("用threadIdx区分SMs，而非warp_sum"), ElementsAre("thread threadIdx", "sm SMs"));
    EXPECT_THAT(links("线程s"), ElementsAre("thread 线程"));
}

TEST_F(GlossaryInChinese, ALookalikeIsNoLink)
{
    EXPECT_THAT(links("流水线中的两个流轮流运行"), ElementsAre("stream 流"));
}

TEST_F(GlossaryInChinese, UsersWordsAreNoTermsInTheMiddleOfASentence)
{
    EXPECT_THAT(links("因为我的线程求和需要线程块", {"我的线程求和"}), ElementsAre("block 线程块"));
    EXPECT_THAT(links("先数一数这里的线程有", {"先数一数这里的线程有多少"}), ElementsAre());
    EXPECT_THAT(links("线程", {"线程求和"}), ElementsAre("thread 线程"));
}

TEST_F(GlossaryInChinese, ATermThatWrapsIsOneLinkOnTwoLines)
{
    QLabel label("每个线程块都在等待");
    label.setWordWrap(true);
    label.setAlignment(Qt::AlignTop);
    const int letter = label.fontMetrics().horizontalAdvance("线");
    label.resize(letter * 9 / 2, 10 * label.fontMetrics().height());
    const ShownText shown(label);
    ASSERT_THAT(links(shown.text()), ElementsAre("block 线程块"));
    EXPECT_EQ(shown.placesOf(shown.text().indexOf("线程块"), 3).size(), 2);
}

TEST_F(GlossaryInChinese, SearchFindsAnEntryInEitherLanguage)
{
    for (const char* query : {"线程块", "block", "Thread Blocks", "blockdim"})
        EXPECT_EQ(searchTerms(query).at(0)->id, "block") << query;
    EXPECT_EQ(searchTerms("线程").at(0)->id, "thread");
}

TEST_F(GlossaryInChinese, AnEntryHasTheEnglishTermAndTranslatedComments)
{
    GlossaryDialog dialog(nullptr);
    dialog.lookUp("block");
    QStringList shown;
    for (const QLabel* label : dialog.findChildren<QLabel*>())
        shown << label->text();
    EXPECT_THAT(shown,
                testing::IsSupersetOf({"线程块 · Block", "add<<<blocks, 256>>>(a, b, c);  // 每个线程块 256 个线程"}));
    useLanguage({});
    EXPECT_EQ(termWithId("block")->heading, "Block");
    EXPECT_THAT(links("线程块"), ElementsAre());
}

std::vector<std::string> glossaryLanguageCodes()
{
    std::vector<std::string> codes;
    for (const LanguageName& language : shippedLanguages())
        codes.push_back(language.code);
    return codes;
}

class GlossaryInEachLanguage : public testing::TestWithParam<std::string> {
protected:
    GlossaryInEachLanguage() { useLanguage(Language::named(GetParam()).value()); }
    ~GlossaryInEachLanguage() override { useLanguage({}); }
};

TEST_P(GlossaryInEachLanguage, EverySpellingLeadsToItsOwnEntry)
{
    for (const TermTopic& topic : glossary()) {
        for (const Term& term : topic.terms) {
            for (const QString& spelling : term.spellings) {
                const std::vector<Mention> mentions = mentionsIn(spelling);
                ASSERT_EQ(mentions.size(), 1) << spelling.toStdString();
                EXPECT_EQ(mentions[0].term->id, term.id);
                EXPECT_EQ(searchTerms(spelling).at(0)->id, term.id);
            }
        }
    }
}

TEST_P(GlossaryInEachLanguage, EveryTermHasAPictureOfItsOwnWithNoWordCutShort)
{
    TermPicture picture;
    picture.resize(picture.sizeHint());
    QList<QImage> seen{picture.grab().toImage()};
    for (const TermTopic& topic : glossary()) {
        for (const Term& term : topic.terms) {
            picture.showTerm(term.id);
            const QImage image = picture.grab().toImage();
            EXPECT_FALSE(seen.contains(image)) << term.id.toStdString();
            seen << image;
            EXPECT_THAT(ShownText(picture).text(), testing::Not(Says("…"))) << term.id.toStdString();
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Shipped, GlossaryInEachLanguage, testing::ValuesIn(glossaryLanguageCodes()),
                         [](const auto& language) { return language.param; });

} // namespace
} // namespace warpfit::test
