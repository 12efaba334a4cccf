#define TILE 14
#define RADIUS 1
#define SIDE (TILE + 2 * RADIUS)

__constant__ float mask[2 * RADIUS + 1][2 * RADIUS + 1];

__global__ void convolve(const float* in, float* out, int width, int height) {
    __shared__ float tile[SIDE][SIDE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int x = blockIdx.x * TILE + tx, y = blockIdx.y * TILE + ty;
    int col = x - RADIUS, row = y - RADIUS;
    bool inside = row >= 0 && row < height && col >= 0 && col < width;
    tile[ty][tx] = inside ? in[row * width + col] : 0;
    __syncthreads();
    if (tx < TILE && ty < TILE && x < width && y < height) {
        float sum = 0;
        for (int i = 0; i <= 2 * RADIUS; ++i)
            for (int j = 0; j <= 2 * RADIUS; ++j)
                sum += mask[i][j] * tile[ty + i][tx + j];
        out[y * width + x] = sum;
    }
}
