#include <benchmark/benchmark.h>

#include <thread>

#include <numeric>
#include "gpu/examine/examine.h"
#include "gpu/platform/system.h"
#include "gpu/replay/execution_log.h"
#include "gpu/run/profile.h"
#include "gpu/run/runner.h"
#include "gpu/trace/traffic.h"
#include "tests/bench/samples.h"
#include "tests/support/counting_engine.h"
#include "ui/files/launch_request.h"
#include "ui/files/source_file.h"
#include "ui/paint/default_picture.h"

// What full checking of the optimised build costs: owners, bounds, races and traffic. It needs no display.
namespace gridlens::test {
namespace {

files::LaunchRequest invert(Dim3 size, Dim3 block = {16, 16}) {
    const std::string shape = to_string(size);
    return {files::read_source(":/cases/image.cu"),
            "invert",
            {{}, block},
            {"in=" + shape, "out=" + shape, "width=" + std::to_string(size.x), "height=" + std::to_string(size.y)}};
}

files::LaunchRequest transpose() {
    return {files::read_source(":/cases/cooperate.cu"),
            "transpose<1, true>",
            {Dim3{32, 24}, Dim3{32, 32}},
            {"in=1024x768", "out=768x1024", "width=1024", "height=768"}};
}

files::LaunchRequest multiply(std::uint32_t side) {
    const std::string shape = to_string(Dim3{side, side});
    return {files::read_source(":/cases/cooperate.cu"),
            "multiply_tiled",
            {Dim3{side / 16, side / 16}, Dim3{16, 16}},
            {"a=" + shape, "b=" + shape, "c=" + shape, "n=" + std::to_string(side)}};
}

void on_cpu(benchmark::State& state, const files::LaunchRequest& request, unsigned cores) {
    Runner runner(EngineChoice::Cpu, ui::draw_default_picture);
    const Outcome first = runner.run(guess_scenario(runner, files::as_draft(request)));
    CountingEngine engine(cores);
    const double milliseconds = sample(state, [&] {
        trace_launch(engine, first.kernel->optimised, first.scenario.launch, first.arguments, {.counts_traffic = true});
    });
    double elements = 0;
    for (const Buffer& buffer : first.arguments.buffers) elements += static_cast<double>(buffer.shape.count());
    state.counters["ns_per_thread"] = milliseconds * 1e6 / static_cast<double>(first.scenario.launch.threads());
    state.counters["bytes_per_element"] = static_cast<double>(engine.peak_bytes()) / elements;
}

/// A whole trace on each core, with nothing shared. This is the most that the cores can give, which is less than their
/// number where they are hyperthreads.
void on_each_core(benchmark::State& state, const files::LaunchRequest& request, unsigned cores) {
    Runner runner(EngineChoice::Cpu, ui::draw_default_picture);
    const Outcome first = runner.run(guess_scenario(runner, files::as_draft(request)));
    const auto trace_alone = [&] {
        emulator::CpuEngine engine(1);
        trace_launch(engine, first.kernel->optimised, first.scenario.launch, first.arguments, {.counts_traffic = true});
    };
    const double milliseconds = sample(state, [&] {
        std::vector<std::jthread> threads(cores);
        for (std::jthread& thread : threads) thread = std::jthread(trace_alone);
    });
    state.counters["ms_per_trace"] = milliseconds / cores;
}

void inputs_of_an_element(benchmark::State& state, const files::LaunchRequest& request) {
    Runner runner(EngineChoice::Cpu, ui::draw_default_picture);
    const Outcome outcome = runner.run(guess_scenario(runner, files::as_draft(request)));
    sample(state, [&] {
        if (!replay::find_inputs(outcome, *outcome.trace, {2, 30'000}, {})) state.SkipWithError("no inputs");
    });
}

/// Logs blocks until the log is full, or with `is_sampled` those that `check` would.
void execution_log(benchmark::State& state, const files::LaunchRequest& request, bool is_sampled) {
    Runner runner(EngineChoice::Cpu, ui::draw_default_picture);
    const Outcome outcome = runner.run(guess_scenario(runner, files::as_draft(request)));
    std::vector<std::uint32_t> blocks(outcome.scenario.launch.grid.count());
    std::iota(blocks.begin(), blocks.end(), 0);
    if (is_sampled) blocks = replay::blocks_worth_logging(outcome.scenario.launch);
    sample(state, [&] {
        const replay::ExecutionLog log = replay::log_blocks(outcome, blocks, UINT64_MAX, {}, {}).value();
        state.counters["MiB"] = static_cast<double>(log.bytes()) / (1 << 20);
        state.counters["blocks"] = static_cast<double>(log.blocks.size());
    });
}

/// The card counts traffic in a run of its own.
void on_card(benchmark::State& state, const files::LaunchRequest& request, bool counts_traffic) {
    Runner runner(EngineChoice::Gpu, ui::draw_default_picture);
    const Scenario scenario = guess_scenario(runner, files::as_draft(request));
    const double milliseconds = sample(state, [&] {
        const Outcome outcome = runner.run(scenario);
        if (counts_traffic && !profile_launch(runner, outcome).traffic) state.SkipWithError("no traffic");
    });
    state.counters["ns_per_thread"] = milliseconds * 1e6 / static_cast<double>(scenario.launch.threads());
}

void add_all() {
    const bool has_card = Runner(EngineChoice::Auto, ui::draw_default_picture).engines().status().card != nullptr;
    const unsigned cores = platform::available_cores();
    const std::vector<std::pair<std::string, files::LaunchRequest>> launches{
        {"invert", invert(default_picture_size)},
        {"invert_20x20", invert(default_picture_size, {20, 20})},
        {"invert_ten_times", invert({3200, 2464})},
        {"transpose", transpose()},
        {"multiply_256", multiply(256)}};
    for (const auto& [name, request] : launches) {
        add_sampled("cpu/" + name, 21, on_cpu, request, cores);
        if (!has_card) continue;
        add_sampled("gpu/" + name, 41, on_card, request, true);
        add_sampled("gpu_without_traffic/" + name, 41, on_card, request, false);
    }
    add_sampled("log/inputs/multiply_256", 21, inputs_of_an_element, multiply(256));
    add_sampled("log/sampled/invert", 21, execution_log, invert(default_picture_size), true);
    add_sampled("log/sampled/multiply_256", 21, execution_log, multiply(256), true);
    add_sampled("log/full/multiply_512", 1, execution_log, multiply(512), false);
    for (const unsigned some : {1U, cores}) {
        add_sampled("cores/multiply_512/" + std::to_string(some), 3, on_cpu, multiply(512), some);
        add_sampled("cores/invert_ten_times/" + std::to_string(some), 5, on_cpu, invert({3200, 2464}), some);
    }
    add_sampled("cores/multiply_512/apart", 3, on_each_core, multiply(512), cores);
}

}  // namespace
}  // namespace gridlens::test

int main(int argc, char** argv) {
    gridlens::compile::serve_if_started_as_compiler(argc, argv);
    benchmark::Initialize(&argc, argv);
    gridlens::test::add_all();
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
