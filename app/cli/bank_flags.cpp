#include "app/cli/bank_flags.h"

#include "model/base/files.h"
#include "model/courseware/moodle_xml.h"
#include "model/courseware/qti_package.h"

#include <fstream>

namespace warpfit::cli {
namespace {

/// "-" is standard output.
Result<void> writeQtiPackage(Console& console, const std::string& path, const std::string& bytes)
{
    if (path == "-") {
        console.out << bytes;
        return {};
    }
    return checkWritable(path).and_then([&]() -> Result<void> {
        std::ofstream file(std::filesystem::path(path), std::ios::binary);
        file << bytes;
        file.close();
        return file ? Result<void>() : failure(writeError(errno));
    });
}

} // namespace

void BankFlags::addTo(CLI::App& command)
{
    CLI::Option* xml = command.add_flag("--moodle", moodle, phrase("Print a Moodle XML question bank"));
    CLI::Option* zip = command.add_option("--qti", qtiFile, phrase("Write a quiz for Canvas, as a QTI package"))
                           ->type_name("FILE.zip")
                           ->excludes(xml);
    for (const char* other : {"--html", "--template", "--student", "--each"}) {
        xml->excludes(other);
        zip->excludes(other);
    }
    command.add_option("--variants", variants, phrase("How many variants of each exercise a bank has (10)"))
        ->check(inRange(1, mostBankVariants));
}

void BankFlags::noteUnused(Console& console, const CLI::App& command) const
{
    if (isWanted())
        noteUnusedFlags(console, command, {"--roster", "--questions", "--key"},
                        Text("a bank has every variant with its answer, and the platform draws them"));
    else
        noteUnusedFlags(console, command, {"--variants"}, Text("only --moodle and --qti make a bank"));
}

void BankFlags::write(Console& console, const SheetRecipe& recipe, const SheetStyle& style) const
{
    if (console.json)
        return console.fail({"", Text("--json cannot be mixed with --moodle or --qti."), Text("Choose one.")});
    const Result<Quiz> quiz = questionBank(recipe, variants, style);
    if (!quiz)
        return console.fail(quiz.error());
    if (!qtiFile)
        console.out << moodleXml(*quiz);
    else if (const auto written = writeQtiPackage(console, *qtiFile, qtiPackage(*quiz, style.translate)); !written)
        return console.fail(written.error().within(*qtiFile));
    console.warn(bankReminder(recipe));
}

} // namespace warpfit::cli
