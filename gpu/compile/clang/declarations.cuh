// What clang needs to compile a CUDA file against NVIDIA's headers, in place of nvcc. It is included before the user's
// file.
//
// For the host side, device code is only parsed. So its functions need declarations, but no definitions.
#pragma once

// nvcc includes these by itself.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <new>

#include <math.h>
#include <stdlib.h>

// libcu++ names these two, which Microsoft's old C library lacks.
int timespec_get(timespec*, int);
void* aligned_alloc(size_t, size_t);

#define __CUDACC__
#define __NV_NO_HOST_COMPILER_CHECK 1
// These headers declare the C library again, in a way that only nvcc takes, and check which compiler runs them.
#define __COMMON_FUNCTIONS_H__
#define __MATH_FUNCTIONS_H__
#define __HOST_CONFIG_H__
#define __THROW
// This one declares the indices without `__device__`.
#define __DEVICE_LAUNCH_PARAMETERS_H__
#include <cuda.h>
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0

#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <crt/host_defines.h>
#undef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
// NVIDIA's header spells these as Microsoft's compiler does. clang has no managed variables; the stand-in runtime finds
// out from the PTX which ones they are.
#undef __location__
#undef __managed__
#undef __launch_bounds__
#undef __align__
#undef __builtin_align__
#undef __noinline__
#define __location__(where) __attribute__((where))
#define __managed__ __device__
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)

// The mathematical functions that CUDA adds to the C library's.
#define GRIDLENS_MATHS(name, ...)                     \
    __host__ __device__ double name(__VA_ARGS__);     \
    __host__ __device__ float name##f(__VA_ARGS__);
extern "C++" {
GRIDLENS_MATHS(cyl_bessel_i0, double)
GRIDLENS_MATHS(cyl_bessel_i1, double)
GRIDLENS_MATHS(erfcinv, double)
GRIDLENS_MATHS(erfcx, double)
GRIDLENS_MATHS(erfinv, double)
GRIDLENS_MATHS(normcdfinv, double)
GRIDLENS_MATHS(rhypot, double, double)
GRIDLENS_MATHS(norm3d, double, double, double)
GRIDLENS_MATHS(rnorm3d, double, double, double)
GRIDLENS_MATHS(norm4d, double, double, double, double)
GRIDLENS_MATHS(rnorm4d, double, double, double, double)
GRIDLENS_MATHS(norm, int, const void*)
GRIDLENS_MATHS(rnorm, int, const void*)
GRIDLENS_MATHS(sincospi, double, void*, void*)
}
#undef GRIDLENS_MATHS

// Host code calls these too.
#define GRIDLENS_MATHS(name, formula)                                     \
    __host__ __device__ inline double name(double x) { return formula; }  \
    __host__ __device__ inline float name(float x) { return formula; }    \
    __host__ __device__ inline float name##f(float x) { return formula; }
GRIDLENS_MATHS(rsqrt, 1 / std::sqrt(x))
GRIDLENS_MATHS(rcbrt, 1 / std::cbrt(x))
GRIDLENS_MATHS(exp10, std::pow(10.0, x))
GRIDLENS_MATHS(sinpi, std::sin(x * 3.14159265358979323846))
GRIDLENS_MATHS(cospi, std::cos(x * 3.14159265358979323846))
GRIDLENS_MATHS(normcdf, std::erfc(-x / std::sqrt(2.0)) / 2)
#undef GRIDLENS_MATHS

#define GRIDLENS_EXTREMES(A, B)                                                                          \
    __host__ __device__ inline auto min(A a, B b) { return b < a || a != a ? b : a; }                    \
    __host__ __device__ inline auto max(A a, B b) { return a < b || a != a ? b : a; }
#define GRIDLENS_EXTREMES_OF_PAIR(A, B) \
    GRIDLENS_EXTREMES(A, A) GRIDLENS_EXTREMES(A, B) GRIDLENS_EXTREMES(B, A) GRIDLENS_EXTREMES(B, B)
GRIDLENS_EXTREMES_OF_PAIR(int, unsigned)
GRIDLENS_EXTREMES_OF_PAIR(long, unsigned long)
GRIDLENS_EXTREMES_OF_PAIR(long long, unsigned long long)
GRIDLENS_EXTREMES_OF_PAIR(float, double)
#undef GRIDLENS_EXTREMES_OF_PAIR
#undef GRIDLENS_EXTREMES
__device__ unsigned umin(unsigned, unsigned), umax(unsigned, unsigned);
__device__ long long llmin(long long, long long), llmax(long long, long long);
__device__ unsigned long long ullmin(unsigned long long, unsigned long long), ullmax(unsigned long long, unsigned long long);

__device__ void *operator new(size_t), *operator new[](size_t);
#ifndef __CUDA_ARCH__
__device__ void* operator new(size_t, void*) noexcept;
#endif
__device__ void operator delete(void*) noexcept, operator delete[](void*) noexcept;
__device__ void operator delete(void*, size_t) noexcept, operator delete[](void*, size_t) noexcept;

template <class... Arguments>
__device__ void __nv_tex_surf_handler(Arguments...);

#include <vector_types.h>
// Each axis is a property, so that it reads its register only where it is used.
#define GRIDLENS_AXIS(special_register, axis) \
    __declspec(property(get = read_##axis)) unsigned axis; \
    static __device__ __forceinline__ unsigned read_##axis() { return __nvvm_read_ptx_sreg_##special_register##_##axis(); }
#define GRIDLENS_INDEX(name, special_register) \
    extern const __device__ __attribute__((weak)) struct gridlens_##name { \
        GRIDLENS_AXIS(special_register, x) \
        GRIDLENS_AXIS(special_register, y) \
        GRIDLENS_AXIS(special_register, z) \
        __device__ operator uint3() const { return {x, y, z}; } \
        __device__ operator dim3() const { return {x, y, z}; } \
    } name;
GRIDLENS_INDEX(threadIdx, tid)
GRIDLENS_INDEX(blockIdx, ctaid)
GRIDLENS_INDEX(blockDim, ntid)
GRIDLENS_INDEX(gridDim, nctaid)
#undef GRIDLENS_INDEX
#undef GRIDLENS_AXIS
constexpr int warpSize = 32;

#include <cuda_runtime.h>

// Without a kernel, clang would not register the file, and gridlens would lose count of the files.
[[gnu::used]] static __global__ void gridlens_keep_module() {}
