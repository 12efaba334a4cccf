#include <QDir>
#include <QFile>

#include "gpu/compile/tool_folder.h"
#include "tests/support/checking.h"
#include "tests/support/engines.h"
#include "ui/files/scenario_file.h"
#include "ui/files/source_file.h"

// Files with host code, which go through nvcc, and PTX files.
namespace gridlens::test {
namespace {

using testing::HasSubstr;

class WholeFiles : public Checking {
protected:
    void SetUp() override {
        if (runner(EngineKind::Cpu).compiler().toolkit().nvcc.empty()) GTEST_SKIP() << "the toolkit has no nvcc";
    }

    static std::string notes_of(const json& report) { return report.value("notes", json::array()).dump(); }
};

constexpr const char* program = R"(#include <algorithm>
#include <map>
#include "../common/limits.h"

__constant__ int offsets[2] = {SIZE, 2};
__device__ int calls;
namespace image {
template <class T, int Step> __global__ void fill(T* out) { out[threadIdx.x * Step] = std::max(offsets[0], 1); }
}
template <class T> __global__ void unused(T* out) { out[threadIdx.x] = 1; }
#define COUNTER(name) extern "C" __global__ void name(int* out) { atomicAdd(&calls, 1); clear(out); }
COUNTER(count)

template <class T> void start(T* data) { image::fill<T, SIZE / 32><<<1, 8>>>(data); }
int main() {
    std::map<int, short*> buffers;
    start(buffers[0]);
    cudaDeviceProp card;
    printf("%d\n", card.memoryClockRate);
    return cudaThreadSynchronize();
})";

constexpr const char* header =
    "#define SIZE 64\n__device__ inline void clear(int* out) {\n    out[threadIdx.x] = 0;\n}\n";

TEST_F(WholeFiles, ListEveryKernelAndRunEach) {
    scratch.write("common/limits.h", header);
    const QString path = scratch.write("课 1/MAIN.CU", program);
    const Finished listed = run_gridlens({"check", path, "--list"});
    EXPECT_THAT(QString::fromStdString(listed.output).trimmed().split('\n'),
                testing::UnorderedElementsAre("count", "image::fill<short, 2>", "unused"))
        << listed.errors;

    json report =
        check_file(path, {"--kernel", "fill", "--block", "8", "--grid", "1", "--arg", "out=15", "--element", "out:6"});
    EXPECT_EQ(report["kernel"], "image::fill<short, 2>") << finished.errors;
    EXPECT_EQ(report["element"]["writers"][0]["thread"][0], 3);
    EXPECT_EQ(report["element"]["writers"][0]["line"], 8);
    EXPECT_THAT(notes_of(report), testing::Not(HasSubstr("does not compile")));
    EXPECT_GT(report["resources"]["registers"], 0);

    report = check_file(path, {"--kernel", "count", "--block", "8", "--grid", "1", "--arg", "out=7"});
    EXPECT_EQ(report["findings"][0]["file"], "limits.h");
    EXPECT_EQ(report["findings"][0]["line"], 3);
    EXPECT_EQ(check_file(path, {"--kernel", "unused", "--arg", "out=256"})["kernel"], "unused<float>");
    EXPECT_EQ(check_file(path, {"--kernel", "image::fill<char, SIZE / 64>", "--arg", "out=256"})["kernel"],
              "image::fill<char, 1>");
}

TEST_F(WholeFiles, CompileWithAToolkitThatIsMadeOfLinks) {
    const compile::Toolkit& real = runner(EngineKind::Cpu).compiler().toolkit();
    const auto link = [&](const QFileInfo& file, const QString& folder) {
        QDir().mkpath(scratch.path(folder));
        EXPECT_TRUE(QFile::link(file.absoluteFilePath(), scratch.path(folder + '/' + file.fileName())));
    };
    for (const QFileInfo& file : QFileInfo(QString::fromStdString(real.library)).dir().entryInfoList({"libnvrtc*"}))
        link(file, "links/lib");
    scratch.write("common/limits.h", header);
    const QString path = scratch.write("own/main.cu", program);
    const auto kernels = [&] {
        const Finished listed = run_gridlens({"check", path, "--list"}, {"GRIDLENS_CUDA=" + scratch.path("links")});
        return listed.output + listed.errors;
    };
    // Only nvcc sees the instance that the host code makes.
    EXPECT_THAT(kernels(), HasSubstr("fill<short, 2>"));
    link(QFileInfo(QString::fromStdString(real.nvcc)), "links/bin");
    EXPECT_THAT(kernels(), HasSubstr("fill<short, 2>"));
}

TEST_F(WholeFiles, ASavedScenarioBringsItsHeadersAlong) {
    scratch.write("common/limits.h", header);
    Runner& engine = runner(EngineKind::Cpu);
    files::write_scenario(
        guess_scenario(engine, files::as_draft({files::read_source(scratch.write("a/main.cu", program)), "count"})),
        scratch.path("saved.gridlens"));
    QDir(scratch.path("common")).removeRecursively();
    const json report = check_file(scratch.path("saved.gridlens"));
    EXPECT_EQ(report["kernel"], "count") << finished.errors;
    EXPECT_THAT(notes_of(report), testing::Not(HasSubstr("does not compile")));
}

TEST_F(WholeFiles, AMissingHeaderIsNamedWithItsRemedy) {
    for (const char* host : {"", "int main() {}"}) {
        const std::string text =
            std::string("#include \"sizes.h\"\n__global__ void k(int* out) { out[threadIdx.x] = SIZE; }\n") + host;
        check(text);
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.errors, HasSubstr("The header sizes.h was not found. Add its folder with -I"));
        scratch.write("my headers/sizes.h", header);
        check(text, {"-I", scratch.path("my headers")});
        EXPECT_EQ(finished.status, 0) << finished.errors;
    }
}

TEST_F(WholeFiles, WhatOnlyNvccReadsNeedsNoMain) {
    for (const char* text : {"extern \"C\"__global__ void k(int* out) { *out = 1; }",
                             "#include <cuda.h>\n__global__ void k(CUdeviceptr* out) { *out = 1; }",
                             "#include <algorithm>\n__global__ void k(int* out) { *out = std::min(*out, 1); }"})
        EXPECT_EQ(check(text, {"--block", "1", "--arg", "out=1"})["buffers"]["out"]["written"], 1) << finished.errors;
}

TEST_F(WholeFiles, AProgramWithNoIncludesIsToldWhichItLacks) {
    const json report = check(R"(__global__ void hello() { printf("%d ", threadIdx.x); }
int main() { free(malloc(4)); hello<<<1, 3>>>(); cudaDeviceSynchronize(); })");
    EXPECT_EQ(report["printed"], "0 1 2 ");
    EXPECT_THAT(notes_of(report), HasSubstr("To build with nvcc alone, add: #include <cstdio>\""));
}

TEST_F(WholeFiles, AMistakeInHostCodeIsToldAndStopsNoKernel) {
    const json report =
        check("__global__ void k(int* out) { out[threadIdx.x] = 1; }\nint main() {\n    k<<<1, 8>>>(nowhere);\n}");
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(notes_of(report),
                HasSubstr("The host code does not compile, so the kernel was compiled without it. Line 3: identifier"));
    check("__global__ void k(int* out) {\n    out[0] = nothing;\n}\nint main() {}");
    EXPECT_THAT(finished.errors, HasSubstr("pasted.cu(2): error"));
}

TEST_F(WholeFiles, NamesAndMacrosStayText) {
    // Were a shell to see it, this would make the file.
    const QString mark = scratch.path("mark");
    const QString odd = "$(touch $MARK) `touch $MARK` \"';";
    const QString path =
        scratch.write(odd + '/' + odd + ".cu", "__global__ void k() { printf(TEXT); }\nint main() { k<<<1, 1>>>(); }");
    const Finished run =
        run_gridlens({"check", path, "--json", "-D", "TEXT=\"$(touch $MARK)\"", "-I", scratch.path(odd)},
                     {"MARK=" + mark, "TMPDIR=" + scratch.path(odd)});
    ASSERT_EQ(run.status, 0) << run.errors;
    EXPECT_EQ(json::parse(run.output)["printed"], "$(touch $MARK)");
    EXPECT_THAT(notes_of(json::parse(run.output)), testing::Not(HasSubstr("does not compile")));
    EXPECT_FALSE(QFile::exists(mark));
}

TEST_F(WholeFiles, AStoredHeaderIsNeverWrittenOutsideThePrivateFolder) {
    Source source{"a.cu", "__global__ void k() {}\nint main() {}"};
    source.include_folders = {scratch.path("").toStdString()};
    const std::string mark = scratch.path("mark").toStdString();
    for (const std::string& name :
         {mark, "../../../../../../../../../.." + mark, std::string("../../../../../../gridlens_folder_0/mark")})
        source.headers[name] = "text";
    EXPECT_FALSE(runner(EngineKind::Cpu).kernels().compile(source, "k")->host_error);
    EXPECT_FALSE(QFile::exists(scratch.path("mark")));
}

TEST(Tools, AreStoppedAtTheirLimitAndLeaveNothingBehind) {
    std::filesystem::path path;
    {
        const compile::ToolFolder folder;
        path = folder.path();
        const auto start = std::chrono::steady_clock::now();
        EXPECT_EQ(error_of([&] {
                      std::ignore = folder.run({"/bin/sleep", "30"}, std::chrono::seconds(1), {});
                  }).kind(),
                  ErrorKind::CompilerStopped);
        EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::seconds(10));
    }
    EXPECT_FALSE(std::filesystem::exists(path));
}

using PtxFiles = Checking;

TEST_F(PtxFiles, TakeTheirPointersFromHowTheyAreUsed) {
    const std::string ptx =
        runner(EngineKind::Cpu)
            .kernels()
            .compile({"a.cu", R"(__global__ void scale(const float* in, size_t shift, float* out, float factor, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = factor * *(const float*)((const char*)(in + i) + shift);
})"},
                     "")
            ->ptx;
    const json report = check_file(scratch.write("scale.PTX", QByteArray::fromStdString(ptx)),
                                   {"--grid", "1", "--block", "32", "--arg", "p0=48", "--arg", "p1=8", "--arg", "p2=40",
                                    "--arg", "p3=0.5", "--arg", "p4=10"});
    EXPECT_EQ(finished.status, 0) << finished.errors;
    EXPECT_EQ(report["buffers"]["p0"]["read"], 40);
    EXPECT_EQ(report["buffers"]["p2"]["written"], 40);
    EXPECT_EQ(report["scalars"].size(), 3U);
}

TEST_F(PtxFiles, WrittenByHandNeedNoConversion) {
    const QByteArray ptx = R"(// By hand.
.version 7.0
.target sm_75
.address_size 64
.visible .entry mark(.param .u64 out) {
    .reg .b64 %a, %i; .reg .b32 %t;
    ld.param.u64 %a, [out]; mov.u32 %t, %tid.x; cvt.u64.u32 %i, %t; add.u64 %a, %a, %i;
    st.global.u8 [%a], %t;
    ret;
})";
    const json report = check_file(scratch.write("mark.ptx", ptx), {"--block", "9", "--grid", "1", "--arg", "p0=8"});
    EXPECT_EQ(report["findings"][0]["kind"], "out-of-bounds") << finished.errors;
    check_file(scratch.write("cut.ptx", ptx.chopped(20)));
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.errors, HasSubstr("line 8"));
}

}  // namespace
}  // namespace gridlens::test
