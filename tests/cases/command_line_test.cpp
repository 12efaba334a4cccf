#include <gmock/gmock.h>

#include <QFile>
#include <QImage>
#include <nlohmann/json.hpp>

#include "tests/support/engines.h"
#include "tests/support/program.h"
#include "ui/paint/owner_palette.h"

// The real program, as a teacher's script would call it.
namespace gridlens::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class CommandLine : public testing::Test {
protected:
    [[nodiscard]] Finished check(const QStringList& options,
                                 const QStringList& settings = {"DISPLAY", "WAYLAND_DISPLAY"}) const {
        return run_gridlens(QStringList{"check", fill_, "--engine", "cpu"} << options, settings);
    }

    static void expect_refusal(const Finished& run, const char* cause) {
        EXPECT_EQ(run.status, 2) << cause;
        EXPECT_EQ(run.output, "");
        EXPECT_THAT(run.errors, HasSubstr(cause));
    }

    Scratch scratch_;
    QString fill_ = scratch_.write("我的 kernels/fill.cu", R"(#ifndef VALUE
#define VALUE 1
#endif
__global__ void fill(int* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) out[y * width + x] = VALUE;
})");
};

TEST_F(CommandLine, JsonStandsAloneOnStandardOutput) {
    const Finished run = check({"--json", "--block", "8x4", "--arg", "out=20x10", "--element", "out:17,5"});
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.errors, "");
    const json report = json::parse(run.output);
    EXPECT_EQ(report["format"], 1);
    EXPECT_EQ(report["kernel"], "fill");
    EXPECT_EQ(report["grid"], json::parse("[3, 3, 1]"));
    EXPECT_EQ(report["threads"], json::parse(R"({"launched": 288, "idle": 88})"));
    EXPECT_EQ(report["guessed"], json::parse(R"({"grid": true, "block": false, "arguments": ["height", "width"],
        "shared": false, "template_arguments": false})"));
    json writers = report["element"]["writers"];
    EXPECT_TRUE(writers[0].erase("variables") && writers[0].erase("arithmetic"));
    EXPECT_EQ(writers, json::parse(R"([{"block": [2, 1, 0], "thread": [1, 1, 0], "line": 6}])"));
    EXPECT_TRUE(report["timing"].is_null());
}

TEST_F(CommandLine, TheExitStatusFollowsTheFindings) {
    EXPECT_EQ(check({"--grid", "2,2"}).status, 0);
    EXPECT_EQ(check({"--grid", "2,2", "--strict"}).status, 1);
    EXPECT_EQ(check({"--block", "32x33"}).status, 1);
    const Finished run =
        check({"--json", "--grid", "1", "--block", "4,4", "--arg", "out=15", "--arg", "width=4", "--arg", "height=4"});
    EXPECT_EQ(run.status, 1);
    EXPECT_EQ(json::parse(run.output)["findings"], json::parse(R"([{"kind": "out-of-bounds", "severity": "error",
        "message": "1 thread wrote outside out. It has 15 elements, but block 0, thread (3, 3) tried to access out[15].",
        "buffer": "out", "file": "fill.cu", "line": 6, "count": 1,
        "example": {"block": [0, 0, 0], "thread": [3, 3, 0], "index": 15}, "guessed": false}])"));
}

TEST_F(CommandLine, TextNamesWhatWasGuessed) {
    const Finished run = check({"--arg", "out=100x3", "--grid", "2"});
    EXPECT_THAT(run.output, HasSubstr("Guessed: height=3, width=100, block 16x16."));
    EXPECT_THAT(run.output,
                HasSubstr("fill.cu: warning: The kernel never read or wrote 204 of the 300 elements in out."));
}

TEST_F(CommandLine, PngHasAPixelPerElement) {
    EXPECT_EQ(check({"--arg", "out=40x20", "--grid", "2,2", "--png", scratch_.path("map.png")}).status, 0);
    const QImage map(scratch_.path("map.png"));
    ASSERT_EQ(map.size(), QSize(40, 20));
    EXPECT_EQ(map.pixel(15, 15), ui::owner_palette[0]);
    EXPECT_EQ(map.pixel(16, 16), ui::owner_palette[3]);
    EXPECT_EQ(map.pixel(32, 0), ui::unowned_colour);
    EXPECT_EQ(json::parse(check({"--json", "--arg", "out=@" + scratch_.path("map.png")}).output)["scalars"]["width"],
              "40");
    EXPECT_THAT(check({"--png", scratch_.path("no/folder.png")}).errors, HasSubstr("Cannot write"));
}

TEST_F(CommandLine, MacrosAndHeadersReachTheCompilerAsText) {
    scratch_.write("headers/far.h", "__device__ void put(int* out) {\n out[SHIFT] = 1; }");
    scratch_.write("src/near.h", "#include <far.h>");
    const QString file = scratch_.write(
        "src/k.cu", "\xef\xbb\xbf#include \"near.h\"\r\n// note\r__global__ void k(int* out) { put(out); }");
    const Finished run =
        run_gridlens({"check", "-D", "SHIFT=2 + 2", "-I", scratch_.path("headers"), "--arg", "out=4", file});
    EXPECT_THAT(run.output, HasSubstr("far.h:2: error:"));
    EXPECT_THAT(run.output, HasSubstr("tried to access out[4]"));
}

TEST_F(CommandLine, MaxStepsSetsTheBudget) {
    const QString file = scratch_.write("spin.cu", "__global__ void k(volatile int* out) { for (;;) *out = 1; }");
    const Finished run = run_gridlens({"check", file, "--engine", "cpu", "--max-steps", "10"});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.output, HasSubstr("after 10 loop iterations and function calls. [no-end]"));
}

TEST_F(CommandLine, BadOptionsNameTheirCause) {
    for (const auto& [options, cause] : std::initializer_list<std::pair<QStringList, const char*>>{
             {{"--block", "16y16"}, "“16y16” is not a shape for --block"},
             {{"--block", ""}, "is not a shape for --block"},
             {{"--grid", "1,2,3,4"}, "is not a shape for --grid"},
             {{"--grid", "99999999999"}, "is not a shape for --grid"},
             {{"--grid=-1"}, "is not a shape for --grid"},
             {{"--shared", "1k"}, "“1k” is not a number that --shared can take"},
             {{"--arg", "width"}, "Write NAME=VALUE"},
             {{"--arg", "width=wide"}, "“wide” is not a value for width, whose type is int"},
             {{"--arg", "n=4"}, "no parameter named n. It has: out, width, height"},
             {{"--arg", "out=4:twos"}, "“twos” is not a fill"},
             {{"--arg", "out=0"}, "needs at least one element"},
             {{"--arg", "out=100000x100000"}, "larger than the limit"},
             {{"--arg", "out=@missing.png"}, "Cannot read missing.png"},
             {{"--arg", "out=@" + fill_}, "is not data that gridlens reads"},
             {{"--arg", "out=@" + scratch_.write("text.png", "text")}, "cannot be opened as a PNG or JPEG picture"},
             {{"--grid", "65535,65535"}, "traces at most"},
             {{"--element", "out"}, "is not an element"},
             {{"--element", "in:1"}, "no buffer named in"},
             {{"--element", "out:1024,0"}, "outside out, whose shape is 1024x768"},
             {{"--kernel", "other"}, "no kernel named other. The file has: fill"},
             {{"-D", "VALUE=oops"}, "fill.cu(6): error"},
             {{"--build", "fast"}, "--build"},
             {{"--frobnicate"}, "--frobnicate"}})
        expect_refusal(check(options), cause);
    expect_refusal(run_gridlens({"--block", "8", "check", fill_}), "The command comes first");
}

TEST_F(CommandLine, BadFilesNameTheirCause) {
    expect_refusal(run_gridlens({"check", "missing.cu"}), "Cannot read missing.cu: No such file");
    expect_refusal(run_gridlens({"missing.cu"}), "Cannot read missing.cu");
    expect_refusal(run_gridlens({"check", scratch_.path("")}), "Cannot read");
    expect_refusal(run_gridlens({"check", scratch_.write("notes.txt", "")}), "is not a file that gridlens opens");
    expect_refusal(run_gridlens({"check", scratch_.write("binary.cu", QByteArray(9, '\0'))}),
                   "contains null bytes, so it is not text");
    expect_refusal(run_gridlens({"check", scratch_.write("value.cu", "__global__ void k(__int128 by_value) {}")}),
                   "The parameter by_value has the type");
}

TEST_F(CommandLine, AMissingToolkitOrDisplayIsExplained) {
    expect_refusal(check({}, {"GRIDLENS_CUDA=" + scratch_.path("")}), "NVRTC 12 or 13 could not be loaded");
    expect_refusal(run_gridlens({}, {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}), "There is no display");
}

TEST_F(CommandLine, LaunchOptionsThatALessonCannotUseAreNamed) {
    const QString lesson = scratch_.path("lesson.gridlens");
    ASSERT_TRUE(QFile::copy(":/lessons/01-host.gridlens", lesson));
    const QStringList no_display{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"};
    EXPECT_THAT(run_gridlens({lesson, "--block", "8"}, no_display).errors, HasSubstr("are ignored"));
    EXPECT_THAT(run_gridlens({lesson}, no_display).errors, testing::Not(HasSubstr("are ignored")));
}

TEST_F(CommandLine, DoctorNeedsNoDisplay) {
    const Finished run = run_gridlens({"doctor"}, {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"});
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.output, testing::AllOf(HasSubstr("✓ Toolkit  NVRTC"), HasSubstr("✓ Engine"),
                                           HasSubstr("✕ OpenGL   There is no display")));
    EXPECT_EQ(run_gridlens({"doctor"}, {"GRIDLENS_CUDA=" + scratch_.path("")}).status, 1);
}

TEST_F(CommandLine, InsistingOnAMissingCardIsAnError) {
    if (why_no_card().empty()) GTEST_SKIP() << "this machine has a card";
    expect_refusal(run_gridlens({"check", fill_, "--engine", "gpu"}), "NVIDIA driver");
}

}  // namespace
}  // namespace gridlens::test
