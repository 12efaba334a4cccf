// The part of cuSOLVER that gridlens computes itself: the eigenvalues and eigenvectors of a symmetric or Hermitian
// matrix. A program gets this header if its toolkit has none of that name.
#pragma once

#include <cuComplex.h>

#include "cublas_v2.h"

// NOLINTBEGIN(performance-enum-size): the sizes are NVIDIA's
enum cusolverStatus_t : unsigned {
    CUSOLVER_STATUS_SUCCESS = 0,
    CUSOLVER_STATUS_NOT_INITIALIZED = 1,
    CUSOLVER_STATUS_INVALID_VALUE = 3,
    CUSOLVER_STATUS_EXECUTION_FAILED = 6
};
enum cusolverEigMode_t : unsigned { CUSOLVER_EIG_MODE_NOVECTOR, CUSOLVER_EIG_MODE_VECTOR };
// NOLINTEND(performance-enum-size)

using cusolverDnHandle_t = struct cusolverDnContext*;

extern "C" {

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t* handle);
cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle);
cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define GRIDLENS_EIGENSOLVER(name, Element, Real)                                                                  \
    cusolverStatus_t cusolverDn##name##_bufferSize(cusolverDnHandle_t, cusolverEigMode_t, cublasFillMode_t, int,   \
                                                   const Element*, int, const Real*, int*);                        \
    cusolverStatus_t cusolverDn##name(cusolverDnHandle_t, cusolverEigMode_t, cublasFillMode_t, int, Element*, int, \
                                      Real*, Element*, int, int*);
// NOLINTEND(bugprone-macro-parentheses)
GRIDLENS_EIGENSOLVER(Ssyevd, float, float)
GRIDLENS_EIGENSOLVER(Dsyevd, double, double)
GRIDLENS_EIGENSOLVER(Cheevd, cuComplex, float)
GRIDLENS_EIGENSOLVER(Zheevd, cuDoubleComplex, double)
#undef GRIDLENS_EIGENSOLVER

}  // extern "C"
