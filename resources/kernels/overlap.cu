#include <cstdio>
__global__ void overlap(float* data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] *= 2;
}
int main() {
    const int n = 512, bytes = n * sizeof(float);
    float *host, *device;
    cudaMallocHost(&host, 2 * bytes);
    cudaMalloc(&device, 2 * bytes);
    for (int i = 0; i < 2 * n; ++i) host[i] = i;
    cudaStream_t s[2];
    for (int c = 0; c < 2; ++c) {
        float *h = host + c * n, *d = device + c * n;
        cudaStreamCreate(&s[c]);
        cudaMemcpyAsync(d, h, bytes, cudaMemcpyHostToDevice, s[c]);
        overlap<<<n / 256, 256, 0, s[c]>>>(d, n);
        cudaMemcpyAsync(h, d, bytes, cudaMemcpyDeviceToHost, s[c]);
    }
    cudaDeviceSynchronize();
    printf("%g\n", host[1000]);
    for (int c = 0; c < 2; ++c) cudaStreamDestroy(s[c]);
    cudaFree(device);
    cudaFreeHost(host);
}
