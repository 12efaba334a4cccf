// Each thread reads its pixel, then overwrites it.
__global__ void greyscale(uchar4* image,
                          int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    uchar4 p = image[y * width + x];
    int g = (77 * p.x + 150 * p.y + 29 * p.z) / 256;
    image[y * width + x] = make_uchar4(g, g, g, p.w);
}
