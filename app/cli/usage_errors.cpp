#include "app/cli/usage_errors.h"

#include "app/cli/help_page.h"

#include <fmt/format.h>

namespace warpfit::cli {
namespace {

using Options = std::vector<const CLI::Option*>;

struct OutOfRange : CLI::ParseError {
    explicit OutOfRange(Text why) : ParseError(why.str(), CLI::ExitCodes::ValidationError), cause(std::move(why)) {}

    Text cause;
};

template <typename Kind>
bool isA(const CLI::ParseError& error)
{
    return dynamic_cast<const Kind*>(&error) != nullptr;
}

/// In the order in which the parser checks and converts them.
Options optionsInUse(const CLI::App& app)
{
    Options options = app.get_options();
    for (const CLI::App* command : app.get_subcommands())
        std::ranges::copy(command->get_options(), std::back_inserter(options));
    return options;
}

std::string valuesOf(const CLI::Option& option)
{
    return shortened(CLI::detail::join(option.results()));
}

Text unexpectedText(const CLI::App& app)
{
    std::vector<std::string> words = app.remaining(true);
    std::erase(words, "--");
    return Text::counted(countOf(words), "The following argument was not expected: {}",
                         "The following arguments were not expected: {}", CLI::detail::join(words, " "));
}

Text miscountText(const Options& options, const std::string& lastArgument)
{
    for (const CLI::Option* option : options) {
        if (option->get_multi_option_policy() == CLI::MultiOptionPolicy::Throw &&
            countOf(option->results()) > std::max(1, option->get_items_expected_max()))
            return Text("{} is given more than once", argumentName(*option));
    }
    // A flag takes whatever follows it, so only the last can lack its value.
    return Text("{} needs a value", lastArgument.substr(0, lastArgument.find('=')));
}

/// It is the first that was given and not yet converted.
Text refusedValueText(const CLI::ParseError& error, const Options& options)
{
    for (const CLI::Option* option : options) {
        if (option->empty() || option->get_callback_run())
            continue;
        if (const auto* range = dynamic_cast<const OutOfRange*>(&error))
            return Text("{}: {}", argumentName(*option), range->cause);
        const std::string type = option->get_type_name();
        return Text("{}: {} not in {}", argumentName(*option), valuesOf(*option), type.substr(type.find(':') + 1));
    }
    return {};
}

/// It is the last whose conversion began.
Text unconvertedText(const Options& options)
{
    Text text;
    for (const CLI::Option* option : options) {
        if (option->get_callback_run())
            text = Text("Could not convert: {} = {}", argumentName(*option), valuesOf(*option));
    }
    return text;
}

Text brokenRuleText(const Options& options)
{
    for (const CLI::Option* option : options) {
        if (option->empty() && option->get_required())
            return Text("{} is required", argumentName(*option));
        if (option->empty())
            continue;
        for (const CLI::Option* needed : option->get_needs()) {
            if (needed->empty())
                return Text("{} requires {}", argumentName(*option), argumentName(*needed));
        }
        for (const CLI::Option* excluded : option->get_excludes()) {
            if (!excluded->empty())
                return Text("{} excludes {}", argumentName(*option), argumentName(*excluded));
        }
    }
    return {};
}

} // namespace

CLI::Validator inRange(std::int64_t least, std::int64_t most)
{
    const auto check = [least, most](std::string& typed) {
        if (!CLI::Range(least, most)(typed).empty())
            throw OutOfRange(
                Text("Value {} not in range {} to {}", shortened(typed), std::to_string(least), std::to_string(most)));
        return std::string();
    };
    return {check, fmt::format("[{} - {}]", least, most)};
}

Text usageErrorText(const CLI::ParseError& error, const CLI::App& app, const std::vector<std::string>& arguments)
{
    const Options options = optionsInUse(app);
    Text text;
    if (isA<CLI::ExtrasError>(error))
        text = unexpectedText(app);
    else if (isA<CLI::ArgumentMismatch>(error))
        text = miscountText(options, arguments.back());
    else if (isA<OutOfRange>(error) || isA<CLI::ValidationError>(error))
        text = refusedValueText(error, options);
    else if (isA<CLI::ConversionError>(error))
        text = unconvertedText(options);
    else if (isA<CLI::RequiredError>(error) || isA<CLI::RequiresError>(error) || isA<CLI::ExcludesError>(error))
        text = brokenRuleText(options);
    return text.empty() ? Text::verbatim(error.what()) : text;
}

} // namespace warpfit::cli
