#include <algorithm>
#include <vector>

#include "gpu/record/stand_in/graph.h"

// The calls with two underscores are those that nvcc writes into every program.
namespace gridlens::stand_in {
namespace {

/// What stood between `<<<` and `>>>`.
struct LaunchConfiguration {
    dim3 grid, block;
    std::size_t shared_bytes;
    cudaStream_t stream;
    protocol::CallStack call_stack;
};

// This is a stack, because evaluating an argument may itself launch a kernel. It is never destroyed, because a
// destructor may launch too.
thread_local auto* configurations = new std::vector<LaunchConfiguration>;
/// The call stack of the latest `<<<...>>>`. `cudaLaunchKernel` cannot use its own, because it is called from the stub
/// that nvcc writes for the kernel, and that has the line of the kernel's definition.
thread_local protocol::CallStack launch_call_stack{};

/// A launch in the backlog or in a graph outlives the arguments on its caller's stack, and so needs copies of them.
struct CopiedArguments {
    CopiedArguments(const void* function, void** arguments) {
        while (const Word bytes =
                   send_request(protocol::GetParameterSize{address_of(function), values.size()}).reply.bytes) {
            const auto* first = static_cast<const char*>(arguments[values.size()]);
            addresses.push_back(values.emplace_back(first, first + bytes).data());
        }
    }

    std::vector<std::vector<char>> values;
    std::vector<void*> addresses;
};

/// nvcc's code only passes the handle of a fat binary on, so the handle is just the index of its module, plus one.
protocol::ModuleIndex module_of(void** handle) { return static_cast<protocol::ModuleIndex>(address_of(handle) - 1); }

protocol::LaunchKernel request_for(const cudaKernelNodeParams& launch, void* const* arguments, bool is_cooperative) {
    protocol::LaunchKernel request;
    request.is_cooperative = is_cooperative;
    request.host_function = address_of(launch.func);
    request.grid = {launch.gridDim.x, launch.gridDim.y, launch.gridDim.z};
    request.block = {launch.blockDim.x, launch.blockDim.y, launch.blockDim.z};
    request.dynamic_shared_bytes = launch.sharedMemBytes;
    request.arguments = address_of(static_cast<const void*>(arguments));
    return request;
}

/// All but the first say how fast a kernel runs, and change no result.
bool is_supported(const cudaLaunchAttribute& attribute) {
    return attribute.id == cudaLaunchAttributeCooperative || attribute.id == cudaLaunchAttributeIgnore ||
           attribute.id == cudaLaunchAttributeAccessPolicyWindow || attribute.id == cudaLaunchAttributePriority ||
           attribute.id == cudaLaunchAttributeProgrammaticStreamSerialization;
}

bool asks_for_cooperation(const cudaLaunchAttribute& attribute) {
    return attribute.id == cudaLaunchAttributeCooperative && attribute.val.cooperative != 0;
}

cudaError_t launch_kernel(const void* function, const LaunchConfiguration& configuration, void** arguments,
                          bool is_cooperative) {
    const protocol::StreamHandle handle = handle_of(configuration.stream);
    const cudaKernelNodeParams launch{const_cast<void*>(function),
                                      configuration.grid,
                                      configuration.block,
                                      static_cast<unsigned>(std::min<size_t>(configuration.shared_bytes, ~0U)),
                                      arguments,
                                      nullptr};
    if (is_capturing(handle) || is_held_up({handle}))
        return capture_or_queue(handle, launch_work(launch, is_cooperative, configuration.call_stack));
    protocol::LaunchKernel request = request_for(launch, arguments, is_cooperative);
    request.stream = handle;
    return send_request(request, configuration.call_stack).status;
}

}  // namespace

Work launch_work(const cudaKernelNodeParams& launch, bool is_cooperative, const protocol::CallStack& call_stack) {
    const auto copied = std::make_shared<CopiedArguments>(launch.func, launch.kernelParams);
    return as_work(request_for(launch, copied->addresses.data(), is_cooperative), call_stack, copied);
}

extern "C" {

void** __cudaRegisterFatBinary(void* /*code*/) {
    static Word registered = 0;
    return static_cast<void**>(pointer_to(++registered));
}
/// Under separate compilation, each file calls a function of its own instead, which gridlens defines to call this one.
void gridlens_register_module(void (*register_names)(void**)) { register_names(__cudaRegisterFatBinary(nullptr)); }
void __cudaRegisterFatBinaryEnd(void** /*handle*/) {}
void __cudaUnregisterFatBinary(void** /*handle*/) {}
char __cudaInitModule(void** /*handle*/) { return 1; }

void __cudaRegisterFunction(void** handle, const char* function, char*, const char* name, int, uint3*, uint3*, dim3*,
                            dim3*, int*) {
    send_request(protocol::RegisterKernel{address_of(function), host_string(name), module_of(handle)});
}
void __cudaRegisterVar(void** handle, char* variable, char*, const char* name, int, size_t bytes, int, int) {
    send_request(protocol::RegisterVariable{address_of(variable), host_string(name), bytes, false, module_of(handle)});
}
void __cudaRegisterManagedVar(void** handle, void** pointer, char*, const char* name, int, size_t bytes, int, int) {
    const auto [status, reply] = send_request(
        protocol::RegisterVariable{address_of(pointer), host_string(name), bytes, true, module_of(handle)});
    set_output_from(status, pointer, reply.address);
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
    configurations->push_back({grid, block, shared_bytes, stream, capture_call_stack()});
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, void* stream) {
    if (configurations->empty()) return fail(cudaErrorMissingConfiguration);
    const LaunchConfiguration& last = configurations->back();
    *grid = last.grid;
    *block = last.block;
    *shared_bytes = last.shared_bytes;
    *static_cast<cudaStream_t*>(stream) = last.stream;
    launch_call_stack = last.call_stack;
    configurations->pop_back();
    return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                             cudaStream_t stream) {
    const protocol::CallStack call_stack = launch_call_stack[0] != 0 ? launch_call_stack : capture_call_stack();
    launch_call_stack = {};
    return launch_kernel(function, {grid, block, shared_bytes, stream, call_stack}, arguments, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void* function, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
    return launch_kernel(function, {grid, block, shared_bytes, stream, capture_call_stack()}, arguments, true);
}

cudaError_t __cudaGetKernel(const void** kernel, const void* function) { return set_output(kernel, function); }
cudaError_t __cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                               cudaStream_t stream) {
    return cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* function, void** arguments) {
    if (!std::all_of(launch->attrs, launch->attrs + launch->numAttrs, is_supported))
        gridlens_unsupported("cudaLaunchAttribute");
    return launch_kernel(
        function, {launch->gridDim, launch->blockDim, launch->dynamicSmemBytes, launch->stream, capture_call_stack()},
        arguments, std::any_of(launch->attrs, launch->attrs + launch->numAttrs, asks_for_cooperation));
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
    const auto [status, reply] = send_request(protocol::FuncGetAttributes{address_of(function)});
    const auto dynamic_limit = send_request(protocol::GetDynamicSharedLimit{address_of(function)}).reply;
    *attributes = {};
    attributes->numRegs = static_cast<int>(reply.registers);
    attributes->sharedSizeBytes = reply.static_shared_bytes;
    attributes->localSizeBytes = reply.local_bytes;
    attributes->maxThreadsPerBlock = static_cast<int>(reply.max_block_threads);
    attributes->maxDynamicSharedSizeBytes = static_cast<int>(dynamic_limit.bytes);
    attributes->ptxVersion = attributes->binaryVersion =
        10 * send_request(protocol::DeviceGetAttribute{cudaDevAttrComputeCapabilityMajor}).reply.value +
        send_request(protocol::DeviceGetAttribute{cudaDevAttrComputeCapabilityMinor}).reply.value;
    return status;
}

cudaError_t cudaFuncSetAttribute(const void* function, cudaFuncAttribute attribute, int value) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return succeed_unless_faulted();
    return send_request(protocol::SetDynamicSharedLimit{address_of(function), value}).status;
}

// Preferences for the cache change no result.
cudaError_t cudaFuncSetCacheConfig(const void*, cudaFuncCache) { return succeed_unless_faulted(); }
cudaError_t cudaFuncSetSharedMemConfig(const void*, cudaSharedMemConfig) { return succeed_unless_faulted(); }

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* function, int threads,
                                                          size_t shared_bytes) {
    const auto [status, reply] =
        send_request(protocol::OccupancyMaxActiveBlocks{address_of(function), threads, shared_bytes});
    return set_output_from(status, blocks, reply.blocks);
}
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* function, int threads,
                                                                   size_t shared_bytes, unsigned /*flags*/) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, shared_bytes);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, const void* function, int blocks, int threads) {
    const auto [status, limit] = send_request(protocol::GetDynamicSharedLimit{address_of(function)});
    std::uint32_t most = 0;
    for (std::uint32_t step = 1 << 18; step != 0; step /= 2) {
        const protocol::OccupancyMaxActiveBlocks question{address_of(function), threads, most + step};
        if (most + step <= limit.bytes && static_cast<int>(send_request(question).reply.blocks) >= blocks) most += step;
    }
    return set_output_from(status, bytes, most);
}

}  // extern "C"
}  // namespace gridlens::stand_in
