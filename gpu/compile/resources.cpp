#include "gpu/compile/resources.h"

#include <algorithm>

#include "gpu/compile/compiler.h"
#include "gpu/model/error.h"

namespace gridlens {
namespace {

/// Returns the number that comes just before each occurrence of `words`.
std::vector<std::uint32_t> numbers_before(std::string_view text, std::string_view words) {
    std::vector<std::uint32_t> numbers;
    for (std::size_t end = text.find(words); end != std::string_view::npos; end = text.find(words, end + 1)) {
        const std::size_t start = text.find_last_not_of("0123456789", end - 1) + 1;
        if (start < end) numbers.push_back(std::stoul(std::string(text.substr(start, end - start))));
    }
    return numbers;
}

}  // namespace

KernelResources read_assembler_log(const std::string& log, const std::string& entry) {
    const std::string heading = "Compiling entry function '";
    const std::size_t start = log.find(heading + entry + '\'');
    if (start == std::string::npos) throw Error(ErrorKind::Internal, {log});
    const std::string_view part = std::string_view(log).substr(start, log.find(heading, start + 1) - start);
    const auto first = [&](std::string_view words) {
        const std::vector<std::uint32_t> numbers = numbers_before(part, words);
        return numbers.empty() ? 0 : numbers.front();
    };
    KernelResources resources{.registers = first(" registers"),
                              .stack_bytes = first(" bytes stack frame"),
                              .shared_bytes = first(" bytes smem"),
                              .barriers = first(" barriers")};
    for (const std::uint32_t bytes : numbers_before(part, " bytes spill stores")) resources.spill_store_bytes += bytes;
    for (const std::uint32_t bytes : numbers_before(part, " bytes spill loads")) resources.spill_load_bytes += bytes;
    constexpr std::string_view properties = "Function properties for ";
    for (std::size_t at = 0; (at = part.find(properties, at)) != std::string_view::npos;) {
        at += properties.size();
        const std::vector<std::uint32_t> frames = numbers_before(part.substr(at), " bytes stack frame");
        if (!frames.empty())
            resources.call_frames[std::string(part.substr(at, part.find('\n', at) - at))] = frames.front();
    }
    return resources;
}

KernelResources find_resources(compile::Compiler& compiler, const std::string& ptx, const std::string& entry,
                               const compile::CompileJob* made_by, BuildTarget target, const std::stop_token& stop) {
    std::vector<std::string> options{"-arch=sm_" + std::to_string(target.architecture)};
    if (target.register_cap != 0) options.push_back("--maxrregcount=" + std::to_string(target.register_cap));
    if (!compiler.toolkit().assembler.empty())
        return read_assembler_log(compiler.assemble(ptx, entry, options, stop), entry);
    // Without ptxas, use the assembler inside NVRTC. NVRTC takes no PTX as input, so the source is compiled again.
    if (made_by == nullptr || made_by->is_whole_file) throw Error(ErrorKind::CompileFailed, {"ptxas"});
    compile::CompileJob job = *made_by;
    std::erase_if(job.options, [](const std::string& option) { return option.starts_with("-arch="); });
    job.options.insert(job.options.end(), options.begin(), options.end());
    job.options.emplace_back("--ptxas-options=-v");
    // If a driver is installed, NVRTC caches what it has assembled, and a cached result comes with no log.
    if (compiler.toolkit().version >= 12090) job.options.emplace_back("--no-cache");
    return read_assembler_log(compiler.compile(job, stop).log, entry);
}

}  // namespace gridlens
