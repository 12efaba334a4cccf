// Ways to reach memory, whose sectors Nsight Compute has counted. Each takes (in, out, n) and 2²⁰ floats of both.
#define KERNEL(name) __global__ void name(const float* in, float* out, int n)
#define INDEX int i = blockIdx.x * blockDim.x + threadIdx.x; if (i >= n) return

struct Point { float x, y, z; };

KERNEL(shifted) { INDEX; out[i] = in[i + 3]; }

KERNEL(every_third) { INDEX; out[2 * i] = in[3 * i]; }

KERNEL(backwards) { INDEX; out[n - 1 - i] = in[i] + in[0]; }

KERNEL(fields) {
    INDEX;
    Point p = ((const Point*)in)[i];
    out[i] = p.x * p.y + p.z;
}

KERNEL(wide) {
    INDEX;
    float4 v = ((const float4*)in)[i];
    ((float2*)out)[i] = make_float2(v.x + v.y, v.z + v.w);
}

KERNEL(single_bytes) { INDEX; ((char*)out)[i] = ((const char*)in)[5 * i]; }

KERNEL(scattered) { INDEX; out[i] = in[i * 2654435761U >> 12]; }

KERNEL(two_ways) {
    INDEX;
    if (i % 3 == 0) out[i] = in[i]; else out[n + i] = in[2 * i] * in[n + i];
}

KERNEL(uneven_loop) {
    INDEX;
    float sum = 0;
    for (int k = 0; k < i % 11; ++k) sum += in[k * n + i];
    out[i] = sum;
}

KERNEL(early_break) {
    INDEX;
    int k = 0;
    while (k < 9 && in[k * n + i] > 0.3f) ++k;
    out[i] = k;
}

KERNEL(halo) {
    __shared__ float row[1026];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    row[t + 1] = in[i + 1];
    if (t == 0) row[0] = in[i];
    if (t == blockDim.x - 1) row[t + 2] = in[i + 2];
    __syncthreads();
    if (i < n) out[i] = row[t] + row[t + 1] + row[t + 2];
}

KERNEL(many_registers) {
    INDEX;
    float kept[60], mean = 0, sum = 0;
    for (int k = 0; k < 60; ++k) kept[k] = in[k * 8191 + i];
    for (int k = 0; k < 60; ++k) mean += kept[k];
    for (int k = 0; k < 60; ++k) sum += fabsf(kept[k] - mean);
    out[i] = sum;
}

KERNEL(much_shared) {
    __shared__ float table[9000];
    for (int k = threadIdx.x; k < 9000; k += blockDim.x) table[k] = in[k];
    __syncthreads();
    INDEX;
    out[i] = table[i * 8 % 9000];
}
