#include "app/cli/console.h"
#include "app/cli/display_width.h"
#include "app/streams/system_languages.h"
#include "tests/cli/run_cli.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>

namespace warpfit::test {
namespace {

using testing::HasSubstr;

TEST(CliLanguage, TextFollowsTheSystemUnlessTheFlagChooses)
{
    const std::vector<std::string> query{"occupancy", "--gpu", "a100", "--threads", "256"};
    const auto with = [&](const std::string& language) {
        std::vector<std::string> words = query;
        words.insert(words.end(), {"--language", language});
        return words;
    };
    EXPECT_THAT(runCli(query, "", {"fr_FR", "zh_CN.UTF-8"}).out, HasSubstr("线程块"));
    EXPECT_EQ(runCli(with("zh_CN")).out, runCli(query, "", {"zh-Hans-CN"}).out);
    EXPECT_EQ(runCli(with("en"), "", {"zh_CN"}).out, runCli(query).out);
    EXPECT_EQ(runCli(query, "", {"fr_FR"}).out, runCli(query).out);
    const CliResult unknown = runCli(with("xx"), "", {"zh_CN"});
    EXPECT_EQ(unknown.status, 2);
    EXPECT_THAT(unknown.err, HasSubstr("语言"));
}

TEST(CliLanguage, SentencesForProgramsFollowOnlyTheFlag)
{
    for (const char* format : {"--json", "--csv"}) {
        std::vector<std::string> query{"sweep", "--gpu", "a100", "--threads", "2048", format};
        EXPECT_EQ(runCli(query, "", {"zh_CN"}).out, runCli(query).out);
        query.emplace_back("--language=zh_CN");
        EXPECT_THAT(runCli(query).out, testing::AllOf(HasSubstr("launch_error"), HasSubstr("线程")));
    }
}

TEST(CliLanguage, AGradeBookIsTheSameOnEverySystem)
{
    const std::vector<std::string> query{"mark", "-", "--seed", "7", "--csv"};
    std::string answers = "Student,Q1,Q2\n";
    for (int blocks = 0; blocks <= 32; ++blocks)
        answers += "学生 " + std::to_string(blocks) + "," + std::to_string(blocks) + ",?\n";
    const CliResult english = runCli(query, answers);
    ASSERT_EQ(english.status, 0) << english.err;
    EXPECT_EQ(runCli(query, answers, {"zh_CN"}).out, english.out);
}

#ifndef _WIN32
TEST(CliLanguage, TheEnvironmentIsReadAsGettextReadsIt)
{
    const auto languagesWith = [](const std::map<std::string, std::string>& variables) {
        std::map<std::string, std::string> before;
        for (const char* name : {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}) {
            const char* value = std::getenv(name);
            before[name] = value != nullptr ? value : "";
            setenv(name, variables.contains(name) ? variables.at(name).c_str() : "", 1);
        }
        std::vector<std::string> languages = systemLanguages();
        for (const auto& [name, value] : before)
            setenv(name.c_str(), value.c_str(), 1);
        return languages;
    };
    using testing::ElementsAre;
    EXPECT_THAT(languagesWith({{"LANG", "zh_CN.UTF-8"}}), ElementsAre("zh_CN.UTF-8"));
    EXPECT_THAT(languagesWith({{"LANG", "zh_CN"}, {"LC_MESSAGES", "de_DE"}}), ElementsAre("de_DE"));
    EXPECT_THAT(languagesWith({{"LC_ALL", "fr_FR"}, {"LC_MESSAGES", "de_DE"}}), ElementsAre("fr_FR"));
    EXPECT_THAT(languagesWith({{"LANG", "en_US"}, {"LANGUAGE", "fr::zh_CN"}}), ElementsAre("fr", "zh_CN"));
    EXPECT_THAT(languagesWith({{"LC_ALL", "C"}, {"LANG", "zh_CN"}, {"LANGUAGE", "zh_CN"}}), ElementsAre());
    EXPECT_THAT(languagesWith({{"LANGUAGE", "zh_CN"}}), ElementsAre());
}
#endif

TEST(CliLanguage, TablesLineUpByColumnsOnScreen)
{
    std::istringstream in;
    std::ostringstream out;
    std::ostringstream err;
    cli::Console(in, out, err, {}).printTable({{"矩阵乘", "1"}, {"gemm", "2"}, {"cafe\u0301", "3"}, {"（µs）", "4"}});
    EXPECT_EQ(out.str(), "矩阵乘  1\ngemm    2\ncafe\u0301    3\n（µs）  4\n");
}

TEST(CliLanguage, HelpLinesUpInChinese)
{
    const std::string help = runCli({"occupancy", "--help", "--language", "zh_CN"}).out;
    for (const char* term : {"\n  --json", "\n  --dynamic-smem 大小", "\n  文件 文本"}) {
        const std::size_t start = help.find(term);
        ASSERT_NE(start, std::string::npos) << term << help;
        const std::size_t description = help.find_first_not_of(' ', start + std::string_view(term).size());
        EXPECT_EQ(cli::displayWidth(help.substr(start + 1, description - start - 1)), 30) << term;
    }
}

TEST(CliLanguage, ChinesePathsAndKernelNamesAreKept)
{
    const TemporaryFolder folder;
    const std::string plan = folder.write(
        "作业 一.json",
        R"({"gpu": "t4", "kernels": [{"name": "矩阵乘", "threads": 64}, {"name": "转置", "threads": 32}]})");
    EXPECT_THAT(runCli({"simulate", plan}).out, HasSubstr("\n  转置    "));
    const Json advice = runCli({"advise", plan, "--kernel", "转置", "--json"}).json();
    ASSERT_EQ(advice["kernels"].size(), 1);
    EXPECT_EQ(advice["kernels"][0]["name"], "转置");
    EXPECT_EQ(cli::shellWord("作业/一.json"), "作业/一.json");
    EXPECT_EQ(cli::shellWord("作业 一"), "'作业 一'");
}

} // namespace
} // namespace warpfit::test
