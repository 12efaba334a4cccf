// Every thread runs the same line.
__global__ void hello() {
    printf("Hello from thread %d of block %d\n",
           threadIdx.x, blockIdx.x);
}
