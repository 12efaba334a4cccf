#include "gpu/device/driver.h"

#include "gpu/model/error.h"
#include "gpu/platform/conventions.h"
#include "gpu/platform/library.h"

namespace gridlens::device {

void* find_in_driver(const char* symbol) {
    static const platform::Library library(platform::conventions().cuda_driver);
    if (!library.is_loaded()) throw Error(ErrorKind::NoDriver);
    void* address = library.find(symbol);
    if (address == nullptr) throw Error(ErrorKind::CardFailed, {"CUDA_ERROR_NOT_FOUND", symbol});
    return address;
}

std::string error_name(CUresult result) {
    const char* name = nullptr;
    CUDA_FUNCTION(cuGetErrorName)(result, &name);
    return name != nullptr ? name : std::to_string(result);
}

void check(CUresult result, const char* call) {
    if (result == CUDA_ERROR_OUT_OF_MEMORY) throw Error(ErrorKind::CardOutOfMemory);
    if (result != CUDA_SUCCESS) throw Error(ErrorKind::CardFailed, {error_name(result), call});
}

}  // namespace gridlens::device
