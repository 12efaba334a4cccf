// The benchmark's three launches in a plain program, which prints each one's median time in milliseconds.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

#include "tests/cases/kernels/cooperate.cu"
#include "tests/cases/kernels/image.cu"

template <class Launch>
bool report(const char* name, Launch launch) {
    std::vector<double> milliseconds;
    for (int turn = 0; turn < 7; ++turn) {
        const auto start = std::chrono::steady_clock::now();
        launch();
        if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) return false;
        milliseconds.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::sort(milliseconds.begin(), milliseconds.end());
    std::printf("%s %.2f ms\n", name, milliseconds[milliseconds.size() / 2]);
    return true;
}

int main() {
    constexpr int width = 1024, height = 768, size = width * height;
    float* data = nullptr;
    if (cudaMalloc(&data, 3 * size * sizeof(float)) != cudaSuccess) return 1;
    cudaMemset(data, 0, 3 * size * sizeof(float));
    float *a = data, *b = data + size, *c = data + 2 * size;
    const bool ran =
        report("invert", [&] { invert<<<dim3(64, 48), dim3(16, 16)>>>((uchar4*)a, (uchar4*)b, width, height); }) &&
        report("transpose", [&] { transpose<1, true><<<dim3(32, 24), dim3(32, 32)>>>(a, b, width, height); }) &&
        report("multiply_256", [&] { multiply_tiled<<<dim3(16, 16), dim3(16, 16)>>>(a, b, c, 256); });
    cudaFree(data);
    return ran ? 0 : 1;
}
