#include <cstdio>
#include <initializer_list>

__global__ void add(int* values, int amount) { values[threadIdx.x] += amount; }
__global__ void sum(const int* left, const int* right, int* out) {
    out[threadIdx.x] = left[threadIdx.x] + right[threadIdx.x];
}

void tell(const char* what, cudaError_t status) { std::printf("%s: %s\n", what, cudaGetErrorName(status)); }
void print_first(void* values) { std::printf("host node: %d\n", *static_cast<int*>(values)); }

int *left, *right, *out, *host;
cudaStream_t stream, side;
cudaEvent_t forked, joined;

void capture_with_a_fork() {
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaEventRecord(forked, stream);
    cudaStreamWaitEvent(side, forked);
    add<<<1, 4, 0, stream>>>(left, 1);
    add<<<1, 4, 0, side>>>(right, 10);
    cudaEventRecord(joined, side);
    cudaStreamWaitEvent(stream, joined);
    sum<<<1, 4, 0, stream>>>(left, right, out);
    cudaMemcpyAsync(host, out, 16, cudaMemcpyDeviceToHost, stream);
    tell("captured", cudaStreamEndCapture(stream, &graph));
    size_t nodes = 0;
    cudaGraphGetNodes(graph, nullptr, &nodes);
    cudaGraphInstantiate(&ready, graph, nullptr, nullptr, 0);
    cudaGraphDestroy(graph);
    std::printf("%zu nodes, and before any launch %d\n", nodes, host[3]);
    for (int turn = 0; turn < 3; ++turn) cudaGraphLaunch(ready, stream);
    cudaStreamSynchronize(stream);
    std::printf("after three: %d\n", host[3]);
    cudaGraphExecDestroy(ready);
}

void build_by_nodes() {
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    cudaGraphNode_t fill, kernel, copy, print;
    cudaGraphCreate(&graph, 0);
    int amount = 5;
    void* arguments[] = {&left, &amount};
    const cudaKernelNodeParams launch{(void*)add, dim3(1), dim3(4), 0, arguments, nullptr};
    const cudaMemsetParams thousand{left, 0, 1000, 4, 4, 1};
    const cudaHostNodeParams call{print_first, host};
    cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &thousand);
    cudaGraphAddKernelNode(&kernel, graph, &fill, 1, &launch);
    cudaGraphAddMemcpyNode1D(&copy, graph, &kernel, 1, host, left, 16, cudaMemcpyDeviceToHost);
    cudaGraphAddHostNode(&print, graph, &copy, 1, &call);
    amount = 7;
    cudaGraphInstantiate(&ready, graph);
    cudaGraphLaunch(ready, stream);
    cudaStreamSynchronize(stream);
    cudaGraphExecKernelNodeSetParams(ready, kernel, &launch);
    cudaGraphLaunch(ready, stream);
    cudaStreamSynchronize(stream);
    cudaGraphExecDestroy(ready);
    cudaGraphDestroy(graph);
}

void break_the_rules() {
    cudaGraph_t graph;
    tell("default stream", cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    tell("wait", cudaStreamSynchronize(stream));
    tell("end after it", cudaStreamEndCapture(stream, &graph));
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaEventRecord(forked, stream);
    cudaStreamWaitEvent(side, forked);
    add<<<1, 4, 0, side>>>(right, 10);
    tell("no join", cudaStreamEndCapture(stream, &graph));
}

int main() {
    for (int** each : {&left, &right, &out}) {
        cudaMalloc(each, 16);
        cudaMemset(*each, 0, 16);
    }
    cudaMallocHost(&host, 16);
    host[3] = -1;
    cudaStreamCreate(&stream);
    cudaStreamCreate(&side);
    cudaEventCreate(&forked);
    cudaEventCreate(&joined);
    capture_with_a_fork();
    build_by_nodes();
    break_the_rules();
    for (int* each : {left, right, out}) cudaFree(each);
    cudaFreeHost(host);
}
