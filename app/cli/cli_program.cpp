#include "app/cli/cli_program.h"

#include "app/cli/help_page.h"
#include "app/cli/kernel_flags.h"
#include "app/cli/usage_errors.h"
#include "model/base/files.h"
#include "model/base/typed_value.h"
#include "model/scenario/kernel_fields.h"

namespace warpfit::cli {
namespace {

/// Before the flags are declared, since their help is in that language too.
bool chooseLanguage(Console& console, const std::vector<std::string>& arguments, const std::vector<std::string>& system)
{
    CLI::App early;
    early.allow_extras()->allow_windows_style_options(false)->set_help_flag();
    std::string named;
    early.add_option("--language", named)->expected(0, 1)->take_last();
    early.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    const Result<Language> language = named.empty() ? Language::preferred(system) : Language::chosen(named);
    console.speak(language ? *language : Language::preferred(system));
    if (!language) {
        console.fail(language.error().within("--language"));
        return false;
    }
    if (!named.empty())
        console.jsonTranslate = *language;
    return true;
}

void addSharedFlags(CLI::App& app, Console& console)
{
    app.add_option("--language")
        ->description(phrase("Such as zh_CN or en; the default follows the system"))
        ->type_name("CODE")
        ->take_last();
    app.add_flag_callback(
        "--json", [&console] { console.json = true; }, phrase("Print one JSON object a line"));
}

/// Flags that CLI11 converts itself follow the same rule for a comma as a kernel's.
void acceptTypedNumbers(CLI::App& command)
{
    for (CLI::Option* option : command.get_options()) {
        if (option->get_type_name().starts_with("INT"))
            option->transform([](const std::string& typed) { return plainNumber(typed); });
    }
}

std::string examplesFooter(const Console& console, const std::vector<std::string>& examples)
{
    std::string footer = console.words(Text("Examples:"));
    for (const std::string& example : examples)
        footer += "\n  " + example;
    return footer;
}

void describeProgram(CLI::App& app, const Console& console)
{
    app.formatter_fn([&console](const CLI::App* command, const std::string& fullName, CLI::AppFormatMode /*mode*/) {
        return helpPage(console, *command, fullName);
    });
    app.set_help_flag("-h,--help", phrase("Print this help message and exit"));
    app.set_version_flag("--version", "warpfit-cli " WARPFIT_VERSION)
        ->description(phrase("Display program version information and exit"));
    app.footer(examplesFooter(console, {"warpfit-cli occupancy --gpu a100 --threads 256 --regs 64 --dynamic-smem 48K",
                                        "warpfit-cli simulate plan.json --json", "warpfit-cli occupancy --help"}) +
               "\n\n" +
               console.words(Text("Exit status: 0 done, 1 the answer is no, 2 bad input or usage, 3 no usable GPU.")));
}

void noteReadings(const CLI::App& command, Console& console)
{
    // A sweep's flags are formulas, and its own notes say how they were read.
    if (command.get_name() == "sweep")
        return;
    using Kind = KernelField::Kind;
    for (const KernelField& field : kernelFieldsByRole()) {
        const char* key = field.key;
        const bool isWords = field.kind == Kind::Name || field.kind == Kind::Target || field.kind == Kind::Pattern ||
                             field.kind == Kind::Work || field.kind == Kind::Switch || field.kind == Kind::Names;
        const CLI::Option* option = command.get_option_no_throw(flagOfKey(key));
        if (isWords || option == nullptr || option->empty())
            continue;
        if (const Text reading = splitTyped(option->results().front(), typedKindOf(key)).reading; !reading.empty())
            console.warn(Text("{} {}", flagOfKey(key), reading));
    }
}

} // namespace

CLI::App& addCommand(CLI::App& app, Console& console, const std::string& name, const std::string& purpose,
                     const std::vector<std::string>& examples)
{
    CLI::App& command = *app.add_subcommand(name, purpose);
    addSharedFlags(command, console);
    return *command.footer(examplesFooter(console, examples));
}

void noteUnusedFlags(Console& console, const CLI::App& command, const std::vector<std::string>& flags, const Text& why)
{
    std::vector<Text> given;
    for (const std::string& flag : flags) {
        if (command.count(flag) > 0)
            given.push_back(Text::verbatim(flag));
    }
    if (!given.empty())
        console.warn(
            Text::counted(countOf(given), "{} is not used: {}.", "{} are not used: {}.", listText(given), why));
}

int runProgram(const std::vector<std::string>& arguments, std::istream& in, std::ostream& out, std::ostream& err,
               Terminals terminals, const std::vector<std::string>& systemLanguages)
{
    Console console(in, out, err, terminals);
    if (!chooseLanguage(console, arguments, systemLanguages))
        return static_cast<int>(console.status());
    // The time in which the user types the input is not work, and the line would be written over what is typed.
    console.waitsForTyping = terminals.in && std::ranges::count(arguments, "-") > 0;
    if (!console.waitsForTyping)
        console.progress.start();
    CLI::App app(phrase("Shows how CUDA thread blocks pack into a GPU's SMs."), "warpfit-cli");
    // On Windows the parser would take a path such as /tmp/plan.json for a flag.
    app.allow_windows_style_options(false);
    describeProgram(app, console);
    addSharedFlags(app, console);
    app.require_subcommand(0, 1);
    addGpusCommand(app, console);
    addOccupancyCommand(app, console);
    addSimulateCommand(app, console);
    addImportCommand(app, console);
    addProbeCommand(app, console);
    addCompareCommand(app, console);
    addWarpsCommand(app, console);
    addLessonsCommand(app, console);
    addReportCommand(app, console);
    addAdviseCommand(app, console);
    addSweepCommand(app, console);
    addCheckCommand(app, console);
    addDiffCommand(app, console);
    addExercisesCommand(app, console);
    addMarkCommand(app, console);
    for (CLI::App* command : app.get_subcommands({}))
        acceptTypedNumbers(*command);
    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
        if (app.get_subcommands().empty()) {
            err << app.help();
            console.raise(Status::BadInput);
        }
        for (const CLI::App* command : app.get_subcommands())
            noteReadings(*command, console);
    } catch (const CLI::Success& request) {
        app.exit(request, out, err);
    } catch (const CLI::ParseError& error) {
        err << withoutControls(console.words(usageErrorText(error, app, arguments))) << '\n'
            << console.words(Text("Run with --help for more information.")) << '\n';
        console.raise(Status::BadInput);
    } catch (const std::bad_alloc&) {
        console.fail({"", Text("Out of memory."), Text("Use a smaller input, or allow the program more.")});
    }
    if (!out.flush()) {
        // The write that failed may be long past, and its errno with it, so one more is tried.
        out.clear();
        errno = 0;
        out.put('\n').flush();
        const int cause = errno;
        console.fail(writeError(cause).within(Text("standard output")));
    }
    return static_cast<int>(console.status());
}

} // namespace warpfit::cli
