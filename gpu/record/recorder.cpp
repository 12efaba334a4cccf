#include "gpu/record/recorder.h"

#include <csignal>
#include <future>

#include "gpu/record/device_link.h"

#include "gpu/record/program_process.h"
#include "gpu/record/server.h"
#include "gpu/run/runner.h"

#include "gpu/source/whole_file.h"

namespace gridlens::record {
namespace {

using Clock = std::chrono::steady_clock;

class Recorder {
public:
    Recorder(Runner& runner, Executable& executable, const ProgramModules& modules, Transcript& transcript,
             const RecorderOptions& options, const std::stop_token& stop)
        : executable_(executable),
          transcript_(transcript),
          options_(options),
          process_(executable, options.invocation, transcript, stop, [this] { show_progress(); }),
          server_(process_, transcript, runner,
                  DeviceProfile(runner.engines().status(), runner.target().limits_of(runner.target().architecture())),
                  modules, options, stop) {}

    void run() {
        try {
            for (;;) serve_next();
        } catch (const ProgramProcess::Ended&) {
            conclude(process_.wait_for_end());
        } catch (const LaunchServer::KernelStopped&) {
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
        const auto [request, call_stack] = process_.next_request();
        if (needs_source_line(request)) where_ = executable_.line_of(call_stack);
        // A launch may take long, and what led up to it should be on show meanwhile.
        constexpr std::size_t shown_at_once = 100;
        show_progress(request.holds<protocol::LaunchKernel>() && transcript_.steps.size() < shown_at_once);
        std::shared_ptr<void> during_launch;
        if (options_.on_launch && request.holds<protocol::LaunchKernel>())
            during_launch = options_.on_launch(where_, ++launches_);
        const protocol::EndCall end = server_.serve(request, where_);
        during_launch.reset();
        process_.end_call(end);
    }

    void conclude(const ProgramProcess::ExitInfo& info) {
        // The terminal sends these to the program as well as to us.
        if (info.signal == SIGINT || info.signal == SIGTERM) return note_stop(info);
        transcript_.exit_code = info.signal != 0 ? 128 + info.signal : info.code;
        if (info.signal == 0) return server_.report_exit(info.code);
        server_.report_crash(info.signal, info.crash_report.fault_address,
                             executable_.line_of(info.crash_report.call_stack));
    }

    void note_stop(const ProgramProcess::ExitInfo& info) {
        transcript_.add({.mistake = HostFindingKind::Stopped,
                         .where = where_.line != 0 ? where_ : executable_.line_of(info.crash_report.call_stack)});
    }

    void show_progress(bool at_once = false) {
        const Clock::time_point start = Clock::now();
        if (!options_.on_progress || (!at_once && start < next_progress_)) return;
        options_.on_progress(transcript_);
        // A long transcript takes a while to hand over, so the pause grows with the time that this took.
        next_progress_ = start + std::chrono::milliseconds(100) + 20 * (Clock::now() - start);
    }

    Executable& executable_;
    Transcript& transcript_;
    const RecorderOptions& options_;
    ProgramProcess process_;
    Server server_;
    SourceLine where_;  ///< Of the call that is being served.
    Clock::time_point next_progress_;
    std::size_t launches_ = 0;
};

/// A missing header of OpenGL's is no mistake in the program, so it gets advice of its own.
Error with_drawing_advice(const Error& error) {
    const bool is_for_drawing = error.kind() == ErrorKind::MissingHeader && error.values().back().starts_with("GL");
    return is_for_drawing ? Error(ErrorKind::NoDrawingLibrary, {error.values().back()}) : error;
}

/// A file's first launch needs its `-G` build. The host code takes longer to build than the kernels did, so there is a
/// free core for that now.
void compile_first_kernel(Runner& runner, const ProgramModules& modules, const std::stop_token& stop) {
    const auto first = std::ranges::find_if(modules, [](const auto& module) { return !module->kernel_names.empty(); });
    if (first == modules.end()) return;
    try {
        runner.kernels().compile((*first)->source, (*first)->kernel_names.front(), stop);
    } catch (const Error&) {
        // The program may never launch that kernel. If it does, it gets the error there.
        return;
    }
}

}  // namespace

int usual_architecture(Runner& runner, const Project& project) {
    if (project.built_architecture != 0) return project.built_architecture;
    const int own = runner.target().architecture();
    const bool uses_thrust = std::ranges::any_of(
        project.files, [](const Source& file) { return file.mentions("thrust/") || file.mentions("DeviceTransform"); });
    return uses_thrust ? std::min(own, 80) : own;
}

Transcript record_program(Runner& runner, const Project& project, const RecorderOptions& options,
                          const std::stop_token& stop) {
    Transcript transcript;
    transcript.project = project;
    if (project.is_one_file() && !source::has_main(project.files[0].text))
        throw Error(ErrorKind::NotAProgram, {project.files[0].name});
    transcript.engine = runner.engines().status().card ? EngineKind::Gpu : EngineKind::Cpu;
    const compile::Toolkit toolkit = runner.compiler().toolkit();
    if (!toolkit.builds_programs()) throw Error(ErrorKind::NoNvcc);
    auto linked = std::async(std::launch::async, [&, architecture = runner.target().architecture()] {
        return std::make_unique<Executable>(toolkit, project, architecture, stop);
    });
    ProgramModules modules;
    try {
        modules = build_modules(runner, project, stop);
    } catch (const Error& error) {
        throw with_drawing_advice(error);
    }
    if (project.built_program.empty()) compile_first_kernel(runner, modules, stop);
    const std::unique_ptr<Executable> executable = linked.get();
    Recorder(runner, *executable, modules, transcript, options, stop).run();
    return transcript;
}

}  // namespace gridlens::record
