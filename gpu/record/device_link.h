#pragma once

#include <stop_token>

#include "gpu/record/program_module.h"
#include "gpu/record/project.h"

namespace gridlens {
class Runner;
}

namespace gridlens::record {

/// Compiles the device code of each CUDA file.
///
/// With separate compilation, a kernel may use a `__device__` function or variable of another file. The files are not
/// linked as PTX, because a launch must stay one `Source` that the user can edit, step through and save. Instead, that
/// source gets copies of the files that it needs, which are compiled after its own text
/// (`source::linked_files_header`). Two files may each have a private name of their own, such as `static void check()`.
/// If the compiler objects to one, a macro renames it in the copy.
ProgramModules build_modules(Runner& runner, const Project& project, const std::stop_token& stop);

}  // namespace gridlens::record
