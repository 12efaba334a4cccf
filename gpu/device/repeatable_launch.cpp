#include "gpu/device/repeatable_launch.h"

#include <algorithm>

namespace gridlens::device {
namespace {

constexpr std::size_t max_batch = 32;
/// More copies than this would not fit in the card's cache, and the kernel would be timed with a colder cache than a
/// repeated launch has.
constexpr std::size_t max_copied_bytes = std::size_t{16} << 20;

bool is_changed_input(const BufferTrace& buffer) { return buffer.reads.cells && buffer.writes.cells; }

}  // namespace

RepeatableLaunch::RepeatableLaunch(Card& card, const LoadedModule& module, const CompiledKernel& kernel,
                                   const Arguments& arguments, const Trace& trace)
    : card_(card), function_(module.function(kernel.entry)), launch_(trace.launch) {
    allow_shared_bytes(function_, launch_.shared_bytes);
    set_variables(module, kernel, arguments);
    std::size_t changed_bytes = 1;
    for (const BufferTrace& buffer : trace.buffers)
        if (is_changed_input(buffer)) changed_bytes += buffer.before->size();
    std::size_t batch = std::clamp<std::size_t>(max_copied_bytes / changed_bytes, 1, max_batch);
    if (!trace.written_variables.empty()) {
        back_up_variables(module, kernel);
        batch = 1;
    }
    std::vector<CUdeviceptr> addresses(trace.buffers.size());
    while (parameters_.size() < batch) {
        for (std::size_t index = 0; index < addresses.size(); ++index) {
            const BufferTrace& buffer = trace.buffers[index];
            if (addresses[index] != 0 && !is_changed_input(buffer)) continue;
            const Storage& copy = *copies_.emplace_back(card.allocate(buffer.before->size()));
            addresses[index] = device_pointer(copy);
            card.copy(*buffer.before, copy);
            if (is_changed_input(buffer)) backups_.push_back({addresses[index], buffer.before});
        }
        parameters_.push_back(arguments.parameter_bytes([&](std::size_t index) { return addresses[index]; }));
    }
}

// The module is kept for later launches, which may give its variables no values.
// NOLINTNEXTLINE(bugprone-exception-escape): the lookup throws only where there is no driver, and so no card
RepeatableLaunch::~RepeatableLaunch() {
    if (replaced_variables_.empty() || !card_.try_bind()) return;
    const auto copy = CUDA_FUNCTION(cuMemcpyDtoDAsync);
    for (const Backup& backup : replaced_variables_)
        copy(backup.target, device_pointer(*backup.original), backup.original->size(), card_.work_stream());
}

void RepeatableLaunch::set_variables(const LoadedModule& module, const CompiledKernel& kernel,
                                     const Arguments& arguments) {
    for (const KernelVariable& variable : kernel.optimised->globals) {
        const auto given = arguments.variables.find(variable.full_name);
        if (given == arguments.variables.end()) continue;
        const LoadedModule::Variable target = module.variable(variable.symbol);
        if (target.bytes != given->second->size()) continue;
        replaced_variables_.push_back(back_up(target));
        CUDA_CHECKED(cuMemcpyHtoDAsync, target.address, given->second->bytes().data(), target.bytes,
                     card_.work_stream());
    }
}

RepeatableLaunch::Backup RepeatableLaunch::back_up(const LoadedModule::Variable& variable) const {
    Backup backup{variable.address, card_.allocate(variable.bytes)};
    CUDA_CHECKED(cuMemcpyDtoDAsync, device_pointer(*backup.original), variable.address, variable.bytes,
                 card_.work_stream());
    return backup;
}

void RepeatableLaunch::back_up_variables(const LoadedModule& module, const CompiledKernel& kernel) {
    for (const std::string& name : kernel.global_variables) {
        const LoadedModule::Variable variable = module.variable(name);
        if (variable.bytes != 0) backups_.push_back(back_up(variable));
    }
}

void RepeatableLaunch::restore() const {
    for (const Backup& backup : backups_)
        CUDA_CHECKED(cuMemcpyDtoDAsync, backup.target, device_pointer(*backup.original), backup.original->size(),
                     card_.work_stream());
}

void RepeatableLaunch::queue(std::size_t batch) {
    for (std::size_t index = 0; index < batch; ++index)
        launch(card_, function_, launch_, pointers_to(parameters_[index]));
}

}  // namespace gridlens::device
