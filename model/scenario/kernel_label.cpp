#include "model/scenario/kernel_label.h"

#include "model/base/text.h"
#include "model/scenario/kernel_search.h"

#include <cctype>

namespace warpfit {
namespace {

bool isInIdentifier(unsigned char byte)
{
    return byte >= 0x80U || std::isalnum(byte) != 0 || byte == '_';
}

void dropNamespace(std::string& name)
{
    for (const std::string_view unnamed : {"(anonymous namespace)", "<unnamed>"}) {
        if (name.ends_with(unnamed)) {
            name.resize(name.size() - unnamed.size());
            return;
        }
    }
    const std::size_t size = name.size();
    while (!name.empty() && isInIdentifier(name.back()))
        name.pop_back();
    if (name.size() == size)
        name += "::";
}

} // namespace

std::string shortKernelName(std::string_view name, std::size_t maxBytes)
{
    const std::string bare = withoutSignature(name);
    std::string_view rest = bare;
    std::string brief;
    while (!rest.empty()) {
        const bool scope = rest.starts_with("::");
        if (scope)
            dropNamespace(brief);
        else
            brief += rest[0];
        rest.remove_prefix(scope ? 2 : 1);
    }
    return shortened(brief.empty() ? name : brief, maxBytes);
}

std::string kernelLabel(std::string_view name, std::size_t maxBytes)
{
    const bool isFromACompiler = name.starts_with("void ") || name.find("::") != std::string_view::npos;
    return isFromACompiler ? shortKernelName(name, maxBytes) : shortened(name, maxBytes);
}

} // namespace warpfit
