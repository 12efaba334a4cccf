#include <gtest/gtest.h>

#include "tests/support/counting_engine.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

constexpr std::uint32_t elements = 1 << 18;

double bytes_per_element(const std::string& statement, int turns) {
    const Outcome outcome =
        run(EngineKind::Cpu,
            "__global__ void k(volatile int* a, int n, int turns) { int i = blockIdx.x * 256 + "
            "threadIdx.x; for (int turn = 0; turn < turns; ++turn) " +
                statement + '}',
            {{elements / 256},
             {256},
             {"a=" + std::to_string(elements), "n=" + std::to_string(elements), "turns=" + std::to_string(turns)}});
    CountingEngine engine(2);
    trace_launch(engine, outcome.kernel->optimised, outcome.scenario.launch, outcome.arguments,
                 {.counts_traffic = true});
    return static_cast<double>(engine.peak_bytes()) / elements;
}

TEST(TraceSize, IsAtMost48BytesAnElementHoweverOftenItIsAccessed) {
    for (const char* statement :
         {"a[i] += turn;", "a[i] += a[(i + 1) % n];", "((volatile char*)a)[(4 * i + 4) % (4 * n)] += a[i];"}) {
        const double once = bytes_per_element(statement, 1);
        EXPECT_LE(once, 48) << statement;
        EXPECT_NEAR(bytes_per_element(statement, 12), once, 0.01) << statement;
    }
}

}  // namespace
}  // namespace gridlens::test
