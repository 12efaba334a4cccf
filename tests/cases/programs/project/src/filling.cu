template <int Start>
static __global__ void step(int* values) {
    values[threadIdx.x] = Start + threadIdx.x;
}

void fill(int* values, int n) { step<1><<<1, n>>>(values); }
