#include "gpu/model/error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gridlens {

Error::Error(ErrorKind kind, std::vector<std::string> values)
    : kind_(kind),
      values_(std::move(values)),
      summary_(fmt::format("problem {}: {}", static_cast<int>(kind), fmt::join(values_, "; "))) {}

Error current_error() {
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return Error(ErrorKind::OutOfMemory);
    } catch (const std::exception& error) {
        return Error(ErrorKind::Internal, {error.what()});
    }
}

}  // namespace gridlens
