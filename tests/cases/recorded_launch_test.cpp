#include "gpu/examine/completion.h"
#include "gpu/record/recorder.h"
#include "tests/support/running.h"
#include "ui/files/scenario_file.h"

// A program's launch as a scenario of its own.
namespace gridlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Source smoothing{"smooth.cu", R"(__constant__ float weights[3];
struct Extra { const float* bias; float scale; };
__global__ void smooth(const float* in, float* out, const float* same, const Extra* extra, float third, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = (weights[0] * in[i - 1] + weights[2] * same[i + 2]) * extra->scale + *extra->bias + third;
}
int main() {
    float host[10] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, *in, *out, *bias;
    Extra* extra;
    cudaMalloc(&in, 40);
    cudaMalloc(&out, 32);
    cudaMalloc(&bias, 4);
    cudaMalloc(&extra, sizeof *extra);
    const Extra given{bias, 10};
    cudaMemcpy(in, host, 40, cudaMemcpyHostToDevice);
    cudaMemcpy(bias, host + 4, 4, cudaMemcpyHostToDevice);
    cudaMemcpy(extra, &given, sizeof given, cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(weights, host, 12);
    smooth<<<2, 4>>>(in + 1, out, in, extra, 1.F / 3, 8);
    cudaDeviceReset();
}
)"};

std::vector<float> smoothed() {
    std::vector<float> values(8);
    for (int i = 0; i < 8; ++i) values[i] = static_cast<float>((i + 1 + 3 * (i + 3)) * 10 + 5) + 1.F / 3;
    return values;
}

ON_BOTH_ENGINES(RecordedLaunches);

TEST_P(RecordedLaunches, RunsAgainInAnotherShapeAfterAnEditAndFromAFile) {
    Runner& own = runner(GetParam());
    const record::Transcript transcript = record::record_program(own, {{smoothing}}, {});
    ASSERT_EQ(transcript.steps.size(), 10);
    Scenario scenario = *transcript.steps[8].scenario;
    scenario.launch.block = {3};
    scenario.settle();
    EXPECT_EQ(scenario.launch.grid, Dim3{3});
    const Outcome outcome = own.run(scenario, {BuildChoice::Both});
    EXPECT_THAT(kinds(outcome), ElementsAre());
    EXPECT_EQ(result<float>(outcome, "out"), smoothed());
    EXPECT_TRUE(outcome.untimed);

    Source edited = smoothing;
    edited.text.replace(edited.text.find("+ third"), 7, "* 2");
    EXPECT_EQ(result<float>(own.run(after_edit(own, scenario, edited, {})), "out").front(), 110);

    const Scratch scratch;
    files::write_scenario(scenario, scratch.path("launch.gridlens"));
    EXPECT_EQ(result<float>(own.run(files::read_scenario(scratch.path("launch.gridlens"))), "out"), smoothed());
}

TEST_P(RecordedLaunches, Format2Opens) {
    EXPECT_EQ(result<float>(runner(GetParam()).run(files::read_scenario(":/cases/format-2.gridlens")), "out"),
              smoothed());
}

TEST_F(Checking, ADamagedLaunchIsRefused) {
    const json sample = json::parse(files::read_file(":/cases/format-2.gridlens", 1).toStdString());
    EXPECT_EQ(check_file(scratch.write("good.gridlens", QByteArray::fromStdString(sample.dump())),
                         {"--element", "extra:0"})["element"]["buffer"],
              "extra");
    for (const auto& [place, value] :
         std::initializer_list<std::pair<const char*, json>>{{"/buffers/in/address", 4096},
                                                             {"/buffers/out/written", sample["buffers"]["in"]["data"]},
                                                             {"/buffers/in/data", 99},
                                                             {"/recorded/pointers/in/offset", "x"}}) {
        json damaged = sample;
        damaged[json::json_pointer(place)] = value;
        check_file(scratch.write("bad.gridlens", QByteArray::fromStdString(damaged.dump())));
        EXPECT_THAT(finished.errors, HasSubstr("damaged")) << place;
    }
}

TEST(DataBudget, KeepsTheFirstLaunchesAndTheFirstOfEachKind) {
    const Source source{"many.cu", R"(__global__ void step(int* data, int at) { ++data[at]; }
        int main() {
            int* data;
            cudaMallocManaged(&data, 1 << 16);
            for (int turn = 0; turn < 20; ++turn) step<<<1, 1>>>(data, turn == 15 ? -1 : 0);
            cudaFree(data);
        })"};
    const record::Transcript transcript =
        record::record_program(runner(EngineKind::Cpu), {{source}}, {.data_budget = 300'000});
    std::vector<int> kept;
    for (int turn = 0; turn < 20; ++turn) {
        const record::RuntimeCall& step = transcript.steps[turn + 1];
        ASSERT_TRUE(step.report);
        if (step.scenario)
            kept.push_back(std::to_integer<int>(step.scenario->buffers.at("data").snapshot.data->bytes().front()));
    }
    // The launch that strays changes nothing, so the one after it shares its data.
    EXPECT_THAT(kept, ElementsAre(0, 1, 2, 15, 15));
}

}  // namespace
}  // namespace gridlens::test
