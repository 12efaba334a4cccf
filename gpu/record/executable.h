#pragma once

#include "gpu/compile/nvrtc.h"
#include "gpu/compile/tool_folder.h"
#include "gpu/record/host_line_finder.h"
#include "gpu/record/project.h"

namespace gridlens::record {

/// The user's program, linked against the stand-in runtime. Unless the project is built already, that is done in a
/// private folder.
class Executable {
public:
    Executable(const compile::Toolkit& toolkit, const Project& project, int architecture, const std::stop_token& stop);

    [[nodiscard]] const compile::ToolFolder& folder() const { return folder_; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    SourceLine line_of(const protocol::CallStack& call_stack) { return lines_.line_of(call_stack); }

private:
    void build(const compile::Toolkit& toolkit, const Project& project, int architecture,
               const std::stop_token& stop) const;

    compile::ToolFolder folder_;
    std::filesystem::path path_;
    HostLineFinder lines_;
};

}  // namespace gridlens::record
