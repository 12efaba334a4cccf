// One thread per pixel.
__global__ void invert(const uchar4* in, uchar4* out,
                       int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    uchar4 p = in[y * width + x];
    out[y * width + x] = make_uchar4(~p.x, ~p.y, ~p.z, p.w);
}
