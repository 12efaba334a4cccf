#pragma once

#include "gpu/compile/compiler.h"
#include "gpu/model/error.h"
#include "gpu/ptx/module.h"

// Turns a user's text into parsed PTX.
//
// There are two compilers. NVRTC is fast and needs no host compiler, but takes only device code, so the host code is
// blanked out first (`source::device_code`). nvcc takes a whole file with any headers, but is slow and may not be
// installed. A whole program therefore goes to nvcc first, and to NVRTC if that fails, so that a mistake in host code
// does not keep a kernel from running. Any other text goes to NVRTC first, and to nvcc only if the failure looks like
// one of NVRTC's limits. A text that is PTX already is just parsed.
//
// Each kernel is also built twice. The *optimised* build is what a card would run, so costs and times come from it. But
// the optimiser removes and merges accesses, which can hide bugs, and it leaves no names or types. The *debug*
// build (`-G`) keeps the source's accesses and has debug info. It supplies the kernel's
// signature, the variables that replays show, and the errors that the optimiser hides.
namespace gridlens::compile {

struct Build {
    std::optional<CompileJob> job;  ///< The job without `-lineinfo` or `-G`. Empty if the text was PTX already.
    std::string ptx;
    ptx::Module module;
    std::string entry;  ///< The kernel's mangled name. Empty if no kernel was asked for.
    /// Why nvcc failed on the whole file, if only the device code was compiled.
    std::optional<Error> host_error{};

    [[nodiscard]] const ptx::Function& kernel() const { return *module.function(entry); }
};

/// Turns a compile failure that is due to a missing header into `ErrorKind::MissingHeader`.
Error with_missing_header_named(const Error& error);

/// Whether nvcc has failed for lack of `-rdc=true`, as it does if a kernel launches another.
bool needs_separate_compilation(const Error& error);

/// `kernel` names the kernel to choose. An empty string chooses the file's only kernel, and `std::nullopt` chooses
/// none.
Build build_optimised(Compiler& compiler, const Source& source, const std::optional<std::string>& kernel,
                      int architecture, const std::stop_token& stop);

/// Repeats the job of `optimised` with `-G`. For a text that was PTX already, this gives `Source::debug_ptx`, or else
/// the same build.
Build build_debug(Compiler& compiler, const Source& source, const Build& optimised, const std::string& kernel,
                  const std::stop_token& stop);

}  // namespace gridlens::compile
