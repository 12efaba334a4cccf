// `invert` of tests/cases/kernels/image.cu, for Oclgrind.
kernel void invert(global const uchar4* in, global uchar4* out, int width, int height) {
    int x = get_global_id(0);
    int y = get_global_id(1);
    if (x < width && y < height) {
        uchar4 p = in[y * width + x];
        out[y * width + x] = (uchar4)(255 - p.x, 255 - p.y, 255 - p.z, p.w);
    }
}
