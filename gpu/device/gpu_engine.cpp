#include "gpu/device/gpu_engine.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "gpu/device/instrumenter.h"
#include "gpu/device/linker.h"
#include "gpu/device/probe_state.h"
#include "gpu/trace/summary_rules.h"

namespace gridlens::device {

GpuEngine::GpuEngine(std::shared_ptr<Card> card, OwnCode code)
    : card_(std::move(card)),
      probes_(std::move(code.probes)),
      counting_probes_(std::move(code.counting_probes)),
      support_(card_, code.support) {}

StoragePtr GpuEngine::allocate(std::size_t size, std::span<const std::byte> initial) {
    return card_->upload(size, initial);
}

StoragePtr GpuEngine::original(const std::shared_ptr<const Bytes>& data) {
    return originals_.get(data, [&] { return card_->upload(data->size(), *data); });
}

StoragePtr GpuEngine::copy(const Storage& from, const std::stop_token& /*stop*/) {
    StoragePtr to = card_->allocate(from.size());
    card_->copy(from, *to);
    return to;
}

std::uint64_t GpuEngine::reserve_stack(const Kernel& kernel) {
    constexpr std::size_t usual_stack = 1024;
    constexpr std::size_t probes_stack = 2048;
    constexpr std::size_t call_overhead = 256;
    constexpr std::size_t deepest_stack = std::size_t{32} * 1024;
    // Without recursion the driver works out the stack itself.
    if (!kernel.recurses) {
        if (std::exchange(has_deep_stack_, false)) CUDA_CHECKED(cuCtxSetLimit, CU_LIMIT_STACK_SIZE, usual_stack);
        return std::numeric_limits<std::int64_t>::max();
    }
    std::size_t usual_frame = 0;
    std::size_t largest_frame = 0;  // with every register spilled
    for (const KernelFunction& function : kernel.functions) {
        usual_frame = std::max(usual_frame, function.frame_bytes + call_overhead);
        largest_frame =
            std::max(largest_frame, function.frame_bytes + call_overhead + 8 * function.code.registers.size());
    }
    const std::size_t for_calls = std::min(deepest_stack, (rules::max_call_depth + 1) * usual_frame);
    has_deep_stack_ = true;
    // The guard measures between frames, so the first frame and the one that it refuses come on top.
    CUDA_CHECKED(cuCtxSetLimit, CU_LIMIT_STACK_SIZE,
                 round_up<std::size_t>(for_calls + 3 * largest_frame + probes_stack, 16));
    return for_calls;
}

void GpuEngine::execute(const Execution& execution, const std::stop_token& stop) {
    const Kernel& kernel = *execution.kernel;
    const bool counts = execution.setup.counters != nullptr;
    const LoadedModule& module = (counts ? counting_ : checking_).get(execution.kernel, [&] {
        return LoadedModule(card_, link_with_probes(*card_, kernel, counts ? Probes::Counting : Probes::Checking,
                                                    counts ? counting_probes_ : probes_));
    });
    constexpr std::uint64_t most_places = 1U << 14;
    constexpr std::uint64_t most_state_bytes = 128U << 20;
    const std::uint64_t state_bytes = std::max(execution.setup.block_state_bytes, 1U);
    const std::uint64_t places = std::min({execution.launch.grid.count(), most_places, most_state_bytes / state_bytes});
    const StoragePtr finished = allocate(places * sizeof(rules::u32), {});
    const StoragePtr states = execution.setup.block_state_bytes != 0 ? allocate(places * state_bytes, {}) : nullptr;
    const std::lock_guard occupied(Card::cores());
    const ProbeSetup setup{execution.setup,
                           card_->host_words_on_card(),
                           finished->address<rules::u32>(),
                           states ? states->address<rules::u8>() : nullptr,
                           static_cast<rules::u32>(places),
                           reserve_stack(kernel)};
    CUDA_CHECKED(cuMemcpyHtoDAsync, module.variable("gridlens_setup").address, &setup, sizeof setup,
                 card_->work_stream());

    unsigned& cancel = card_->host_words().cancel;
    rules::poke(cancel, 0U);
    const std::stop_callback on_stop(stop, [&] { rules::poke(cancel, 1U); });
    // All of the user's shared arrays lie in one dynamic allocation.
    Launch shape = execution.launch;
    shape.shared_bytes += kernel.static_shared_bytes;
    std::vector<Bytes> parameters = execution.parameters;
    launch(*card_, module.function(instrumented_entry), shape, pointers_to(parameters));
    card_->wait();
}

template <class Result>
Result GpuEngine::reduce(const char* name, std::vector<void*> parameters) {
    const StoragePtr total = allocate(sizeof(Result), {});
    CUdeviceptr address = device_pointer(*total);
    parameters.push_back(&address);
    const Launch shape{{4 * static_cast<std::uint32_t>(card_->info().multiprocessors)}, {256}};
    launch(*card_, support_.function(name), shape, std::move(parameters));
    card_->wait();
    return total->read_values<Result>(0, 1).front();
}

rules::BufferSummary GpuEngine::summarise(const rules::SummaryJob& job, const std::stop_token& /*stop*/) {
    rules::SummaryJob argument = job;
    return reduce<rules::BufferSummary>("summarise", {&argument});
}

std::uint32_t GpuEngine::count_bits(const Storage& words) {
    CUdeviceptr address = device_pointer(words);
    auto count = static_cast<std::uint32_t>(words.size() / 4);
    return reduce<std::uint32_t>("count_bits", {&address, &count});
}

}  // namespace gridlens::device
