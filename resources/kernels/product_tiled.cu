#define T 16  // A tile's side. It must divide n.
__global__ void product_tiled(const float* a,
        const float* b, float* c, int n) {
    __shared__ float ta[T][T], tb[T][T];
    int x = threadIdx.x, col = blockIdx.x * T + x;
    int y = threadIdx.y, row = blockIdx.y * T + y;
    float sum = 0;
    for (int t = 0; t < n / T; ++t) {
        ta[y][x] = a[row * n + t * T + x];
        tb[y][x] = b[(t * T + y) * n + col];
        __syncthreads();
        for (int k = 0; k < T; ++k)
            sum += ta[y][k] * tb[k][x];
        __syncthreads();
    }
    c[row * n + col] = sum;
}
