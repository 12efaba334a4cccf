// Wrong: nothing stops the threads beyond the image.
__global__ void invert_unguarded(const uchar4* in,
        uchar4* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    uchar4 p = in[y * width + x];
    out[y * width + x] = make_uchar4(~p.x, ~p.y, ~p.z, p.w);
}
