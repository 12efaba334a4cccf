#include "gpu/replay/shared_memory.h"

#include <algorithm>

#include "gpu/emulator/cpu_engine.h"
#include "gpu/emulator/host_storage.h"
#include "gpu/emulator/observer.h"
#include "gpu/replay/story.h"
#include "gpu/trace/buffer_summary.h"

namespace gridlens::replay {
namespace {

constexpr std::int64_t margin = 4096;

class SharedWatcher : public emulator::Observer {
public:
    SharedWatcher(const Kernel& kernel, const Outcome& outcome, SharedTrace& trace, const TraceOptions& options)
        : kernel_(kernel),
          trace_(trace),
          options_(options),
          first_region_(kernel.buffer_region(outcome.arguments.buffers.size())),
          shared_bytes_(kernel.static_shared_bytes + outcome.scenario.launch.shared_bytes),
          strays_(2 * kernel.shared.size()) {
        trace.arrays = shared_arrays(outcome);
    }

    void before(const emulator::Moment& moment) override {
        const rules::Thread& first = moment.thread(std::countr_zero(moment.lanes));
        if (first.barriers > trace_.all_barriers) {
            trace_.all_barriers = first.barriers;
            if (first.barriers == trace_.moment.barriers) keep({first.shared, shared_bytes_}, &BufferTrace::before);
            if (first.barriers == trace_.moment.barriers + 1) keep({first.shared, shared_bytes_}, &BufferTrace::after);
        }
        if (moment.manner().bits == 0 || first.barriers != trace_.moment.barriers) return;
        emulator::for_each_lane(moment.lanes, [&](std::uint32_t lane) {
            const auto [region, offset] = moment.target(lane);
            if (region < first_region_ || !moment.passes_guard(lane)) return;
            for (const Direction direction : {Direction::Reads, Direction::Writes})
                if ((moment.manner().access() >> static_cast<int>(direction) & 1) != 0)
                    enter(region - first_region_, offset, moment.manner().bytes(),
                          {moment.thread(lane).number, direction, kernel_.sites[moment.site()]});
        });
    }

    void block_ended(std::span<const rules::u8> shared) override {
        if (trace_.all_barriers <= trace_.moment.barriers) keep(shared, &BufferTrace::after);
    }

    void summarise(const Launch& launch) {
        summarise_buffers(engine_, trace_.arrays, launch, false);
        std::ranges::sort(trace_.watched);
        trace_.watched.erase(std::unique(trace_.watched.begin(), trace_.watched.end()), trace_.watched.end());
    }

private:
    void keep(std::span<const rules::u8> shared, StoragePtr BufferTrace::*moment) {
        for (std::size_t index = 0; index < trace_.arrays.size(); ++index) {
            StoragePtr& kept = trace_.arrays[index].*moment;
            const std::span rest = shared.subspan(kernel_.shared[index].shared_offset);
            kept = engine_.allocate(kept->size(), std::as_bytes(rest.first(std::min(kept->size(), rest.size()))));
        }
    }

    void enter(std::size_t array, std::int64_t offset, std::int64_t bytes, const ElementAccess& access) {
        BufferTrace& traced = trace_.arrays[array];
        OwnerMap& map = access.direction == Direction::Reads ? traced.reads : traced.writes;
        const std::int64_t size = traced.buffer.type.bytes;
        const auto elements = static_cast<std::int64_t>(traced.buffer.shape.count());
        if (!map.cells) map.cells = engine_.allocate((elements + 2 * margin) * sizeof(rules::Cell), {});
        if (offset < 0 || offset + bytes > elements * size) {
            std::set<ThreadNumber>& threads = strays_[2 * array + static_cast<int>(access.direction)];
            threads.insert(access.thread);
            map.out_of_bounds_threads = static_cast<std::uint32_t>(threads.size());
        }
        const std::int64_t start = offset + margin * size;
        for (std::int64_t cell = start / size;
             start >= 0 && cell * size < start + bytes && cell < elements + 2 * margin; ++cell) {
            if (options_.watch == ElementRef{array, cell - margin} && trace_.watched.size() < rules::max_watch_records)
                trace_.watched.push_back(access);
            if (options_.focus && !options_.focus->contains(access.thread)) continue;
            rules::Cell& owners = map.cells->address<rules::Cell>()[cell];
            owners = {std::max(owners.lowest_inverted, ~access.thread), std::max(owners.highest, access.thread),
                      owners.count + 1};
        }
    }

    const Kernel& kernel_;
    SharedTrace& trace_;
    const TraceOptions& options_;
    emulator::CpuEngine engine_{1};
    std::uint32_t first_region_, shared_bytes_;
    std::vector<std::set<ThreadNumber>> strays_;
};

}  // namespace

std::vector<BufferTrace> shared_arrays(const Outcome& outcome) {
    const std::shared_ptr<const Kernel> kernel = replayable(outcome);
    std::vector<BufferTrace> arrays;
    if (!kernel) return arrays;
    for (const KernelVariable& array : kernel->shared) {
        const std::uint64_t bytes =
            array.memory == MemoryKind::Shared ? array.bytes : outcome.scenario.launch.shared_bytes;
        const Dim3 flat{std::max(static_cast<std::uint32_t>(bytes / array.type.bytes), 1U)};
        BufferTrace& traced = arrays.emplace_back();
        traced.buffer = {array.name, array.type, array.shape.count() != 0 ? array.shape : flat, false, nullptr};
        traced.reads.margin = traced.writes.margin = margin;
        traced.before = traced.after = emulator::allocate_on_host(traced.buffer.shape.count() * array.type.bytes);
    }
    return arrays;
}

SharedTrace trace_shared(const Outcome& outcome, SharedMoment moment, const TraceOptions& options,
                         const std::stop_token& stop) {
    const Launch& launch = outcome.scenario.launch;
    moment.block = static_cast<std::uint32_t>(std::min<std::uint64_t>(moment.block, launch.grid.count() - 1));
    SharedTrace trace{moment, 0, {}, {}};
    const std::shared_ptr<const Kernel> kernel = replayable(outcome);
    if (!kernel || kernel->shared.empty()) return trace;
    SharedWatcher watcher(*kernel, outcome, trace, options);
    emulator::replay(kernel, launch, outcome.arguments, {moment.block}, watcher, options, stop);
    if (moment.barriers > trace.all_barriers)
        return trace_shared(outcome, {moment.block, trace.all_barriers}, options, stop);
    watcher.summarise(launch);
    return trace;
}

}  // namespace gridlens::replay
