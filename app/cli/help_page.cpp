#include "app/cli/help_page.h"

#include "app/cli/display_width.h"

namespace warpfit::cli {
namespace {

/// What stands for a value that the user supplies. Others, such as N and JSON, suit every language.
Text placeholderText(const std::string& name)
{
    static const std::vector<Text> known{
        Text::meaning("argument", "file"),         Text::meaning("argument", "files"),
        Text::meaning("argument", "plan"),         Text::meaning("argument", "log"),
        Text::meaning("argument", "old"),          Text::meaning("argument", "new"),
        Text::meaning("argument", "trace"),        Text::meaning("argument", "words"),
        Text::meaning("argument", "lesson"),       Text::meaning("argument", "nvcc-flags"),
        Text::meaning("argument", "TEXT"),         Text::meaning("argument", "INT"),
        Text::meaning("argument", "BOOL"),         Text::meaning("argument", "CODE"),
        Text::meaning("argument", "NAME"),         Text::meaning("argument", "PERCENT"),
        Text::meaning("argument", "SIZE"),         Text::meaning("argument", "TIME"),
        Text::meaning("argument", "USE"),          Text::meaning("argument", "GPUS"),
        Text::meaning("argument", "FORMULA"),      Text::meaning("argument", "COLUMNS"),
        Text::meaning("argument", "NAME=VALUES"),  Text::meaning("argument", "KEY=FORMULA"),
        Text::meaning("argument", "NAME=FORMULA"), Text::meaning("argument", "FILE"),
        Text::meaning("argument", "FOLDER"),       Text::meaning("argument", "KINDS"),
        Text::meaning("argument", "IDS")};
    const auto found = std::ranges::find(known, name, [](const Text& text) { return text.str(); });
    return found == known.end() ? Text::verbatim(name) : *found;
}

bool takesAnyNumber(const CLI::Option& option)
{
    return option.get_expected_max() >= CLI::detail::expected_max_vector_size;
}

class HelpPage {
public:
    HelpPage(const Console& console, const CLI::App& command) : m_console(console), m_command(command) {}

    std::string write(const std::string& fullName) const
    {
        std::string page = m_console.language(m_command.get_description()) + '\n' + usage(fullName) + '\n';
        std::string positionals;
        std::string options;
        for (const CLI::Option* option : m_command.get_options()) {
            if (!option->get_group().empty())
                (option->get_positional() ? positionals : options) += entry(term(*option), option->get_description());
        }
        std::string commands;
        for (const CLI::App* command : m_command.get_subcommands({}))
            commands += entry(command->get_name(), command->get_description());
        return page + section(Text("Positionals:"), positionals) + section(Text("Options:"), options) +
               section(Text("Subcommands:"), commands) + '\n' + m_command.get_footer() + '\n';
    }

private:
    std::string usage(const std::string& fullName) const
    {
        if (m_command.get_parent() == nullptr)
            return m_console.words(Text("Usage: {} [OPTIONS] [SUBCOMMAND]", fullName));
        std::string line = m_console.words(Text("Usage: {} [OPTIONS]", fullName));
        for (const CLI::Option* option : m_command.get_options()) {
            if (!option->get_positional())
                continue;
            const std::string name = m_console.words(argumentName(*option)) + (takesAnyNumber(*option) ? "..." : "");
            line += option->get_required() ? " " + name : " [" + name + "]";
        }
        return line;
    }

    std::string namesOf(const std::set<CLI::Option*>& options) const
    {
        std::set<std::string> sorted;
        for (const CLI::Option* option : options)
            sorted.insert(m_console.words(argumentName(*option)));
        return CLI::detail::join(sorted, " ");
    }

    std::string value(const CLI::Option& option) const
    {
        // What a validator allows follows a colon.
        const std::string type = option.get_type_name();
        const std::size_t colon = std::min(type.size(), type.find(':'));
        std::string words = m_console.words(placeholderText(type.substr(0, colon))) + type.substr(colon);
        if (!option.get_default_str().empty())
            words += "=" + option.get_default_str();
        return words + (takesAnyNumber(option) ? " ..." : "");
    }

    std::string term(const CLI::Option& option) const
    {
        std::string words =
            option.get_positional() ? m_console.words(argumentName(option)) : option.get_name(false, true);
        if (option.get_type_size() != 0 && !option.get_type_name().empty())
            words += ' ' + value(option);
        if (option.get_required())
            words += ' ' + m_console.words(Text("REQUIRED"));
        if (!option.get_needs().empty())
            words += ' ' + m_console.words(Text("Needs: {}", namesOf(option.get_needs())));
        if (!option.get_excludes().empty())
            words += ' ' + m_console.words(Text("Excludes: {}", namesOf(option.get_excludes())));
        return words;
    }

    std::string entry(const std::string& term, const std::string& description) const
    {
        constexpr std::size_t termColumns = 30;
        const std::string indented = "  " + term;
        return (displayWidth(indented) < termColumns ? paddedTo(termColumns, indented)
                                                     : indented + '\n' + paddedTo(termColumns, "")) +
               m_console.language(description) + '\n';
    }

    std::string section(const Text& heading, const std::string& entries) const
    {
        return entries.empty() ? "" : '\n' + m_console.words(heading) + '\n' + entries;
    }

    const Console& m_console;
    const CLI::App& m_command;
};

} // namespace

Text argumentName(const CLI::Option& option)
{
    return option.get_positional() ? placeholderText(option.get_name()) : Text::verbatim(option.get_name());
}

std::string helpPage(const Console& console, const CLI::App& command, const std::string& fullName)
{
    return HelpPage(console, command).write(fullName);
}

} // namespace warpfit::cli
