#include "app/streams/system_languages.h"

#include <cstdlib>
#include <sstream>

#ifdef _WIN32
#include <windows.h>
#endif

namespace warpfit {
namespace {

std::vector<std::string> splitLanguages(const std::string& list, char separator)
{
    std::vector<std::string> languages;
    std::istringstream stream(list);
    for (std::string language; std::getline(stream, language, separator);) {
        if (!language.empty())
            languages.push_back(language);
    }
    return languages;
}

} // namespace

#ifdef _WIN32

std::vector<std::string> systemLanguages()
{
    ULONG count = 0;
    ULONG size = 0;
    GetUserPreferredUILanguages(MUI_LANGUAGE_NAME, &count, nullptr, &size);
    std::wstring names(size, 0);
    if (GetUserPreferredUILanguages(MUI_LANGUAGE_NAME, &count, names.data(), &size) == 0)
        return {};
    // Names such as zh-CN are ASCII.
    return splitLanguages(std::string(names.begin(), names.end()), '\0');
}

#else

/// By gettext's rules, except that the locale need not be installed.
std::vector<std::string> systemLanguages()
{
    const auto firstSet = [](std::initializer_list<const char*> names) {
        for (const char* name : names) {
            if (const char* value = std::getenv(name); value != nullptr && *value != '\0')
                return std::string(value);
        }
        return std::string();
    };
    const std::string locale = firstSet({"LC_ALL", "LC_MESSAGES", "LANG"});
    if (locale.empty() || locale == "C" || locale == "POSIX")
        return {};
    const std::string list = firstSet({"LANGUAGE"});
    return splitLanguages(list.empty() ? locale : list, ':');
}

#endif

} // namespace warpfit
