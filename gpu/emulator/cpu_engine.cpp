#include "gpu/emulator/cpu_engine.h"

#include <sched.h>

#include <algorithm>
#include <future>
#include <numeric>
#include <thread>

#include "gpu/emulator/block_runner.h"
#include "gpu/emulator/decoder.h"
#include "gpu/emulator/host_storage.h"
#include "gpu/trace/access_rules.h"
#include "gpu/trace/summary_rules.h"

namespace gridlens::emulator {
namespace {

/// Hands out consecutive runs of items, so that cores work on memory that lies apart.
class Chunks {
public:
    Chunks(std::uint64_t items, std::uint64_t per_chunk) : items_(items), per_chunk_(per_chunk) {}

    /// Calls `work` on as many cores as there is work for, this one included.
    template <class Work>
    void share(unsigned cores, Work work) const {
        const auto workers = std::min<std::uint64_t>(cores, divide_rounding_up(items_, per_chunk_));
        std::vector<std::future<void>> helpers;
        for (std::uint64_t helper = 1; helper < workers; ++helper)
            helpers.push_back(std::async(std::launch::async, work));
        work();
        for (std::future<void>& helper : helpers) helper.get();
    }

    /// Visits items until none is left or `visit` returns false.
    template <class Visit>
    void drain(Visit visit) {
        for (std::uint64_t first = 0; (first = next_.fetch_add(per_chunk_)) < items_;)
            for (std::uint64_t item = first; item < std::min(first + per_chunk_, items_); ++item)
                if (!visit(static_cast<std::uint32_t>(item))) return;
    }

private:
    std::uint64_t items_, per_chunk_;
    std::atomic<std::uint64_t> next_ = 0;
};

/// A launch as one core sees it. Every request adds to the same few counters, so each core has its own until it ends.
class CoreExecution {
public:
    explicit CoreExecution(const Execution& shared)
        : own_(shared),
          words_(shared.setup.traffic_words),
          totals_(reinterpret_cast<rules::u64*>(shared.setup.visits)) {
        if (totals_ == nullptr) return;
        own_.setup.visits = reinterpret_cast<rules::Visits*>(words_.data());
        own_.setup.counters = reinterpret_cast<rules::Counters*>(
            words_.data() + (reinterpret_cast<rules::u64*>(shared.setup.counters) - totals_));
    }
    ~CoreExecution() {
        for (std::size_t index = 0; index < words_.size(); ++index)
            if (words_[index] != 0) rules::add(totals_[index], words_[index]);
    }
    CoreExecution(const CoreExecution&) = delete;
    CoreExecution& operator=(const CoreExecution&) = delete;

    [[nodiscard]] const Execution& get() const { return own_; }

private:
    Execution own_;
    std::vector<rules::u64> words_;
    rules::u64* totals_;
};

}  // namespace

unsigned CpuEngine::available_cores() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
    return std::max(std::thread::hardware_concurrency(), 1U);
}

StoragePtr CpuEngine::allocate(std::size_t size, std::span<const std::byte> initial) {
    StoragePtr storage = allocate_on_host(size);
    std::ranges::copy(initial, storage->address());
    return storage;
}

StoragePtr CpuEngine::original(const std::shared_ptr<const Bytes>& data) { return view_on_host(data); }

StoragePtr CpuEngine::copy(const Storage& from) { return allocate(from.size(), {from.address(), from.size()}); }

void CpuEngine::execute(const Execution& execution, const std::stop_token& stop) {
    const Program& program = programs_.get(execution.kernel, [&] { return decode(*execution.kernel); });
    const rules::Setup& setup = execution.setup;
    const auto cancel = [&] { rules::stop(setup, rules::Cancel, 0, 0); };
    const std::stop_callback on_stop(stop, cancel);
    Progress progress{std::chrono::nanoseconds(setup.patience_ns)};

    constexpr std::uint64_t threads_per_chunk = 16384;
    const std::uint64_t blocks = execution.launch.grid.count();
    Chunks chunks(
        blocks, std::clamp<std::uint64_t>(blocks / cores_ / 8, 1, threads_per_chunk / execution.launch.block.count()));
    chunks.share(cores_, [&] {
        try {
            const CoreExecution on_this_core(execution);
            BlockRunner runner(program, on_this_core.get(), progress);
            chunks.drain([&](std::uint32_t block) {
                runner.run(block);
                progress.note();
                return rules::peek(setup.tally->stop) == rules::Running;
            });
        } catch (...) {
            cancel();
            throw;
        }
    });
}

rules::BufferSummary CpuEngine::summarise(const rules::SummaryJob& job) {
    constexpr std::uint64_t cells_per_chunk = 65536;
    rules::BufferSummary total{};
    Chunks chunks(std::uint64_t{job.elements} + 2 * std::uint64_t{job.margin}, cells_per_chunk);
    chunks.share(cores_, [&] {
        rules::BufferSummary part{};
        chunks.drain([&](std::uint32_t cell) {
            rules::summarise_cell(job, cell, part);
            return true;
        });
        rules::merge_into(total, part);
    });
    return total;
}

std::uint32_t CpuEngine::count_bits(const Storage& words) {
    const auto* first = words.address<const std::uint32_t>();
    return std::transform_reduce(first, first + words.size() / 4, 0U, std::plus(),
                                 [](std::uint32_t word) { return static_cast<std::uint32_t>(std::popcount(word)); });
}

}  // namespace gridlens::emulator
