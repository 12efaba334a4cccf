#include "gpu/model/error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gridlens {

Error::Error(Problem problem, std::vector<std::string> values)
    : problem_(problem),
      values_(std::move(values)),
      summary_(fmt::format("problem {}: {}", static_cast<int>(problem), fmt::join(values_, "; "))) {}

Error current_error() {
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return Error(Problem::OutOfMemory);
    } catch (const std::exception& error) {
        return Error(Problem::Internal, {error.what()});
    }
}

}  // namespace gridlens
