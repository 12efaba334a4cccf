#include <sys/resource.h>

#include <QProcess>
#include <QThread>
#include <csignal>

#include "tests/support/running.h"

// Programs that crash, hang, run long, or need what gridlens lacks.
namespace gridlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string program_start = R"(__global__ void poke(int* data) { data[threadIdx.x] = 1; }
    int main() {
        int* data;
        cudaMalloc(&data, 64);
        poke<<<1, 16>>>(data);
        printf("so far");
)";

TEST_F(Running, ACrashKeepsWhatWasRecordedAndNamesItsCause) {
    json report = record(program_start + "return data[1];\n}");
    EXPECT_EQ(report["output"], "so far");
    EXPECT_EQ(report["exit_code"], 128 + SIGSEGV);
    EXPECT_EQ(report["launches"].size(), 1);
    EXPECT_THAT(places(report), ElementsAre("crash@7"));
    EXPECT_THAT(message(report), HasSubstr("host code accessed data"));
    EXPECT_EQ(finished.status, 1);

    report = record(program_start + "assert(data == nullptr);\n}");
    EXPECT_THAT(places(report), ElementsAre("crash@7"));
    EXPECT_THAT(message(report), HasSubstr("SIGABRT"));
}

TEST_F(Running, TheHostsHeapIsKeptWhole) {
    json report = record(program_start + R"(int* few = (int*)malloc(16);
        int* more = new int[8];
        cudaMemcpy(few, data, 64, cudaMemcpyDeviceToHost);
        cudaMemcpy(data, more + 4, 20, cudaMemcpyHostToDevice);
        cudaMemcpy(more, data, 32, cudaMemcpyDeviceToHost);
        cudaMemcpy((void*)4096, data, 4, cudaMemcpyDeviceToHost);
        cudaMemset(data, 0, -1);
        free(data);
        printf(" %d", more[7]);
    })");
    EXPECT_EQ(report["output"], "so far 1");
    EXPECT_THAT(places(report),
                ElementsAre("bad-copy@9", "bad-copy@10", "bad-copy@12", "bad-copy@13", "bad-free@14", "leak@4"));
    EXPECT_THAT(message(report), HasSubstr("64 bytes, but host memory has only 16"));
}

TEST_F(Running, AHangIsStoppedByCtrlCAndReported) {
    const QString flag = scratch.path("hangs");
    const std::string text =
        program_start + "fopen(\"" + flag.toStdString() + "\", \"w\"); for (volatile int turn = 0;; turn = 1) {}\n}";
    QProcess process;
    process.start(gridlens_path(), {"record", scratch.write("hang.cu", QByteArray::fromStdString(text)), "--json"});
    while (!QFile::exists(flag) && !process.waitForFinished(50)) continue;
    QThread::msleep(100);
    kill(static_cast<pid_t>(process.processId()), SIGINT);
    ASSERT_TRUE(process.waitForFinished(5000));
    json report = json::parse(process.readAllStandardOutput().toStdString());
    EXPECT_EQ(report["output"], "so far");
    EXPECT_EQ(report["exit_code"], nullptr);
    EXPECT_EQ(report["launches"].size(), 1);
    EXPECT_THAT(places(report), ElementsAre("stopped@7"));
    EXPECT_EQ(process.exitCode(), 1);
}

TEST_F(Running, OneThreadMayWalkAWholeArrayButNotSpin) {
    const std::string text = R"(__global__ void walk(volatile char* data, int n) {
            _Pragma("unroll 1") for (int i = 0; i < n; ++i) data[i] = 1;
        }
        int main() {
            char* data;
            cudaMalloc(&data, 4200000);
            walk<<<1, 1>>>(data, 4200000);
            cudaFree(data);
            printf("through");
        })";
    EXPECT_EQ(record(text)["output"], "through");
    json report = record(text, {"--engine", "cpu", "--max-steps", "1000"});
    EXPECT_EQ(report["output"], "");
    EXPECT_THAT(places(report["launches"][0]), ElementsAre("no-end@2"));
    EXPECT_EQ(finished.status, 1);
}

TEST_F(Running, WhatIsMissingIsNamed) {
    json report =
        record(program_start + "cudaIpcMemHandle_t handle;\ncudaIpcGetMemHandle(&handle, 0);\nputs(\"never\");\n}");
    EXPECT_EQ(report["output"], "so far");
    EXPECT_EQ(report["launches"].size(), 1);
    EXPECT_THAT(finished.errors, HasSubstr("line 8, because gridlens does not support cudaIpcGetMemHandle"));
    EXPECT_EQ(finished.status, 2);
    for (const auto& [text, words] : std::initializer_list<std::pair<std::string, const char*>>{
             {"void elsewhere(int);\nint main() { elsewhere(1); }", "elsewhere(int)"},
             {"__global__ void alone() {}", "has no main()"},
             {program_start + "undeclared();\n}", "program.cu(7): error"}}) {
        record(text);
        EXPECT_THAT(finished.errors, HasSubstr(words));
        EXPECT_EQ(finished.status, 2);
    }
}

TEST_F(Running, ThousandsOfLaunchesKeepEveryReportInLittleMemory) {
    json report = record(R"(__global__ void step(int* data) { ++data[threadIdx.x]; }
        int main() {
            int *data, last;
            cudaMalloc(&data, 1 << 18);
            cudaMemset(data, 0, 1 << 18);
            for (int turn = 0; turn < 4000; ++turn) step<<<1, 32>>>(data);
            cudaMemcpy(&last, data, 4, cudaMemcpyDeviceToHost);
            cudaFree(data);
            printf("%d", last);
        })");
    EXPECT_EQ(report["output"], "4000");
    EXPECT_EQ(report["launches"].size(), 4000);
    // The data alone would be a gibibyte. The figure is that of the largest child, the compilers included.
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    EXPECT_LT(usage.ru_maxrss, 600 * 1024);
}

}  // namespace
}  // namespace gridlens::test
