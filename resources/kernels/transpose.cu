// Each block turns one 32 x 32 tile over in shared memory.
template <int Padding>
__global__ void transpose(const uchar4* in, uchar4* out,
                          int width, int height) {
    __shared__ uchar4 tile[32][32 + Padding];
    int x = blockIdx.x * 32, y = blockIdx.y * 32;
    for (int r = threadIdx.y; r < 32; r += blockDim.y)
        for (int c = threadIdx.x; c < 32; c += blockDim.x)
            if (x + c < width && y + r < height)
                tile[r][c] = in[(y + r) * width + x + c];
    __syncthreads();
    for (int r = threadIdx.y; r < 32; r += blockDim.y)
        for (int c = threadIdx.x; c < 32; c += blockDim.x)
            if (y + c < height && x + r < width)
                out[(x + r) * height + y + c] = tile[c][r];
}
