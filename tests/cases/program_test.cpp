#include <QProcess>

#include "tests/support/running.h"

namespace gridlens::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Programs = RunningOnBothEngines;
INSTANTIATE_TEST_SUITE_P(On, Programs, testing::Values(EngineKind::Cpu, EngineKind::Gpu),
                         testing::PrintToStringParamName());

TEST_P(Programs, HelloSpeaksAtTheWaitAndIsSilentWithoutIt) {
    std::string text = program("hello.cu");
    std::string lines = "Hello from the host\n";
    for (int thread = 0; thread < 10; ++thread) lines += "Hello from thread " + std::to_string(thread) + '\n';
    json report = record(text);
    EXPECT_EQ(report["output"], lines);
    EXPECT_THAT(places(report), IsEmpty());

    constexpr std::string_view wait = "cudaDeviceSynchronize();";
    report = record(text.erase(text.find(wait), wait.size()));
    EXPECT_EQ(report["output"], "Hello from the host\n");
    EXPECT_THAT(places(report), ElementsAre("missing-sync@5"));
    EXPECT_THAT(message(report), HasSubstr("this output is lost"));
    EXPECT_EQ(finished.status, 0);
}

TEST_P(Programs, VectorAdditionGivesItsResultAndACleanReport) {
    json report = record(program("vector_add.cu"));
    EXPECT_EQ(report["output"], "c[1] = 3, c[1023] = 3069\n");
    EXPECT_EQ(report["exit_code"], 0);
    EXPECT_THAT(places(report), IsEmpty());
    ASSERT_EQ(report["launches"].size(), 1);
    json& launch = report["launches"][0];
    EXPECT_THAT(places(launch), IsEmpty());
    EXPECT_EQ(launch["line"], 20);
    EXPECT_EQ(launch["grid"], json({4, 1, 1}));
    EXPECT_EQ(launch["buffers"]["c"]["written"], 1024);
    EXPECT_EQ(launch["traffic"]["global_load_sectors"], 256);
    EXPECT_EQ(launch["engine"], GetParam() == EngineKind::Gpu ? "gpu" : "cpu");
}

TEST_P(Programs, BuffersThatAreNeverFilledOrFreedGetBothWarnings) {
    json report = record(program("never_filled.cu"));
    EXPECT_THAT(places(report), ElementsAre("leak@9", "leak@10", "leak@11"));
    EXPECT_THAT(message(report), HasSubstr("The driver frees the memory at exit"));
    EXPECT_THAT(places(report["launches"][0]), ElementsAre("uninitialized@3", "uninitialized@3"));
    EXPECT_EQ(report["launches"][0]["findings"][0]["count"], 1'000'000);
    EXPECT_EQ(finished.status, 0);
}

// The expected text is what the program prints with the real runtime.
TEST_P(Programs, TheStandInBehavesAsTheRuntimeDoes) {
    json report = record(program("runtime_rules.cu"));
    EXPECT_EQ(report["output"], program("runtime_rules.txt"));
    std::map<std::string, int> kinds;
    for (const json& finding : report["findings"]) ++kinds[finding["kind"]];
    EXPECT_EQ(json(kinds), json({{"bad-copy", 7}, {"bad-free", 4}, {"missing-sync", 1}}));
    EXPECT_EQ(finished.status, 1);
}

TEST_F(Running, TheRealRuntimePrintsTheExpectedText) {
    if (!why_no_card().empty()) GTEST_SKIP() << why_no_card();
    const QString source = scratch.write("rules.cu", QByteArray::fromStdString(program("runtime_rules.cu")));
    const QString nvcc = QString::fromStdString(runner(EngineKind::Gpu).compiler().toolkit().nvcc);
    ASSERT_EQ(run_program(nvcc, {source, "-o", scratch.path("rules")}).status, 0);
    EXPECT_EQ(run_program(scratch.path("rules"), {}).output, program("runtime_rules.txt"));
}

TEST_F(Running, TheRealInstructionsGiveTheExpectedDigests) {
    if (!why_no_card().empty()) GTEST_SKIP() << why_no_card();
    if (runner(EngineKind::Gpu).engines().status().info->architecture != 90)
        GTEST_SKIP() << "The layout of a wmma fragment may differ on other cards.";
    const QString source = scratch.write("expanded.cu", QByteArray::fromStdString(program("expanded.cu")));
    const QString nvcc = QString::fromStdString(runner(EngineKind::Gpu).compiler().toolkit().nvcc);
    ASSERT_EQ(run_program(nvcc, {"-arch=sm_90", source, "-o", scratch.path("expanded")}).status, 0);
    EXPECT_EQ(run_program(scratch.path("expanded"), {}).output, program("expanded.txt"));
}

TEST_P(Programs, HostAndKernelsShareManagedAndRegisteredMemory) {
    json report = record(R"(
        #include <cuda_fp16.h>
        struct Text { char* letters; int length; };
        __managed__ int calls = 40;
        __global__ void shout(Text* text) { text->letters[threadIdx.x] -= 32; if (threadIdx.x == 0) ++calls; }
        __global__ void twice(int* data) { data[threadIdx.x] = __shfl(data[threadIdx.x], 1) * 2; }
        int main() {
            Text* text;
            cudaMallocManaged(&text, sizeof *text);
            cudaMallocManaged(&text->letters, 4);
            strcpy(text->letters, "abc");
            ++calls;
            cudaMemPrefetchAsync(text, sizeof *text, 0);
            shout<<<1, 2>>>(text);
            static int own[2] = {3, 4};
            int* mapped;
            cudaHostRegister(own, sizeof own, cudaHostRegisterMapped);
            cudaHostGetDevicePointer(&mapped, own, 0);
            twice<<<1, 2>>>(mapped);
            cudaDeviceSynchronize();
            printf("%s %d %d %d", text->letters, calls, own[0], cudaGetLastError());
            cudaHostUnregister(own);
            cudaFree(text->letters);
            cudaFree(text);
        })");
    EXPECT_EQ(report["output"], "ABc 42 8 0");
    EXPECT_THAT(places(report), IsEmpty());
    EXPECT_THAT(places(report["launches"][0]), IsEmpty());
}

TEST_P(Programs, UnsetMemoryIsFollowedThroughKernelsAndCopies) {
    json report = record(R"(__global__ void count(int* sum) { atomicAdd(sum, 1); }
        __global__ void fill(int* data) { data[threadIdx.x] = 1; }
        __global__ void shift(const int* from, int* to) { to[threadIdx.x] = from[threadIdx.x]; }
        int main() {
            int *a, *b, *c, host;
            for (int** each : {&a, &b, &c}) cudaMalloc(each, 32);
            cudaMemcpy(&host, a, 4, cudaMemcpyDeviceToHost);
            count<<<1, 4>>>(c);
            fill<<<1, 5>>>(a);
            cudaMemcpy(b, a, 32, cudaMemcpyDeviceToDevice);
            shift<<<1, 5>>>(b, c);
            shift<<<1, 8>>>(b, c);
            cudaDeviceReset();
        })");
    EXPECT_THAT(places(report), ElementsAre("uninitialized@7"));
    json& launches = report["launches"];
    EXPECT_THAT(places(launches[0]), Contains("uninitialized@1"));
    EXPECT_THAT(places(launches[2]), ElementsAre("gap@0"));
    EXPECT_THAT(places(launches[3]), ElementsAre("uninitialized@3"));
    EXPECT_EQ(launches[3]["findings"][0]["count"], 3);
    EXPECT_EQ(launches[3]["findings"][0]["example"]["index"], 5);
}

TEST_P(Programs, PointersThatAKernelCannotFollowAreNamed) {
    json report = record(R"(struct Box { int* data; };
        __global__ void poke(int* data, long at) { data[at] = 1; }
        __global__ void open(Box* box) { box->data[0] = 1; }
        int main() {
            int host[4], *device, *other;
            Box box{host}, *on_device;
            cudaMalloc(&device, 4);
            cudaMalloc(&other, 4);
            cudaMalloc(&on_device, sizeof box);
            cudaMemcpy(on_device, &box, sizeof box, cudaMemcpyHostToDevice);
            cudaFree(other);
            poke<<<1, 1>>>(device, 1L << 30);
            poke<<<1, 1>>>(host, 0);
            poke<<<1, 1>>>(other, 0);
            open<<<1, 1>>>(on_device);
            printf("%d ", cudaGetLastError());
            printf("%d ", cudaDeviceSynchronize());
            printf("%d", cudaMalloc(&other, 4));
        })");
    EXPECT_EQ(report["output"], "0 700 700");
    EXPECT_THAT(places(report), ElementsAre("host-pointer@13", "bad-free@14", "host-pointer@15"));
    EXPECT_EQ(report["findings"][0]["buffer"], "data");
    EXPECT_THAT(message(report, 1), HasSubstr("other, which was freed at line 11"));
    EXPECT_EQ(report["launches"][0]["findings"][0]["example"]["index"], 1 << 30);
}

TEST_P(Programs, AFailedAssertShowsAtTheNextWait) {
    json report = record(R"(__global__ void check(int n) { assert(threadIdx.x < n); }
        int main() { check<<<1, 4>>>(3); puts(cudaGetErrorString(cudaDeviceSynchronize())); })");
    EXPECT_EQ(report["output"], "device-side assert triggered\n");
    EXPECT_THAT(report["error_output"].get<std::string>(),
                HasSubstr("thread: [3,0,0] Assertion `threadIdx.x < n` failed."));
    EXPECT_EQ(finished.status, 1);
}

TEST_P(Programs, BuffersGetTheirRows) {
    json report = record(R"(
        __global__ void turn(const float* in, float* out, int width, int height) {
            int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
            if (x < width && y < height) out[x * height + y] = in[y * width + x];
        }
        __global__ void multiply(const float* a, const float* b, float* c) {
            float sum = 0;
            for (int k = 0; k < 20; ++k) sum += a[threadIdx.y * 20 + k] * b[k * 12 + threadIdx.x];
            c[threadIdx.y * 12 + threadIdx.x] = sum;
        }
        __global__ void clear(char* rows, size_t step) { ((float*)(rows + threadIdx.y * step))[threadIdx.x] = 0; }
        int main() {
            float *a, *b, *c;
            for (float** each : {&a, &b, &c}) cudaMallocManaged(each, 240 * 4);
            turn<<<dim3(3, 2), dim3(8, 8)>>>(a, b, 24, 10);
            multiply<<<1, dim3(12, 12)>>>(a, b, c);
            size_t pitch;
            cudaMallocPitch(&a, &pitch, 40, 3);
            clear<<<1, dim3(10, 3)>>>((char*)a, pitch);
            cudaDeviceReset();
        })");
    const auto shape = [&](int launch, const char* name) {
        return report["launches"][launch]["buffers"][name]["shape"];
    };
    EXPECT_EQ(shape(0, "in"), json({24, 10, 1}));
    EXPECT_EQ(shape(0, "out"), json({10, 24, 1}));
    EXPECT_EQ(shape(1, "a"), json({20, 12, 1}));
    EXPECT_EQ(shape(1, "b"), json({12, 20, 1}));
    EXPECT_EQ(shape(2, "rows"), json({512, 3, 1}));
    EXPECT_THAT(places(report["launches"][2]), IsEmpty());
}

TEST_F(Running, PiecesThatFillABufferTogetherLeaveNoGap) {
    const std::string text = R"(__global__ void fill(int* data) { data[threadIdx.x] = 1; }
        int main() {
            int* data;
            cudaMalloc(&data, 4 * 96);
            for (int piece = 0; piece < PIECES; ++piece) fill<<<1, 32>>>(data + 32 * piece);
            cudaFree(data);
        })";
    EXPECT_THAT(places(record(text, {"-D", "PIECES=3"})["launches"][1]), IsEmpty());
    EXPECT_THAT(places(record(text, {"-D", "PIECES=2", "--strict"})["launches"][1]), ElementsAre("gap@0"));
    EXPECT_EQ(finished.status, 1);
}

TEST_F(Running, AProgramsBufferMayHoldMoreThanAKernelWrites) {
    const json launches = record(R"(
        __global__ void inside(int* grid) { if (threadIdx.x % 3 != 0) grid[threadIdx.x] = 1; }
        __global__ void boundary(int* grid) { grid[3 * threadIdx.x] = 2; }
        __global__ void partial(const int* in, int* sums) {
            if (threadIdx.x == 0) sums[blockIdx.x] = in[2 * blockIdx.x] + in[2 * blockIdx.x + 1];
        }
        __global__ void total(const int* in, int* sum) { atomicAdd(sum, in[threadIdx.x]); }
        __global__ void serial(int* note) { note[0] = 1; }
        __global__ void mark(const int* in, int* flags) { if (in[threadIdx.x] == 2) flags[threadIdx.x] = 1; }
        __global__ void ignore(int* x, int* y) { y[threadIdx.x] = 1; }
        __global__ void list(const int* in, int* lists) {
            for (int i = 0, count = 0; i < 16; ++i)
                if (in[i] == 1) lists[count++ * 2 + threadIdx.x] = i;
        }
        __global__ void maybe(int* extra, bool is_wanted) { if (is_wanted) extra[threadIdx.x] = 1; }
        __global__ void each(int* data) { data[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
        int* fresh(bool is_cleared) {
            int* data;
            cudaMalloc(&data, 4 * 96);
            if (is_cleared) cudaMemset(data, 0, 4 * 96);
            return data;
        }
        int main() {
            int* grid = fresh(false);
            inside<<<1, 96>>>(grid);
            boundary<<<1, 32>>>(grid);
            partial<<<48, 2>>>(grid, fresh(false));
            total<<<1, 96>>>(grid, fresh(true));
            serial<<<1, 1>>>(fresh(false));
            mark<<<1, 96>>>(grid, fresh(true));
            ignore<<<1, 96>>>(grid, fresh(false));
            list<<<1, 2>>>(grid, fresh(false));
            int* extra = fresh(false);
            maybe<<<1, 96>>>(extra, false);
            maybe<<<1, 96>>>(extra, true);

            maybe<<<1, 96>>>(fresh(false), false);
            mark<<<1, 96>>>(grid, fresh(false));
            ignore<<<1, 96>>>(fresh(false), grid);
            each<<<1, 1>>>(fresh(true));
            each<<<2, 32>>>(fresh(true));
            cudaDeviceSynchronize();
        })")["launches"];
    constexpr std::size_t right_launches = 10;
    ASSERT_EQ(launches.size(), 15U);
    for (std::size_t index = 0; index < launches.size(); ++index)
        EXPECT_EQ(std::ranges::count(places(launches[index]), "gap@0"), index < right_launches ? 0 : 1) << index;
}

TEST_F(Running, ABenchmarksPartsAndAVotesFlagsAreNoGaps) {
    const json launches = record(R"(
        __global__ void part(int* data, int first) { data[first + threadIdx.x] = 1; }
        __global__ void vote(int* flags) {
            flags[2 * threadIdx.x] = 1;
            if (__all_sync(~0U, threadIdx.x > 40)) flags[2 * threadIdx.x + 1] = 1;
        }
        int main() {
            int *timed, *flags, *result, host[192];
            for (int** each : {&timed, &flags, &result}) cudaMalloc(each, sizeof host);
            cudaMemset(flags, 0, sizeof host);
            for (int first : {0, 1}) part<<<1, 32>>>(timed, first);
            vote<<<1, 96>>>(flags);

            for (int first : {0, 1}) part<<<1, 32>>>(result, first);
            cudaMemcpy(host, result, sizeof host, cudaMemcpyDeviceToHost);
        })")["launches"];
    ASSERT_EQ(launches.size(), 5U);
    for (std::size_t index = 0; index < launches.size(); ++index)
        EXPECT_EQ(std::ranges::count(places(launches[index]), "gap@0"), index < 3 ? 0 : 1) << index;
}

TEST_F(Running, AListThatGroupsOfLanesAppendToIsNoGap) {
    EXPECT_THAT(places(record(R"(#include <cooperative_groups.h>
        namespace cg = cooperative_groups;
        __device__ unsigned count;
        __global__ void append(unsigned* list) {
            const auto group = cg::binary_partition(cg::tiled_partition<32>(cg::this_thread_block()), threadIdx.x % 7 == 0);
            if (threadIdx.x % 7 != 0) return;
            unsigned start = group.thread_rank() == 0 ? atomicAdd(&count, group.size()) : 0;
            list[group.shfl(start, 0) + group.thread_rank()] = threadIdx.x;
        }
        int main() { unsigned* list; cudaMalloc(&list, 4000); append<<<4, 256>>>(list); cudaFree(list); })")["launches"]
                                                                                                            [0]),
                testing::IsEmpty());
}

TEST_F(Running, AThreadMayWaitLongForAnotherThatWorks) {
    const json report = record(R"(
        __global__ void hand_over(unsigned* result, int turns) {
            if (blockIdx.x == 0) {
                unsigned value = 1;
                #pragma unroll 1
                for (int turn = 0; turn < turns; ++turn) value = value * 5 + 2;
                atomicExch(result, value);
            } else {
                while (atomicOr(result, 0) == 0) continue;
                printf("handed over");
            }
        }
        int main() {
            unsigned* result; cudaMalloc(&result, 4); cudaMemset(result, 0, 4);
            hand_over<<<2, 1>>>(result, 6000000);
            cudaFree(result);
        })");
    EXPECT_EQ(report["output"], "handed over");
    EXPECT_EQ(finished.status, 0);
}

TEST_F(Running, AWaitCoversOnlyItsOwnStream) {
    json report = record(R"(__global__ void say(int number) { printf("%d", number); }
        int main() {
            cudaStream_t first, second, third;
            cudaEvent_t event;
            for (cudaStream_t* each : {&first, &second, &third}) cudaStreamCreate(each);
            cudaEventCreate(&event);
            say<<<1, 1, 0, first>>>(1);
            cudaEventRecord(event, first);
            cudaStreamWaitEvent(second, event);
            say<<<1, 1, 0, second>>>(2);
            say<<<1, 1, 0, third>>>(3);
            cudaStreamSynchronize(second);
            float time = -1;
            cudaEventElapsedTime(&time, event, event);
            printf(" %g", time);
        })");
    EXPECT_EQ(report["output"], "12 0");
    EXPECT_THAT(places(report), ElementsAre("missing-sync@11"));
    EXPECT_THAT(report["notes"].dump(), HasSubstr("not how fast they run on a GPU"));
}

TEST_F(Running, TheProgramGetsItsArgumentsInputNameAndDevice) {
    const QString path = scratch.write("向量 $(a).cu", R"(int main(int count, char** words) {
            int number = 0;
            scanf("%d", &number);
            cudaDeviceProp device;
            cudaGetDeviceProperties(&device, 0);
            printf("%d %s|%s %d %s %d %d %s\n", count, words[1], words[2], number, __FILE__, device.warpSize, device.clockRate, device.name);
            cudaFree(&number);
            return 7;
        })");
    QProcess process;
    process.start(gridlens_path(), {"record", path, "--engine", "cpu", "--", "two words", "--json"});
    process.write("42");
    process.closeWriteChannel();
    ASSERT_TRUE(process.waitForFinished(120'000));
    const std::string output = process.readAllStandardOutput().toStdString();
    EXPECT_THAT(output, testing::StartsWith("3 two words|--json 42 向量 $(a).cu 32 1000000 gridlens CPU engine\n"));
    EXPECT_THAT(output, HasSubstr("exit code 7"));
    EXPECT_THAT(output, HasSubstr("向量 $(a).cu:7: error: "));
}

}  // namespace
}  // namespace gridlens::test
