// One thread per voxel: its distance from the centre.
__global__ void distances(float* volume,
                          int nx, int ny, int nz) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= nx || y >= ny || z >= nz) return;
    float d = norm3df(x - nx / 2, y - ny / 2, z - nz / 2);
    volume[(z * ny + y) * nx + x] = d;
}
