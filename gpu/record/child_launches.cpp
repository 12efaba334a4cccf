// The part of `LaunchServer` that runs the launches which a kernel has made.
//
// Since CUDA 12, a kernel cannot wait for its children. So CUDA allows them to start only when their parent has ended,
// and here they do. Each is then checked and listed like a launch by the host, at the line of its `<<<...>>>`. Two
// children in different streams could run at the same time, and get a `stream-race` if they share what one writes.
#include <algorithm>

#include "gpu/lower/compiled_kernel.h"
#include "gpu/record/launch_server.h"

namespace gridlens::record {
namespace {

/// Each level takes some of gridlens's own stack.
constexpr std::size_t most_nested_launches = 1000;

// The values of `cudaStreamPerThread`, `cudaStreamTailLaunch` and `cudaStreamFireAndForget`.
constexpr Word per_thread_stream = 2, tail_stream = 3, fire_and_forget_stream = 4;

/// A number that two children of one launch share if they run one after the other. The default stream is one for each
/// block. `serial` is the child's own number.
StreamHandle queue_of(const rules::ChildLaunch& child, Word serial) {
    const Word block = Word{child.parent_block} * max_block_threads;
    const Word number = child.stream >= rules::first_created_stream ? child.stream
                        : child.stream == fire_and_forget_stream    ? serial
                        : child.stream == per_thread_stream         ? block + child.parent_thread
                                                                    : block;
    const Word kind = child.stream < per_thread_stream ? 0 : std::min<Word>(child.stream, rules::first_created_stream);
    return StreamHandle{kind << 56 | number};
}

std::vector<Bytes> separate_arguments(const NotedLaunch& child, const ptx::Function& entry) {
    const std::vector<std::uint64_t> offsets = argument_offsets(entry);
    Bytes all = child.arguments;
    all.resize(offsets.back());
    std::vector<Bytes> arguments;
    for (std::size_t index = 0; index < entry.parameters.size(); ++index) {
        const std::byte* first = &all[offsets[index]];
        arguments.emplace_back(first, first + entry.variables[entry.parameters[index]].bytes);
    }
    return arguments;
}

}  // namespace

const LaunchServer::RegisteredKernel& LaunchServer::find_child(protocol::ModuleIndex parents_module,
                                                               std::uint64_t function_address) {
    RegisteredKernel& kernel = child_kernels_[{parents_module, function_address}];
    // The parent's own file comes first, because another may have a private kernel of the same name.
    for (std::size_t step = 0; step < runtime_.modules.size() && !kernel.compiled; ++step) {
        kernel.module = static_cast<protocol::ModuleIndex>((parents_module + step) % runtime_.modules.size());
        const ProgramModule& module = *runtime_.modules[kernel.module];
        const auto has_address = [&](const ptx::Function& each) {
            return each.is_entry && ptx::function_address(each.name) == function_address;
        };
        if (std::ranges::count_if(module.ptx.functions, has_address) != 1) continue;
        kernel.name = module.kernel_name_of(std::ranges::find_if(module.ptx.functions, has_address)->name);
        kernel.compiled = runner_.kernels().compile(module.source, kernel.name, stop_);
    }
    if (!kernel.compiled)
        throw Error(ErrorKind::MissingCall, {"cudaLaunchDevice", std::to_string(runtime_.where.line)});
    for (const auto& [host_function, registered] : kernels_)
        if (registered.module == kernel.module && registered.name == kernel.name)
            kernel.shared_limit = registered.shared_limit;
    return kernel;
}

std::vector<PendingAccesses::Access> LaunchServer::run_children(const LaunchCall& call, LaunchResult result) {
    if (!result.children.empty() && call.depth == most_nested_launches)
        throw Error(ErrorKind::LaunchesTooDeep, {std::to_string(most_nested_launches)});
    // Sorting by block makes the order the same in each run. Tail launches wait for all the others.
    std::ranges::stable_sort(result.children, {}, [](const NotedLaunch& each) {
        return std::pair(each.launch.stream == tail_stream, each.launch.parent_block);
    });
    const std::vector<SourceLine>& sites = call.kernel.compiled->optimised->sites;
    std::vector<PendingAccesses::Access> of_all;
    PendingAccesses of_siblings;
    for (Word serial = 0; const NotedLaunch& child : result.children) {
        const rules::ChildLaunch& noted = child.launch;
        const SourceLine where = runtime_.where = sites[noted.site < sites.size() ? noted.site : 0];
        const RegisteredKernel& kernel = find_child(call.kernel.module, noted.kernel);
        const LaunchCall own{kernel,
                             {{noted.grid[0], noted.grid[1], noted.grid[2]},
                              {noted.block[0], noted.block[1], noted.block[2]},
                              noted.shared_bytes},
                             separate_arguments(child, kernel.compiled->optimised->entry()),
                             call.stream,
                             false,
                             result.call_index,
                             call.depth + 1};
        LaunchResult ran = run_launch(own);
        std::vector<PendingAccesses::Access> accesses;
        accesses.reserve(ran.footprints.size());
        for (Footprint& footprint : ran.footprints) accesses.push_back({std::move(footprint), ran.call_index});
        std::ranges::move(run_children(own, std::move(ran)), std::back_inserter(accesses));

        const StreamHandle queue = queue_of(noted, serial++);
        for (const auto& [footprint, call_index] : accesses) {
            if (noted.stream == tail_stream) break;
            if (const auto conflict = of_siblings.find_conflict(footprint, {{queue, SIZE_MAX}}))
                runtime_.report_race({.mistake = HostFindingKind::StreamsRace,
                                      .where = where,
                                      .step = call_index,
                                      .writes = footprint.writes},
                                     runtime_.memory.find(footprint.allocation)->known_as, *conflict);
            of_siblings.add(queue, {footprint, call_index});
        }
        std::ranges::move(accesses, std::back_inserter(of_all));
    }
    return of_all;
}

}  // namespace gridlens::record
