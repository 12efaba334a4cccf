#include <QFile>
#include <QImage>

#include "tests/support/checking.h"
#include "tests/support/engines.h"
#include "ui/files/npy_file.h"
#include "ui/files/scenario_file.h"
#include "ui/files/whole_file.h"

// The files that users bring and keep, and the references that they compare with.
namespace gridlens::test {
namespace {

using testing::HasSubstr;
using OwnData = Checking;

const std::string doubling = R"(__global__ void twice(const float* in, float* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) out[y * width + x] = 2 * in[y * width + x];
}
)";

json faults_in(const json& report) {
    json faults = json::array();
    for (const json& finding : report["findings"])
        if (finding["severity"] != "hint") faults.push_back(finding);
    return faults;
}

QByteArray npy(const QByteArray& header, const QByteArray& data) {
    return QByteArray("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header + data;
}

std::vector<double> numbers_in(const QString& path) {
    const NumberArray array = files::decode_npy(files::read_file(path, 16), "");
    std::vector<double> numbers;
    for (std::size_t start = 0; start < array.bytes.size(); start += array.item.bytes)
        for (const Field& field : array.item.fields) numbers.push_back(load_number(field, &array.bytes[start]));
    return numbers;
}

TEST_F(OwnData, NpyGoesInAndComesOutInAnyOrder) {
    for (const QByteArray& file :
         {npy("{'descr': '|u1', 'fortran_order': False, 'shape': (2, 3)}", "\1\2\3\4\5\6"),
          npy("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }", {"\0\1\0\4\0\2\0\5\0\3\0\6", 12})}) {
        json report = check(
            doubling, {"--arg", "in=@" + scratch.write("in.npy", file), "--save", "out=" + scratch.path("out.npy")});
        EXPECT_EQ(report["scalars"], json({{"width", "3"}, {"height", "2"}}));
        EXPECT_THAT(numbers_in(scratch.path("out.npy")), testing::ElementsAre(2, 4, 6, 8, 10, 12));
        EXPECT_TRUE(files::read_file(scratch.path("out.npy"), 1)
                        .contains("'descr': '<f4', 'fortran_order': False, 'shape': (2, 3, )"));
    }
}

TEST_F(OwnData, BadNpyNamesItsFault) {
    for (const auto& [file, words] : std::initializer_list<std::pair<QByteArray, const char*>>{
             {"not an array at all", "does not start with the .npy signature"},
             {npy("{'descr': '<f4', 'fortran_order': False, 'shape': (9,)}", "abc"), "cut short"},
             {npy("{'descr': '|O', 'fortran_order': False, 'shape': (1,)}", "12345678"), "not plain numbers"},
             {npy("{'descr': '|u1', 'fortran_order': False, 'shape': (0,)}", ""), "at least one element"},
             {npy("{'descr': '|u1', 'fortran_order': False, 'shape': (99999999999, 9)}", ""), "too many"},
             {npy("{'descr': '<f2', 'fortran_order': False, 'shape': (1,)}", {"\0\x38", 2}),
              "contains 0.5, which does not fit in the type int"}}) {
        check("__global__ void k(int* a) {}", {"--arg", "a=@" + scratch.write("bad.npy", file)});
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.errors, HasSubstr(words));
    }
}

TEST_F(OwnData, StructsGoByValueAndAsRecords) {
    const std::string text =
        R"(struct Body { char tag; double mass; }; struct Pull { float3 force; int rounds[2]; Body* bodies; };
        __global__ void k(Pull pull) { pull.bodies[threadIdx.x] = {char(pull.rounds[threadIdx.x]), pull.force.y + pull.bodies[threadIdx.x].mass}; })";
    const QString path = scratch.path("bodies.npy");
    const QStringList options{"--block", "2",
                              "--arg",   "pull.force=1, 2.5, 3",
                              "--arg",   "pull.rounds={7, 9}",
                              "--save",  "pull.bodies=" + path};
    EXPECT_EQ(faults_in(check(text, options + QStringList{"--arg", "pull.bodies=2:ones"})), json::array());
    EXPECT_THAT(numbers_in(path), testing::ElementsAre(7, 3.5, 9, 3.5));
    check(text,
          options + QStringList{"--arg", "pull.bodies=@" + scratch.write("before.npy", files::read_file(path, 1))});
    EXPECT_THAT(numbers_in(path), testing::ElementsAre(7, 6, 9, 6));
}

TEST_F(OwnData, PictureFillsInterleavedBytesAndSavesAsItCame) {
    QImage picture(20, 10, QImage::Format_RGB888);
    picture.fill(QColor(10, 20, 30));
    ASSERT_TRUE(picture.save(scratch.path("in.png")));
    json report =
        check(R"(__global__ void k(const unsigned char* rgb, unsigned char* bgr, unsigned char* green, int w, int h) {
        int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * w + x;
        if (x >= w || y >= h) return;
        for (int c = 0; c < 3; ++c) bgr[3 * i + c] = rgb[3 * i + 2 - c];
        green[i] = rgb[3 * i + 1]; })",
              {"--arg", "rgb=@" + scratch.path("in.png"), "--save", "bgr=" + scratch.path("bgr.png"), "--save",
               "green=" + scratch.path("green.png")});
    EXPECT_EQ(faults_in(report), json::array());
    EXPECT_EQ(QImage(scratch.path("bgr.png")).pixel(19, 9), qRgb(30, 20, 10));
    EXPECT_EQ(QImage(scratch.path("green.png")).pixel(19, 9), qRgb(20, 20, 20));
}

TEST_F(OwnData, ResultIsComparedWithAFunctionAKernelOrAFile) {
    const std::string text = doubling + R"(void serial(const float* from, float* to, int width, int height) {
        for (int i = 0; i < width * height; ++i) to[i] = from[i] + from[i] + (i == 45 ? 0.01f : 0);
    }
    __global__ void flat(const float* in, float* out, int width, int height) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i < width * height) out[i] = in[i] * 2;
    })";
    const QStringList options{"--kernel", "twice", "--arg", "in=20x7", "--reference"};
    json compared = check(text, options + QStringList{"serial"})["comparison"]["buffers"]["out"];
    EXPECT_EQ(finished.status, 1) << finished.errors;
    EXPECT_EQ(compared["differing"], 1);
    EXPECT_EQ(compared["example"],
              json({{"block", {0, 0, 0}}, {"thread", {5, 2, 0}}, {"index", 45}, {"depends_on", {{"in", {45}}}}}));
    const QString saved = scratch.path("out.npy");
    for (const QStringList& agreeing :
         {QStringList{"serial", "--tolerance", "0.1"}, {"flat", "--save", "out=" + saved}, {"out=@" + saved}}) {
        EXPECT_EQ(check(text, options + agreeing)["comparison"]["buffers"]["out"]["differing"], 0);
        EXPECT_EQ(finished.status, 0) << finished.errors;
    }
}

/// The sample stays as it was first written, so that every later release proves that it still opens.
TEST_F(OwnData, FormatOneOpensWhole) {
    const Scenario scenario = files::read_scenario(":/cases/format-1.gridlens");
    EXPECT_EQ(scenario.source.headers.at("gain.h"), "#define GAIN 2\n");
    EXPECT_EQ(scenario.own_picture()->width, 5U);
    const QString path = scratch.write("one.gridlens", files::read_file(":/cases/format-1.gridlens", 1));
    json report = check_file(path);
    EXPECT_EQ(finished.status, 0) << finished.errors;
    EXPECT_EQ(json({report["kernel"], report["grid"], report["block"], report["shared"]}),
              json({"shade<3>", {2, 2, 1}, {4, 2, 1}, 32}));
    EXPECT_EQ(report["comparison"]["buffers"]["out"]["differing"], 0);
    EXPECT_EQ(check_file(path, {"--arg", "width=9"})["buffers"]["out"]["shape"], json({9, 3, 1}));

    files::write_scenario(scenario, scratch.path("again.gridlens"));
    EXPECT_EQ(check_file(scratch.path("again.gridlens"))["buffers"], report["buffers"]);
}

TEST_F(OwnData, ScenarioTakesItsHeadersAndOddBytesAlong) {
    scratch.write("inner.h", "#define B 2\n");
    scratch.write("outer.h", "#include \"inner.h\"\n");
    Scenario scenario;
    scenario.source = {"a.cu",
                       "#include \"outer.h\" // \xb2\xe2\n__global__ void k(int* a) { a[threadIdx.x] = B; }",
                       {},
                       {},
                       {scratch.path("").toStdString()}};
    files::write_scenario(scenario, scratch.path("a.gridlens"));
    ASSERT_TRUE(QFile::remove(scratch.path("inner.h")) && QFile::remove(scratch.path("outer.h")));
    EXPECT_EQ(files::read_scenario(scratch.path("a.gridlens")).source.text, scenario.source.text);
    EXPECT_EQ(faults_in(check_file(scratch.path("a.gridlens"))), json::array());
}

TEST_F(OwnData, DamagedOrNewerScenarioIsRefusedAndLeftAlone) {
    const QByteArray sample = files::read_file(":/cases/format-1.gridlens", 1);
    const auto with = [&](const char* old, const char* changed) { return QByteArray(sample).replace(old, changed); };
    for (const auto& [file, words] : std::initializer_list<std::pair<QByteArray, const char*>>{
             {with("\"gridlens\": 1", "\"gridlens\": 99"), "newer gridlens, in format 99"},
             {sample.left(sample.size() / 2), "JSON is invalid at byte"},
             {"", "damaged"},
             {"[1]", "damaged"},
             {QByteArray(100'000, '['), "damaged"},
             {with("\"scalars\"", "\"other\""), "scalars"},
             {with("\"png\": \"i", "\"png\": \"A"), "damaged"},
             {with("\"channels\": 0", "\"channels\": -1"), "damaged"}}) {
        const QString path = scratch.write("bad.gridlens", file);
        check_file(path);
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.errors, HasSubstr(words));
        EXPECT_EQ(files::read_file(path, 1), file);
    }
}

}  // namespace
}  // namespace gridlens::test
