// Missing waits. Each faulty part of a program stands beside a look-alike that must stay quiet.
#include <gmock/gmock.h>

#include "tests/support/running.h"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a long case takes two lines of its list
namespace gridlens::test {
namespace {

/// Each of `parts` runs by itself on fresh memory, and has one line: the first has line 20.
std::string with_streams(const std::vector<std::string>& parts) {
    std::string text = R"(#include <unistd.h>
#include <fstream>
#include <mutex>
#include <thread>
struct Pair { int a, b; };
__device__ int table[64];
__global__ void add(int* v, int step = 1) { v[threadIdx.x * step] += 1; }
__global__ void peek(const int* v, int* out) { out[threadIdx.x] = v[threadIdx.x]; }
__global__ void count(int* v) { atomicAdd(v, 1); }
__global__ void member(Pair* p, bool first) { (first ? p[threadIdx.x].a : p[threadIdx.x].b) = 1; }
__global__ void half_of_table(int first) { table[first + threadIdx.x] = 1; }
int *d, *e, *m, *p, h[1024]; volatile int seen;
cudaStream_t s, t, lone; cudaEvent_t done;
void fresh() { cudaDeviceReset(); cudaStreamCreate(&s); cudaStreamCreate(&t); cudaEventCreate(&done);
    cudaStreamCreateWithFlags(&lone, cudaStreamNonBlocking); cudaMalloc(&d, 8192); cudaMalloc(&e, 8192);
    cudaMallocManaged(&m, 8192); cudaMallocHost(&p, 4096); cudaMemset(d, 0, 8192); cudaDeviceSynchronize(); }
constexpr auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
#define WAIT cudaDeviceSynchronize()
int main() {
)";
    for (const std::string& part : parts) text += "fresh(); { " + part + " }\n";
    return text + "cudaDeviceReset();\n}\n";
}

std::vector<std::string> race_on_each_line(std::size_t count) {
    std::vector<std::string> places;
    for (std::size_t line = 20; line < 20 + count; ++line) places.push_back("stream-race@" + std::to_string(line));
    return places;
}

using StreamOrder = RunningOnBothEngines;
INSTANTIATE_TEST_SUITE_P(On, StreamOrder, testing::Values(EngineKind::Cpu, EngineKind::Gpu),
                         testing::PrintToStringParamName());

TEST_P(StreamOrder, WorkThatNothingOrdersRaces) {
    const std::vector<std::string> parts{
        "add<<<1, 32, 0, s>>>(d); add<<<1, 32, 0, t>>>(d + 31);",
        "cudaMemcpyAsync(d, h, 128, up, s); peek<<<1, 32, 0, t>>>(d, e);",
        "peek<<<1, 32, 0, s>>>(d, e); cudaMemsetAsync(d, 0, 4, t);",
        "add<<<1, 32, 0, lone>>>(d); cudaMemcpy(h, d, 128, down);",
        "cudaMemset(d, 0, 128); add<<<1, 32, 0, lone>>>(d);",
        "cudaEventRecord(done, s); add<<<1, 32, 0, s>>>(d); cudaStreamWaitEvent(t, done); add<<<1, 32, 0, t>>>(d);",
        "add<<<1, 32, 0, s>>>(d); cudaStreamSynchronize(t); count<<<1, 1, 0, t>>>(d);",
        "half_of_table<<<1, 32, 0, s>>>(0); half_of_table<<<1, 32, 0, t>>>(31);",
        "add<<<1, 32, 0, s>>>(d); cudaFreeAsync(d, t);",
        "add<<<1, 32, 0, cudaStreamPerThread>>>(d); std::thread([] { add<<<1, 32, 0, cudaStreamPerThread>>>(d); "
        "}).join();"};
    const json report = record(with_streams(parts));
    EXPECT_EQ(places(report), race_on_each_line(parts.size())) << report["output"];
    EXPECT_EQ(report["findings"][0]["other"], json({{"file", "program.cu"}, {"line", 20}, {"writes", true}}));
    EXPECT_THAT(message(report), testing::HasSubstr("writes the device memory from line 15, at byte 124"));
    EXPECT_EQ(finished.status, 1);
}

TEST_P(StreamOrder, HostCodeThatDoesNotWaitRaces) {
    const std::vector<std::string> parts{
        "add<<<1, 1024>>>(m); seen = m[5];",
        "peek<<<1, 1024>>>(m, d); m[5] = 1;",
        "add<<<1, 1024>>>(m); cudaMemcpy(e, d, 4, cudaMemcpyDeviceToDevice); seen = m[5];",
        "add<<<1, 1024>>>(m); if (pwrite(fileno(tmpfile()), m, 4096, 0) != 4096) return 1;",
        "char* own = (char*)malloc(65536); cudaHostRegister(own, 65536, 0); cudaMemsetAsync(own, 1, 65536, s); "
        "if (write(fileno(tmpfile()), own, 65536) != 65536) return 1;",
        "add<<<1, 32>>>(m); m[5] = 7; WAIT;",
        "cudaMemcpyAsync(p, d, 4096, down, s); cudaStreamSynchronize(t); seen = p[100];",
        "cudaMemcpyAsync(d, p, 4096, up, s); p[0] = 1;",
        "cudaMemcpyAsync(p, d, 4096, down, s); fwrite(p, 1, 4096, fopen(\"/dev/null\", \"w\"));",
        "cudaMemcpyAsync(p, d, 4096, down, s); std::ofstream(\"/dev/null\").write((char*)p, 4096);",
        "char* own = (char*)malloc(65536); cudaHostRegister(own, 65536, 0); cudaMemsetAsync(own, 1, 65536, s); seen = "
        "own[30000];"};
    const json report = record(with_streams(parts));
    EXPECT_EQ(places(report), race_on_each_line(parts.size())) << report["output"];
    EXPECT_EQ(report["exit_code"], 0);
}

TEST_P(StreamOrder, WhatIsOrderedOrApartIsQuiet) {
    const json report = record(with_streams(
        {"add<<<1, 32, 0, s>>>(d); add<<<1, 32, 0, t>>>(d + 32);",
         "add<<<1, 32, 0, s>>>(d, 2); add<<<1, 32, 0, t>>>(d + 1, 2);",
         "peek<<<1, 32, 0, s>>>(d, e); peek<<<1, 32, 0, t>>>(d, e + 32);",
         "add<<<1, 32, 0, s>>>(d); add<<<1, 32>>>(d); add<<<1, 32, 0, t>>>(d); cudaMemcpy(h, d, 128, down);",
         "add<<<1, 32, 0, s>>>(d); cudaEventRecord(done, s); cudaStreamWaitEvent(lone, done); add<<<1, 32, 0, "
         "lone>>>(d);",
         "add<<<1, 32, 0, s>>>(d); cudaStreamSynchronize(s); add<<<1, 32, 0, lone>>>(d);",
         "count<<<1, 1, 0, s>>>(d); count<<<1, 1, 0, t>>>(d);", "add<<<1, 32, 0, s>>>(d); cudaFreeAsync(d, s);",
         "member<<<1, 32, 0, s>>>((Pair*)d, true); member<<<1, 32, 0, t>>>((Pair*)d, false);",
         "half_of_table<<<1, 32, 0, s>>>(0); half_of_table<<<1, 32, 0, t>>>(32);",
         "peek<<<1, 1024>>>(m, d); seen = m[5]; m[1024] = 1;", "add<<<1, 32>>>(m); m[32] = 7; WAIT; seen = m[5];",
         "add<<<1, 1024, 0, s>>>(m); cudaEventRecord(done, s); while (cudaEventQuery(done) != cudaSuccess) {} m[0] = "
         "1;",
         "cudaMemcpyAsync(d, h, 128, up, s); h[0] = 1; cudaMemset(m, 0, 8192); seen = m[0];",
         "cudaMemcpyAsync(p, d, 4096, down, s); cudaLaunchHostFunc(s, [](void*) { seen = p[0]; }, nullptr);"}));
    EXPECT_THAT(places(report), testing::IsEmpty()) << report["findings"];
    EXPECT_EQ(report["exit_code"], 0) << report["output"];
}

TEST_P(StreamOrder, AKernelMayWorkWithTheHostAtSystemScope) {
    const json report = record(R"(
        __global__ void count(int* sum) { atomicAdd_system(sum, 1); }
        __global__ void publish(int* data, int* flag) { *data = 7; __threadfence_system(); atomicExch(flag, 1); }
        int main() {
            int *sum, *data, *flag;
            for (int** each : {&sum, &data, &flag}) { cudaMallocManaged(each, 4); **each = 0; }
            count<<<1, 32>>>(sum);
            __sync_fetch_and_add(sum, 1);
            publish<<<1, 1>>>(data, flag);
            while (__atomic_load_n(flag, __ATOMIC_ACQUIRE) == 0) {}
            printf("%d ", *data);
            cudaDeviceSynchronize();
            printf("%d", *sum);
            cudaDeviceReset();
        })");
    EXPECT_EQ(report["output"], "7 33");
    EXPECT_THAT(places(report), testing::IsEmpty());
}

TEST_P(StreamOrder, ALaunchBehindACallbackStillFails) {
    const json report = record(with_streams({R"(static std::mutex lock;
        lock.lock();
        cudaLaunchHostFunc(s, [](void*) { std::lock_guard<std::mutex> mine(lock); }, nullptr);
        add<<<1, 2000, 0, s>>>(d);
        lock.unlock();
        WAIT;
        printf("%d", cudaGetLastError() != cudaSuccess);)"}));
    EXPECT_EQ(report["output"], "1");
}

TEST_F(Running, AKernelThatWaitsForALaterOneIsNotCalledEndless) {
    const json report = record(R"(
        __global__ void await(volatile int* flag) { while (*flag == 0) {} }
        __global__ void raise_flag(volatile int* flag) { *flag = 1; }
        int main() {
            cudaStream_t one, other;
            int* flag;
            cudaStreamCreate(&one); cudaStreamCreate(&other); cudaMalloc(&flag, 4); cudaMemset(flag, 0, 4);
            await<<<1, 1, 0, one>>>(flag);
            raise_flag<<<1, 1, 0, other>>>(flag);
            cudaDeviceReset();
        })");
    EXPECT_EQ(report["launches"][0]["findings"][0]["kind"], "stopped");
}

TEST_P(StreamOrder, ACallbackMayNeedTheCallersLockAndHoldsUpOnlyItsOwnStream) {
    const json report = record(with_streams({R"(static std::mutex lock; int staged = 40;
        {
            std::lock_guard<std::mutex> held(lock);
            cudaLaunchHostFunc(s, [](void*) { std::lock_guard<std::mutex> mine(lock); p[0] = 7; }, nullptr);
            cudaMemcpyAsync(d, p, 4, up, s);
            cudaMemcpyAsync(d + 1, &staged, 4, up, s);
            staged = 0;
            for (int step = 1; step <= 2; ++step) add<<<1, 2, 0, s>>>(d, step);
            add<<<1, 1, 0, t>>>(m);
            cudaStreamSynchronize(t);
            printf("%s %d ", cudaGetErrorName(cudaStreamQuery(s)), m[0]);
        }
        cudaMemcpy(h, d, 12, down);
        printf("%d %d %d", h[0], h[1], h[2]);)"}));
    EXPECT_EQ(report["output"], "cudaErrorNotReady 1 9 41 1");
    EXPECT_THAT(places(report), testing::IsEmpty());
}

}  // namespace
}  // namespace gridlens::test
// NOLINTEND(bugprone-suspicious-missing-comma)
