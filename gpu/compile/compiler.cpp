#include "gpu/compile/compiler.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "gpu/compile/nvcc.h"
#include "gpu/compile/tool_folder.h"
#include "gpu/model/error.h"

namespace gridlens {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Source, name, text, headers)
}

namespace gridlens::compile {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, source, options, instantiate)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Output, ptx, log, cubin, instantiated)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Toolkit, library, include_folder, nvcc, assembler, version, architectures)

namespace {

using nlohmann::json;

constexpr const char* helper_flag = "--serve-as-compiler";
[[maybe_unused]] constexpr rlim_t helper_memory_bytes = rlim_t{3} << 30;
/// Ends a stuck helper whose parent died before it could kill it.
constexpr unsigned orphan_seconds = 300;

json answer(const json& request) {
    try {
        return request.is_null() ? json(load_nvrtc()) : json(run_nvrtc(request.get<Job>()));
    } catch (const std::exception&) {
        const Error error = current_error();
        return {{"problem", error.problem()}, {"values", error.values()}};
    }
}

json unpack(const Message& message) {
    json reply = json::from_msgpack(message);
    if (reply.contains("problem")) throw Error(reply["problem"], reply["values"]);
    return reply;
}

}  // namespace

const Toolkit& Compiler::toolkit() {
    if (!toolkit_) toolkit_ = unpack(exchange(json::to_msgpack(nullptr), {})).get<Toolkit>();
    return *toolkit_;
}

Output Compiler::compile(const Job& job, const std::stop_token& stop) {
    if (!job.is_whole_file) return unpack(exchange(json::to_msgpack(job), stop)).get<Output>();
    const auto known = std::ranges::find(whole_files_, job, &std::pair<Job, Output>::first);
    if (known != whole_files_.end()) return known->second;
    constexpr std::size_t kept_builds = 4;
    whole_files_.emplace_front(job, run_nvcc(toolkit(), job, time_limit_, stop));
    if (whole_files_.size() > kept_builds) whole_files_.pop_back();
    return whole_files_.front().second;
}

std::string Compiler::assemble(const std::string& ptx, const std::string& entry,
                               const std::vector<std::string>& options, const std::stop_token& stop) {
    const ToolFolder folder;
    folder.write("in.ptx", ptx);
    std::vector<std::string> command{toolkit().assembler, "-v", "--entry=" + entry, "in.ptx", "-o", "out.cubin"};
    command.insert(command.end(), options.begin(), options.end());
    ToolFolder::Finished finished = folder.run(std::move(command), time_limit_, stop);
    if (!finished.succeeded) throw Error(Problem::CompileFailed, {finished.log});
    return std::move(finished.log);
}

Message Compiler::exchange(const Message& request, const std::stop_token& stop) {
    throw_if_stopped(stop);
    if (!helper_ || !helper_->channel().send(request)) {
        helper_ = std::make_unique<HelperProcess>(helper_flag);
        std::ignore = helper_->channel().send(request);  // a failure shows as a missing reply
    }
    if (auto reply = helper_->channel().receive(std::chrono::steady_clock::now() + time_limit_, stop)) return *reply;
    // Each keystroke cancels a compile, and one that is nearly done costs less than starting a new helper.
    constexpr std::chrono::milliseconds grace(120);
    if (!stop.stop_requested() || !helper_->channel().receive(std::chrono::steady_clock::now() + grace, {}))
        helper_.reset();
    throw_if_stopped(stop);
    throw Error(Problem::CompilerStopped, {std::to_string(time_limit_.count())});
}

void serve_if_started_as_compiler(int argc, char** argv) {
    if (argc != 2 || std::string_view(argv[1]) != helper_flag) return;
#ifndef GRIDLENS_SANITIZE  // whose shadow memory would count
    const rlimit memory{helper_memory_bytes, helper_memory_bytes};
    setrlimit(RLIMIT_DATA, &memory);
#endif
    Channel channel(STDIN_FILENO);
    while (const auto request = channel.receive()) {
        alarm(orphan_seconds);
        if (!channel.send(json::to_msgpack(answer(json::from_msgpack(*request))))) break;
        alarm(0);
    }
    _exit(0);
}

}  // namespace gridlens::compile
