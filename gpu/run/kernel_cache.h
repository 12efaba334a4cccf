#pragma once

#include <deque>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/model/weak_cache.h"
#include "gpu/run/target_selector.h"

namespace gridlens {

namespace compile {
struct Build;
}

/// Compiles kernels for the selected target, and keeps the latest, so that a change of shape or data compiles nothing.
class KernelCache {
public:
    KernelCache(compile::Compiler& compiler, TargetSelector& target, Engines& engines)
        : compiler_(compiler), target_(target), engines_(engines) {}

    std::shared_ptr<const CompiledKernel> compile(const Source& source, const std::string& kernel,
                                                  const std::stop_token& stop = {});
    /// The scenario's kernel, with its variables at the addresses where the scenario's program has them.
    std::shared_ptr<const CompiledKernel> compile(const Scenario& scenario, const std::stop_token& stop = {});
    /// The registers and memory that the assembler allots to the kernel. Empty if it cannot be assembled for that
    /// target.
    std::optional<KernelResources> resources(const std::shared_ptr<const CompiledKernel>& kernel, BuildTarget target,
                                             const std::stop_token& stop);

    std::vector<std::string> list_kernels(const Source& source, const std::stop_token& stop = {});
    /// The whole text's optimised PTX.
    compile::Build build(const Source& source, const std::stop_token& stop = {});

private:
    struct Entry {
        Source source;
        std::string name;
        int architecture = 0;
        std::shared_ptr<const CompiledKernel> kernel;
    };
    struct Placed {
        std::map<std::string, std::uint64_t> addresses;
        std::shared_ptr<const CompiledKernel> kernel;
    };
    /// By architecture and register cap.
    using ResourcesByTarget = std::map<std::pair<int, int>, std::optional<KernelResources>>;

    compile::Compiler& compiler_;
    TargetSelector& target_;
    Engines& engines_;
    std::deque<Entry> compiled_;  ///< The newest first.
    WeakCache<CompiledKernel, Placed> placed_;
    WeakCache<CompiledKernel, ResourcesByTarget> resources_;
};

}  // namespace gridlens
