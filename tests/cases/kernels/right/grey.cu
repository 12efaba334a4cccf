__global__ void grey(const unsigned char* rgb, unsigned char* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    int pixel = y * width + x;
    int first = 3 * pixel;
    out[pixel] = (rgb[first] + rgb[first + 1] + rgb[first + 2]) / 3;
}
