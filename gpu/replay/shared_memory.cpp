#include "gpu/replay/shared_memory.h"

#include <algorithm>

#include "gpu/emulator/cpu_engine.h"
#include "gpu/model/host_storage.h"
#include "gpu/replay/timeline.h"
#include "gpu/trace/buffer_summary.h"

namespace gridlens::replay {
namespace {

constexpr std::int64_t margin = 4096;

class PhaseReader {
public:
    PhaseReader(const Kernel& kernel, const BoundLaunch& bound, SharedTrace& trace, const TraceOptions& options)
        : kernel_(kernel),
          trace_(trace),
          options_(options),
          first_region_(kernel.buffer_region(bound.arguments.buffers.size())),
          out_of_bounds_threads_(2 * kernel.shared.size()) {
        trace.arrays = shared_arrays(bound);
    }

    void read(const Timeline& timeline, const Moment& moment) {
        const std::uint32_t wanted = trace_.moment.barriers;
        trace_.all_barriers = moment.barriers;
        if (moment.kind == Moment::Barrier && moment.barriers == wanted)
            keep(timeline.shared_memory[moment.detail], &BufferTrace::before);
        if (moment.kind == Moment::End ? moment.barriers <= wanted
                                       : moment.kind == Moment::Barrier && moment.barriers == wanted + 1)
            keep(timeline.shared_memory[moment.detail], &BufferTrace::after);
        if (moment.kind != Moment::Access || moment.barriers != wanted) return;
        emulator::for_each_lane(moment.lanes, [&](std::uint32_t lane) {
            const LoggedPlace place = timeline.places[moment.detail_of(lane)];
            for (const Direction direction : {Direction::Reads, Direction::Writes})
                if (place.region >= first_region_ && moment.goes(direction))
                    enter(place.region - first_region_, place.offset, moment.access.bytes(),
                          {moment.first_thread + lane, direction, kernel_.sites[moment.site]});
        });
    }

    void summarise(const Launch& launch) {
        summarise_buffers(engine_, trace_.arrays, launch, false);
        std::ranges::sort(trace_.watched);
        trace_.watched.erase(std::unique(trace_.watched.begin(), trace_.watched.end()), trace_.watched.end());
    }

private:
    void keep(std::span<const std::byte> shared, StoragePtr BufferTrace::*contents) {
        for (std::size_t index = 0; index < trace_.arrays.size(); ++index) {
            StoragePtr& kept = trace_.arrays[index].*contents;
            const std::span rest = shared.subspan(kernel_.shared[index].shared_offset);
            kept = engine_.allocate(kept->size(), rest.first(std::min(kept->size(), rest.size())));
        }
    }

    void enter(std::size_t array, std::int64_t offset, std::int64_t bytes, const ElementAccess& access) {
        BufferTrace& traced = trace_.arrays[array];
        OwnerMap& map = access.direction == Direction::Reads ? traced.reads : traced.writes;
        const std::int64_t size = traced.buffer.type.bytes;
        const auto elements = static_cast<std::int64_t>(traced.buffer.shape.count());
        if (!map.cells) map.cells = engine_.allocate((elements + 2 * margin) * sizeof(rules::OwnerCell), {});
        if (offset < 0 || offset + bytes > elements * size) {
            std::set<ThreadNumber>& threads = out_of_bounds_threads_[2 * array + static_cast<int>(access.direction)];
            threads.insert(access.thread);
            map.out_of_bounds_threads = static_cast<std::uint32_t>(threads.size());
        }
        const std::int64_t start = offset + margin * size;
        for (std::int64_t cell = start / size;
             start >= 0 && cell * size < start + bytes && cell < elements + 2 * margin; ++cell) {
            if (options_.watch == ElementRef{array, cell - margin} && trace_.watched.size() < rules::max_watch_records)
                trace_.watched.push_back(access);
            if (options_.focus && !options_.focus->contains(access.thread)) continue;
            rules::OwnerCell& owners = map.cells->address<rules::OwnerCell>()[cell];
            owners = {std::max(owners.lowest_inverted, ~access.thread), std::max(owners.highest, access.thread),
                      owners.count + 1};
        }
    }

    const Kernel& kernel_;
    SharedTrace& trace_;
    const TraceOptions& options_;
    emulator::CpuEngine engine_{1};
    std::uint32_t first_region_;
    std::vector<std::set<ThreadNumber>> out_of_bounds_threads_;
};

}  // namespace

std::vector<BufferTrace> shared_arrays(const BoundLaunch& bound) {
    const std::shared_ptr<const Kernel> kernel = replayable(bound);
    std::vector<BufferTrace> arrays;
    if (!kernel) return arrays;
    for (const KernelVariable& array : kernel->shared) {
        const std::uint64_t bytes =
            array.memory == MemoryKind::Shared ? array.bytes : bound.scenario.launch.shared_bytes;
        const Dim3 flat{std::max(static_cast<std::uint32_t>(bytes / array.type.bytes), 1U)};
        BufferTrace& traced = arrays.emplace_back();
        traced.buffer = {array.name, array.type, array.shape.count() != 0 ? array.shape : flat, false, nullptr};
        traced.reads.margin = traced.writes.margin = margin;
        traced.before = traced.after = allocate_on_host(traced.buffer.shape.count() * array.type.bytes);
    }
    return arrays;
}

SharedTrace trace_shared(const BoundLaunch& bound, BarrierPhase phase, const TraceOptions& options,
                         const std::stop_token& stop) {
    const Launch& launch = bound.scenario.launch;
    phase.block = static_cast<std::uint32_t>(std::min<std::uint64_t>(phase.block, launch.grid.count() - 1));
    SharedTrace trace{phase, 0, {}, {}};
    const std::shared_ptr<const Kernel> kernel = replayable(bound);
    if (!kernel || kernel->shared.empty()) return trace;
    PhaseReader reader(*kernel, bound, trace, options);
    read_timeline(bound, {{phase.block}, Moment::Access | Moment::Barrier | Moment::End}, options, stop,
                  [&](const Timeline& timeline) {
                      for (const Moment& moment : timeline.moments) reader.read(timeline, moment);
                  });
    if (phase.barriers > trace.all_barriers)
        return trace_shared(bound, {phase.block, trace.all_barriers}, options, stop);
    reader.summarise(launch);
    return trace;
}

}  // namespace gridlens::replay
