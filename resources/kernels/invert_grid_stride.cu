// A small grid steps across the whole image.
__global__ void invert_grid_stride(const uchar4* in, uchar4* out,
                                   int width, int height) {
    int left = blockIdx.x * blockDim.x + threadIdx.x;
    int top = blockIdx.y * blockDim.y + threadIdx.y;
    for (int y = top; y < height; y += gridDim.y * blockDim.y) {
        for (int x = left; x < width; x += gridDim.x * blockDim.x) {
            uchar4 p = in[y * width + x];
            out[y * width + x] = make_uchar4(~p.x, ~p.y, ~p.z, p.w);
        }
    }
}
