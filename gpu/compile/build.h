#pragma once

#include "gpu/compile/compiler.h"
#include "gpu/model/error.h"
#include "gpu/ptx/module.h"

// From a text to parsed PTX, by whichever compiler suits it.
namespace gridlens::compile {

struct Build {
    std::optional<Job> job;  ///< Without the option that tells the builds apart. Nothing for a text that is PTX.
    std::string ptx;
    ptx::Module module;
    std::string entry;                  ///< Empty where no kernel was asked for.
    std::optional<Error> host_error{};  ///< Why nvcc could not take the whole file.

    [[nodiscard]] const ptx::Function& kernel() const { return *module.function(entry); }
};

/// An empty name asks for the only kernel, and no name for none.
Build build_optimised(Compiler& compiler, const Source& source, const std::optional<std::string>& kernel,
                      int architecture, const std::stop_token& stop);

/// The `-G` build of the same job.
Build build_as_written(Compiler& compiler, const Build& optimised, const std::string& kernel,
                       const std::stop_token& stop);

}  // namespace gridlens::compile
