#include "model/base/words.h"
#include "tests/cli/run_cli.h"
#include "tests/support/fixtures.h"
#include "tests/support/pseudo_language.h"

#include <gmock/gmock.h>

#include <regex>

namespace warpfit::test {
namespace {

struct CommandLine {
    std::string words;     ///< Between spaces. One that starts with @ is a file of the project.
    std::string kept = {}; ///< Words that its text rightly shows as they are
    std::string input = {};

    std::vector<std::string> with(std::vector<std::string> flags) const
    {
        for (const std::string_view word : splitList(words, " "))
            flags.push_back(word.starts_with('@') ? sourcePath(std::string(word.substr(1))).string()
                                                  : std::string(word));
        return flags;
    }
};

std::vector<CommandLine> answeredCommands()
{
    const std::string log = "@tests/data/import/ptxas-13-three-archs.log";
    const std::string profile = "@tests/data/import-forms/h100-ncu-throughput.csv";
    const std::string builds = "@docs/examples/diff/before.log @docs/examples/diff/after.log --threads 128";
    std::vector<CommandLine> commands{
        {"gpus"},
        {"gpus 4060"},
        {"occupancy --gpu a100 --threads 256 --regs 34 --dynamic-smem 60K --grid 1,000 --textbook --block-us 5"},
        {R"(occupancy --gpu h100-sxm --threads 256 --cluster 4 --grid 8192 --work {"dram_bytes":"64K"})"},
        {"occupancy --gpu t4 --threads 1024 --regs 200"},
        {"occupancy --batch", "threads", "{\"gpu\": \"t4\", \"threads\": 128}\n{\"gpu\": \"t4\", \"threads\": -1}\n"},
        {"occupancy " + log},
        {"simulate - --blocks", "", R"({"gpu": "t4", "kernels": [{"grid": 2, "threads": 64}, {"threads": 2048}]})"},
        {"simulate " + profile},
        {"simulate @tests/data/import/torch-encoder.json"},
        {"import " + log + " --nvcc x --device 0", "grid threads"},
        {"import @tests/data/import/torch-encoder.json"},
        {"import @tests/data/import/made-up-devicequery.txt"},
        {"import " + profile + " --idle"},
        {"warps --gpu h100-sxm --warps 8 --pattern fma --cycles 40 --curve"},
        {"warps --gpu a100 --threads 128 --pattern divergent"},
        {"warps --gpu a100 --threads 2048"},
        {"advise --gpu a100 --threads 256 --regs 72 --grid 1000 --all"},
        {"advise " + log, "grid threads"},
        {"advise " + profile},
        {"advise @resources/examples/63-prefill-beside-decode.json"},
        {"report --gpu a100 --threads 256 --regs 34 --textbook"},
        {"report -", "",
         R"({"gpu": "t4", "kernels": [{"threads": 64, "work": {"flops": 1e6}}, {"threads": 96, "stream": 1, "work": {"dram_bytes": 1e6}}]})"},
        {"sweep --gpu t4,a100 --param T=64,2048 --threads T --regs 64", "gpu threads regs occupancy"},
        {"check - " + log, "",
         R"({"gpu": "h100-sxm", "kernels": [{"name": "*", "threads": 256, "expect": {"no_spills": true}}]})"},
        {"diff " + builds},
        {"diff " + builds + " --markdown"},
        {"lessons"},
        {"lessons limits --gpu t4"},
        {"exercises --seed 7 --count 12 --kinds all"},
        {"mark - --seed 7", "", "Student,Q1,Q2,Q3\n张伟,1,2,\n李娜,4,16,?\n"}};
    for (const char* example : {"10-carve-out-clash", "16-overlap-that-gains", "40-sync-in-a-loop", "56-context-errors",
                                "61-persistent-deadlock"})
        commands.push_back({std::string("simulate @resources/examples/") + example + ".json"});
    for (const char* example : {"21-measured-gap-fill", "35-measured-overlap-that-gains", "48-two-contexts"})
        commands.push_back({std::string("compare @resources/examples/") + example + ".json"});
    return commands;
}

void collectNames(const Json& json, std::string& names)
{
    static const std::set<std::string> keys{"name", "kernel", "id", "code", "context", "push", "destroy", "record"};
    for (const auto& item : json.items()) {
        if (item.value().is_structured())
            collectNames(item.value(), names);
        else if (item.value().is_string() && keys.contains(item.key()))
            names += " " + item.value().get<std::string>();
    }
}

/// What the authors of its files and lessons called things.
std::string usersWordsOf(const CommandLine& command)
{
    std::string names = command.kept;
    if (command.words.starts_with("lessons"))
        collectNames(runCli(command.with({"--json"})).lines(), names);
    for (const std::string& argument : command.with({})) {
        if (!argument.starts_with(sourcePath("").string()))
            continue;
        const CliResult imported = runCli({"import", argument, "--json"});
        collectNames(imported.status == 0 ? imported.json() : parseJson(contentsOf(argument)).value(), names);
    }
    return names;
}

bool isCode(const std::string& words)
{
    return words.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.-") == std::string::npos;
}

void expectOnlyProseDiffers(const Json& english, const Json& other, const std::string& place)
{
    ASSERT_EQ(english.type(), other.type()) << place;
    ASSERT_EQ(english.size(), other.size()) << place;
    if (english.is_structured()) {
        auto theirs = other.items().begin();
        for (const auto& ours : english.items()) {
            ASSERT_EQ(ours.key(), theirs.key()) << place;
            expectOnlyProseDiffers(ours.value(), theirs.value(), place + "." + ours.key());
            ++theirs;
        }
        return;
    }
    if (!english.is_string() || isCode(english.get<std::string>())) {
        EXPECT_EQ(english, other) << place;
    }
}

class InAPseudoLanguage : public testing::Test {
protected:
    CliResult run(const CommandLine& command) const { return runCli(command.with({"--language", po}), command.input); }

    static void expectNoEnglish(const std::string& shown, const std::string& usersWords)
    {
        // Keys and CUDA's own messages in quotes, a default name, the ends of a shortened name, code, and markup.
        static const std::regex names(
            R"re("[ -~]*?"|kernel \d+|\w+…( \[\w+\])?|cuda\w+\(.*\);|if \(|warpfit-cli mark .*|host\[\d+\]|<br>)re");
        std::istringstream lines(shown);
        for (std::string line; std::getline(lines, line);)
            EXPECT_THAT(englishWordsIn(std::regex_replace(line, names, " "), usersWords), testing::IsEmpty()) << line;
    }

    TemporaryFolder folder;
    std::string po = folder.write("pseudo.po", pseudoLanguagePo());
};

TEST_F(InAPseudoLanguage, NoAnswerHasEnglish)
{
    for (const CommandLine& command : answeredCommands()) {
        SCOPED_TRACE(command.words);
        const CliResult result = run(command);
        EXPECT_NE(result.out, "") << result.err;
        expectNoEnglish(result.out + result.err, usersWordsOf(command));
    }
}

TEST_F(InAPseudoLanguage, NoHelpHasEnglish)
{
    const std::string overview = runCli({"--help"}).out;
    const std::regex entry("\n  ([a-z]+)  ");
    std::vector<std::string> commands{""};
    std::copy(std::sregex_token_iterator(overview.begin(), overview.end(), entry, 1), {}, std::back_inserter(commands));
    ASSERT_GE(commands.size(), 16);
    std::string names = "markdown latex html true fma";
    for (const std::string& command : commands)
        names += " " + command;
    for (const std::string& command : commands) {
        SCOPED_TRACE(command);
        const CliResult help = run({command + " --help"});
        ASSERT_EQ(help.status, 0) << help.err;
        // The examples are commands to type.
        static const std::regex example("\n  ([^\n]*warpfit-cli | +--work ')[^\n]*");
        expectNoEnglish(std::regex_replace(help.out, example, ""), names);
    }
}

TEST_F(InAPseudoLanguage, NoErrorHasEnglish)
{
    const CommandLine mistakes[] = {
        {"occupancy --no-such-flag"},
        {"occupancy --gpu"},
        {"occupancy --regs 1 --regs 2"},
        {"occupancy --gpu a100"},
        {"occupancy --gpu h999 --threads 64"},
        {"occupancy --gpu a100 --threads 6%"},
        {"occupancy 无.json"},
        {"occupancy - --gpu t4", "", R"({"gpu": "t4", "kernels": []})"},
        {"simulate"},
        {"simulate -"},
        // The JSON library gives its detail in English.
        {"simulate -", "unexpected expected string literal", R"({"gpu": "t4", "kernels": [{"threads": 64,}]})"},
        {"sweep --gpu t4 --threads 2*(3"},
        {"simulate -", "kernels", R"({"gpu": "t4", "kernels": [{"static_smen": 64}]})"},
        {"simulate -", "", "// 核\n__global__ void k() {}\n"},
        {"import - --csv"},
        {"import - --device 1.5.5"},
        {"import -", "", "???"},
        {"probe"},
        {"probe x.json --describe"},
        {"probe x.json --repeat 0"},
        {"compare -", "", R"({"gpu": "t4", "kernels": [{"threads": 64}]})"},
        {"report --format x", "markdown latex html"},
        {"warps --gpu t4 --warps 99"},

        {"sweep --csv --json"},
        {"check -"},
        {"diff - -"},
        {"gpus 9999"},
        {"lessons 99"},
        {"exercises --count 0"},
        {"mark - --seed 7", "", "???"}};
    for (const CommandLine& command : mistakes) {
        SCOPED_TRACE(command.words);
        const CliResult result = run(command);
        EXPECT_EQ(result.status, 2);
        EXPECT_NE(result.err, "");
        expectNoEnglish(result.err, command.kept);
    }
}

TEST_F(InAPseudoLanguage, JsonKeepsItsKeysCodesAndNumbers)
{
    for (CommandLine command : answeredCommands()) {
        if (command.words.ends_with("--markdown"))
            continue;
        command.words += " --json";
        SCOPED_TRACE(command.words);
        const CliResult english = runCli(command.with({}), command.input);
        const CliResult other = run(command);
        ASSERT_NE(english.out, "") << english.err;
        EXPECT_EQ(other.status, english.status);
        expectOnlyProseDiffers(english.lines(), other.lines(), "");
        EXPECT_EQ(runCli(command.with({}), command.input, {"zh_CN"}).out, english.out);
    }
}

} // namespace
} // namespace warpfit::test
