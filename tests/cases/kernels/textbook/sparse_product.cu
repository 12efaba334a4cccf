__global__ void multiply(int rows, const int* starts, const int* columns,
                         const float* values, const float* x, float* y) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows) {
        float sum = 0;
        for (int j = starts[row]; j < starts[row + 1]; ++j)
            sum += values[j] * x[columns[j]];
        y[row] = sum;
    }
}
