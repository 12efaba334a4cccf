#pragma once

namespace gridlens::test {

/// Never ends for a `step` of 0.
constexpr const char* stepping_kernel = R"(
__global__ void step_along(volatile int* out, int width, int height, int step) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    for (int i = 0; i < 1000; i += step) out[y * width + x] = i;
})";

}  // namespace gridlens::test
