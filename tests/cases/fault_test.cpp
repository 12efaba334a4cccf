#include <QImage>

#include "tests/faults/faults.h"
#include "tests/support/checking.h"
#include "tests/support/engines.h"
#include "ui/course/examples.h"
#include "ui/files/picture_file.h"
#include "ui/files/scenario_file.h"
#include "ui/files/source_file.h"
#include "ui/files/whole_file.h"

namespace gridlens::test {
namespace {

using testing::HasSubstr;

struct DriverFault {
    const char* name;
    const char* message;
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
void PrintTo(const DriverFault& fault, std::ostream* out) { *out << QString(fault.name).remove('-').toStdString(); }

class DriverFaults : public Checking, public testing::WithParamInterface<DriverFault> {
protected:
    Finished check_on(const char* engine) {
        const QString name = GetParam().name;
        // The loader stops at a library that it cannot read, so this hides a real driver too.
        const QString folder =
            name == "missing" ? QFileInfo(scratch.write("libcuda.so.1", "none")).path() : faulty_driver_folder();
        return run_gridlens({"check", scratch.write("k.cu", "__global__ void k(int* out) { out[threadIdx.x] = 1; }"),
                             "--grid", "1", "--block", "40", "--arg", "out=40", "--json", "--engine", engine},
                            {"LD_LIBRARY_PATH=" + folder + ':' + qEnvironmentVariable("LD_LIBRARY_PATH"),
                             "GRIDLENS_TEST_FAULT=" + name, "XDG_CACHE_HOME=" + scratch.path("cache")});
    }
};

INSTANTIATE_TEST_SUITE_P(Each, DriverFaults,
                         testing::Values(DriverFault{"missing", "No NVIDIA driver is installed"},
                                         DriverFault{"no-card", "found no usable GPU (CUDA_ERROR_NO_DEVICE)"},
                                         DriverFault{"old", "supports CUDA up to 11.4, but the compiler is CUDA 1"},
                                         DriverFault{"full", "does not have enough free memory"},
                                         DriverFault{"lost", "The GPU reported the error CUDA_ERROR_LAUNCH_FAILED"},
                                         DriverFault{"silent", "The GPU did not respond for 10 s"}),
                         testing::PrintToStringParamName());

TEST_P(DriverFaults, AreNamedToWhoeverInsistsOnTheCard) {
    const Finished run = check_on("gpu");
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.errors, HasSubstr(GetParam().message));
}

TEST_P(DriverFaults, LeaveTheLaunchToTheCpu) {
    const Finished run = check_on("auto");
    ASSERT_EQ(run.status, 0) << run.errors;
    EXPECT_EQ(json::parse(run.output)["engine"], "cpu");
    EXPECT_EQ(json::parse(run.output)["buffers"], json::parse(check_on("cpu").output)["buffers"]);
}

TEST(AFullDisk, LeavesEachKindOfFileAsItWas) {
    const Scratch scratch;
    const Scenario scenario = course::example("add-16").scenario;
    QImage image(8, 8, QImage::Format_RGB32);
    image.fill(Qt::red);
    const std::map<QString, std::function<void(const QString&)>> writers{
        {"a.cu", [&](const QString& path) { files::write_source(scenario.source, path); }},
        {"a.gridlens", [&](const QString& path) { files::write_scenario(scenario, path); }},
        {"a.png", [&](const QString& path) { files::write_png(image, path); }},
        {"large", [](const QString& path) { files::write_file(path, QByteArray(1 << 20, 'x')); }}};
    for (const auto& writer : writers) {
        const QString path = scratch.write(writer.first, "the earlier work");
        const FullDisk disk(20);
        EXPECT_EQ(error_of([&] { writer.second(path); }).kind(), ErrorKind::FileUnwritable);
        EXPECT_EQ(files::read_file(path, 1), "the earlier work");
    }
    EXPECT_EQ(QDir(scratch.path({})).entryList(QDir::Files).size(), writers.size());
}

}  // namespace
}  // namespace gridlens::test
