#pragma once

#include "model/base/text.h"

#include <tl/expected.hpp>

namespace warpfit {

/// For programs, which should not read the sentences.
enum class ErrorCode : std::uint8_t {
    BadInput,  ///< A value that is malformed, out of range or at odds with another
    OverLimit, ///< Valid, but past one of the limits in docs/limits.md; only a simulation tells the two apart
    Stopped,   ///< The caller asked to stop
};

/// Bad input: where it is, what is wrong and how to put it right.
struct Error {
    EnglishText place; ///< "plan.json, line 3, kernels[0].regs"
    Text cause;        ///< A sentence, with its full stop
    Text fix;          ///< Likewise
    ErrorCode code = ErrorCode::BadInput;

    /// The same error, with the file or line around its place.
    Error within(const EnglishText& outer) const
    {
        if (outer.empty() || place.empty())
            return {outer.empty() ? place : outer, cause, fix, code};
        return {Text("{}, {}", outer, place), cause, fix, code};
    }

    Text message() const
    {
        const Text body = fix.empty() ? cause : Text("{} {}", cause, fix);
        return place.empty() ? body : Text("{}: {}", place, body);
    }
};

template <typename T>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> failure(Error error)
{
    return tl::unexpected<Error>(std::move(error));
}

/// Readers throw an Error from deep inside a document; their public function turns it back into a value here.
template <typename Read>
auto catchError(const Read& read) -> Result<decltype(read())>
{
    try {
        return read();
    } catch (Error& error) {
        return failure(std::move(error));
    }
}

/// The other way, for a reader that calls another. `place` goes around the error's own.
template <typename T, typename Place = std::string_view>
T orThrow(Result<T> result, const Place& place = {})
{
    if (!result)
        throw result.error().within(place);
    if constexpr (!std::is_void_v<T>)
        return *std::move(result);
}

} // namespace warpfit
