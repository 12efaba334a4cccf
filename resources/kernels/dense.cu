// y = m * x, with one thread per row of m.
__global__ void dense(const float* m, const float* x,
                      float* y, int n) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n) return;
    float sum = 0;
    for (int col = 0; col < n; ++col)
        sum += m[row * n + col] * x[col];
    y[row] = sum;
}
