// Each thread stores its own place in the grid.
__global__ void number_threads(int* out,
                               int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int i = y * width + x;
    if (x < width && y < height) out[i] = i;
}
