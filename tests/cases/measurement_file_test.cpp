#include "ui/files/measurement_file.h"

#include <nlohmann/json.hpp>

#include "gpu/run/block_shapes.h"
#include "tests/support/engines.h"
#include "tests/support/program.h"
#include "ui/course/examples.h"
#include "ui/files/whole_file.h"

namespace gridlens::test {
namespace {

using nlohmann::json;

const QString stored_times_sample = QStringLiteral(":/cases/format-1.gridtimes");

TEST(MeasurementFile, Format1StillOpensWhole) {
    const auto sheet = files::read_measurements(stored_times_sample);
    EXPECT_EQ(sheet->card + ' ' + sheet->date, "NVIDIA H200 2026-12-25");
    const files::MeasuredLaunch& launch = sheet->kernels.at(0).launches.at(0);
    EXPECT_EQ(launch.launch, (Launch{{2, 2}, {16, 16}}));
    EXPECT_EQ(launch.kernel.at(0).median, 1.499);
    EXPECT_EQ(launch.schedule->blocks.size(), 4U);
    EXPECT_EQ(launch.timeline->front().phase, TimelinePhase::Allocate);
    EXPECT_EQ(sheet->experiments.at(Experiment::Rows).at(1).time.median, 6318.432);

    const Scratch scratch;
    files::write_measurements(*sheet, scratch.path("again.gridtimes"));
    EXPECT_EQ(json::parse(files::read_file(scratch.path("again.gridtimes"), 1).toStdString()),
              json::parse(files::read_file(stored_times_sample, 1).toStdString()));
}

TEST(MeasurementFile, AFingerprintNeverChanges) {
    Scenario scenario;
    scenario.source = {"any name.cu", "__global__ void k(int* a, int n) {}", {}, {"A=1"}};
    scenario.kernel = "k";
    scenario.scalars["n"] = "5";
    scenario.buffers["a"] = {{5}, Fill::Iota};
    EXPECT_EQ(files::fingerprint_of(scenario), "fb7bc8eefa635c1a566bc806d1e9026a");
}

TEST(MeasurementFile, TimesAreFoundOnlyForTheVerySourceAndLaunch) {
    const auto sheet = files::built_in_measurements();
    const Scenario invert = course::example("invert").scenario;
    EXPECT_TRUE(sheet->find(invert));
    const std::vector<std::function<void(Scenario&)>> edits{
        [](Scenario& other) { other.source.text += ' '; },
        [](Scenario& other) { other.source.macros = {"X"}; },
        [](Scenario& other) { other.launch.grid.x += 1; },
        [](Scenario& other) { other.launch.shared_bytes = 4; },
        [](Scenario& other) { other.scalars["width"] = "1020"; },
        [](Scenario& other) { other.buffers["in"].fill = Fill::Ones; },
        [](Scenario& other) {
            other.buffers["in"].picture = std::make_shared<Picture>(Picture{1, 1, Bytes(4)});
        },
        [](Scenario& other) {
            other = with_block(other, {17, 15});
        }};
    for (std::size_t index = 0; index < edits.size(); ++index) {
        Scenario other = invert;
        edits[index](other);
        EXPECT_FALSE(sheet->find(other)) << index;
    }
}

/// After a change to a built-in kernel, `gridlens measure` has to make the file anew.
TEST(MeasurementFile, TheBuiltInOneHasEveryExampleAtEveryPresetThatCanBeTimed) {
    const auto sheet = files::built_in_measurements();
    for (const Experiment experiment : all_experiments) EXPECT_TRUE(sheet->experiments.contains(experiment));
    for (const course::Example& example : course::examples()) {
        for (const Dim3 block : preset_shapes(work_rank(example.scenario))) {
            SCOPED_TRACE(example.id.toStdString() + ' ' + to_string(block));
            const Scenario scenario = with_block(example.scenario, block);
            if (const auto stored = sheet->find(scenario)) {
                EXPECT_TRUE(stored->timing(HostMemory::Pinned) && stored->measured.timeline);
                continue;
            }
            const Outcome outcome = runner(EngineKind::Cpu).run(scenario);
            // These are the launches that a card refuses to time. On the CPU engine only the first says so.
            const bool is_left_to_chance = std::ranges::any_of(outcome.findings, [](const Finding& finding) {
                return has_trait(finding.kind(), LeavesResultToChance);
            });
            EXPECT_TRUE(outcome.untimed == UntimedReason::HasErrors || is_left_to_chance ||
                        outcome.kernel->optimised->prints);
        }
    }
}

TEST(MeasurementFile, DamageIsRefusedByName) {
    const Scratch scratch;
    const QByteArray whole = files::read_file(stored_times_sample, 1);
    const auto problem_with = [&](const QByteArray& contents) {
        return error_of([&] { files::read_measurements(scratch.write("x.gridtimes", contents)); }).kind();
    };
    const auto with = [&](const char* path, const json& value) {
        json changed = json::parse(whole.toStdString());
        changed.at(json::json_pointer(path)) = value;
        return QByteArray::fromStdString(changed.dump());
    };
    EXPECT_EQ(problem_with(with("/gridtimes", 2)), ErrorKind::NewerMeasurements);
    for (const QByteArray& contents :
         {QByteArray(), whole.left(whole.size() / 2), with("/date", "<b>today"), with("/card", 5),
          with("/kernels/0/launches/0/times/0/1", {0, 0, 0, 0}), with("/kernels/0/launches/0/grid/0", 3),
          with("/kernels/0/launches/0/block/0", 0), with("/kernels/0/launches/0/schedule/sms", 0),
          with("/kernels/0/launches/0/schedule/runs", "AAAAMHh4eHg="),
          with("/kernels/0/launches/0/timeline/0/1", "nap"), with("/experiments/rows", json::array()),
          with("/experiments/rows/0/way", "one-stream"), with("/experiments/rows/1/size", 0)})
        EXPECT_EQ(problem_with(contents), ErrorKind::BrokenMeasurements) << contents.toStdString();
}

}  // namespace
}  // namespace gridlens::test
