#include <QElapsedTimer>

#include "tests/support/checking.h"

namespace gridlens::test {
namespace {

using testing::HasSubstr;

constexpr const char* fill = R"(__global__ void fill(float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = i;
})";

class Limits : public Checking {
protected:
    void expect_refusal(const std::string& text, const QStringList& options, const char* message) {
        QElapsedTimer clock;
        clock.start();
        check(text, options + QStringList{"--engine", "cpu"});
        EXPECT_EQ(finished.status, 2) << message;
        EXPECT_THAT(finished.errors, HasSubstr(message));
        RecordProperty(message, static_cast<int>(clock.elapsed()));
        // It takes a second on an idle machine.
        EXPECT_LT(clock.elapsed(), 3000) << message;
    }

    Finished check_in_4_gibibytes(const QString& elements) {
        return run_program("sh", {"-c", R"(ulimit -v 4194304 && exec "$0" "$@")", gridlens_path(), "check",
                                  scratch.write("fill.cu", fill), "--engine", "cpu", "--build", "optimized", "--arg",
                                  "n=" + elements, "--json"});
    }
};

TEST_F(Limits, AreNamedAtOnce) {
    expect_refusal(std::string(9 << 20, ' ') + fill, {}, "limit of 8 MiB");
    expect_refusal(fill, {"--arg", "n=300000000"}, "limit of 268435456 elements");
    expect_refusal(fill, {"--arg", "n=200000000", "--grid", "4000000", "--block", "1024"},
                   "at most 2147483648 threads");
    for (const std::string brackets : {"()", "{}", "[]"})
        expect_refusal(
            "__global__ void k() {\n" + std::string(100'000, brackets[0]) + std::string(100'000, brackets[1]) + '}', {},
            "deeper than the limit of 256, at line 2");
    expect_refusal("__global__ void k(int* a) { volatile int many[200000]; many[*a] = 1; *a = many[0]; }", {},
                   "limit of 512 KiB");
}

TEST_F(Limits, LieAboveWhatUsersBring) {
    check("__global__ void k(int* a) { a[threadIdx.x] = " + std::string(200, '(') + '1' + std::string(200, ')') + "; }",
          {"--grid", "1", "--block", "4", "--arg", "a=4"});
    EXPECT_EQ(finished.status, 0) << finished.errors;
}

TEST_F(Limits, ThatOnlyTheUnoptimisedBuildPassesLeaveTheResultAndANote) {
    const json report =
        check("__global__ void k(int* a) { int sum = 0; for (int i = 0; i < 1000; ++i) sum += 2; a[0] = sum; }",
              {"--grid", "1", "--block", "1", "--arg", "a=1", "--max-steps", "100"});
    EXPECT_EQ(finished.status, 0) << finished.errors;
    EXPECT_THAT(report["notes"].dump(), HasSubstr("The debug build (-G) needs more"));

    // Without optimisation, a block has 469 MiB of arrays. So some cap lets only the optimised build run.
    const QString large = scratch.write("large.cu", R"(__global__ void k(int* a) {
        int spare[120000]; spare[threadIdx.x] = 1; a[threadIdx.x] = spare[threadIdx.x]; __syncthreads(); })");
    std::string notes;
    for (int mebibytes = 2048; notes.find("more memory") == std::string::npos; mebibytes -= 200) {
        const Finished capped = run_program(
            "sh", {"-c", QString(R"(ulimit -v %1 && exec "$0" "$@")").arg(mebibytes * 1024), gridlens_path(), "check",
                   large, "--engine", "cpu", "--grid", "1", "--block", "1024", "--arg", "a=1024", "--json"});
        ASSERT_EQ(capped.status, 0) << capped.errors;
        EXPECT_EQ(json::parse(capped.output)["threads"]["idle"], 0);
        notes = json::parse(capped.output)["notes"].dump();
    }
    EXPECT_THAT(notes, HasSubstr("Only the optimised build was traced"));
}

TEST_F(Limits, UnderACapOnAddressesWhatFitsRunsAndTheRestIsRefused) {
    const Finished fitting = check_in_4_gibibytes("50000000");
    ASSERT_EQ(fitting.status, 0) << fitting.errors;
    EXPECT_EQ(json::parse(fitting.output)["threads"]["idle"], 128);
    const Finished too_large = check_in_4_gibibytes("250000000");
    EXPECT_EQ(too_large.status, 2);
    EXPECT_THAT(too_large.errors, testing::ContainsRegex("needs [0-9]+ MiB more memory, and only [0-9]+ MiB are free"));
}

}  // namespace
}  // namespace gridlens::test
