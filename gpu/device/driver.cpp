#include "gpu/device/driver.h"

#include <dlfcn.h>

#include "gpu/model/error.h"

namespace gridlens::device {

void* find_in_driver(const char* symbol) {
    static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
    if (library == nullptr) throw Error(Problem::NoDriver);
    void* address = dlsym(library, symbol);
    if (address == nullptr) throw Error(Problem::CardFailed, {"CUDA_ERROR_NOT_FOUND", symbol});
    return address;
}

std::string error_name(CUresult result) {
    const char* name = nullptr;
    CUDA_FUNCTION(cuGetErrorName)(result, &name);
    return name != nullptr ? name : std::to_string(result);
}

void check(CUresult result, const char* call) {
    if (result == CUDA_ERROR_OUT_OF_MEMORY) throw Error(Problem::CardOutOfMemory);
    if (result != CUDA_SUCCESS) throw Error(Problem::CardFailed, {error_name(result), call});
}

}  // namespace gridlens::device
