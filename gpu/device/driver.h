#pragma once

#include <cuda.h>

#include <string>

// The driver is loaded at run time, so that one program serves machines with and without it.
namespace gridlens::device {

/// Throws `ErrorKind::NoDriver`.
void* find_in_driver(const char* symbol);

/// Such as `CUDA_ERROR_UNKNOWN`.
std::string error_name(CUresult result);

/// Throws `ErrorKind::CardFailed` or `ErrorKind::CardOutOfMemory`.
void check(CUresult result, const char* call);

}  // namespace gridlens::device

// These are macros so that `name` is expanded by cuda.h's own macros, which select each function's versioned symbol.
#define GRIDLENS_QUOTE(name) #name
#define CUDA_FUNCTION(name)                                                                                \
    ([] {                                                                                                  \
        static const auto in_driver =                                                                      \
            reinterpret_cast<decltype(&(name))>(::gridlens::device::find_in_driver(GRIDLENS_QUOTE(name))); \
        return in_driver;                                                                                  \
    }())
#define CUDA_CHECKED(name, ...) ::gridlens::device::check(CUDA_FUNCTION(name)(__VA_ARGS__), #name)
