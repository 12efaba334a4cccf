#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "gpu/model/places.h"
#include "gpu/record/stand_in/protocol.h"

namespace gridlens::record {

/// Finds the line of the user's that a call of the runtime came from.
///
/// The runtime's functions are not told where they are called from, and macros that passed `__LINE__` would change the
/// user's code and miss the calls that nvcc or a library makes. So the program is compiled with line tables and linked
/// at a fixed address, each request carries its return addresses, and the tables turn those into lines. The innermost
/// frame in one of the user's source files wins, because a line in a helper of some header would be the same for every
/// call. Failing that, it is the innermost frame in their headers. Reading the tables is slow, so each address is
/// looked up only once.
class HostLineFinder {
public:
    /// Files under `toolkit_folder` are not the user's. `source_name` counts as a source file, whatever its suffix.
    HostLineFinder(std::filesystem::path program, std::filesystem::path toolkit_folder, std::string source_name);

    SourceLine line_of(const protocol::CallStack& call_stack);

private:
    void look_up(std::vector<protocol::Address> addresses);
    [[nodiscard]] bool is_users(const std::filesystem::path& file) const;

    std::filesystem::path program_, toolkit_folder_;
    std::string source_name_;
    std::map<protocol::Address, std::vector<SourceLine>> lines_;  ///< An address in inlined code has several.
};

}  // namespace gridlens::record
