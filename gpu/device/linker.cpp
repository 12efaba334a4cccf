#include "gpu/device/linker.h"

#include <array>
#include <bit>

#include "gpu/device/embedded_code.h"
#include "gpu/model/error.h"

namespace gridlens::device {

std::string link_with_probes(const Card& card, const Kernel& kernel, Probes which, std::string probes) {
    card.bind();
    std::string ptx = instrument(kernel, which);
    // A kernel with barriers or warp-level syncs is assembled without optimisation. Lanes can return from a probe one
    // by one, as when they retry an atomic. The optimiser assumes that they return together, and drops the instruction
    // that reconverges the warp before a barrier or shuffle. Part of a warp would then pass the barrier early.
    const std::size_t optimisation = kernel.has_barriers || kernel.can_deadlock ? 0 : 4;
    std::array<char, 4096> log{};
    constexpr unsigned assembler_options = 2;
    std::array options{CU_JIT_MAX_REGISTERS, CU_JIT_OPTIMIZATION_LEVEL, CU_JIT_ERROR_LOG_BUFFER,
                       CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    std::array<void*, 4> values{std::bit_cast<void*>(std::size_t{most_registers}), std::bit_cast<void*>(optimisation),
                                log.data(), std::bit_cast<void*>(log.size() - 1)};
    CUlinkState state = nullptr;
    CUDA_CHECKED(cuLinkCreate, options.size(), options.data(), values.data(), &state);
    const std::shared_ptr<CUlinkState_st> owner(state, CUDA_FUNCTION(cuLinkDestroy));

    CUresult result = CUDA_SUCCESS;
    for (std::string* part : {&probes, &ptx}) {
        const bool is_object = part->starts_with("\177ELF");
        if (result == CUDA_SUCCESS)
            result = CUDA_FUNCTION(cuLinkAddData)(state, is_object ? CU_JIT_INPUT_CUBIN : CU_JIT_INPUT_PTX,
                                                  part->data(), part->size() + (is_object ? 0 : 1), nullptr,
                                                  is_object ? 0 : assembler_options, options.data(), values.data());
    }
    void* image = nullptr;
    std::size_t size = 0;
    if (result == CUDA_SUCCESS) result = CUDA_FUNCTION(cuLinkComplete)(state, &image, &size);
    if (result != CUDA_SUCCESS && log[0] != '\0') throw Error(ErrorKind::CompileFailed, {log.data()});
    check(result, "cuLinkComplete");
    return {static_cast<const char*>(image), size};
}

}  // namespace gridlens::device
