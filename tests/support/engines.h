#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "gpu/run/runner.h"
#include "ui/files/launch_request.h"

namespace gridlens {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name
void PrintTo(EngineKind engine, std::ostream* out);

}  // namespace gridlens

namespace gridlens::test {

/// One per engine, shared by all tests, as one is by all launches of a window.
Runner& runner(EngineKind engine);
void close_runners();

/// Empty where there is a card.
std::string why_no_card();

/// It needs too many for a block of 1,024 threads, unless they are capped.
constexpr const char* kernel_with_100_registers = R"(__global__ void k(volatile float* data) {
        float held[100];
        #pragma unroll
        for (int i = 0; i < 100; ++i) held[i] = data[i * 1024 + threadIdx.x];
        #pragma unroll
        for (int i = 0; i < 100; ++i) data[i * 1024 + threadIdx.x] = held[99 - i];
    })";

struct Call {
    Dim3 grid, block;
    std::vector<std::string> arguments{};
    std::uint32_t shared_bytes = 0;
};

files::LaunchRequest request(const std::string& source, const Call& call);
Outcome run(EngineKind engine, const std::string& source, const Call& call, const RunOptions& options = {});

/// The error that `work` throws. The test fails if there is none.
Error error_of(const std::function<void()>& work);

std::vector<std::string> kinds(const Outcome& outcome);
const BufferTrace& buffer(const Outcome& outcome, const std::string& name);

template <class T>
std::vector<T> result(const Outcome& outcome, const std::string& name) {
    const Storage& data = *buffer(outcome, name).after;
    return data.read_values<T>(0, data.size() / sizeof(T));
}

class OnCard : public testing::Test {
protected:
    void SetUp() override;
};

/// Runs once per engine. The card's turn is skipped where there is none.
class OnBothEngines : public testing::TestWithParam<EngineKind> {
protected:
    void SetUp() override;
    static Outcome launch(const std::string& source, const Call& call, const RunOptions& options = {}) {
        return run(GetParam(), source, call, options);
    }
};

}  // namespace gridlens::test

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define ON_BOTH_ENGINES(Suite)                                                             \
    using Suite = ::gridlens::test::OnBothEngines;                                         \
    INSTANTIATE_TEST_SUITE_P(On, Suite, testing::Values(EngineKind::Cpu, EngineKind::Gpu), \
                             testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)
