#define TILE 8
__global__ void product_tiled(const float* a, const float* b, float* c, int size) {
    __shared__ float left[TILE][TILE];
    __shared__ float right[TILE][TILE];
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    int col = blockIdx.x * TILE + tx;
    int row = blockIdx.y * TILE + ty;
    float sum = 0;
    for (int start = 0; start < size; start += TILE) {
        left[ty][tx] = row < size && start + tx < size ? a[row * size + start + tx] : 0;
        right[ty][tx] = col < size && start + ty < size ? b[(start + ty) * size + col] : 0;
        __syncthreads();
        for (int k = 0; k < TILE; ++k)
            sum += left[ty][k] * right[k][tx];
        __syncthreads();
    }
    if (row < size && col < size)
        c[row * size + col] = sum;
}
