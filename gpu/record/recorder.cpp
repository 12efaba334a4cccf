#include "gpu/record/recorder.h"

#include <driver_types.h>

#include <csignal>
#include <future>

#include "gpu/compile/build.h"
#include "gpu/compile/names.h"
#include "gpu/record/allocating.h"
#include "gpu/record/copying.h"
#include "gpu/record/launching.h"
#include "gpu/run/completion.h"
#include "gpu/source/whole_file.h"

namespace gridlens::record {
namespace {

using protocol::Call;
using protocol::Handle;
using Clock = std::chrono::steady_clock;

/// Those that can be listed or blamed. Finding a line costs time.
bool needs_line(Call call) {
    return (call >= Call::FindVariable && call <= Call::Launch && call != Call::Locate) || call == Call::Wait ||
           call == Call::Reset || call == Call::Lacks;
}

/// What a runtime still does once a kernel has faulted.
bool outlives_fault(Call call) { return call >= Call::Reset && call != Call::MemoryInfo; }

class Recorder {
public:
    Recorder(Runner& runner, Executable& executable, const ptx::Module& module, Transcript& transcript,
             const Options& options, const std::stop_token& stop)
        : executable_(executable),
          transcript_(transcript),
          options_(options),
          process_(executable, options.invocation, transcript, stop, [this] { show_progress(); }),
          runtime_{process_, transcript, DeviceProfile(runner.status())},
          allocating_(runtime_, module),
          launching_(runtime_, runner, compile::kernel_names(module), options.run, options.data_budget, stop) {}

    void run() {
        try {
            for (;;) serve_next();
        } catch (const Process::Ended&) {
            conclude(process_.wait_for_end());
        } catch (const Launching::Stuck&) {
            process_.terminate();
        } catch (const Cancelled&) {
            note_stop(process_.terminate());
        } catch (const std::exception&) {
            transcript_.why_ended = current_error();
            process_.terminate();
        }
        launching_.settle_gaps();
    }

private:
    void serve_next() {
        runtime_.where = {};
        const protocol::Request request = process_.next_request();
        if (needs_line(request.call)) runtime_.where = executable_.line_of(request.callers);
        // A launch may take long, and what led up to it should be on show meanwhile.
        constexpr std::size_t shown_at_once = 100;
        show_progress(request.call == Call::Launch && transcript_.steps.size() < shown_at_once);
        const bool is_dead = runtime_.lasting_status != 0 && !outlives_fault(request.call);
        const Answer answer = is_dead ? Answer() : serve(request.call, request.values);
        const int status =
            runtime_.lasting_status != 0 && !outlives_fault(request.call) ? runtime_.lasting_status : answer.status;
        process_.answer({protocol::Task::Answer, status, runtime_.lasting_status, answer.values});
    }

    Answer serve(Call call, const Values& values) {
        const CardInfo& device = runtime_.device.info();
        switch (call) {
        case Call::NameKernel: return launching_.name_kernel(values);
        case Call::NameVariable: return allocating_.name_variable(values);
        case Call::FindVariable: return allocating_.find_variable(values);
        case Call::Allocate: return allocating_.allocate(values);
        case Call::Register: return allocating_.register_host(values);
        case Call::Free: return allocating_.free(values);
        case Call::Locate: return allocating_.locate(values);
        case Call::Copy: return copy(runtime_, values);
        case Call::Set: return set(runtime_, values);
        case Call::Launch: return launching_.launch(values);
        case Call::KernelInfo: return launching_.kernel_info(values);
        case Call::Occupancy: return launching_.occupancy(values);
        case Call::Reset: return reset();
        case Call::Attribute: {
            const std::optional<int> value = runtime_.device.attribute(static_cast<int>(values[0]));
            return {value ? cudaSuccess : cudaErrorInvalidValue, {static_cast<Word>(value.value_or(0))}};
        }
        case Call::DeviceName:
            return {
                process_.write(values[0],
                               std::as_bytes(std::span(device.name).first(std::min(device.name.size(), values[1] - 1))))
                    ? cudaSuccess
                    : cudaErrorInvalidValue};
        case Call::MemoryInfo:
            return {cudaSuccess,
                    {device.memory_bytes - std::min(device.memory_bytes, runtime_.memory.used_bytes()),
                     device.memory_bytes}};
        case Call::Lacks:
            throw Error(Problem::MissingCall,
                        {process_.read_text(values[0], values[1]), std::to_string(runtime_.where.line)});
        default: return serve_streams(call, values).value_or(Answer{cudaErrorInvalidResourceHandle});
        }
    }

    /// Nothing for a bad handle.
    std::optional<Answer> serve_streams(Call call, const Values& values) {
        Streams& streams = runtime_.streams;
        const auto kind = static_cast<Handle>(values[0]);
        if (call == Call::Create) return Answer{cudaSuccess, {streams.create(kind, values[1])}};
        if (call == Call::Destroy && streams.destroy(kind, values[1])) return Answer();
        if (call == Call::Flags && streams.has(Handle::Stream, values[0]))
            return Answer{cudaSuccess, {streams.flags(values[0])}};
        if (call == Call::RecordEvent && streams.has(Handle::Event, values[0]) &&
            streams.has(Handle::Stream, values[1])) {
            streams.record(values[0], values[1]);
            return Answer();
        }
        if (call == Call::QueueAfterEvent && streams.has(Handle::Stream, values[0]) &&
            streams.has(Handle::Event, values[1])) {
            streams.queue_after(values[0], values[1]);
            return Answer();
        }
        if (call == Call::Wait && streams.has(kind, values[1])) {
            if (runtime_.wait(kind, values[1])) runtime_.list({Step::Wait});
            return Answer();
        }
        if (call != Call::ElapsedTime || !streams.time_of(values[0]) || !streams.time_of(values[1]))
            return std::nullopt;
        transcript_.asks_event_times = true;
        return Answer{
            cudaSuccess,
            {static_cast<Word>(
                std::chrono::nanoseconds(*streams.time_of(values[1]) - *streams.time_of(values[0])).count())}};
    }

    Answer reset() {
        runtime_.wait(Handle::Device, 0);
        runtime_.list({Step::Reset});
        allocating_.reset();
        runtime_.streams = {};
        runtime_.lasting_status = 0;
        return {};
    }

    void conclude(const Process::Ending& ending) {
        // The terminal sends these to the program as well as to us.
        if (ending.signal == SIGINT || ending.signal == SIGTERM) return note_stop(ending);
        transcript_.exit_code = ending.signal != 0 ? 128 + ending.signal : ending.code;
        if (ending.signal != 0) {
            const Allocation* touched = runtime_.memory.find(ending.last_words.address);
            const AddressSpace::Freed* freed = runtime_.memory.find_freed(ending.last_words.address);
            HostFinding crash{.mistake = Mistake::Crash,
                              .amount = static_cast<Word>(ending.signal),
                              .where = executable_.line_of(ending.last_words.callers)};
            if (touched != nullptr ? touched->on_host == 0 : freed != nullptr) {
                crash.mistake = Mistake::HostTouchesDevice;
                crash.operand = touched != nullptr ? touched->operand : freed->operand;
                crash.other_line = touched != nullptr ? 0 : freed->line;
            }
            return transcript_.add(crash);
        }
        launching_.report_unwaited();
        // After a fault nothing can be freed, and a program that gives up is not expected to.
        if (runtime_.lasting_status == 0 && (ending.code == 0 || !transcript_.has_any(Severity::Error)))
            allocating_.report_leaks();
    }

    void note_stop(const Process::Ending& ending) {
        transcript_.add(
            {.mistake = Mistake::Stopped,
             .where = runtime_.where.line != 0 ? runtime_.where : executable_.line_of(ending.last_words.callers)});
    }

    void show_progress(bool at_once = false) {
        const Clock::time_point start = Clock::now();
        if (!options_.on_progress || (!at_once && start < next_progress_)) return;
        options_.on_progress(transcript_);
        // A long transcript takes a while to hand over.
        next_progress_ = start + std::chrono::milliseconds(100) + 20 * (Clock::now() - start);
    }

    Executable& executable_;
    Transcript& transcript_;
    const Options& options_;
    Process process_;
    Runtime runtime_;
    Allocating allocating_;
    Launching launching_;
    Clock::time_point next_progress_;
};

compile::Build build_kernels(Runner& runner, const Source& source, const std::stop_token& stop) {
    try {
        compile::Build build = runner.build(source, stop);
        if (build.host_error) throw Error(*build.host_error);
        if (build.job && build.job->options.back() == "-rdc=true")
            throw Error(Problem::MissingDefinitions, {"-rdc=true"});
        return build;
    } catch (const Error& error) {
        throw as_slips(error, source).value_or(error);
    }
}

}  // namespace

Transcript record_program(Runner& runner, const Source& source, const Options& options, const std::stop_token& stop) {
    if (!source::has_main(source.text)) throw Error(Problem::NotAProgram, {source.name});
    Transcript transcript;
    transcript.source = source;
    transcript.engine = runner.status().card ? EngineKind::Gpu : EngineKind::Cpu;
    const compile::Toolkit toolkit = runner.toolkit();
    if (toolkit.nvcc.empty()) throw Error(Problem::NoNvcc);
    auto linked = std::async(std::launch::async, [&, architecture = runner.architecture()] {
        return std::make_unique<Executable>(toolkit, source, architecture, stop);
    });
    const compile::Build build = build_kernels(runner, source, stop);
    const std::unique_ptr<Executable> executable = linked.get();
    Recorder(runner, *executable, build.module, transcript, options, stop).run();
    return transcript;
}

}  // namespace gridlens::record
