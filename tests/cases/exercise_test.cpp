#include <cstring>

#include "tests/support/checking.h"
#include "tests/support/engines.h"
#include "ui/files/course_file.h"
#include "ui/files/whole_file.h"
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
};

Source answer(const files::Exercise& exercise, const WrongAnswer* wrong = nullptr) {
    Source source = exercise.start.source;
    source.text = exercise.goal.solution;
    if (wrong != nullptr) source.text.replace(source.text.find(wrong->right), std::strlen(wrong->right), wrong->wrong);
    return source;
}

ON_BOTH_ENGINES(Exercises);

TEST_P(Exercises, TheSolutionPassesAndTheStartAndTwoWrongAnswersFail) {
    ASSERT_EQ(files::built_in_exercises().size(), 12);
    for (const QString& path : files::built_in_exercises()) {
        SCOPED_TRACE(path.toStdString());
        const files::Exercise exercise = files::read_exercise(path);
        Judge judge(runner(GetParam()), exercise.start, exercise.goal);
        const Verdict right = judge.judge(answer(exercise));
        EXPECT_EQ(right.kind, Verdict::Passed) << wording::describe(right).toStdString();
        EXPECT_TRUE(judge.judge(exercise.start.source).failing);
        int tried = 0;
        for (const WrongAnswer& wrong : wrong_answers) {
            if (files::short_name(path) != wrong.exercise) continue;
            ++tried;
            EXPECT_EQ(wording::name_of(judge.judge(answer(exercise, &wrong)).kind), wrong.verdict) << wrong.wrong;
        }
        EXPECT_EQ(tried, 2);
        for (const wording::Words& words : exercise.hints) EXPECT_TRUE(words.contains("en") && words.contains("zh"));
    }
}

TEST_F(Checking, GradeGivesEachAnswerARowAndRunsNoHostCode) {
    const QByteArray right = QByteArray::fromStdString(files::read_exercise("guard").goal.solution);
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
    EXPECT_THAT(run_gridlens({"grade", "nothing", scratch.path("in")}).errors, HasSubstr("is no exercise"));
}

TEST_F(Checking, Format3OpensAndSurvivesSaving) {
    const auto lesson = std::get<files::Lesson>(files::read_any(":/cases/format-3-lesson.gridlens"));
    EXPECT_EQ(lesson.steps.at(1).scenario.launch.block, (Dim3{20, 20}));
    EXPECT_EQ(lesson.steps.at(1).scenario.source, lesson.steps[0].scenario.source);
    files::write_lesson(lesson, scratch.path("lesson.gridlens"));
    EXPECT_EQ(std::get<files::Lesson>(files::read_any(scratch.path("lesson.gridlens"))), lesson);
    const files::Exercise exercise = files::read_exercise(":/cases/format-3-exercise.gridlens");
    EXPECT_EQ(exercise.goal.traffic_limit, 1.25);
    files::write_exercise(exercise, scratch.path("exercise.gridlens"));
    EXPECT_EQ(files::read_exercise(scratch.path("exercise.gridlens")), exercise);
}

TEST_F(Checking, TheCommandLineSpeaksTheSystemsLanguage) {
    const QString file = scratch.write("a.cu", "__global__ void k(int* p) { p[threadIdx.x + 1] = 0; }");
    finished = run_gridlens({"check", file, "--arg", "p=4", "--block", "4"}, {"LC_ALL=zh_CN.UTF-8", "LANGUAGE"});
    EXPECT_THAT(finished.output, HasSubstr("线程块"));
    EXPECT_THAT(finished.output, HasSubstr("[out-of-bounds]"));
}

}  // namespace
}  // namespace gridlens::test
