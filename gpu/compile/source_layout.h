#pragma once

#include "gpu/compile/nvrtc.h"

// nvcc passes file names and macros on to a shell, so nothing that the user wrote may appear on its command line. The
// source is written to a private folder under a fixed name, and macros become `#define`s in a header.
namespace gridlens::compile {

class ToolFolder;

/// What the compiler calls the user's file, and the header that is put before it.
constexpr std::string_view nvcc_source_name = "gridlens_source.cu", nvcc_prelude_name = "gridlens_prelude.h";
/// The folder of the user's file and headers.
inline const std::string laid_out_sources = "gridlens_sources";
/// The folder of our headers for NVIDIA's libraries, which a fetched toolkit lacks. Search it last.
inline const std::string laid_out_libraries = "gridlens_libraries";

/// Writes all those files, with `ending` after the user's text.
void lay_out_source(const ToolFolder& folder, const Source& source, const std::string& ending);

/// A compiler's log, with the file's own name in place of ours.
std::string with_own_names(std::string log, const ToolFolder& folder, const Source& source);

void replace_all(std::string& text, std::string_view from, std::string_view to);

}  // namespace gridlens::compile
