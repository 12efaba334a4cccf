// The access rule is written three times, for speed. Here random requests go through each short way and through the
// plain rule, and the two traces must be the same.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <numeric>
#include <sstream>

#include "gpu/model/host_storage.h"
#include "gpu/trace/traffic.h"
#include "tests/property/scripted_engine.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

/// It never runs. It only supplies every kind of memory, element and access for the scripts to combine.
constexpr const char* every_kind_of_access = R"(
__device__ int counter[40];
__constant__ float table[40];
__global__ void k(char* bytes, short* halves, int* words, float3* triples, float4* quads, long long* longs) {
    __shared__ int tile[40];
    __shared__ char flags[64];
    const int i = threadIdx.x;
    tile[i] = bytes[i] + halves[i] + table[i];
    flags[i] = 1;
    __syncthreads();
    bytes[i] = flags[i ^ 1];
    halves[i] = tile[i ^ 1] + tile[i ^ 2] + tile[i ^ 3];
    words[i] = 1;
    words[i + 40] = 2;
    const float4 quad = quads[i];
    quads[i + 1] = {quad.x, quad.y, triples[i].x, quad.w};
    longs[i] = longs[i + 1] + atomicAdd(&counter[i], 1) + atomicAdd_block(&tile[0], 1);
    *(volatile int*)words += 3;
})";

int from_to(int lowest, int highest) { return *rc::gen::resize(100, rc::gen::inRange(lowest, highest + 1)); }
bool one_in(int chances) { return from_to(1, chances) == chances; }

/// Mostly in bounds and regular, as the short ways need, and now and then not.
ScriptedRequest random_request(const std::vector<std::size_t>& regions) {
    ScriptedRequest request{
        .follows_barrier = one_in(4),
        .synced_lanes = *rc::gen::element(0U, 0U, emulator::all_lanes, emulator::all_lanes, 0xffffU, 0xff00ff00U),
        .warp = static_cast<std::uint32_t>(from_to(0, 2)),
        .lanes = one_in(2) ? *rc::gen::resize(100, rc::gen::arbitrary<emulator::Mask>()) : emulator::all_lanes,
        .access = static_cast<std::size_t>(from_to(0, 99)),
        .region = *rc::gen::elementOf(regions),
        .misaligned_lanes = one_in(8) ? *rc::gen::element(emulator::all_lanes, 1U << from_to(0, 31)) : 0,
        .steps_per_block = *rc::gen::element(0, 0, 8)};
    const int first = one_in(2) ? 0 : from_to(-1, 12);
    const int stride = *rc::gen::element(0, 1, 1, 1, 2);
    const int period = *rc::gen::element(32, 32, 16, 8);
    for (int lane = 0; lane < static_cast<int>(warp_size); ++lane)
        request.steps[lane] = first + stride * (lane % period);
    if (one_in(6)) request.steps[from_to(0, 31)] = *rc::gen::element(-1, 5, 39, 40, 1 << 28);
    return request;
}

/// All that the rule has recorded, a line for each thing, so that a difference can be read.
std::string describe_trace(const Trace& trace) {
    std::ostringstream text;
    const auto line = [&](const auto&... values) { ((text << values << ' '), ...) << '\n'; };
    for (const bool is_active : trace.are_active({0, static_cast<std::uint32_t>(trace.launch.threads())}))
        text << is_active;
    for (const Fault& fault : trace.faults)
        line("fault", fault.kind, fault.name, fault.threads, fault.thread, fault.where.line, fault.offset,
             fault.access_bytes);
    for (const Race& race : trace.races)
        line("race", race.name, race.elements, race.element, static_cast<int>(race.idiom), race.first.thread,
             race.second.value_or(RacingAccess{}).thread);
    for (const ElementAccess& access : trace.watched)
        line("watched", access.thread, static_cast<int>(access.direction), access.where.line);
    for (const BufferTrace& buffer : trace.buffers) {
        line(buffer.buffer.name, buffer.has_atomic_or_volatile, buffer.is_written_and_shared, buffer.reads.max_accesses,
             buffer.writes.max_accesses);
        for (const ElementSpan& span : {buffer.untouched, buffer.reads.touched, buffer.reads.shared, buffer.reads.stray,
                                        buffer.writes.touched, buffer.writes.shared, buffer.writes.stray})
            line("span", span.count, span.first, span.last);
        for (const StoragePtr& words : {buffer.reads.cells, buffer.writes.cells, buffer.written}) {
            if (!words) continue;
            const auto values = words->read_values<std::uint32_t>(0, words->size() / 4);
            for (std::size_t index = 0; index < values.size(); ++index)
                if (values[index] != 0) text << index << ':' << values[index] << ' ';
            line("end");
        }
    }
    for (const AccessTraffic& access : trace.traffic->accesses)
        line("traffic", access.name, access.where.line, access.cost.requests, access.cost.lanes, access.cost.transfers,
             access.cost.fewest_transfers, access.cost.used_bytes);
    return text.str();
}

void expect_the_plain_rules_trace(AccessRule rule) {
    const Call call{{2}, {72}, {"bytes=160", "halves=80", "words=64", "triples=24", "quads=40", "longs=40"}};
    const Outcome compiled = run(EngineKind::Cpu, every_kind_of_access, call);
    const auto kernel = std::make_shared<Kernel>(*compiled.kernel->optimised);
    // A script never waits, so its buffers may be copied lazily.
    kernel->can_spin = false;
    Arguments arguments = compiled.arguments;
    // As in a program's allocation, of which only the first half has been set.
    Bytes written(arguments.buffers[5].data->size() / 8);
    std::fill_n(written.begin(), written.size() / 2, std::byte{0xff});
    arguments.buffers[5].written = storage_of(written);
    const int regions = static_cast<int>(kernel->buffer_region(arguments.buffers.size()) + kernel->shared.size());

    int racy = 0;
    int faulty = 0;
    const auto check_script = [&] {
        // Requests must meet for their order to matter, so a script keeps to a few regions, one of them shared.
        const std::vector<std::size_t> used{static_cast<std::size_t>(from_to(0, regions - 1)),
                                            static_cast<std::size_t>(from_to(0, regions - 1)),
                                            static_cast<std::size_t>(regions - from_to(1, 2))};
        // A script of streaks alone often leaves a buffer unwritten, which has a short way too.
        std::vector<ScriptedRequest> script(one_in(4) ? 1 : from_to(1, 24));
        for (ScriptedRequest& request : script) request = random_request(used);
        // Whole warps on whole rows have short ways of their own, and seldom meet by chance.
        const bool keeps_to_rows = one_in(3);
        for (ScriptedRequest& request : script) {
            if (!keeps_to_rows || one_in(8)) continue;
            request.lanes = emulator::all_lanes;
            request.misaligned_lanes = 0;
            std::iota(request.steps.begin(), request.steps.end(), *rc::gen::element(0, 0, 0, 1, 16));
        }
        // So do streaks, which repeat a request at even distances, and warps that take the same way one after another.
        for (int streaks = from_to(0, 2); streaks > 0; --streaks) {
            ScriptedRequest start = random_request(used);
            const int step = *rc::gen::element(from_to(-2, 9), 1);
            const int warp_step = from_to(0, 1);
            const int length = from_to(2, 12);
            for (int walks = from_to(1, 3); walks > 0; --walks, start.warp += from_to(0, 2)) {
                ScriptedRequest request = start;
                for (int left = length + (one_in(6) ? 1 : 0); left > 0; --left, request.warp += warp_step) {
                    for (int& each : request.steps) each += step;
                    script.push_back(request);
                }
            }
        }
        TraceOptions options{.counts_traffic = true};
        if (one_in(6)) options.focus = ThreadRange{static_cast<ThreadNumber>(from_to(0, 60)), 20};
        if (one_in(6)) options.watch = ElementRef{static_cast<std::size_t>(from_to(0, 5)), from_to(0, 8)};

        kernel->syncs_warps = one_in(3);
        const bool loads_write = one_in(2);
        ScriptedEngine plain(AccessRule::Plain, script, loads_write);
        ScriptedEngine quick(rule, script, loads_write);
        const Trace expected = trace_launch(plain, kernel, compiled.scenario.launch, arguments, options);
        // Only the CPU engine keeps owners as runs.
        options.is_for_report = rule == AccessRule::ByWarp && one_in(2);
        RC_ASSERT(describe_trace(trace_launch(quick, kernel, compiled.scenario.launch, arguments, options)) ==
                  describe_trace(expected));
        RC_ASSERT(quick.bytes_seen() == plain.bytes_seen());
        racy += expected.races.empty() ? 0 : 1;
        faulty += expected.faults.empty() ? 0 : 1;
    };
    // Some ways through the rule take a rare sequence of requests, so each case tries several scripts.
    EXPECT_TRUE(rc::check([&] {
        for (int scripts = 0; scripts < 10; ++scripts) check_script();
    }));
    EXPECT_GT(racy, 100);
    EXPECT_GT(faulty, 100);
}

TEST(AccessRules, TheCpuEnginesWayByWarpIsThePlainRule) { expect_the_plain_rules_trace(AccessRule::ByWarp); }

TEST(AccessRules, TheCardsShortWayIsThePlainRule) { expect_the_plain_rules_trace(AccessRule::AsOnCard); }

}  // namespace
}  // namespace gridlens::test
