#include "gpu/device/gpu_engine.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "gpu/device/bounds_guards.h"
#include "gpu/device/instrumenter.h"
#include "gpu/device/linker.h"
#include "gpu/device/probe_state.h"
#include "gpu/rules/summaries.h"
#include "gpu/trace/traffic_tables.h"

namespace gridlens::device {
namespace {

constexpr std::uint64_t most_places = 1U << 14;
constexpr std::uint64_t most_state_bytes = 128U << 20;
/// Half of the shortest time that drivers allow a kernel on a card with a display.
constexpr std::chrono::seconds display_time_limit(1);

std::uint32_t traffic_copies(const rules::TraceSetup& setup) {
    constexpr std::uint64_t most_words_in_all_copies = 1U << 19;
    return std::bit_floor(
        std::clamp<std::uint64_t>(most_words_in_all_copies / std::max(setup.traffic_words, 1ULL), 1, 32));
}

/// While it lives, a request to stop reaches the running kernel.
class CancelOnStop {
public:
    CancelOnStop(const Card& card, const std::stop_token& stop) {
        unsigned& cancel = card.host_signals().cancel;
        rules::atomic_store(cancel, 0U);
        callback_.emplace(stop, [&cancel] { rules::atomic_store(cancel, 1U); });
    }

private:
    std::optional<std::stop_callback<std::function<void()>>> callback_;
};

}  // namespace

GpuEngine::GpuEngine(std::shared_ptr<Card> card, EmbeddedCode code)
    : card_(std::move(card)),
      probes_(std::move(code.probes)),
      counting_probes_(std::move(code.counting_probes)),
      support_(card_, code.support) {
    if (card_->info().drives_display) limit_kernel_time(display_time_limit);
}

StoragePtr GpuEngine::allocate(std::size_t size, std::span<const std::byte> initial) {
    return card_->upload(size, initial);
}

StoragePtr GpuEngine::original(const StoragePtr& data) {
    if (data->on_card()) return data;
    return originals_.get(
        data, [&] { return data->is_zeros() ? allocate(data->size(), {}) : allocate(data->size(), data->bytes()); });
}

std::vector<std::uint64_t> GpuEngine::find_ranges_pointed_to(const Storage& data,
                                                             std::span<const std::array<std::uint64_t, 2>> ranges) {
    const StoragePtr bounds = allocate(ranges.size_bytes(), std::as_bytes(ranges));
    const StoragePtr found = allocate(ranges.size() * sizeof(rules::u32), {});
    std::array addresses{data.address(), bounds->address(), found->address()};
    std::uint64_t words = data.size() / sizeof(rules::u64);
    auto count = static_cast<rules::u32>(ranges.size());
    launch_support("find_ranges_pointed_to", {addresses.data(), &words, &addresses[1], &count, &addresses[2]});
    card_->wait();
    const auto are_found = found->read_values<rules::u32>(0, count);
    std::vector<std::uint64_t> starts;
    for (std::size_t index = 0; index < count; ++index)
        if (are_found[index] != 0) starts.push_back(ranges[index][0]);
    return starts;
}

std::vector<std::uint32_t> GpuEngine::mark_touched(const Storage& cells, std::uint64_t first, std::uint32_t count) {
    const std::size_t words = divide_rounding_up(count, 32U);
    const StoragePtr bits = card_->allocate(words * sizeof(rules::u32));
    const rules::OwnerCell* from = cells.address<rules::OwnerCell>() + first;
    auto* to = bits->address<rules::u32>();
    launch_support("mark_touched", {&from, &count, &to});
    card_->wait();
    return bits->read_values<rules::u32>(0, words);
}

StoragePtr GpuEngine::copy(const Storage& from, const std::stop_token& /*stop*/) {
    StoragePtr to = card_->allocate(from.size());
    card_->copy(from, *to);
    return to;
}

std::uint64_t GpuEngine::reserve_stack(const Kernel& kernel) {
    constexpr std::size_t probes_stack = 2048;
    constexpr std::size_t call_overhead = 256;
    constexpr std::size_t deepest_stack = std::size_t{32} * 1024;
    // Without recursion the driver works out the stack itself.
    if (!kernel.recurses) {
        if (std::exchange(has_deep_stack_, false)) CUDA_CHECKED(cuCtxSetLimit, CU_LIMIT_STACK_SIZE, usual_stack_bytes);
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
    // `open_frame` measures the distance between frames, so the first frame and the one that it refuses need extra
    // room.
    CUDA_CHECKED(cuCtxSetLimit, CU_LIMIT_STACK_SIZE,
                 round_up<std::size_t>(for_calls + 3 * largest_frame + probes_stack, 16));
    return for_calls;
}

void GpuEngine::execute(const Execution& execution, const std::stop_token& stop) {
    if (execution.only_guards)
        execute_with_guards(execution, stop);
    else
        execute_with_probes(execution, stop);
}

void GpuEngine::execute_with_guards(const Execution& execution, const std::stop_token& stop) {
    const Kernel& kernel = *execution.kernel;
    if (!can_be_guarded(kernel, execution.setup)) throw GuardsGaveUp();
    const std::size_t buffers = execution.setup.first_shared_region - kernel.buffer_region(0);
    auto& modules = guarded_.get(execution.kernel, [] { return std::map<std::size_t, LoadedModule>(); });
    if (!modules.contains(buffers)) modules.try_emplace(buffers, card_, with_bounds_guards(kernel, buffers));
    const LoadedModule& module = modules.at(buffers);
    Launch shape = execution.launch;
    shape.shared_bytes += kernel.static_shared_bytes;
    const StoragePtr result = allocate(sizeof(GuardResult), {});
    GuardSetup setup = guard_setup_for(execution.regions, execution.setup);
    setup.result = result->address<GuardResult>();
    setup.host = card_->host_signals_on_card();

    const std::lock_guard cores_lock(Card::cores());
    const CancelOnStop cancel(*card_, stop);
    const auto start_slice = [&](std::uint32_t first, std::uint32_t count) {
        setup.first_block = first;
        setup.slice_blocks = count;
        CUDA_CHECKED(cuMemcpyHtoDAsync, module.variable("gridlens_guard_setup").address, &setup, sizeof setup,
                     card_->work_stream());
        start(module, execution, shape);
    };
    GuardResult found;
    const auto read_stop = [&] {
        found = result->read_values<GuardResult>(0, 1).front();
        throw_if_stopped(stop);
        if (found.has_given_up != 0) throw GuardsGaveUp();
        return rules::Running;
    };
    run_blocks(execution, start_slice, read_stop, stop);
    card_->wait(execution.patience.count() != 0 ? execution.patience : std::chrono::nanoseconds::max());
    read_stop();
    const rules::u32 flags = rules::Store;
    for (std::size_t index = 0; index < most_guarded_regions; ++index)
        if ((found.stored_regions >> index & 1) != 0)
            CUDA_CHECKED(cuMemcpyHtoDAsync,
                         reinterpret_cast<CUdeviceptr>(
                             &execution.setup.region_tallies[Kernel::first_global_region + index].flags),
                         &flags, sizeof flags, card_->work_stream());
    card_->wait();
}

void GpuEngine::execute_with_probes(const Execution& execution, const std::stop_token& stop) {
    const Kernel& kernel = *execution.kernel;
    const bool counts = execution.setup.counters != nullptr;
    const LoadedModule& module = (counts ? counting_ : checking_).get(execution.kernel, [&] {
        return LoadedModule(card_, link_with_probes(*card_, kernel, counts ? Probes::Counting : Probes::Checking,
                                                    counts ? counting_probes_ : probes_));
    });
    // All of the user's shared arrays lie in one dynamic allocation.
    Launch shape = execution.launch;
    shape.shared_bytes += kernel.static_shared_bytes;
    ProbeSetup setup{execution.setup, card_->host_signals_on_card(), nullptr, nullptr, 0, -1, 1, 0, 0, ~0U};
    std::uint32_t state_bytes = execution.setup.block_state_bytes;
    // A block keeps its state and shadows in its own shared memory if they fit, and otherwise in global memory.
    if (const auto offset = round_up<std::uint32_t>(shape.shared_bytes, 16);
        state_bytes != 0 && offset + state_bytes <= usual_shared_bytes) {
        setup.shared_state_offset = static_cast<int>(offset);
        shape.shared_bytes = offset + std::exchange(state_bytes, 0);
    }
    setup.places = std::min({shape.grid.count(), most_places, most_state_bytes / std::max(state_bytes, 1U)});
    std::vector<StoragePtr> scratch;
    const auto zeros = [&](std::size_t bytes) { return scratch.emplace_back(allocate(bytes, {})); };
    if (!counts) setup.finished_threads = zeros(setup.places * sizeof(rules::u32))->address<rules::u32>();
    if (state_bytes != 0) setup.block_states = zeros(std::size_t{setup.places} * state_bytes)->address<rules::u8>();
    if (counts) {
        setup.traffic_copies = traffic_copies(setup.rules);
        setup.rules = counting_in(
            zeros(setup.traffic_copies * setup.rules.traffic_words * sizeof(rules::u64))->address<rules::u64>(),
            setup.rules);
    }

    const std::lock_guard cores_lock(Card::cores());
    setup.stack_bytes = reserve_stack(kernel);
    const CancelOnStop cancel(*card_, stop);
    const auto start_slice = [&](std::uint32_t first, std::uint32_t count) {
        setup.first_block = first;
        setup.slice_blocks = count;
        if (first != 0 && !counts)
            CUDA_CHECKED(cuMemsetD32Async, reinterpret_cast<CUdeviceptr>(setup.finished_threads), 0, setup.places,
                         card_->work_stream());
        CUDA_CHECKED(cuMemcpyHtoDAsync, module.variable("gridlens_setup").address, &setup, sizeof setup,
                     card_->work_stream());
        start(module, execution, shape);
    };
    const auto read_stop = [&] {
        rules::StopReason reason = rules::Running;
        CUDA_CHECKED(cuMemcpyDtoH, &reason, reinterpret_cast<CUdeviceptr>(&setup.rules.tally->stop), sizeof reason);
        return reason;
    };
    run_blocks(execution, start_slice, read_stop, stop);
    rules::Visits* total = execution.setup.visits;
    auto active_words = static_cast<rules::u32>(divide_rounding_up<std::uint64_t>(shape.threads(), 32));
    if (counts)
        launch_support("add_up_copies",
                       {&setup.rules.visits, &setup.traffic_copies, &setup.rules.traffic_words, &total});
    else
        launch_support("count_active", {&setup.rules.active, &active_words, &setup.rules.tally});
    card_->wait();
}

void GpuEngine::start(const LoadedModule& module, const Execution& execution, const Launch& shape) {
    CUfunction entry = module.function(instrumented_entry);
    if (shape.shared_bytes > usual_shared_bytes) allow_shared_bytes(entry, shape.shared_bytes);
    std::vector<Bytes> parameters = execution.parameters;
    launch(*card_, entry, shape, pointers_to(parameters));
}

void GpuEngine::run_blocks(const Execution& execution, const SliceStarter& start_slice, const StopReader& read_stop,
                           const std::stop_token& stop) {
    const std::uint64_t blocks = execution.launch.grid.count();
    if (const std::uint32_t ends = execution.end_blocks; ends != 0) {
        if (run_in_slices(execution, 0, ends, start_slice, read_stop, stop))
            run_in_slices(execution, blocks - ends, blocks, start_slice, read_stop, stop);
    } else if (time_limit_ || (execution.patience.count() != 0 && !execution.only_guards)) {
        run_in_slices(execution, 0, blocks, start_slice, read_stop, stop);
    } else {
        start_slice(0, static_cast<std::uint32_t>(blocks));
    }
}

bool GpuEngine::run_in_slices(const Execution& execution, std::uint64_t first, std::uint64_t end,
                              const SliceStarter& start_slice, const StopReader& read_stop,
                              const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point first_began = Clock::now();
    const bool can_lose_patience = execution.patience.count() != 0;
    const std::chrono::microseconds longest = time_limit_.value_or(display_time_limit);
    // The CPU engine runs a few warps far faster than the probes do, so it takes over from a long launch of those.
    constexpr std::uint64_t few_threads = 256;
    const bool suits_cpu = can_lose_patience && !execution.only_guards && execution.launch.threads() <= few_threads;
    const auto fewest = static_cast<std::uint64_t>(card_->info().multiprocessors);
    // Blocks that wait for each other must start together.
    for (std::uint64_t slice = execution.kernel->can_wait ? end : fewest; first < end;) {
        const std::uint64_t count = std::min(slice, end - first);
        const Clock::time_point began = Clock::now();
        start_slice(static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count));
        first += count;
        card_->wait(time_limit_ || suits_cpu ? longest : std::chrono::nanoseconds::max());
        const Clock::duration taken = Clock::now() - began;
        const rules::StopReason reason = read_stop();
        if (reason == rules::Cancel && !stop.stop_requested()) throw Error(ErrorKind::TooLongForCard);
        if (reason != rules::Running) return false;
        rules::atomic_store(card_->host_signals().cancel, 0U);
        throw_if_stopped(stop);
        if (can_lose_patience && Clock::now() - first_began > execution.patience) {
            if (execution.only_guards) throw GuardsGaveUp();
            if (5 * first < end) throw LaunchTakesLong(first);
        }
        // Later blocks can have more to do, so slices stay far below the limit.
        if ((time_limit_ ? 16 : 2) * taken < longest) slice *= 256 * taken < longest ? 8 : 2;
        if (time_limit_ && 4 * taken > longest) slice = std::max(slice / 2, fewest);
    }
    return true;
}

void GpuEngine::launch_support(const char* name, std::vector<void*> parameters) {
    const Launch shape{{4 * static_cast<std::uint32_t>(card_->info().multiprocessors)}, {256}};
    launch(*card_, support_.function(name), shape, std::move(parameters));
}

std::vector<rules::BufferSummary> GpuEngine::summarise(std::span<const rules::SummaryJob> jobs,
                                                       const std::stop_token& /*stop*/) {
    const StoragePtr totals = allocate(jobs.size() * sizeof(rules::BufferSummary), {});
    auto* total = totals->address<rules::BufferSummary>();
    for (rules::SummaryJob job : jobs) {
        launch_support("summarise", {&job, &total});
        ++total;
    }
    card_->wait();
    return totals->read_values<rules::BufferSummary>(0, jobs.size());
}

}  // namespace gridlens::device
