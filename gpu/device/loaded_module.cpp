#include "gpu/device/loaded_module.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "gpu/model/error.h"

namespace gridlens::device {

LoadedModule::LoadedModule(std::shared_ptr<Card> card, const std::string& ptx, int register_cap)
    : card_(std::move(card)) {
    card_->bind();
    std::array<char, 4096> log{};
    std::array options{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, CU_JIT_MAX_REGISTERS};
    std::array<void*, 3> values{log.data(), std::bit_cast<void*>(log.size() - 1),
                                std::bit_cast<void*>(static_cast<std::size_t>(register_cap))};
    const unsigned count = options.size() - (register_cap == 0 ? 1 : 0);
    CUmodule module = nullptr;
    const CUresult result =
        CUDA_FUNCTION(cuModuleLoadDataEx)(&module, ptx.c_str(), count, options.data(), values.data());
    if (result == CUDA_ERROR_INVALID_PTX) throw Error(ErrorKind::CompileFailed, {log.data()});
    check(result, "cuModuleLoadDataEx");
    module_.reset(module, [card = card_](CUmodule loaded) {
        if (card->try_bind()) CUDA_FUNCTION(cuModuleUnload)(loaded);
    });
}

CUfunction LoadedModule::function(const std::string& name) const {
    CUfunction function = nullptr;
    CUDA_CHECKED(cuModuleGetFunction, &function, module_.get(), name.c_str());
    return function;
}

LoadedModule::Variable LoadedModule::variable(const std::string& name) const {
    Variable found;
    const CUresult result = CUDA_FUNCTION(cuModuleGetGlobal)(&found.address, &found.bytes, module_.get(), name.c_str());
    if (result == CUDA_ERROR_NOT_FOUND) return {};
    check(result, "cuModuleGetGlobal");
    return found;
}

void allow_shared_bytes(CUfunction function, std::uint32_t bytes) {
    int allowed = 0;
    if (bytes != 0)
        CUDA_CHECKED(cuFuncGetAttribute, &allowed, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, function);
    if (std::cmp_greater(bytes, allowed))
        CUDA_CHECKED(cuFuncSetAttribute, function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                     static_cast<int>(bytes));
}

void launch(const Card& card, CUfunction function, const Launch& shape, std::vector<void*> parameters,
            CUstream stream) {
    card.bind();
    CUDA_CHECKED(cuLaunchKernel, function, shape.grid.x, shape.grid.y, shape.grid.z, shape.block.x, shape.block.y,
                 shape.block.z, shape.shared_bytes, stream != nullptr ? stream : card.work_stream(), parameters.data(),
                 nullptr);
}

std::vector<void*> pointers_to(std::vector<Bytes>& parameters) {
    std::vector<void*> pointers(parameters.size());
    std::ranges::transform(parameters, pointers.begin(), [](Bytes& value) { return value.data(); });
    return pointers;
}

}  // namespace gridlens::device
