#pragma once

#include <string>
#include <vector>

#include "gpu/model/scenario.h"

// On Windows, NVRTC reads names and texts in the system's code page, and so misreads UTF-8. So there it gets ASCII, in
// which each other byte is spelled like `~xE6` in a file's name, and like `\346` elsewhere.
namespace gridlens::compile {

/// Respells the source and its headers, with their names. Returns whether any needed it.
bool spell_names_in_ascii(Source& source);

/// Respells each `--include-path` relative to the folder that this returns, in which NVRTC must then run. That is the
/// last such path that is not ASCII, without its ASCII end. So the toolkit is found below any user's name.
std::string spell_folders_in_ascii(std::vector<std::string>& options);

/// Gives the names back in a compiler's log or in PTX.
std::string with_names_restored(std::string text);

}  // namespace gridlens::compile
