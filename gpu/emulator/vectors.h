#pragma once

#include <cstdlib>

// One binary must run on every x86-64 processor, so the loops over lanes are compiled with and without AVX2, and the
// version is chosen at run time.
namespace gridlens::emulator {

#ifdef __x86_64__

inline bool uses_avx2() {
    static const bool uses = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                             __builtin_cpu_supports("bmi2") && std::getenv("GRIDLENS_NO_AVX2") == nullptr;
    return uses;
}

/// Calls `Function` with AVX2 enabled. `flatten` inlines all that it calls, so that code is compiled for AVX2 too.
template <auto Function, class Result, class... Arguments>
[[gnu::target("avx2,fma,bmi,bmi2,popcnt"), gnu::flatten]] Result with_avx2(Arguments... arguments) {
    return Function(arguments...);
}

/// `Function`, in the best form that this processor runs.
template <auto Function>
auto vectorised() {
    return []<class Result, class... Arguments>(Result (*plain)(Arguments...)) {
        return uses_avx2() ? &with_avx2<Function, Result, Arguments...> : plain;
    }(Function);
}

#else

template <auto Function>
auto vectorised() {
    return Function;
}

#endif

}  // namespace gridlens::emulator
