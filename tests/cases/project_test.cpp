// Programs of several files, and those that a project's own build makes.
#include <gmock/gmock.h>

#include <QDateTime>
#include <QDirIterator>

#include "tests/support/running.h"

namespace gridlens::test {
namespace {

using testing::HasSubstr;

class Projects : public Running {
protected:
    void SetUp() override {
        const QDir sample(":/programs/project");
        for (QDirIterator file(sample.path(), QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
            const QString name = sample.relativeFilePath(file.next());
            QDir().mkpath(QFileInfo(path(name)).path());
            files::write_file(path(name), files::read_file(file.filePath(), 1));
        }
    }

    [[nodiscard]] QString path(const QString& name) const { return scratch.path("作业 1/" + name); }

    /// Two of the files have a kernel `step`, a constant `setting` and a function `check` of their own.
    void expect_the_projects_report(const QStringList& arguments) {
        finished = run_gridlens(QStringList{"record", "--json", "--engine", "cpu"} + arguments);
        ASSERT_EQ(finished.status, 1) << finished.errors;
        const json report = json::parse(finished.output);
        EXPECT_EQ(report["output"], "last 1141, calls 5\n");
        ASSERT_EQ(report["launches"].size(), 2);
        const auto place = [](const json& part) { return part["file"].get<std::string>() + ':' + part["line"].dump(); };
        EXPECT_EQ(place(report["launches"][0]), "filling.cu:6");
        EXPECT_EQ(place(report["launches"][1]), "scaling.cu:13");
        EXPECT_EQ(place(report["fix_first"]), "scaling.cu:9");
        EXPECT_EQ(place(report["findings"][0]), "main.cpp:12");
        EXPECT_EQ(report["findings"][0]["buffer"], "values");
    }
};

TEST_F(Projects, SeveralFilesShareDeviceFunctionsAndVariables) {
    QStringList arguments{"-I", path("include"), "-D", "EXTRA=1", path("include/shapes.cuh")};
    for (const QFileInfo& file : QDir(path("src")).entryInfoList(QDir::Files)) arguments << file.filePath();
    expect_the_projects_report(arguments);
}

TEST_F(Projects, MakeBuildsUnchangedAndAChangedSourceIsRefused) {
    const QString nvcc = QString::fromStdString(runner(EngineKind::Cpu).compiler().toolkit().nvcc);
    finished = run_gridlens({"build", "--", "make", "-C", path({}), "NVCC=" + nvcc});
    ASSERT_EQ(finished.status, 0) << finished.errors;
    expect_the_projects_report({path("scaling")});
    EXPECT_THAT(run_program(path("scaling"), {}).errors, HasSubstr("Run it with: gridlens record"));

    QFile header(path("include/shapes.cuh"));
    ASSERT_TRUE(header.open(QIODevice::Append) &&
                header.setFileTime(QDateTime::currentDateTime().addSecs(5), QFileDevice::FileModificationTime));
    EXPECT_THAT(run_gridlens({"record", path("scaling")}).errors, HasSubstr("shapes.cuh has changed since"));
}

TEST_F(Projects, CmakeBuildsUnchanged) {
    ASSERT_TRUE(QFile::rename(path("cmake-lists.txt"), path("CMakeLists.txt")));
    finished =
        run_gridlens({"build", "--", "sh", "-c",
                      R"(cd "$0" && cmake -B out -G Ninja -DCMAKE_BUILD_TYPE=Release && cmake --build out)", path({})});
    ASSERT_EQ(finished.status, 0) << finished.output << finished.errors;
    expect_the_projects_report({path("out/scaling")});
}

TEST_F(Projects, ADefaultStreamForEachThreadWaitsForNoOtherStream) {
    const QString nvcc = QString::fromStdString(runner(EngineKind::Cpu).compiler().toolkit().nvcc);
    const QString source = scratch.write("streams.cu", R"(#include <cstdio>
        __global__ void add(int* value) { *value += 1; }
        int main() {
            int *value, least, greatest, priority, result;
            cudaStream_t urgent;
            cudaDeviceGetStreamPriorityRange(&least, &greatest);
            cudaStreamCreateWithPriority(&urgent, cudaStreamDefault, -100);
            cudaStreamGetPriority(urgent, &priority);
            cudaMalloc(&value, 4);
            cudaMemset3D(make_cudaPitchedPtr(value, 4, 4, 1), 0, make_cudaExtent(4, 1, 1));
            add<<<1, 1>>>(value);
            add<<<1, 1, 0, urgent>>>(value);
            cudaDeviceSynchronize();
            cudaMemcpy(&result, value, 4, cudaMemcpyDeviceToHost);
            printf("%d %d %d", result, greatest < least, priority == greatest);
            return cudaFree(value);
        })");
    for (const QString mode : {"legacy", "per-thread"}) {
        finished = run_gridlens(
            {"build", "--", nvcc, "--default-stream", mode, source, "-o", scratch.path(mode)},
            // With an empty cache, the build also compiles the stand-in, whose own lines must not be reported.
            {"XDG_CACHE_HOME=" + scratch.path("cache")});
        ASSERT_EQ(finished.status, 0) << finished.errors;
        finished = run_gridlens({"record", "--json", "--engine", "cpu", scratch.path(mode)});
        const json report = json::parse(finished.output);
        EXPECT_EQ(report["output"], "2 1 1") << finished.errors;
        EXPECT_EQ(places(report),
                  mode == "legacy" ? std::vector<std::string>() : std::vector<std::string>{"stream-race@12"});
    }
}

TEST_F(Projects, WhatCannotBeBuiltOrRunIsNamed) {
    for (const auto& [arguments, words] : std::initializer_list<std::pair<QStringList, const char*>>{
             {{"record", "/bin/true"}, "nor a CUDA program that gridlens has built"},
             {{"record", path("src/factor.cu"), "512"}, "put the program's own arguments after --"},
             {{"record", path("src/count.c"), path("src/gone.cu")}, "gone.cu"},
             {{"record", scratch.write("kernel.cu", "__global__ void k() {}"),
               scratch.write("host.cpp", "#include <gone.h>\nint main() {}")},
              "The header gone.h was not found"},
             {{"record", "-I", path("include"), path("src/main.cpp"), path("src/count.c")}, "fill(int*, int)"},
             {{"build", "--", "no-such-build-tool"}, "no-such-build-tool could not be started"},
             {{"build"}, "COMMAND is required"}}) {
        finished = run_gridlens(arguments);
        EXPECT_THAT(finished.errors, HasSubstr(words));
        EXPECT_EQ(finished.status, 2);
    }
    EXPECT_EQ(run_gridlens({"build", "--", "sh", "-c", "exit 7"}).status, 7);
}

}  // namespace
}  // namespace gridlens::test
