#include <gmock/gmock.h>

#include <QFile>
#include <nlohmann/json.hpp>

#include "tests/support/engines.h"
#include "tests/support/program.h"
#include "ui/course/examples.h"
#include "ui/files/measurement_file.h"
#include "ui/files/scenario_file.h"

// `sweep`, `measure`, and what they add to `check`, through the real program.
namespace gridlens::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Sweep : public testing::Test {
protected:
    [[nodiscard]] QString saved(const char* example) const {
        QString path = scratch_.path(QStringLiteral("saved.gridlens"));
        files::write_scenario(course::example(example).scenario, path);
        return path;
    }

    Scratch scratch_;
    /// Right up to 64 threads a block.
    QString tiled_ = scratch_.write("tiled.cu", R"(__global__ void k(const int* in, int* out, int n) {
    __shared__ int tile[64];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = i < n ? in[i] : 0;
    __syncthreads();
    if (i < n) out[i] = tile[blockDim.x - 1 - threadIdx.x];
})");
};

TEST_F(Sweep, ListsEachShapeAndLeavesErrorsUntimed) {
    const Finished run = run_gridlens({"sweep", tiled_, "--json", "--arg", "n=1000", "--block", "40"});
    EXPECT_EQ(run.status, 1) << run.errors;
    const json report = json::parse(run.output);
    ASSERT_EQ(report["shapes"].size(), 13U);
    for (const json& shape : report["shapes"]) {
        const int threads = shape["block"][0];
        const bool has_error = !shape["findings"].empty() && shape["findings"][0]["severity"] == "error";
        EXPECT_EQ(has_error, threads > 64);
        EXPECT_EQ(shape["kernel_us"].is_number(), !has_error && report["engine"] == "gpu");
        EXPECT_EQ(shape["threads"]["idle"], 0);
        EXPECT_EQ(shape["grid"][0], (1000 + threads - 1) / threads);
        EXPECT_EQ(shape["traffic"]["global_load_sectors"], 125);
    }
    EXPECT_GT(report["shapes"].back()["block"][0], 64);
}

TEST_F(Sweep, WithNoCardStoredTimesComeLabelled) {
    const QStringList options{"sweep", saved("add-1000"), "--engine", "cpu"};
    const Finished run = run_gridlens(options + QStringList{"--json"});
    EXPECT_EQ(run.status, 0) << run.errors;
    const json report = json::parse(run.output);
    const auto sheet = files::built_in_measurements();
    EXPECT_EQ(report["times_from"], (json{{"card", sheet->card}, {"stored_on", sheet->date}}));
    EXPECT_EQ(report["shapes"][0]["standing"], "fastest");
    EXPECT_THAT(run_gridlens(options).output, HasSubstr("Stored: " + sheet->card + ", " + sheet->date));
    EXPECT_TRUE(
        json::parse(run_gridlens(options + QStringList{"--json", "--arg", "n=999"}).output)["times_from"].is_null());
    EXPECT_TRUE(json::parse(run_gridlens({"check", saved("add-1000"), "--engine", "cpu", "--json"}).output)["timing"]
                    .is_null());
}

TEST_F(Sweep, CsvHasARowPerShapeAndNoFormula) {
    files::MeasurementSheet sheet = *files::built_in_measurements();
    sheet.card = "=A1&\"x\"";
    files::write_measurements(sheet, scratch_.path("own.gridtimes"));
    const Finished run = run_gridlens(
        {"sweep", saved("add-1000"), "--engine", "cpu", "--csv", "--measurements", scratch_.path("own.gridtimes")});
    const QStringList lines = QString::fromStdString(run.output).trimmed().split('\n');
    ASSERT_EQ(lines.size(), 13);
    const QStringList headings = lines[0].split(',');
    for (const QString& line : lines.mid(1)) {
        const QStringList cells = line.split(',');
        ASSERT_EQ(cells.size(), headings.size());
        EXPECT_EQ(cells[headings.indexOf("global_store_sectors")], "125");
        EXPECT_GT(cells[headings.indexOf("kernel_us")].toDouble(), 0);
        EXPECT_EQ(cells[headings.indexOf("card")].toStdString(), R"("'=A1&""x""")");
    }
}

TEST_F(Sweep, BadOptionsAreRefusedWithTheirCause) {
    const std::vector<std::pair<QStringList, const char*>> cases{
        {{"sweep", tiled_, "--json", "--csv"}, "excludes"},
        {{"sweep", tiled_, "--arch", "ampere"}, "not a compute capability"},
        {{"check", tiled_, "--arch", "sm_11"}, "This CUDA Toolkit supports: "},
        {{"check", tiled_, "--max-registers", "3"}, "from 24 to 255"},
        {{"sweep", tiled_, "--measurements", tiled_}, "not made by gridlens measure"},
        {{"measure", tiled_}, "ends in .gridtimes"}};
    for (const auto& [arguments, cause] : cases) {
        const Finished run = run_gridlens(arguments);
        EXPECT_EQ(run.status, 2) << cause;
        EXPECT_THAT(run.errors, HasSubstr(cause));
    }
}

TEST_F(Sweep, CheckGivesHintsThatFailNothing) {
    const Finished run = run_gridlens({"check", saved("spread"), "--json", "--strict", "--block", "100", "--arch",
                                       "8.6", "--max-registers", "32", "--build", "optimized"});
    EXPECT_EQ(run.status, 0) << run.errors;
    const json report = json::parse(run.output);
    EXPECT_EQ(report["findings"].front()["kind"], "partial-warp");
    EXPECT_EQ(report["findings"].back()["kind"], "spill");
    EXPECT_EQ(report["findings"].back()["severity"], "hint");
    EXPECT_EQ(report["resources"]["registers"], 32);
    EXPECT_EQ(report["occupancy"]["architecture"], "8.6");
    EXPECT_EQ(report["occupancy"]["blocks_per_sm"], 12);
    EXPECT_TRUE(json::parse(run_gridlens({"check", tiled_, "--json", "--block", "32", "--build", "as-written"}).output)
                    .at("traffic")
                    .is_null());
}

TEST_F(Sweep, MeasureNeedsACardAndItsFileServesThoseWithout) {
    const QString path = scratch_.path("class.gridtimes");
    const Finished made = run_gridlens({"measure", path, tiled_});
    ASSERT_EQ(made.status, why_no_card().empty() ? 0 : 2) << made.errors;
    ASSERT_EQ(QFile::exists(path), made.status == 0);
    if (made.status != 0) return;
    const json report =
        json::parse(run_gridlens({"sweep", tiled_, "--json", "--engine", "cpu", "--measurements", path}).output);
    EXPECT_GT(report["shapes"][0]["kernel_us"], 0);
    EXPECT_EQ(report["times_from"]["card"], runner(EngineKind::Gpu).engines().status().info->name);
}

}  // namespace
}  // namespace gridlens::test
