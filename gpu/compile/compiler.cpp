#include "gpu/compile/compiler.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "gpu/compile/nvcc.h"
#include "gpu/compile/tool_folder.h"
#include "gpu/model/error.h"

namespace gridlens {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Source, name, text, headers)
}

namespace gridlens::compile {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompileJob, source, options, instantiate)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompileOutput, ptx, log, cubin, instantiated)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Toolkit, library, include_folder, nvcc, assembler, zig, version, architectures)

namespace {

using nlohmann::json;

constexpr const char* helper_flag = "--serve-as-compiler";
[[maybe_unused]] constexpr std::uint64_t helper_memory_bytes = std::uint64_t{3} << 30;
/// Ends a stuck helper whose parent died before it could kill it.
constexpr std::chrono::seconds orphan_time(300);

json answer(const json& request) {
    try {
        return request.is_null() ? json(load_nvrtc()) : json(run_nvrtc(request.get<CompileJob>()));
    } catch (const std::exception&) {
        const Error error = current_error();
        return {{"problem", error.kind()}, {"values", error.values()}};
    }
}

json unpack(const Message& message) {
    json reply = json::from_msgpack(message);
    if (reply.contains("problem")) throw Error(reply["problem"], reply["values"]);
    return reply;
}

}  // namespace

const Toolkit& Compiler::toolkit() {
    // The user may have fetched a toolkit since the last call.
    std::error_code unknown;
    if (const bool has_own = std::filesystem::exists(own_toolkit_folder(), unknown);
        std::exchange(has_own_toolkit_, has_own) != has_own) {
        toolkit_.reset();
        helper_.reset();
    }
    if (!toolkit_) toolkit_ = unpack(exchange(json::to_msgpack(nullptr), {})).get<Toolkit>();
    return *toolkit_;
}

CompileOutput Compiler::compile(const CompileJob& job, const std::stop_token& stop) {
    if (!job.is_whole_file) return unpack(exchange(json::to_msgpack(job), stop)).get<CompileOutput>();
    const auto known = std::ranges::find(whole_files_, job, &std::pair<CompileJob, CompileOutput>::first);
    if (known != whole_files_.end()) return known->second;
    constexpr std::size_t kept_builds = 16;
    // A few calls of Thrust make nvcc instantiate hundreds of kernels.
    const int patience = job.source.mentions("thrust/") || job.source.mentions("cub/") ? 5 : 1;
    whole_files_.emplace_front(job, run_nvcc(toolkit(), job, patience * time_limit_, stop));
    if (whole_files_.size() > kept_builds) whole_files_.pop_back();
    return whole_files_.front().second;
}

std::string Compiler::assemble(const std::string& ptx, const std::string& entry,
                               const std::vector<std::string>& options, const std::stop_token& stop) {
    const ToolFolder folder;
    folder.write("in.ptx", ptx);
    std::vector<std::string> command{toolkit().assembler, "-v", "--entry=" + entry, "in.ptx", "-o", "out.cubin"};
    command.insert(command.end(), options.begin(), options.end());
    ToolFolder::Finished finished = folder.run(command, time_limit_, stop);
    if (!finished.succeeded) throw Error(ErrorKind::CompileFailed, {finished.log});
    return std::move(finished.log);
}

Message Compiler::exchange(const Message& request, const std::stop_token& stop) {
    throw_if_stopped(stop);
    if (!helper_ || !helper_->channel().send(request)) {
        helper_ = std::make_unique<HelperProcess>(helper_flag);
        std::ignore = helper_->channel().send(request);  // a failure shows as a missing reply
    }
    if (auto reply = helper_->channel().receive(std::chrono::steady_clock::now() + time_limit_, stop)) return *reply;
    // Each keystroke cancels a compile. Waiting for one that is nearly done costs less than starting a new helper.
    constexpr std::chrono::milliseconds grace(120);
    if (!stop.stop_requested() || !helper_->channel().receive(std::chrono::steady_clock::now() + grace, {}))
        helper_.reset();
    throw_if_stopped(stop);
    throw Error(ErrorKind::CompilerStopped, {std::to_string(time_limit_.count())});
}

void serve_if_started_as_compiler(int argc, char** argv) {
    if (argc != 2 || std::string_view(argv[1]) != helper_flag) return;
#ifndef GRIDLENS_SANITIZE  // a sanitizer's shadow memory would exceed the limit
    platform::limit_own_memory(helper_memory_bytes);
#endif
    Channel channel(platform::File::standard_input());
    while (const auto request = channel.receive()) {
        platform::end_own_process_after(orphan_time);
        if (!channel.send(json::to_msgpack(answer(json::from_msgpack(*request))))) break;
        platform::end_own_process_after({});
    }
    std::_Exit(0);
}

}  // namespace gridlens::compile
