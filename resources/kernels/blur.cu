// Each thread writes one pixel, but reads up to nine.
__global__ void blur(const uchar4* in, uchar4* out,
                     int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    int r = 0, g = 0, b = 0, n = 0;
    for (int v = y - 1; v <= y + 1; ++v) {
        for (int u = x - 1; u <= x + 1; ++u) {
            if (u < 0 || u >= width) continue;
            if (v < 0 || v >= height) continue;
            uchar4 p = in[v * width + u];
            r += p.x, g += p.y, b += p.z, ++n;
        }
    }
    r /= n, g /= n, b /= n;
    out[y * width + x] = make_uchar4(r, g, b, 255);
}
