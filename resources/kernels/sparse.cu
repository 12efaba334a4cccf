// y = m * x, with m in compressed sparse rows.
__global__ void sparse(const int* start, const int* col,
        const float* value, const float* x,
        float* y, int n) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n) return;
    float sum = 0;
    for (int j = start[row]; j < start[row + 1]; ++j)
        sum += value[j] * x[col[j]];
    y[row] = sum;
}
