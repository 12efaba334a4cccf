__global__ void matrix_vector(const float* m, const float* v, float* out, int rows, int cols) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    float sum = 0;
    for (int col = 0; col < cols; ++col)
        sum += m[row * cols + col] * v[col];
    out[row] = sum;
}
