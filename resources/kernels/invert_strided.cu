// A small grid steps across the whole image.
__global__ void invert_strided(const uchar4* in,
        uchar4* out, int width, int height) {
    int left = blockIdx.x * blockDim.x + threadIdx.x;
    int top = blockIdx.y * blockDim.y + threadIdx.y;
    int across = gridDim.x * blockDim.x;
    int down = gridDim.y * blockDim.y;
    for (int y = top; y < height; y += down) {
        for (int x = left; x < width; x += across) {
            int i = y * width + x;
            uchar4 p = in[i];
            out[i] = make_uchar4(~p.x, ~p.y, ~p.z, p.w);
        }
    }
}
