#define ROWS 8  // Each thread walks down this many.
__global__ void heat_column(const float* in,
        float* out, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    y = 1 + y * ROWS;
    if (x < 1 || x >= w - 1 || y >= h - 1) return;
    int end = min(y + ROWS, h - 1), i = y * w + x;
    float up = in[i - w], here = in[i];
    for (; y < end; ++y, i += w) {
        float down = in[i + w];
        out[i] = (in[i - 1] + in[i + 1] + up + down) / 4;
        up = here;
        here = down;
    }
}
