#include "gpu/record/recorder.h"

#include <csignal>
#include <future>

#include "gpu/compile/build.h"
#include "gpu/record/process.h"
#include "gpu/record/server.h"
#include "gpu/run/completion.h"
#include "gpu/source/whole_file.h"

namespace gridlens::record {
namespace {

using protocol::Call;
using Clock = std::chrono::steady_clock;

/// Those that can be listed or blamed. Finding a line costs time.
bool needs_line(Call call) {
    return (call >= Call::FindVariable && call <= Call::Launch && call != Call::Locate) || call == Call::Wait ||
           call == Call::Reset || call == Call::Lacks || call == Call::Touch;
}

class Recorder {
public:
    Recorder(Runner& runner, Executable& executable, const ptx::Module& module, Transcript& transcript,
             const Options& options, const std::stop_token& stop)
        : executable_(executable),
          transcript_(transcript),
          options_(options),
          process_(executable, options.invocation, transcript, stop, [this] { show_progress(); }),
          server_(process_, transcript, runner, DeviceProfile(runner.status(), runner.limits_of(runner.architecture())),
                  module, options, stop) {}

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
        server_.settle();
    }

private:
    void serve_next() {
        where_ = {};
        const protocol::Request request = process_.next_request();
        if (needs_line(request.call)) where_ = executable_.line_of(request.callers);
        // A launch may take long, and what led up to it should be on show meanwhile.
        constexpr std::size_t shown_at_once = 100;
        show_progress(request.call == Call::Launch && transcript_.steps.size() < shown_at_once);
        process_.answer(server_.serve(request, where_));
    }

    void conclude(const Process::Ending& ending) {
        // The terminal sends these to the program as well as to us.
        if (ending.signal == SIGINT || ending.signal == SIGTERM) return note_stop(ending);
        transcript_.exit_code = ending.signal != 0 ? 128 + ending.signal : ending.code;
        if (ending.signal == 0) return server_.report_exit(ending.code);
        server_.report_crash(ending.signal, ending.last_words.address, executable_.line_of(ending.last_words.callers));
    }

    void note_stop(const Process::Ending& ending) {
        transcript_.add({.mistake = Mistake::Stopped,
                         .where = where_.line != 0 ? where_ : executable_.line_of(ending.last_words.callers)});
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
    Server server_;
    SourceLine where_;  ///< Of the call that is being served.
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
