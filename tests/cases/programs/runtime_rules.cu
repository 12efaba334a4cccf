// Prints only what does not depend on the card, so that the real runtime can be compared with the stand-in.
#include <cstdio>
#include <cstdlib>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__constant__ int weights[4] = {1, 2, 3, 4};
__device__ int total = 100;

struct Node {
    int value;
    Node* next;
};

__global__ void say(int number) { printf("kernel %d\n", number); }
__global__ void weigh(int* data) { atomicAdd(&total, data[threadIdx.x] *= weights[threadIdx.x]); }
__global__ void add_to(int* to, const int* from, const int* unused) { to[threadIdx.x] += from[threadIdx.x]; }
__global__ void sum_list(const Node* node, const Node* end, int* sum) {
    for (*sum = 0; node != end; node = node->next) *sum += node->value;
}
__global__ void number_rows(char* rows, size_t pitch) {
    ((int*)(rows + threadIdx.y * pitch))[threadIdx.x] += 10 * threadIdx.y + threadIdx.x;
}
__global__ void count_calls(int* out) {
    static int calls = 5;
    *out = ++calls;
}
namespace {
template <class T>
__global__ void fill(T* data, T value) {
    data[threadIdx.x] = value;
}
}  // namespace

void print(const char* label, const int* device, int count) {
    int host[16] = {};
    cudaMemcpy(host, device, count * sizeof(int), cudaMemcpyDefault);
    printf("%s:", label);
    for (int i = 0; i < count; ++i) printf(" %d", host[i]);
    printf("\n");
}

void waits(int* data) {
    cudaStream_t stream;
    cudaEvent_t event;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    int host = 0;
    say<<<1, 1>>>(1);
    printf("before the copy\n");
    cudaMemcpy(&host, data, 4, cudaMemcpyDeviceToHost);
    say<<<1, 1, 0, stream>>>(2);
    cudaEventRecord(event, stream);
    printf("before the event\n");
    cudaEventSynchronize(event);
    say<<<1, 1, 0, stream>>>(3);
    printf("before the stream\n");
    cudaStreamSynchronize(stream);
    float time = 0;
    SHOW(cudaEventElapsedTime(&time, event, event));
    SHOW(cudaStreamQuery(stream));
    SHOW(cudaEventDestroy(event));
    SHOW(cudaStreamDestroy(stream));
}

void symbols(int* data) {
    fill<<<1, 4>>>(data, 1);
    weigh<<<1, 4>>>(data);
    const int last[2] = {30, 40};
    cudaMemcpyToSymbol(weights, last, sizeof last, 8);
    weigh<<<1, 4>>>(data);
    print("weighed", data, 4);
    int* address = nullptr;
    cudaGetSymbolAddress((void**)&address, total);
    print("total", address, 1);
    for (int call = 0; call < 3; ++call) count_calls<<<1, 1>>>(data);
    print("calls", data, 1);
}

void pointers(int* data) {
    fill<<<1, 8>>>(data, 3);
    add_to<<<1, 4>>>(data + 4, data, nullptr);
    add_to<<<1, 2>>>(data, data, nullptr);
    print("aliased", data, 8);
    Node* nodes[3];
    for (Node*& node : nodes) cudaMalloc(&node, sizeof(Node));
    for (int i = 0; i < 3; ++i) {
        const Node node{1 << i, nodes[(i + 1) % 3]};
        cudaMemcpy(nodes[i], &node, sizeof node, cudaMemcpyHostToDevice);
    }
    sum_list<<<1, 1>>>(nodes[1], nodes[0], data);
    print("list", data, 1);
    for (Node* node : nodes) cudaFree(node);
    int* pinned = nullptr;
    cudaMallocHost(&pinned, 8);
    fill<<<1, 2>>>(pinned, 9);
    cudaDeviceSynchronize();
    printf("pinned: %d\n", pinned[1]);
    cudaFreeHost(pinned);
}

void rows() {
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, make_cudaExtent(12, 2, 2));
    cudaMemset3D(volume, 0, make_cudaExtent(12, 2, 2));
    number_rows<<<1, dim3(3, 4)>>>((char*)volume.ptr, volume.pitch);
    int host[12] = {};
    cudaMemcpy2D(host, 12, volume.ptr, volume.pitch, 12, 4, cudaMemcpyDeviceToHost);
    print("rows", host, 12);
    cudaMemcpy3DParms part = {};
    part.srcPtr = volume;
    part.srcPos = make_cudaPos(4, 1, 0);
    part.dstPtr = make_cudaPitchedPtr(host, 8, 8, 1);
    part.extent = make_cudaExtent(8, 1, 2);
    part.kind = cudaMemcpyDeviceToHost;
    cudaMemcpy3D(&part);
    print("part", host, 4);
    SHOW(cudaMemcpy2D(host, 8, volume.ptr, volume.pitch, 12, 2, cudaMemcpyDeviceToHost));
    cudaFree(volume.ptr);
}

void refusals(int* data) {
    int host[128] = {};
    cudaGetLastError();
    say<<<1, 1025>>>(4);
    SHOW(cudaDeviceSynchronize());
    printf("refused: %d\n", cudaPeekAtLastError() != cudaSuccess);
    printf("cleared: %d\n", cudaGetLastError() != cudaSuccess && cudaGetLastError() == cudaSuccess);
    SHOW(cudaMemcpy(data, host, sizeof host, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, data, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(data, host, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpyToSymbol(weights, host, 20));
    SHOW(cudaMemcpyToSymbol(host, host, 4));
    SHOW(cudaMemset(data, 0, 4096));
    SHOW(cudaFree(host));
    SHOW(cudaFree(data + 1));
    SHOW(cudaFreeHost(data));
    SHOW(cudaSetDevice(99));
    void* huge = nullptr;
    SHOW(cudaMalloc(&huge, size_t(1) << 50));
    SHOW(cudaFree(nullptr));
    say<<<1, 1>>>(5);
    printf("before the free\n");
    SHOW(cudaFree(data));
    SHOW(cudaFree(data));
}

int main() {
    int* data = nullptr;
    cudaMalloc(&data, 32);
    cudaMemset(data, 0, 32);
    waits(data);
    symbols(data);
    pointers(data);
    rows();
    refusals(data);
    say<<<1, 1>>>(6);
}
