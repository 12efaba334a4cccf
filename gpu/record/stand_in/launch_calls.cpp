#include <vector>

#include "gpu/record/stand_in/backlog.h"
#include "gpu/record/stand_in/link.h"

// The calls with two underscores are those that nvcc writes into every program.
namespace gridlens::stand_in {
namespace {

/// What stood between `<<<` and `>>>`.
struct Configuration {
    dim3 grid, block;
    std::size_t shared_bytes;
    cudaStream_t stream;
    protocol::Callers callers;
};

// An argument may itself launch a kernel, hence a stack. It is never destroyed, because a destructor may launch too.
thread_local auto* configurations = new std::vector<Configuration>;
/// By the launch itself, the innermost line of the user's is the kernel's own heading.
thread_local protocol::Callers launch_callers{};

/// A launch that has to wait outlives the caller's arguments.
struct CopiedArguments {
    CopiedArguments(const void* function, void** arguments) {
        while (const Word bytes = ask(Call::ParameterBytes, function, values.size()).values[0]) {
            const auto* first = static_cast<const char*>(arguments[values.size()]);
            addresses.push_back(values.emplace_back(first, first + bytes).data());
        }
    }

    std::vector<std::vector<char>> values;
    std::vector<void*> addresses;
};

}  // namespace

extern "C" {

void** __cudaRegisterFatBinary(void* /*code*/) {
    static void* handle = nullptr;
    return &handle;
}
void __cudaRegisterFatBinaryEnd(void** /*handle*/) {}
void __cudaUnregisterFatBinary(void** /*handle*/) {}
char __cudaInitModule(void** /*handle*/) { return 1; }

void __cudaRegisterFunction(void**, const char* function, char*, const char* name, int, uint3*, uint3*, dim3*, dim3*,
                            int*) {
    ask(Call::NameKernel, function, name, std::strlen(name));
}
void __cudaRegisterVar(void**, char* variable, char*, const char* name, int, size_t bytes, int, int) {
    ask(Call::NameVariable, variable, name, std::strlen(name), bytes, false);
}
void __cudaRegisterManagedVar(void**, void** pointer, char*, const char* name, int, size_t bytes, int, int) {
    ask(Call::NameVariable, pointer, name, std::strlen(name), bytes, true).into(pointer);
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
    configurations->push_back({grid, block, shared_bytes, stream, find_callers()});
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, void* stream) {
    if (configurations->empty()) return fail(cudaErrorMissingConfiguration);
    const Configuration& last = configurations->back();
    *grid = last.grid;
    *block = last.block;
    *shared_bytes = last.shared_bytes;
    *static_cast<cudaStream_t*>(stream) = last.stream;
    launch_callers = last.callers;
    configurations->pop_back();
    return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                             cudaStream_t stream) {
    const protocol::Callers callers = launch_callers[0] != 0 ? launch_callers : find_callers();
    launch_callers = {};
    const Queue queue{word(stream)};
    const auto copied = is_held_up(queue) ? std::make_shared<CopiedArguments>(function, arguments) : nullptr;
    const Values values{
        word(function), grid.x,  grid.y,       grid.z,       block.x,
        block.y,        block.z, shared_bytes, queue.stream, word(copied ? copied->addresses.data() : arguments)};
    return copied ? send_in_order(queue, Call::Launch, values, copied, callers)
                  : send(Call::Launch, values, callers).status;
}

cudaError_t __cudaGetKernel(const void** kernel, const void* function) { return give(kernel, function); }
cudaError_t __cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                               cudaStream_t stream) {
    return cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* function, void** arguments) {
    if (launch->numAttrs != 0) gridlens_lacks("cudaLaunchAttribute");
    return cudaLaunchKernel(function, launch->gridDim, launch->blockDim, arguments, launch->dynamicSmemBytes,
                            launch->stream);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
    const Answer info = ask(Call::KernelInfo, function);
    *attributes = {};
    info.into(&attributes->numRegs, 0);
    info.into(&attributes->sharedSizeBytes, 1);
    info.into(&attributes->localSizeBytes, 2);
    ask(Call::SharedLimit, function, false).into(&attributes->maxDynamicSharedSizeBytes);
    attributes->ptxVersion = attributes->binaryVersion = GRIDLENS_ARCHITECTURE;
    return info.into(&attributes->maxThreadsPerBlock, 3);
}

cudaError_t cudaFuncSetAttribute(const void* function, cudaFuncAttribute attribute, int value) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return accept();
    return ask(Call::SharedLimit, function, true, value).status;
}

// Preferences for the cache change no result.
cudaError_t cudaFuncSetCacheConfig(const void*, cudaFuncCache) { return accept(); }
cudaError_t cudaFuncSetSharedMemConfig(const void*, cudaSharedMemConfig) { return accept(); }

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* function, int threads,
                                                          size_t shared_bytes) {
    return ask(Call::Occupancy, function, threads, shared_bytes).into(blocks);
}
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* function, int threads,
                                                                   size_t shared_bytes, unsigned /*flags*/) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, shared_bytes);
}

}  // extern "C"
}  // namespace gridlens::stand_in
