#include <gmock/gmock.h>

#include <QDir>

#include "gpu/examine/small_launch.h"
#include "gpu/run/runner.h"
#include "gpu/steps/flow_graph.h"
#include "gpu/steps/locals.h"
#include "tests/support/engines.h"
#include "ui/files/whole_file.h"
#include "ui/wording/steps.h"

namespace gridlens::test {
namespace {

steps::BlockRun record_first_block(const std::string& source, const Call& call) {
    return steps::record_block(run(EngineKind::Cpu, source, call), {}, {});
}

Outcome run_as_pasted(const std::string& source) {
    Runner& cpu = runner(EngineKind::Cpu);
    return examine(cpu, Draft{{"pasted.cu", source}}, {{BuildChoice::Both}, Stage::Check}).outcome;
}

std::string worked_out(const std::string& expression) {
    const steps::BlockRun recorded = record_first_block(
        "__global__ void k(const float* x, const int* n, float* out) { out[0] = " + expression + "; }",
        {{1}, {1}, {"x=[1.5,-2,4]", "n=[7,2]", "out=1"}});
    const steps::AccessIndex write = recorded.writes_to({recorded.find_array("out").value(), 0}).back();
    const wording::WorkedWrite worked = wording::worked_write(recorded, write, std::nullopt, 32);
    return QStringList{worked.formula, worked.numbers, worked.result}.join(" = ").toStdString();
}

// The trace comes from the optimised build, with one warp after another.
TEST(BlockRuns, EndWithTheValuesOfTheTrace) {
    int compared = 0;
    for (const QFileInfo& file :
         QDir(":/cases/right").entryInfoList({"*.cu"}) + QDir(":/cases/textbook").entryInfoList({"*.cu"})) {
        SCOPED_TRACE(file.fileName().toStdString());
        const Outcome outcome = run_as_pasted(files::read_file(file.filePath(), 1).toStdString());
        if (!outcome.findings.empty()) continue;
        const steps::BlockRun recorded = steps::record_block(outcome, {}, {});
        ASSERT_EQ(recorded.ending, steps::BlockRun::Complete);
        for (const steps::AccessIndex write : recorded.writes) {
            const steps::Cell cell = recorded.accesses[write].cell;
            const steps::Array& array = recorded.array_of(write);
            if (array.kind != steps::Array::Buffer || recorded.accesses[write].is_atomic) continue;
            const Bytes own = recorded.value_at(cell, recorded.end()).value();
            const Bytes traced = buffer(outcome, array.name)
                                     .after->read_values<std::byte>(cell.element * array.type.bytes, array.type.bytes);
            for (const Field& field : array.type.fields) {
                const double expected = load_number(field, traced.data());
                ASSERT_NEAR(load_number(field, own.data()), expected, 1e-5 * std::max(std::abs(expected), 1.0));
            }
            ++compared;
        }
    }
    EXPECT_GT(compared, 3000);
}

TEST(BlockRuns, WarpsGoThroughALoopTogether) {
    const steps::BlockRun recorded = record_first_block(R"(__global__ void k(int* count) {
        for (int turn = 0; turn < 3; ++turn)
            atomicAdd(count, 1);
    })",
                                                        {{1}, {96}, {"count=[5]"}});
    const std::vector<steps::Step> turns = steps::cut_into_steps(recorded, steps::Grain::Turn);
    ASSERT_EQ(turns.size(), 3);
    const std::span<const steps::AccessIndex> queue = recorded.writes_to({recorded.find_array("count").value(), 0});
    ASSERT_EQ(queue.size(), 3 * 96);
    for (std::size_t place = 0; place < queue.size(); ++place) {
        const steps::Access& write = recorded.accesses[queue[place]];
        EXPECT_EQ(std::tuple(write.thread, recorded.accesses[queue[place] - 1].bits, write.bits),
                  std::tuple(place % 96, 5 + place, 6 + place));
        EXPECT_TRUE(write.line >= turns[place / 96].begin && write.line < turns[place / 96].end);
    }
}

TEST(BlockRuns, AWarpThatWaitsForAnotherLetsItRun) {
    const steps::BlockRun recorded = record_first_block(R"(__global__ void k(int* flag, int* out) {
        if (threadIdx.x == 0) { while (atomicAdd(flag, 0) == 0) {} *out = 1; }
        if (threadIdx.x == 32) atomicExch(flag, 1);
    })",
                                                        {{1}, {64}, {"flag=[0]", "out=[0]"}});
    EXPECT_EQ(recorded.ending, steps::BlockRun::Complete);
    EXPECT_EQ(recorded.writes_to({recorded.find_array("out").value(), 0}).size(), 1);
}

TEST(BlockRuns, SayWhyTheyAreIncomplete) {
    const std::string endless =
        "__global__ void k(volatile int* p) { for (int i = 0; i >= 0; i = (i + 1) % 8) p[threadIdx.x] = i; }";
    EXPECT_EQ(record_first_block(endless, {{1}, {32}, {"p=32"}}).ending, steps::BlockRun::TooLong);
    const std::string deadlock =
        "__global__ void k(int* p) { if (threadIdx.x < 8) __syncwarp(); else __syncthreads(); p[0] = 1; }";
    EXPECT_EQ(record_first_block(deadlock, {{1}, {32}, {"p=1"}}).ending, steps::BlockRun::Stopped);
}

TEST(BlockRuns, AreWorkedOutFromTheInstructionsThatRan) {
    EXPECT_EQ(worked_out("x[0] - (x[1] + x[2]) / 4"), "x[0] - (x[1] + x[2])/4 = 1.5 - ((-2) + 4)/4 = 1");
    EXPECT_EQ(worked_out("x[2] + x[0] * x[1]"), "x[2] + x[0]*x[1] = 4 + 1.5*(-2) = 1");
    EXPECT_EQ(worked_out("n[0] / n[1] + n[0] % 4"), "n[0]/n[1] + n[0] % 4 = 7/2 + 7 % 4 = 6");
    EXPECT_EQ(worked_out("(int)x[0] * 2"), "int(x[0])*2 = int(1.5)*2 = 2");
    EXPECT_EQ(worked_out("fmaxf(x[0], sqrtf(x[2]))"), "max(x[0], sqrt(x[2])) = max(1.5, sqrt(4)) = 2");
    EXPECT_EQ(worked_out("expf(x[2] - 4) * 2"), "expf(x[2] - 4)*2 = expf(4 - 4)*2 = 2");
    EXPECT_EQ(worked_out("n[0] > 3 ? x[1] : x[2]"), "x[1] = -2 = -2");
}

TEST(BlockRuns, NameAPixelsMembersAndShowWhereBitsAreLost) {
    const steps::BlockRun recorded = record_first_block(R"(__global__ void k(const uchar4* in, int* out) {
        uchar4 pixel = in[0];
        out[0] = (unsigned char)(pixel.y + pixel.z);
    })",
                                                        {{1}, {1}, {"in=[[1,200,100,4]]", "out=1"}});
    const steps::AccessIndex write = recorded.writes_to({recorded.find_array("out").value(), 0}).back();
    const wording::WorkedWrite worked = wording::worked_write(recorded, write, std::nullopt, 32);
    EXPECT_THAT(worked.formula.toStdString(), testing::HasSubstr("pixel.y + pixel.z"));
    EXPECT_THAT(worked.numbers.toStdString(), testing::AnyOf("char(200 + 100)", "200 + 100 & 255"));
    EXPECT_EQ(worked.result, "44");
}

TEST(BlockRuns, GiveNoNumberForWhatIsMadeFromAnUnsetValue) {
    const steps::BlockRun recorded = record_first_block(
        "__global__ void k(int* out) { __shared__ int s[2]; s[0] = 1; out[0] = s[0] + s[1]; out[1] = s[0]; }",
        {{1}, {1}, {"out=2"}});
    const std::uint32_t out = recorded.find_array("out").value();
    EXPECT_EQ(wording::access_value(recorded, recorded.writes_to({out, 0}).back()), "?");
    EXPECT_EQ(wording::access_value(recorded, recorded.writes_to({out, 1}).back()), "1");
}

TEST(BlockRuns, FollowAShuffledValueThatComesFromNoMemory) {
    const steps::BlockRun recorded = record_first_block(R"(__global__ void k(int* out) {
        int mine = threadIdx.x * 10;
        out[threadIdx.x] = __shfl_xor_sync(~0u, mine, 1);
    })",
                                                        {{1}, {32}, {"out=32"}});
    const steps::AccessIndex write = recorded.writes_to({recorded.find_array("out").value(), 4}).back();
    EXPECT_EQ(wording::worked_write(recorded, write, write, 8).formula.toStdString(), "T5.mine");
}

TEST(BlockRuns, KeepOnlyTheVariablesThatAreInScope) {
    const steps::BlockRun recorded = record_first_block(R"(__device__ int twice(int given) {
        int made = 2 * given;
        return made;
    }
    __global__ void k(int* out) {
        for (int turn = 0; turn < 2; ++turn) {
            int early = 5;
            int late = twice(turn + early);
            out[turn] = late;
        }
    })",
                                                        {{1}, {1}, {"out=2"}});
    std::vector<std::string> at_line_2;
    for (std::uint32_t line = 0; line < recorded.end(); ++line) {
        if (recorded.where(line).line != 2) continue;
        std::string& text = at_line_2.emplace_back();
        for (const steps::Local& local : steps::locals_at(recorded, 0, line + 1))
            text += recorded.arrays[local.array].name + '=' +
                    wording::access_value(recorded, *local.write).toStdString() + ' ';
    }
    EXPECT_THAT(at_line_2, testing::ElementsAre("turn=0 early=5 given=5 made=10 ", "turn=1 early=5 given=6 made=12 "));
}

// Indexing such a struct makes the lowering put a copy of it before the first instruction.
TEST(BlockRuns, FollowTheVariablesOfAFunctionThatIndexesAStructPassedByValue) {
    const steps::BlockRun recorded = record_first_block(R"(struct Table { int values[8]; };
    __device__ __noinline__ int pick(Table table, int at) {
        int picked = table.values[at];
        int doubled = 2 * picked;
        return doubled;
    }
    __global__ void k(int* out) {
        Table table;
        for (int i = 0; i < 8; ++i) table.values[i] = 10 * i;
        out[0] = pick(table, threadIdx.x + 3);
    })",
                                                        {{1}, {1}, {"out=1"}});
    std::string after_line_4;
    for (std::uint32_t line = 0; line < recorded.end(); ++line)
        if (recorded.where(line).line == 4)
            for (const steps::Local& local : steps::locals_at(recorded, 0, line + 1))
                after_line_4 += recorded.arrays[local.array].name + '=' +
                                wording::access_value(recorded, *local.write).toStdString() + ' ';
    EXPECT_THAT(after_line_4, testing::HasSubstr("picked=30 doubled=60 "));
}

TEST(BlockRuns, TryARaceBetweenBlocksInBothOrders) {
    const Outcome outcome =
        run(EngineKind::Cpu, "__global__ void k(int* p) { *p = *p * 10 + blockIdx.x + 1; }", {{2}, {1}, {"p=[4]"}});
    std::map<ThreadNumber, std::uint64_t> results;
    for (const steps::RaceOrder& order :
         steps::try_both_orders(outcome, std::get<Race>(outcome.findings.at(0).detail), {}))
        results[order.first] = order.result;
    EXPECT_EQ(results, (std::map<ThreadNumber, std::uint64_t>{{0, 412}, {1, 421}}));
}

TEST(SmallLaunches, KeepRightKernelsRight) {
    int made_small = 0;
    for (const QFileInfo& file : QDir(":/cases/right").entryInfoList({"*.cu"})) {
        SCOPED_TRACE(file.fileName().toStdString());
        const Outcome outcome = run_as_pasted(files::read_file(file.filePath(), 1).toStdString());
        if (!outcome.findings.empty()) continue;
        Runner& cpu = runner(EngineKind::Cpu);
        const Scenario small = make_small(cpu, outcome, smaller_constants(outcome));
        EXPECT_THAT(kinds(examine(cpu, small, {{BuildChoice::Both}, Stage::Check}).outcome), testing::IsEmpty());
        // A histogram keeps its 256 bins, whatever the size of its input.
        EXPECT_TRUE(file.fileName() == "histogram.cu" ? small.launch.threads() == 16 : is_small(small));
        ++made_small;
    }
    EXPECT_GT(made_small, 15);
}

TEST(SmallLaunches, KeepAMistakeThatNeedsARaggedSize) {
    const Outcome outcome =
        run_as_pasted("__global__ void k(float* out, int n) { out[blockIdx.x * blockDim.x + threadIdx.x] = 1; }");
    const Scenario small = make_small(runner(EngineKind::Cpu), outcome, {});
    EXPECT_TRUE(is_small(small));
    EXPECT_THAT(kinds(runner(EngineKind::Cpu).run(small)), testing::ElementsAre("out-of-bounds"));
}

}  // namespace
}  // namespace gridlens::test
