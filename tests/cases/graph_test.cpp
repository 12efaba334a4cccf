#include <gmock/gmock.h>

#include "tests/support/running.h"

namespace gridlens::test {
namespace {

using Graphs = RunningOnBothEngines;
INSTANTIATE_TEST_SUITE_P(On, Graphs, testing::Values(EngineKind::Cpu, EngineKind::Gpu),
                         testing::PrintToStringParamName());

TEST_P(Graphs, RunWhenLaunchedAndNameTheLinesThatMadeTheirNodes) {
    const json report = record(program("graphs.cu"));
    EXPECT_EQ(report["output"],
              "captured: cudaSuccess\n4 nodes, and before any launch -1\nafter three: 33\n"
              "host node: 1005\nhost node: 1007\n"
              "default stream: cudaErrorStreamCaptureUnsupported\nwait: cudaErrorStreamCaptureUnsupported\n"
              "end after it: cudaErrorStreamCaptureInvalidated\nno join: cudaErrorStreamCaptureUnjoined\n");
    EXPECT_THAT(places(report), testing::IsEmpty());
    ASSERT_EQ(report["launches"].size(), 11);
    const QStringList lines = QString::fromStdString(program("graphs.cu")).split('\n');
    EXPECT_THAT(lines[report["launches"][8]["line"].get<int>() - 1].toStdString(), testing::HasSubstr("sum<<<"));
}

TEST_P(Graphs, NodesThatNoPathConnectsRace) {
    const json report = record(R"(
        __global__ void add(int* value) { ++*value; }
        int main() {
            int* value; cudaMalloc(&value, 4); cudaMemset(value, 0, 4);
            void* arguments[] = {&value};
            const cudaKernelNodeParams launch{(void*)add, dim3(1), dim3(1), 0, arguments, nullptr};
            cudaGraph_t graph; cudaGraphCreate(&graph, 0);
            cudaGraphNode_t nodes[3]; cudaGraphExec_t ready;
            cudaGraphAddKernelNode(&nodes[0], graph, nullptr, 0, &launch);
            cudaGraphAddKernelNode(&nodes[1], graph, &nodes[0], 1, &launch);
            cudaGraphAddKernelNode(&nodes[2], graph, &nodes[0], 1, &launch);
            cudaGraphInstantiate(&ready, graph); cudaGraphLaunch(ready, 0);
            cudaMemcpy(arguments, value, 4, cudaMemcpyDeviceToHost); cudaFree(value);
        })");
    ASSERT_THAT(places(report), testing::ElementsAre("stream-race@11"));
    EXPECT_EQ(report["findings"][0]["other"]["line"], 10);
}

}  // namespace
}  // namespace gridlens::test
