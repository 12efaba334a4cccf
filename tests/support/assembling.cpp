#include "tests/support/assembling.h"

#include <gmock/gmock.h>

#include "gpu/compile/compiler.h"
#include "gpu/device/bounds_guards.h"
#include "gpu/device/instrumenter.h"
#include "gpu/lower/compiled_kernel.h"
#include "gpu/model/error.h"

namespace gridlens::test {

void expect_assembles(const Outcome& outcome) {
    compile::Compiler compiler;
    if (compiler.toolkit().assembler.empty()) return;
    const Kernel& kernel = *outcome.kernel->optimised;
    try {
        EXPECT_THAT(compiler.assemble(device::instrument(kernel, device::Probes::Checking), device::instrumented_entry,
                                      {"-arch=sm_" + std::to_string(kernel.architecture), "-O0", "-c"}, {}),
                    testing::HasSubstr("registers"));
        rules::TraceSetup setup{};
        setup.region_count = Kernel::first_global_region;
        if (!device::can_be_guarded(kernel, setup)) return;
        EXPECT_THAT(compiler.assemble(device::with_bounds_guards(kernel, outcome.arguments.buffers.size()),
                                      device::instrumented_entry,
                                      {"-arch=sm_" + std::to_string(kernel.architecture), "-O0"}, {}),
                    testing::HasSubstr("registers"));
    } catch (const Error& error) {
        ADD_FAILURE() << error.what();
    }
}

}  // namespace gridlens::test
