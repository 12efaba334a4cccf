#include "gpu/replay/arithmetic.h"
#include "gpu/replay/shared_memory.h"
#include "gpu/replay/variable_map.h"
#include "tests/support/checking.h"
#include "tests/support/engines.h"

// What replaying a block tells: variables, a thread's steps, and shared memory between barriers.
namespace gridlens::test {
namespace {

using testing::ElementsAre;
using Variables = Checking;

TEST_F(Variables, OfPlainCode) {
    json writer = check(R"(#define SCALE 2
__global__ void k(float* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float half = 0.5f * x;
    const int2 place = make_int2(x, SCALE * y);
    if (x < width && y < height) out[y * width + x] = half + place.y;
})",
                        {"--element", "out:37,21"})["element"]["writers"][0];
    EXPECT_EQ(writer["variables"], json({{"width", 1024},
                                         {"height", 768},
                                         {"x", 37},
                                         {"y", 21},
                                         {"half", 18.5},
                                         {"place.x", 37},
                                         {"place.y", 42}}));
    EXPECT_THAT(writer["arithmetic"], ElementsAre("y = blockIdx.y*blockDim.y + threadIdx.y = 1*16 + 5 = 21",
                                                  "x = blockIdx.x*blockDim.x + threadIdx.x = 2*16 + 5 = 37",
                                                  "out[y*width + x] = out[21*1024 + 37] = out[21541]"));
}

TEST_F(Variables, AreWorkedOutThroughMacrosHelpersAndPointers) {
    const auto arithmetic_of = [&](const std::string& body) {
        return check(
            "#define AT(r, c) ((r) * n + (c))\n#define CELL(r, c) out[AT(r, c)]\n__device__ int flat(int r, int c, int "
            "n) { return r * n + c; }\n"
            "__global__ void k(float* out, int n) {\nint row = threadIdx.x;\n" +
                body + "\n}",
            {"--block", "4", "--grid", "1", "--arg", "n=8", "--arg", "out=32", "--element",
             "out:26"})["element"]["writers"][0]["arithmetic"];
    };
    const std::string row = "row = threadIdx.x = 3";
    EXPECT_THAT(arithmetic_of("out[AT(row, 2)] = 1;"), ElementsAre(row, "out[AT(row, 2)] = out[3*8 + 2] = out[26]"));
    EXPECT_THAT(arithmetic_of("CELL(row, 2) = 1;"), ElementsAre(row, "out[row*n + 2] = out[3*8 + 2] = out[26]"));
    EXPECT_THAT(arithmetic_of("out[flat(row, 2, n)] = 1;"),
                ElementsAre(row, "out[flat(row, 2, n)] = out[3*8 + 2] = out[26]"));
    EXPECT_THAT(arithmetic_of("out += row * n;\nout[2] = 1;"),
                ElementsAre(row, "out += row*n = 3*8 = 24", "out[2] = out[24 + 2] = out[26]"));
    EXPECT_THAT(arithmetic_of("float* line = out + row * n;\nline[2] = 1;"),
                ElementsAre(row, "line = out + row*n = out + 3*8 = out + 24", "line[2] = out[24 + 2] = out[26]"));
    EXPECT_THAT(arithmetic_of("for (int j = 0; j < 4; ++j) {\nout[row] = 1;\nout += n; }"),
                ElementsAre("out += n = 8", "row = threadIdx.x = 2", "out[row] = out[3*8 + 2] = out[26]"));
}

TEST_F(Variables, SharedArraysHaveTheirOwnKernelsShape) {
    const json report = check(
        "__global__ void a(int* out) { __shared__ int s[2][8]; s[0][threadIdx.x] = 1; __syncthreads(); out[0] = "
        "s[0][1]; }\n"
        "__global__ void b(int* out) { __shared__ int s[8][2]; s[threadIdx.x][0] = 1; __syncthreads(); "
        "out[threadIdx.x] = s[threadIdx.x ^ 1][0]; }",
        {"--kernel", "b", "--block", "10"});
    EXPECT_THAT(report["findings"][0]["message"].get<std::string>(), testing::ContainsRegex(R"(s\[[89]\]\[0\])"));
}

TEST_F(Variables, OfLoopsAreThoseOfTheRightTurn) {
    json element = check(R"(__global__ void k(int* out, int n) {
    int turns = 0;
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        int twice;
        if (i % 2 == 0) twice = 2 * i; else twice = -2 * i;
        out[i] += twice + turns++;
    }
})",
                         {"--grid", "1", "--block", "3", "--arg", "n=9000", "--element", "out:8000"})["element"];
    EXPECT_EQ(element["writers"][0]["variables"], json({{"n", 9000}, {"i", 8000}, {"turns", 2667}, {"twice", 16000}}));
    EXPECT_EQ(element["readers"][0]["arithmetic"][0], "i = i + blockDim.x = 7997 + 3 = 8000");
}

TEST_F(Variables, OfInlinedAndCalledCode) {
    for (const std::string attribute : {"__forceinline__", "__noinline__"}) {
        json writer = check("__device__ " + attribute + R"( void put(int* to, int row, int column) {
    int at = row * 10 + column;
    to[at] = row;
}
__global__ void k(int* out) {
    unsigned t = threadIdx.x;
    put(out, t / 10, t % 10);
})",
                            {"--block", "100", "--element", "out:42"})["element"]["writers"][0];
        EXPECT_EQ(writer["line"], 3);
        EXPECT_EQ(writer["variables"], json({{"t", 42}, {"row", 4}, {"column", 2}, {"at", 42}})) << attribute;
        EXPECT_THAT(writer["arithmetic"], ElementsAre("at = row*10 + column = 4*10 + 2 = 42", "to[at] = to[42]"));
    }
}

TEST_F(Variables, AreNotGivenWhereTheReplayGoesElsewhere) {
    // Alone, every block draws the first ticket.
    json report =
        check("__global__ void k(int* ticket, int* out) { int at = atomicAdd(ticket, 1); out[at] = at; }",
              {"--grid", "4", "--block", "1", "--arg", "ticket=1:zeros", "--arg", "out=4", "--element", "out:3"});
    EXPECT_EQ(report["element"]["writers"][0]["variables"], nullptr);
    EXPECT_THAT(report["notes"].dump(), testing::HasSubstr("did not reach"));
}

constexpr const char* crossing = R"(__device__ float doubled(float value) { return 2 * value; }
__global__ void k(const float* a, const float* b, float* c, float* d, int n) {
    __shared__ float tile[2][4];
    int t = threadIdx.x, i = blockIdx.x * 8 + t;
    tile[t / 4][t % 4] = i;
    __syncthreads();
    if (i >= n) return;
    float from_a = a[i], from_b = b[i];
    c[i] = doubled(from_b);
    d[i] = from_a + tile[0][t / 2];
})";

Outcome run_crossing() { return run(EngineKind::Cpu, crossing, {{2}, {8}, {"n=12"}}); }

TEST(Replay, LinksEachWriteToTheReadsThatWentIntoIt) {
    const replay::ThreadHistory history = replay::replay_threads(run_crossing(), {9}, {}, {}).at(0);
    std::vector<std::string> steps;
    for (const replay::AccessStep& step : history.steps) {
        steps.push_back(step.memory + std::to_string(step.element));
        for (const std::size_t source : step.sources) steps.back() += '<' + history.steps[source].memory;
    }
    EXPECT_THAT(steps, ElementsAre("tile1", "a9", "b9", "c9<b", "tile0", "d9<a<tile"));
}

TEST(Replay, GivesTheGuardThatStoppedAThread) {
    const Outcome outcome = run_crossing();
    const replay::ThreadHistory history = replay::replay_threads(outcome, {13}, {}, {}).at(0);
    const replay::WorkedCondition guard =
        replay::Arithmetic(outcome.scenario, 13).guard(history.branches.back()).value();
    EXPECT_EQ(std::tuple(guard.where.line, guard.formula, guard.numbers, guard.holds),
              std::tuple(7, "i >= n", "13 >= 12", true));
}

TEST(Replay, MapsAVariableOverAllThreads) {
    const Outcome outcome = run_crossing();
    EXPECT_THAT(replay::integer_variables(outcome), testing::UnorderedElementsAre("t", "i"));
    const replay::VariableMap map = replay::map_variable(outcome, "t", {}).value();
    EXPECT_THAT(map.exact[1], ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7));
}

TEST(Replay, ShowsASharedArrayBetweenBarriers) {
    const Outcome outcome = run_crossing();
    const BufferTrace filling = replay::trace_shared(outcome, {1, 0}, {}).arrays.at(0);
    EXPECT_EQ(filling.buffer.shape, (Dim3{4, 2}));
    EXPECT_EQ(filling.writes.owners(5), (Owners{13, 13, 1}));
    EXPECT_EQ(filling.reads.touched.count, 0U);
    EXPECT_THAT(filling.after->read_values<float>(0, 8), ElementsAre(8, 9, 10, 11, 12, 13, 14, 15));
    const replay::SharedTrace last = replay::trace_shared(outcome, {1, 7}, {});
    EXPECT_EQ(last.moment.barriers, 1U);
    EXPECT_EQ(last.arrays[0].reads.owners(1), (Owners{10, 11, 2}));
    EXPECT_EQ(last.arrays[0].before->read_values<float>(7, 1)[0], 15);
}

}  // namespace
}  // namespace gridlens::test
