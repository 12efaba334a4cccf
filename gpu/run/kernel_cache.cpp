#include "gpu/run/kernel_cache.h"

#include "gpu/compile/build.h"
#include "gpu/run/card_tools.h"

namespace gridlens {
namespace {

constexpr std::size_t kept_kernels = 32;

}  // namespace

std::shared_ptr<const CompiledKernel> KernelCache::compile(const Source& source, const std::string& kernel,
                                                           const std::stop_token& stop) {
    const int wanted = target_.architecture();
    for (const Entry& known : compiled_)
        if (known.architecture == wanted && known.source == source &&
            (known.name == kernel || (known.name.empty() && known.kernel->name == kernel)))
            return known.kernel;
    auto compiled = std::make_shared<CompiledKernel>(compile_kernel(compiler_, source, kernel, wanted, stop));
    if (compiled_.size() == kept_kernels) compiled_.pop_back();
    compiled_.push_front({source, kernel, wanted, compiled});
    return compiled;
}

std::shared_ptr<const CompiledKernel> KernelCache::compile(const Scenario& scenario, const std::stop_token& stop) {
    std::shared_ptr<const CompiledKernel> kernel = compile(scenario.source, scenario.kernel, stop);
    if (!scenario.recorded || scenario.recorded->variable_addresses.empty()) return kernel;
    auto& [addresses, placed] = placed_.get(kernel, [] { return Placed(); });
    if (addresses == scenario.recorded->variable_addresses) return placed;
    addresses = scenario.recorded->variable_addresses;
    const auto copy = std::make_shared<CompiledKernel>(*kernel);
    copy->optimised = std::make_shared<const Kernel>(with_variables_at(*kernel->optimised, addresses));
    if (const auto written = kernel->debug_build_if_any())
        copy->debug_build = std::make_shared<const Kernel>(with_variables_at(*written, addresses));
    return placed = copy;
}

std::optional<KernelResources> KernelCache::resources(const std::shared_ptr<const CompiledKernel>& kernel,
                                                      BuildTarget target, const std::stop_token& stop) {
    auto& by_target = resources_.get(kernel, [] { return ResourcesByTarget(); });
    const std::pair key(target.architecture, target.register_cap);
    if (by_target.contains(key)) return by_target[key];
    try {
        KernelResources found =
            find_resources(compiler_, kernel->ptx, kernel->entry, kernel->job ? &*kernel->job : nullptr, target, stop);
        // Timed code is assembled by the driver, which may be newer than the toolkit and use another number of
        // registers.
        if (engines_.has_card() && target.architecture == engines_.status().info->architecture)
            found.registers =
                engines_.on_card([&](CardTools& card) { return card.timer.registers(kernel, target.register_cap); })
                    .value_or(found.registers);
        by_target[key] = found;
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::CompileFailed && error.kind() != ErrorKind::CompilerStopped) throw;
    }
    return by_target[key];
}

std::vector<std::string> KernelCache::list_kernels(const Source& source, const std::stop_token& stop) {
    return gridlens::list_kernels(compiler_, source, target_.architecture(), stop);
}

compile::Build KernelCache::build(const Source& source, const std::stop_token& stop) {
    return compile::build_optimised(compiler_, source, std::nullopt, target_.architecture(), stop);
}

}  // namespace gridlens
