#define BLOCK 256
#define RADIUS 2

__constant__ float mask[2 * RADIUS + 1];

__global__ void convolve(const float* in, float* out, int n) {
    __shared__ float tile[BLOCK + 2 * RADIUS];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    tile[t + RADIUS] = i < n ? in[i] : 0;
    if (t < RADIUS) {
        int right = i + blockDim.x;
        tile[t] = i >= RADIUS ? in[i - RADIUS] : 0;
        tile[t + RADIUS + blockDim.x] = right < n ? in[right] : 0;
    }
    __syncthreads();
    float sum = 0;
    for (int k = 0; k <= 2 * RADIUS; ++k)
        sum += tile[t + k] * mask[k];
    if (i < n) out[i] = sum;
}
