// Each thread adds up its block as far as itself.
__global__ void scan_loop(const int* in, int* out,
                          int n) {
    int first = blockIdx.x * blockDim.x;
    int i = first + threadIdx.x;
    if (i >= n) return;
    int sum = 0;
    for (int j = first; j <= i; ++j) sum += in[j];
    out[i] = sum;
}
