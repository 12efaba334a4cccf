#include "gpu/emulator/cpu_engine.h"

#include <algorithm>
#include <numeric>
#include <thread>
#include <utility>

#include "gpu/emulator/block_scheduler.h"
#include "gpu/emulator/decoder.h"
#include "gpu/emulator/vectors.h"
#include "gpu/model/error.h"
#include "gpu/model/host_storage.h"
#include "gpu/platform/memory.h"
#include "gpu/rules/access.h"
#include "gpu/rules/summaries.h"
#include "gpu/trace/chunks.h"
#include "gpu/trace/traffic_tables.h"

namespace gridlens::emulator {
namespace {

/// One core's copy of an `Execution`. Every request adds to the same few traffic counters, so each core counts in
/// tables of its own, which the destructor adds to the shared ones. It also has its own regions, for the sake of
/// `LazyCopy`.
class CoreExecution {
public:
    explicit CoreExecution(const Execution& shared)
        : own_(shared),
          regions_(shared.setup.regions, shared.setup.regions + shared.setup.region_count),
          words_(shared.setup.traffic_words),
          totals_(reinterpret_cast<rules::u64*>(shared.setup.visits)) {
        if (totals_ != nullptr) own_.setup = counting_in(words_.data(), shared.setup);
        own_.setup.regions = regions_.data();
    }
    ~CoreExecution() {
        for (std::size_t index = 0; index < words_.size(); ++index)
            if (words_[index] != 0) rules::atomic_add(totals_[index], words_[index]);
    }
    CoreExecution(const CoreExecution&) = delete;
    CoreExecution& operator=(const CoreExecution&) = delete;

    [[nodiscard]] const Execution& get() const { return own_; }

private:
    Execution own_;
    std::vector<rules::Region> regions_;
    std::vector<rules::u64> words_;
    rules::u64* totals_;
};

void summarise_cells(const rules::SummaryJob& shared_job, std::uint32_t first, std::uint32_t end,
                     rules::BufferSummary& total) {
    // Local copies let the compiler keep both in registers.
    const rules::SummaryJob job = shared_job;
    rules::BufferSummary part = total;
    for (std::uint32_t cell = first; cell < end; ++cell) rules::summarise_cell(job, cell, part);
    total = part;
}

/// Most of a table is often still zero, and reading that is quicker than writing it.
void clear_used_parts(std::byte* start, std::size_t size) {
    constexpr std::size_t part_bytes = 4096;
    for (std::size_t first = 0; first < size; first += part_bytes) {
        const std::span part(start + first, std::min(part_bytes, size - first));
        if (part[0] != std::byte{} ||
            std::accumulate(part.begin(), part.end(), std::byte{}, std::bit_or()) != std::byte{})
            std::ranges::fill(part, std::byte{});
    }
}

std::uint32_t count_active(const Execution& execution) {
    const rules::u32* first = execution.setup.active;
    return std::transform_reduce(first, first + divide_rounding_up<std::uint64_t>(execution.launch.threads(), 32), 0U,
                                 std::plus(),
                                 [](std::uint32_t word) { return static_cast<std::uint32_t>(std::popcount(word)); });
}

}  // namespace

StoragePtr CpuEngine::allocate(std::size_t size, std::span<const std::byte> initial) {
    // Without huge pages, clearing an earlier run's pages is much quicker than faulting in fresh ones. A very large
    // table still gets fresh ones, because little of it may be touched.
    constexpr std::size_t largest_cleared = 128 << 20;
    const bool reuses_pages = !platform::has_huge_pages() && size <= largest_cleared;
    StoragePtr storage = reuses_pages ? allocate_to_overwrite(size) : allocate_on_host(size);
    if (reuses_pages) vectorised<clear_used_parts>()(storage->address(), size);
    std::ranges::copy(initial, storage->address());
    return storage;
}

StoragePtr CpuEngine::original(const StoragePtr& data) { return on_host(data); }

StoragePtr CpuEngine::copy(const Storage& from, const std::stop_token& stop) {
    constexpr std::uint64_t bytes_per_chunk = 2 << 20;
    if (from.is_zeros()) return allocate_on_host(from.size());
    StoragePtr to = allocate_to_overwrite(from.size());
    Chunks chunks(from.size(), bytes_per_chunk);
    chunks.share(cores_, [&] {
        chunks.drain([&](std::uint64_t first, std::uint64_t end) {
            std::copy(from.address() + first, from.address() + end, to->address() + first);
            return !stop.stop_requested();
        });
    });
    throw_if_stopped(stop);
    return to;
}

std::optional<double> CpuEngine::progress() const {
    const auto blocks = static_cast<double>(blocks_.load());
    return blocks != 0 ? std::optional(std::min(static_cast<double>(finished_blocks_) / blocks, 1.0)) : std::nullopt;
}

void CpuEngine::execute(const Execution& execution, const std::stop_token& stop) {
    const DecodedKernel& kernel_code = *decoded_kernels_.get(
        execution.kernel, [&] { return std::make_shared<const DecodedKernel>(decode(*execution.kernel)); });
    const rules::TraceSetup& setup = execution.setup;
    const auto cancel = [&] { rules::stop(setup, rules::Cancel, 0, 0); };
    const std::stop_callback on_stop(stop, cancel);
    Progress progress{std::chrono::nanoseconds(setup.stall_limit_ns)};

    constexpr std::uint64_t threads_per_chunk = 16384;
    const std::uint64_t blocks = execution.stops_after_first_block ? 1 : execution.launch.grid.count();
    // If blocks can wait for each other, cores take one at a time. Otherwise the awaited block could lie unstarted in
    // the chunk of a core that is waiting.
    const std::uint64_t largest_chunk =
        execution.kernel->can_wait ? 1 : threads_per_chunk / execution.launch.block.count();
    Chunks chunks(blocks, std::clamp<std::uint64_t>(blocks / cores_ / 16, 1, largest_chunk));
    const auto most_resident = divide_rounding_up<std::size_t>(most_resident_blocks(execution.launch), cores_);
    finished_blocks_ = 0;
    blocks_ = blocks;
    const std::shared_ptr<void> reset_progress_on_exit(nullptr, [&](void*) { blocks_ = 0; });
    chunks.share(cores_, [&] {
        try {
            const CoreExecution on_this_core(execution);
            Chunks::Run chunk;
            std::uint64_t unreported = 0;
            const auto next_block = [&]() -> std::optional<std::uint32_t> {
                if (chunk.empty()) {
                    finished_blocks_ += std::exchange(unreported, 0);
                    chunk = chunks.take();
                }
                return chunk.empty() ? std::nullopt : std::optional(static_cast<std::uint32_t>(chunk.first++));
            };
            run_blocks(kernel_code, on_this_core.get(), progress, most_resident, next_block,
                       [&](const BlockRunner&) { ++unreported; });
        } catch (...) {
            cancel();
            throw;
        }
    });
    if (rules::atomic_load(setup.tally->stop) != rules::Cancel) setup.tally->active_threads = count_active(execution);
}

std::vector<rules::BufferSummary> CpuEngine::summarise(std::span<const rules::SummaryJob> jobs,
                                                       const std::stop_token& stop) {
    constexpr std::uint64_t cells_per_chunk = 65536;
    std::vector<rules::BufferSummary> totals;
    for (const rules::SummaryJob& job : jobs) {
        rules::BufferSummary& total = totals.emplace_back();
        Chunks chunks(std::uint64_t{job.elements} + 2 * std::uint64_t{job.margin}, cells_per_chunk);
        chunks.share(cores_, [&] {
            rules::BufferSummary part{};
            chunks.drain([&](std::uint32_t first, std::uint32_t end) {
                vectorised<summarise_cells>()(job, first, end, part);
                return !stop.stop_requested();
            });
            rules::merge_into(total, part);
        });
        throw_if_stopped(stop);
    }
    return totals;
}

}  // namespace gridlens::emulator
