#include <QDir>
#include <cstring>

#include "tests/support/checking.h"
#include "tests/support/engines.h"
#include "ui/course/course_file.h"
#include "ui/course/grading.h"
#include "ui/files/whole_file.h"
#include "ui/paint/default_picture.h"
#include "ui/wording/verdicts.h"

namespace gridlens::test {
namespace {

using testing::HasSubstr;

/// The solution with one change, and what that must be judged as.
struct WrongAnswer {
    const char *exercise, *right, *wrong, *verdict;
};

const std::vector<WrongAnswer> wrong_answers{
    {"guard", "i < n", "i <= n", "fault"},
    {"guard", "i < n", "i < n - 1", "wrong-result"},
    {"index", "blockIdx.x * blockDim.x + ", "", "fault"},
    {"index", "blockDim.x", "gridDim.x", "fault"},
    {"mirror", "width - 1 - x", "width - x", "fault"},
    {"mirror", "x >= width || y", "x >= width && y", "fault"},
    {"rows", "y * width", "y * height", "fault"},
    {"rows", "y * width + x", "x * height + y", "wrong-result"},
    {"stride", "i += step", "i += blockDim.x", "fault"},
    {"stride", "i += step", "i += n", "wrong-result"},
    {"volume", "(z * ny + y)", "(z * nx + y)", "fault"},
    {"volume", " || z >= nz", "", "fault"},
    {"edges", "min(i + 1, n - 1)", "min(i + 1, n)", "fault"},
    {"edges", "max(i - 1, 0)", "max(i - 1, 1) % n", "wrong-result"},
    {"coalesce", "x = blockIdx.x * 16 + threadIdx.x;\n    int y = blockIdx.y * 16 + threadIdx.y",
     "x = blockIdx.x * 16 + threadIdx.y;\n    int y = blockIdx.y * 16 + threadIdx.x", "traffic"},
    {"coalesce", "in[y * width + x]", "in[x * height + y]", "wrong-result"},
    {"barrier", "__syncthreads();", "__syncwarp();", "fault"},
    {"barrier", "__syncthreads();", "if (t == 0) __syncthreads();", "fault"},
    {"histogram", "atomicAdd(&bins[bin], 1)", "{ __syncwarp(__activemask()); bins[bin] += 1; }", "fault"},
    {"histogram", "atomicAdd", "atomicExch", "wrong-result"},
    {"sums", "        __syncthreads();\n", "", "fault"},
    {"sums", "i < n ? in[i] : 0", "in[min(i, n - 1)]", "wrong-result"},
    {"transpose", "[32][33]", "[32][32]", "traffic"},
    {"transpose", "tile[tx][ty]", "tile[ty][tx]", "fault"},
    {"channels", "3 * i + 2", "3 * i + 3", "fault"},
    {"channels", "int sum", "unsigned char sum", "wrong-result"},
    {"product", "row * inner + k", "row * cols + k", "fault"},
    {"product", "sum += a", "sum = a", "wrong-result"},
    {"tiles", "__syncthreads();  // The tiles are free again.", "", "fault"},
    {"tiles", "float sum = 0;", "float sum = 0;\n    if (row >= n || col >= n) return;", "fault"},
    {"halo", "s < 64 + 8", "s < 64", "fault"},
    {"halo", "first + s - 4", "first + s", "wrong-result"},
    {"stencil", "x == width - 1", "x == width", "wrong-result"},
    {"stencil", "y == height - 1", "y == height", "fault"},
    {"private-bins", "__syncthreads();  // All have counted.", "", "fault"},
    {"private-bins", "atomicAdd(&bins[t], own[t])", "bins[t] += own[t]", "fault"},
    {"shuffle", "half = 16", "half = 8", "wrong-result"},
    {"shuffle", "i % 32 == 0", "threadIdx.x == 0", "wrong-result"},
    {"scan", "sums[t] - own", "sums[t]", "wrong-result"},
    {"scan", "__syncthreads();  // All have read.", "", "fault"},
    {"sparse", "x[col[j]]", "x[j]", "wrong-result"},
    {"sparse", "y[row] += sum", "y[row] = sum", "wrong-result"},
    {"chunk", "i < count", "i < first + count", "wrong-result"},
    {"chunk", "data[first + i] *= data[first + i]", "data[i] *= data[i]", "wrong-result"},
};

/// Right results from a single thread: the body of a kernel with the exercise's parameters.
const std::map<std::string, std::string> serial_answers{
    {"guard", "EACH(i, n) c[i] = a[i] + b[i];"},
    {"index", "EACH(i, n) out[i] = 2 * in[i];"},
    {"mirror", "EACH(y, height) EACH(x, width) out[y * width + x] = in[y * width + width - 1 - x];"},
    {"rows", "EACH(i, width * height) out[i] = i / width;"},
    {"stride", "EACH(i, n) data[i] += 1;"},
    {"volume", "EACH(i, nx * ny * nz) out[i] = i / (nx * ny);"},
    {"edges", "EACH(i, n) out[i] = (in[max(i - 1, 0)] + in[i] + in[min(i + 1, n - 1)]) / 3;"},
    {"coalesce", "EACH(i, width * height) out[i] = in[i] / 2;"},
    {"barrier", "EACH(i, n) out[i] = in[min(i / 64 * 64 + 64, n) - 1 - i % 64];"},
    {"histogram", "EACH(i, n) ++bins[(int)(in[i] * 8)];"},
    {"sums", "EACH(i, n) out[i / 64] = in[i] + (i % 64 ? out[i / 64] : 0);"},
    {"transpose", "EACH(y, height) EACH(x, width) out[x * height + y] = in[y * width + x];"},
    {"channels", "EACH(i, width * height) out[i] = (in[3 * i] + in[3 * i + 1] + in[3 * i + 2]) / 3;"},
    {"product",
     "EACH(i, rows * cols) { c[i] = 0; EACH(k, inner) c[i] += a[i / cols * inner + k] * b[k * cols + i % cols]; }"},
    {"tiles", "EACH(i, n * n) { c[i] = 0; EACH(k, n) c[i] += a[i / n * n + k] * b[k * n + i % n]; }"},
    {"halo",
     "EACH(i, n) { out[i] = 0; EACH(k, 9) if (i + k >= 4 && i + k - 4 < n) out[i] += in[i + k - 4] * mask[k]; }"},
    {"stencil",
     "EACH(y, height) EACH(x, width) { int i = y * width + x; out[i] = !x || !y || x == width - 1 || y == height - 1 ? "
     "in[i] : (in[i - 1] + in[i + 1] + in[i - width] + in[i + width]) / 4; }"},
    {"private-bins", "EACH(i, n) ++bins[(int)(in[i] * 64)];"},
    {"shuffle", "EACH(i, n) out[i / 32] = fmaxf(in[i], i % 32 ? out[i / 32] : 0);"},
    {"scan", "EACH(i, n) out[i] = i % 64 ? out[i - 1] + in[i - 1] : 0;"},
    {"sparse", "EACH(r, n) for (int j = start[r]; j < start[r + 1]; ++j) y[r] += value[j] * x[col[j]];"},
    {"chunk", "EACH(i, count) data[first + i] *= data[first + i];"},
};

Source serial_answer(const course::Exercise& exercise, const std::string& body) {
    Source source = exercise.start.source;
    source.text = "#define EACH(i, n) for (int i = 0; i < n; ++i)\n" +
                  source.text.substr(0, source.text.find(") {") + 3) +
                  "\nif (threadIdx.x + threadIdx.y + threadIdx.z + blockIdx.x + blockIdx.y + blockIdx.z) return;\n" +
                  body + "\n}\n";
    return source;
}

Source answer(const course::Exercise& exercise, const WrongAnswer* wrong = nullptr) {
    Source source = exercise.start.source;
    source.text = exercise.goal.solution;
    if (wrong != nullptr) source.text.replace(source.text.find(wrong->right), std::strlen(wrong->right), wrong->wrong);
    return source;
}

class Exercises : public testing::TestWithParam<QString> {};
INSTANTIATE_TEST_SUITE_P(, Exercises, testing::ValuesIn(course::built_in_exercises()),
                         [](const auto& each) { return course::short_name(each.param).remove('-').toStdString(); });

TEST_P(Exercises, TheSolutionPassesAndTheStartASerialAndTwoWrongAnswersFail) {
    const std::string name = course::short_name(GetParam()).toStdString();
    const course::Exercise exercise = course::read_exercise(GetParam());
    Judge judge(runner(EngineKind::Cpu), exercise.start, exercise.goal);
    const Verdict right = judge.judge(answer(exercise));
    EXPECT_EQ(right.kind, Verdict::Passed) << wording::describe(right).toStdString();
    EXPECT_TRUE(judge.judge(exercise.start.source).failing);
    const Verdict serial = judge.judge(serial_answer(exercise, serial_answers.at(name)));
    EXPECT_EQ(serial.kind, Verdict::Serial) << wording::describe(serial).toStdString();
    EXPECT_EQ(std::ranges::count(wrong_answers, name, &WrongAnswer::exercise), 2);
    for (const WrongAnswer& wrong : wrong_answers) {
        if (name != wrong.exercise) continue;
        EXPECT_EQ(wording::name_of(judge.judge(answer(exercise, &wrong)).kind), wrong.verdict) << wrong.wrong;
    }
    for (const wording::LocalizedText& words : exercise.hints)
        EXPECT_TRUE(words.contains("en") && words.contains("zh"));
}

TEST(ExerciseList, HasAtLeastTwentyAndTheReleasedOnesStillJudge) {
    EXPECT_EQ(course::built_in_exercises().size(), 22);
    const QFileInfoList released = QDir(":/cases/released/exercises").entryInfoList();
    EXPECT_EQ(released.size(), 12);
    for (const QFileInfo& file : released) {
        SCOPED_TRACE(file.fileName().toStdString());
        const course::Exercise old = course::read_exercise(file.filePath());
        const course::Exercise today = course::read_exercise(course::short_name(file.filePath()));
        // Only the words have been rewritten, so the test above speaks for these too.
        EXPECT_EQ(old.start, today.start);
        EXPECT_EQ(old.goal, today.goal);
        EXPECT_EQ(old.task.size() + old.hints.at(0).size(), 4U);
    }
}

TEST_F(Checking, AHandoutGradesAsItsExerciseDoesAndHasNoSource) {
    const course::Exercise exercise = course::read_exercise("halo");
    const QString handout = scratch.path("handout.gridlens");
    ASSERT_EQ(run_gridlens({"handout", "halo", handout}).status, 0);
    const course::Exercise read = course::read_exercise(handout);
    for (const std::string& text :
         {files::read_file(handout, 1).toStdString(), read.goal.solution, read.goal.debug_ptx})
        EXPECT_THAT(text, testing::Not(HasSubstr("tile[t + k]")));
    scratch.write("in/right.cu", QByteArray::fromStdString(exercise.goal.solution));
    scratch.write("in/slow.cu", QByteArray::fromStdString(exercise.start.source.text));
    scratch.write("in/wrong.cu", QByteArray::fromStdString(exercise.goal.solution).replace("s - 4", "s"));
    finished = run_gridlens({"grade", handout, scratch.path("in"), "--csv"});
    EXPECT_THAT(finished.output,
                testing::AllOf(HasSubstr("1,passed"), HasSubstr("0,traffic"), HasSubstr("0,wrong-result")));
    EXPECT_EQ(finished.output, run_gridlens({"grade", "halo", scratch.path("in"), "--csv"}).output);
    EXPECT_THAT(run_gridlens({"handout", handout, handout}).errors, HasSubstr("handout.gridlens"));
    EXPECT_EQ(course::read_exercise(handout), read);
}

TEST_F(Checking, AStoredHandoutOfFormat6StillGrades) {
    const course::Exercise exercise = course::read_exercise("edges");
    scratch.write("in/right.cu", QByteArray::fromStdString(exercise.goal.solution));
    scratch.write("in/wrong.cu", QByteArray::fromStdString(exercise.goal.solution).replace("/ 3", "/ 2"));
    const std::vector<course::Grade> grades =
        course::grade(course::read_exercise(":/cases/format-6-handout.gridlens"), {scratch.path("in").toStdString()},
                      ui::draw_default_picture);
    EXPECT_EQ(grades.at(0).verdict.kind, Verdict::Passed);
    EXPECT_EQ(grades.at(1).verdict.kind, Verdict::WrongResult);
}

TEST_F(Checking, ALaterStepDoesNotInheritAnEarlierOnesVariablesOrSeed) {
    const Scenario plain = course::read_exercise("guard").start;
    Scenario with_more = plain;
    with_more.seed = 7;
    with_more.variables["mask"] = {{5}, Fill::Ones};
    const course::Lesson lesson{{}, {{with_more, {}, {}, {}}, {plain, {}, {}, {}}, {with_more, {}, {}, {}}}};
    course::write_lesson(lesson, scratch.path("lesson.gridlens"));
    EXPECT_EQ(std::get<course::Lesson>(course::read_any(scratch.path("lesson.gridlens"))), lesson);
}

TEST_F(Checking, GradeGivesEachAnswerARowAndRunsNoHostCode) {
    const QByteArray right = QByteArray::fromStdString(course::read_exercise("guard").goal.solution);
    const QByteArray mark = scratch.path("ran").toUtf8();
    scratch.write("in/a/right.cu", right + "int main() { fopen(\"" + mark + "\", \"w\"); }");
    scratch.write("in/b.cu", QByteArray(right).replace("if (i < n)", "while (*(volatile float*)a != -1);"));
    scratch.write("in/c.cu", right.left(right.size() - 3));
    scratch.write("in/d.cu", QByteArray(right).replace("int n", "int n, int more"));
    scratch.write("in/e.CU", QByteArray("\0\1\2\xff", 4));
    finished = run_gridlens({"grade", "guard", scratch.path("in"), "=gone.cu", "--json"}, {"DISPLAY"});
    json report = json::parse(finished.output);
    std::vector<std::string> verdicts;
    for (const json& row : report["submissions"]) verdicts.push_back(row["verdict"]);
    EXPECT_THAT(verdicts,
                testing::ElementsAre("passed", "fault", "cannot-run", "other-parameters", "cannot-run", "cannot-run"));
    EXPECT_EQ(report["submissions"][1]["failing_case"], json({{"n", "1"}}));
    EXPECT_EQ(finished.status, 1);
    EXPECT_FALSE(QFile::exists(mark));
    EXPECT_THAT(run_gridlens({"grade", "guard", "=gone.cu", "--csv"}).output,
                HasSubstr("\n\"'=gone.cu\",0,cannot-run,0,"));
    EXPECT_EQ(run_gridlens({"grade", "guard", scratch.path("in/a")}).status, 0);
    EXPECT_THAT(run_gridlens({"grade", "nothing", scratch.path("in")}).errors, HasSubstr("is not an exercise"));
}

TEST_F(Checking, Format3OpensAndSurvivesSaving) {
    const auto lesson = std::get<course::Lesson>(course::read_any(":/cases/format-3-lesson.gridlens"));
    EXPECT_EQ(lesson.steps.at(1).scenario.launch.block, (Dim3{20, 20}));
    EXPECT_EQ(lesson.steps.at(1).scenario.source, lesson.steps[0].scenario.source);
    course::write_lesson(lesson, scratch.path("lesson.gridlens"));
    EXPECT_EQ(std::get<course::Lesson>(course::read_any(scratch.path("lesson.gridlens"))), lesson);
    const course::Exercise exercise = course::read_exercise(":/cases/format-3-exercise.gridlens");
    EXPECT_EQ(exercise.goal.traffic_limit, 1.25);
    course::write_exercise(exercise, scratch.path("exercise.gridlens"));
    EXPECT_EQ(course::read_exercise(scratch.path("exercise.gridlens")), exercise);
}

TEST_F(Checking, TheCommandLineSpeaksTheSystemsLanguage) {
    const QString file = scratch.write("a.cu", "__global__ void k(int* p) { p[threadIdx.x + 1] = 0; }");
    finished = run_gridlens({"check", file, "--arg", "p=4", "--block", "4"}, {"LC_ALL=zh_CN.UTF-8", "LANGUAGE"});
    EXPECT_THAT(finished.output, HasSubstr("线程块"));
    EXPECT_THAT(finished.output, HasSubstr("[out-of-bounds]"));
}

}  // namespace
}  // namespace gridlens::test
