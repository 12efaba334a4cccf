#pragma once

#include <cstdio>
#include <cstdlib>

// The program is linked so that its calls of some functions of the C library go to our `__wrap_` ones.
// `UNWRAPPED(malloc)` is the library's own.
#ifdef _WIN32

// lld also wraps the entries in the table of imports, so the linker's `__real_` names would lead back to us.
namespace gridlens::stand_in {
void* find_in_c_library(const char* name);
}

#define UNWRAPPED(name)                                                             \
    [] {                                                                            \
        static void* found = nullptr;                                               \
        if (found == nullptr) found = gridlens::stand_in::find_in_c_library(#name); \
        return reinterpret_cast<decltype(&std::name)>(found);                       \
    }()

#else

extern "C" {
decltype(std::malloc) __real_malloc;
decltype(std::calloc) __real_calloc;
decltype(std::realloc) __real_realloc;
decltype(std::free) __real_free;
decltype(std::fread) __real_fread;
decltype(std::fwrite) __real_fwrite;
}

#define UNWRAPPED(name) __real_##name

#endif
