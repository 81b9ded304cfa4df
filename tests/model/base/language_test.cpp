#include "model/base/language.h"

#include "model/base/json.h"
#include "model/base/po_file.h"
#include "model/base/resources.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

namespace warpfit::test {
namespace {

using testing::HasSubstr;

const std::string polishHeader = R"po(msgid ""
msgstr ""
"Language: pl\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 "
"|| n%100>=20) ? 1 : 2);\n"
)po";

Language polish(const std::string& messages)
{
    return orThrow(Language::read(polishHeader + messages));
}

std::string refusalOf(const std::string& source)
{
    const Result<Language> read = Language::read(source);
    return read ? "" : read.error().message().str();
}

TEST(Language, TranslatesASentenceAndThoseInsideItButNotANameInIt)
{
    const Language language = polish(R"(
msgid "{} waits for {}"
msgstr "{1}: "
"\"{0}\" czeka"

msgid "registers"
msgstr "rejestry"
)");
    EXPECT_EQ(Text("{} waits for {}", "registers", Text("registers")).str(language), "rejestry: \"registers\" czeka");
    EXPECT_EQ(Text("unknown {}", 1000).str(language), "unknown 1,000");
}

TEST(Language, ChoosesThePluralFormByTheFilesOwnRule)
{
    const Language language = polish(R"(
msgid "{} block"
msgid_plural "{} blocks"
msgstr[0] "jeden blok"
msgstr[1] "{} bloki"
msgstr[2] "{} bloków"
)");
    for (const auto& [count, words] : {std::pair{0, "0 bloków"},
                                       {1, "jeden blok"},
                                       {2, "2 bloki"},
                                       {5, "5 bloków"},
                                       {12, "12 bloków"},
                                       {22, "22 bloki"},
                                       {101, "101 bloków"},
                                       {1012, "1,012 bloków"},
                                       {1024, "1,024 bloki"}})
        EXPECT_EQ(blocksText(count).str(language), words);
    EXPECT_EQ(warpsText(1).str(language), "1 warp");
    EXPECT_EQ(warpsText(2).str(language), "2 warps");
}

TEST(Language, TellsMeaningsApartAndLeavesOutGuesses)
{
    const Language language = polish(R"(
msgctxt "of a timeline"
msgid "lane"
msgstr "pas"

#, fuzzy
msgid "lane"
msgstr "linia"

msgid "wave"
msgstr "fala"

msgid "tail"
msgstr ""
)");
    EXPECT_EQ(Text::meaning("of a timeline", "lane").str(language), "pas");
    EXPECT_EQ(language("lane"), "lane");
    EXPECT_EQ(language("wave"), "fala");
    EXPECT_EQ(language("tail"), "tail");
}

TEST(Language, RefusesATranslationWithOtherPlaceholders)
{
    const auto entry = [](const std::string& english, const std::string& translation) {
        return polishHeader + "msgid \"" + english + "\"\nmsgstr \"" + translation + "\"\n";
    };
    for (const auto& [english, translation] : {std::pair{"{} of {}", "{}"},
                                               {"{}", "{} {}"},
                                               {"{} of {}", "{1} {}"},
                                               {"{}", "{"},
                                               {"{}", "{} }"},
                                               {"%1 of %2", "%1"},
                                               {"{regs}", "{reg}"},
                                               {"{}", "{0:q}"},
                                               {"{}", "{|x}"}})
        EXPECT_THAT(refusalOf(entry(english, translation)), HasSubstr("line 6: The translation of")) << translation;
    for (const auto& [english, translation] :
         {std::pair{"{} of {}", "{1} {0} {0}"}, {"%1 of %2", "%2 %1"}, {"{regs|register}", "{regs}"}, {"{{{}}}", "{}"}})
        EXPECT_EQ(refusalOf(entry(english, translation)), "");
}

TEST(Language, NamesWhatIsWrongWithAFile)
{
    EXPECT_THAT(refusalOf(""), HasSubstr("no rule for plurals"));
    EXPECT_THAT(refusalOf(polishHeader + "msgid \"open\n"), HasSubstr("line 6: This is not a line of a PO file"));
    EXPECT_THAT(refusalOf("\"words\"\n"), HasSubstr("line 1: This is not a line of a PO file"));
    EXPECT_THAT(refusalOf(polishHeader + "msgid \"\xB0\xA1\"\n"), HasSubstr("not UTF-8"));
}

TEST(Language, TakesAFileAsAWindowsEditorSavesIt)
{
    const TemporaryFolder folder;
    const std::string path =
        folder.write("波兰.PO", "\xEF\xBB\xBF# A note\r\n" + polishHeader + "msgid \"wave\"\r\nmsgstr \"fala\"");
    EXPECT_EQ(orThrow(Language::chosen(path))("wave"), "fala");
}

TEST(Language, IsFoundHoweverItIsSpelt)
{
    for (const char* code : {"zh_CN", "zh-cn", "zh", "zh-Hans", "zh-Hans-HK", "zh_SG", "zh_CN.UTF-8", "zh_CN.GB18030"})
        EXPECT_EQ(orThrow(Language::named(code)).code(), "zh_CN") << code;
    for (const char* code : {"en", "en_GB.UTF-8", "en-US", "C", "C.UTF-8", "POSIX"})
        EXPECT_TRUE(orThrow(Language::named(code)).isEnglish()) << code;
    for (const char* code : {"zh_TW", "zh-Hant", "xx", ""})
        EXPECT_THAT(Language::named(code).error().message().str(), HasSubstr("zh_CN (简体中文)")) << code;
    EXPECT_EQ(Language::preferred({"xx", "zh-CN", "en"}).code(), "zh_CN");
    EXPECT_EQ(Language::preferred({"en-US", "zh-CN"}).code(), "en");
}

TEST(Language, SpacesChineseRoundWhatIsFilledIn)
{
    const Language language = polish("msgid \"limited by {}.\"\nmsgstr \"受{}限制。\"\n");
    const auto limitedBy = [](const char* what) { return Text("limited by {}.", what); };
    EXPECT_EQ(limitedBy("DRAM 带宽").str(language), "受 DRAM 带宽限制。");
    EXPECT_EQ(limitedBy("50%").str(language), "受 50% 限制。");
    EXPECT_EQ(Text("{} {}", limitedBy(""), limitedBy("寄存器")).str(language), "受限制。受寄存器限制。");
    EXPECT_EQ(Text("{} {}.json", "矩阵", "乘法").str(language), "矩阵 乘法.json");
    EXPECT_EQ(Text("{}{}", "矩阵", "A").str(Language()), "矩阵A");
}

TEST(Language, ReachesThePlaceOfAnError)
{
    const Language language = polish("msgid \"line {}\"\nmsgstr \"wiersz {}\"\n");
    Error error = Error{linePlace(1200), Text("Bad.")}.within("line {}.json");
    EXPECT_EQ(error.place, "line {}.json, line 1200");
    EXPECT_EQ(error.message().str(language), "line {}.json, wiersz 1200: Bad.");
    error.place += "!";
    EXPECT_EQ(error.message().str(language), "line {}.json, line 1200!: Bad.");
}

TEST(ShippedLanguages, AreWholeAndKeepEveryPlaceholder)
{
    ASSERT_GE(shippedLanguages().size(), 2);
    for (const Resource& file : resourcesUnder("translations/")) {
        const Result<Language> language = Language::read(file.bytes);
        ASSERT_TRUE(language) << file.path << ": " << language.error().message().str();
        EXPECT_EQ(file.path, "translations/" + language->code() + ".po");
        for (const PoMessage& message : readPoFile(file.bytes))
            EXPECT_TRUE(message.english.empty() || language->find(message.english, message.context)) << message.english;
    }
}

} // namespace
} // namespace warpfit::test
