#include "app/cli/import_flags.h"

#include "app/cli/advise_report.h"

namespace warpfit::cli {
namespace {

struct AdviseFlags {
    std::string file;
    ImportFlags import;
    AdviceScope scope;
};

void runAdvise(Console& console, const AdviseFlags& flags)
{
    flags.import.forEachScenario(console, flags.file, [&](const Scenario& scenario, const FileKernels* imported) {
        AdviceContext context =
            imported != nullptr ? adviceContextOf({imported->sources}, scenario.gpu) : AdviceContext();
        context.isTriton = imported != nullptr && imported->import.isTriton;
        return writeAdvice(console, scenario, flags.scope, std::move(context));
    });
}

} // namespace

void addAdviseCommand(CLI::App& app, Console& console)
{
    CLI::App& command =
        addCommand(app, console, "advise", phrase("What to change: cuts, block sizes, grids and launch order"),
                   {"warpfit-cli advise --gpu a100 --threads 256 --regs 72 --grid 1000",
                    "warpfit-cli advise plan.json --kernel gemm", "warpfit-cli advise profile.csv",
                    "warpfit-cli advise gemm.cu --gpu h100-sxm --grid 1024 -- -Iinclude"});
    const auto flags = std::make_shared<AdviseFlags>();
    command.add_option("file", flags->file, anyFileHelp);
    command
        .add_option("--kernel", flags->scope.only,
                    phrase("Only these kernels of the file: a name, words of one, a pattern with *, or a number"))
        ->type_name("NAME");
    command.add_flag("--all", flags->scope.all,
                     phrase("Also give the headroom and the room beside a kernel, and the whole ranking"));
    flags->import.kernel.addTo(command, console);
    flags->import.addTo(command);
    command.callback([&console, &command, flags] {
        // With --json, they come back in each suggestion's kernel.
        if (!console.json) {
            noteUnusedTiming(console, command);
            if (!flags->import.kernel.given("work"))
                noteUnusedPattern(console, command);
        } else {
            noteUnusedFlags(console, command, {"--all"}, Text("--json always gives everything"));
        }
        runAdvise(console, *flags);
    });
}

} // namespace warpfit::cli
