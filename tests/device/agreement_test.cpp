#include "tests/support/engines.h"
#include "ui/files/examples.h"

// The card is the judge of the CPU engine.
namespace gridlens::test {
namespace {

using Agreement = OnCard;

Bytes contents(const StoragePtr& storage) {
    return storage ? storage->read_values<std::byte>(0, storage->size()) : Bytes();
}

void expect_same_maps(const OwnerMap& cpu, const OwnerMap& gpu) {
    EXPECT_TRUE(contents(cpu.cells) == contents(gpu.cells));
    EXPECT_EQ(cpu.touched, gpu.touched);
    EXPECT_EQ(cpu.shared, gpu.shared);
    EXPECT_EQ(cpu.stray, gpu.stray);
    EXPECT_EQ(cpu.max_accesses, gpu.max_accesses);
    EXPECT_EQ(cpu.grid_axes, gpu.grid_axes);
}

TEST_F(Agreement, EveryExampleLeavesTheSameTrace) {
    for (files::Example& example : files::examples()) {
        for (const Dim3 block :
             {example.scenario.launch.block, Dim3{20, example.scenario.launch.block.y == 1 ? 1U : 20U}}) {
            SCOPED_TRACE(example.id.toStdString() + ' ' + to_string(block));
            example.scenario.launch.block = block;
            example.scenario.settle();
            const Trace cpu = runner(EngineKind::Cpu).run(example.scenario).trace.value();
            const Trace gpu = runner(EngineKind::Gpu).run(example.scenario).trace.value();
            EXPECT_TRUE(contents(cpu.active_threads) == contents(gpu.active_threads));
            EXPECT_EQ(cpu.printed_text(), gpu.printed_text());
            for (std::size_t index = 0; index < cpu.buffers.size(); ++index) {
                expect_same_maps(cpu.buffers[index].reads, gpu.buffers[index].reads);
                expect_same_maps(cpu.buffers[index].writes, gpu.buffers[index].writes);
                EXPECT_TRUE(contents(cpu.buffers[index].after) == contents(gpu.buffers[index].after));
                EXPECT_EQ(cpu.buffers[index].range_after, gpu.buffers[index].range_after);
            }
        }
    }
}

/// Every expression over every pair `a`, `b` of the edge values, compared bit for bit.
void expect_same_bits(const std::string& type, const std::string& edges, std::uint32_t count,
                      const std::vector<std::string>& expressions) {
    std::string source =
        "typedef " + type + " T; __device__ T edge(int i) { T all[] = {" + edges + R"(}; return all[i]; }
        template <class V> __device__ unsigned long long bits(V v) { unsigned long long b = 0; memcpy(&b, &v, sizeof v); return b; }
        __global__ void k(unsigned long long* out) {
            T a = edge(blockIdx.x), b = edge(threadIdx.x);
            out += blockIdx.x * blockDim.x + threadIdx.x;)";
    for (const std::string& expression : expressions)
        source += "*out = bits(" + expression + "); out += gridDim.x * blockDim.x;\n";
    const std::size_t pairs = std::size_t{count} * count;
    const Call call{{count}, {count}, {"out=" + std::to_string(pairs * expressions.size())}};
    const auto cpu = result<std::uint64_t>(run(EngineKind::Cpu, source + '}', call), "out");
    const auto gpu = result<std::uint64_t>(run(EngineKind::Gpu, source + '}', call), "out");
    for (std::size_t index = 0, shown = 0; index < cpu.size() && shown < 60; ++index) {
        if (cpu[index] == gpu[index]) continue;
        ++shown;
        ADD_FAILURE() << type << ' ' << expressions[index / pairs] << " for edges " << index % pairs / count << " and "
                      << index % count << ": CPU " << std::hex << cpu[index] << ", card " << gpu[index];
    }
}

TEST_F(Agreement, IntegersAtTheirEdges) {
    const std::vector<std::string> all{"T(a + b)",  "T(a * b)", "T(a / b)",     "T(a % b)", "T(a << b)",
                                       "T(a >> b)", "a < b",    "T(min(a, b))", "float(a)", "double(a)"};
    const std::string edges =
        "0, 1, T(-1), 7, 32, 65, T(T(1) << (8 * sizeof(T) - 1)), T(~(T(1) << (8 * sizeof(T) - 1)))";
    for (const char* type : {"int", "unsigned", "long long", "unsigned long long"})
        expect_same_bits(type, edges, 8, all);
}

TEST_F(Agreement, FloatsAtTheirEdges) {
    const std::string edges =
        "0.0f, -0.0f, 1.0f, -2.5f, 0.1f, 1e-40f, 3e38f, 4e9f, __int_as_float(0x7f800000), __int_as_float(0x7fc00000)";
    expect_same_bits(
        "float", edges, 10,
        {"__fadd_rn(a, b)", "__fmul_rz(a, b)", "a / b", "fmaf(a, b, a)", "sqrtf(a)", "fminf(a, b)", "fmaxf(a, b)",
         "a <= b", "a != b", "int(a)", "unsigned(a)", "(long long)a", "rintf(a)", "floorf(a)", "__saturatef(a)"});
    // Double precision passes a NaN's payload on, which no course relies on.
    const auto without_payload = [](const std::string& value) { return "isnan(" + value + ") ? 7.0 : " + value; };
    expect_same_bits("double", edges, 10,
                     {without_payload("__dadd_ru(a, b)"), without_payload("a / b"), without_payload("fmin(a, b)"),
                      without_payload("sqrt(a)"), "a < b", "int(a)", "(unsigned long long)a"});
}

}  // namespace
}  // namespace gridlens::test
