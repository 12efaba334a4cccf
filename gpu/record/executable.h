#pragma once

#include <map>

#include "gpu/compile/nvrtc.h"
#include "gpu/compile/tool_folder.h"
#include "gpu/record/stand_in/protocol.h"
#include "gpu/trace/trace.h"

namespace gridlens::record {

/// The user's program, linked against the stand-in runtime, in a private folder.
class Executable {
public:
    Executable(const compile::Toolkit& toolkit, const Source& source, int architecture, const std::stop_token& stop);

    [[nodiscard]] const compile::ToolFolder& folder() const { return folder_; }
    [[nodiscard]] std::filesystem::path path() const;
    /// The innermost in the user's main file, or else in their headers.
    SourceLine line_of(const protocol::Callers& callers);

private:
    void link(const compile::Toolkit& toolkit, bool uses_openmp, const std::stop_token& stop) const;
    void look_up(const std::vector<protocol::Word>& addresses);

    compile::ToolFolder folder_;
    std::string source_name_;
    std::map<protocol::Word, std::vector<SourceLine>> lines_;  ///< Several where calls were inlined.
};

}  // namespace gridlens::record
