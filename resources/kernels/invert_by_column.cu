// Neighbouring threads walk down a column.
__global__ void invert_by_column(const uchar4* in,
        uchar4* out, int width, int height) {
    int y = blockIdx.x * blockDim.x + threadIdx.x;
    int x = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    uchar4 p = in[y * width + x];
    out[y * width + x] = make_uchar4(~p.x, ~p.y, ~p.z, p.w);
}
