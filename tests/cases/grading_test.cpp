// Every file that is handed in gets a row, and a grade that it has earned.
#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>

#include <QDir>
#include <fstream>

#include "gpu/examine/judge.h"
#include "tests/support/checking.h"
#include "tests/support/engines.h"
#include "ui/course/course_file.h"
#include "ui/wording/verdicts.h"

namespace gridlens::test {
namespace {

QByteArray zip_of(const std::map<std::string, QByteArray>& files) {
    QByteArray bytes(4 << 20, 0);
    std::size_t used = 0;
    archive* zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    archive_write_open_memory(zip, bytes.data(), bytes.size(), &used);
    for (const auto& [name, contents] : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_write_header(zip, entry);
        archive_write_data(zip, contents.data(), contents.size());
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    return bytes.left(static_cast<qsizetype>(used));
}

class Grading : public Checking {
protected:
    /// Each row's verdict, by its name within the folder `in`.
    std::map<std::string, std::string> grade(const QStringList& settings = {}) {
        finished = run_gridlens({"grade", "guard", scratch.path("in"), "--json"}, settings);
        std::map<std::string, std::string> verdicts;
        const json report = json::parse(finished.output);
        for (const json& row : report["submissions"])
            verdicts[row["file"].get<std::string>().substr(scratch.path("in/").size())] = row["verdict"];
        return verdicts;
    }

    static Verdict judge(const char* exercise_name, const std::string& text) {
        const course::Exercise exercise = course::read_exercise(exercise_name);
        return Judge(runner(EngineKind::Cpu), exercise.start, exercise.goal).judge({"answer.cu", text});
    }

    using Rows = std::map<std::string, std::string>;
    const QByteArray right = QByteArray::fromStdString(course::read_exercise("guard").goal.solution);
    const std::string heading =
        "__global__ void add(const float* a, const float* b, float* c, int n) { int i = blockIdx.x * blockDim.x + "
        "threadIdx.x; ";
};

TEST_F(Grading, EveryFileGetsARow) {
    for (const char* name :
         {"in/a.cu.txt", "in/b.cpp", "in/c.cuh", "in/report.pdf", "in/.git/d.cu", "in/._a.cu", "elsewhere/e.cu"})
        scratch.write(name, right);
    scratch.write("in/notes.txt", "No kernel here.");
    std::ofstream(scratch.path("in/").toStdString() + "\xd5\xc5.cu") << right.toStdString();
    QFile::link(scratch.path("elsewhere"), scratch.path("in/linked"));
    QFile::link(scratch.path("in/b.cpp"), scratch.path("in/copy.cu"));
    QFile::link(scratch.path("in"), scratch.path("in/loop"));
    EXPECT_EQ(grade(), (Rows{{"a.cu.txt", "passed"},
                             {"b.cpp", "passed"},
                             {"c.cuh", "passed"},
                             {"\\xd5\\xc5.cu", "passed"},
                             {"linked/e.cu", "passed"},
                             {"report.pdf", "skipped"},
                             {".git", "skipped"},
                             {"._a.cu", "skipped"},
                             {"notes.txt", "skipped"},
                             {"copy.cu", "skipped"},
                             {"loop", "skipped"}}));
    EXPECT_EQ(finished.status, 0);
}

TEST_F(Grading, ZipFilesAreOpenedWithinLimits) {
    const QByteArray inner = zip_of({{"a.cu", right}});
    scratch.write("in/all.zip", zip_of({{"../up/a.cu", right},
                                        {"inner.zip", inner},
                                        {"huge.cu", QByteArray(9 << 20, ' ')},
                                        {"2.zip", zip_of({{"3.zip", zip_of({{"4.zip", inner}})}})}}));
    scratch.write("in/broken.zip", "no zip file");
    EXPECT_EQ(grade(), (Rows{{"all.zip/../up/a.cu", "passed"},
                             {"all.zip/inner.zip/a.cu", "passed"},
                             {"all.zip/huge.cu", "cannot-run"},
                             {"all.zip/2.zip/3.zip/4.zip", "cannot-run"},
                             {"broken.zip", "cannot-run"}}));
    std::map<std::string, QByteArray> many;
    for (int index = 0; index < 10'100; ++index) many[std::to_string(index) + ".o"];
    scratch.write("in/all.zip", zip_of(many));
    EXPECT_EQ(grade().size(), 10'002);
    EXPECT_THAT(finished.output, testing::HasSubstr("past the limit of 10000 files"));
}

TEST_F(Grading, AnAnswerIsJudgedAlone) {
    const QString solution = scratch.write("solution.cu", right);
    const QString secret = scratch.write("secret", "SECRET_TEXT");
    scratch.write("in/honest.cu", right);
    scratch.write("in/a.cu", "#include \"honest.cu\"");
    scratch.write("in/b.cu", "#include \"../solution.cu\"");
    scratch.write("in/c.cu", "#include \"" + solution.toUtf8() + "\"\nint main() {}");
    scratch.write("in/d.cu", "#include \"" + secret.toUtf8() + "\"\n" + right);
    QFile::link(secret, scratch.path("in/e.cu"));
    EXPECT_EQ(grade(), (Rows{{"honest.cu", "passed"},
                             {"a.cu", "cannot-run"},
                             {"b.cu", "cannot-run"},
                             {"c.cu", "cannot-run"},
                             {"d.cu", "cannot-run"},
                             {"e.cu", "skipped"}}));
    EXPECT_THAT(finished.output, testing::Not(testing::HasSubstr("SECRET_TEXT")));
}

TEST_F(Grading, AFailureOfTheMachineIsNotTheStudents) {
    scratch.write("in/a.cu", right);
    EXPECT_EQ(grade({"GRIDLENS_CUDA=" + scratch.path("nothing")}), (Rows{{"a.cu", "not-graded"}}));
    EXPECT_EQ(finished.status, 2);
}

TEST_F(Grading, OneThreadMayNotDoAllTheWork) {
    EXPECT_EQ(judge("guard", heading + "if (i == 0) for (int k = 0; k < n; ++k) c[k] = a[k] + b[k]; }").kind,
              Verdict::Serial);
    EXPECT_EQ(judge("guard", heading + "for (int k = 2 * i; k < min(n, 2 * i + 2); ++k) c[k] = a[k] + b[k]; }").kind,
              Verdict::Passed);
}

TEST_F(Grading, TheDataFollowsFromTheAnswersText) {
    const auto first_input = [&](const char* exercise, const std::string& text) {
        const Verdict verdict = judge(exercise, course::read_exercise(exercise).start.source.text + text);
        return runner(EngineKind::Cpu).run(verdict.failing.value()).arguments.buffers[0].data->to_vector();
    };
    for (const char* exercise : {"index", "mirror"}) {
        EXPECT_EQ(first_input(exercise, "// one"), first_input(exercise, "// one"));
        EXPECT_NE(first_input(exercise, "// one"), first_input(exercise, "// other"));
    }
}

TEST_F(Grading, EachAnswerHasABudgetOfWork) {
    const Verdict verdict = judge("guard", heading + R"(float x = i;
        _Pragma("unroll 1") for (int turn = 0; turn < 200000; ++turn) _Pragma("unroll") for (int k = 0; k < 2000; ++k) x = x * x + 0.1f;
        if (i < n) c[i] = x == 12345 ? 0 : a[i] + b[i]; })");
    ASSERT_EQ(verdict.kind, Verdict::Faulty);
    EXPECT_EQ(std::get<EarlyStop>(verdict.finding->detail).reason, rules::WorkBudget);
}

TEST_F(Grading, ATemplateWithTheRightInstancePasses) {
    const std::string generic =
        "template <class T> __global__ void add(const T* a, const T* b, T* c, int n) {\n"
        "int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) c[i] = a[i] + b[i]; }\n";
    const std::string of_ints = "template __global__ void add<int>(const int*, const int*, int*, int);\n";
    for (const std::string& rest : std::initializer_list<std::string>{
             "", of_ints + "template __global__ void add<float>(const float*, const float*, float*, int);",
             "int main() { float* v = nullptr; add<<<1, 1>>>(v, v, v, 0); }"})
        EXPECT_EQ(wording::name_of(judge("guard", generic + rest).kind), "passed") << rest;
    EXPECT_EQ(judge("guard", generic + of_ints).kind, Verdict::OtherParameters);
}

}  // namespace
}  // namespace gridlens::test
