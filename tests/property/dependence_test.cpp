#include <fmt/format.h>
#include <rapidcheck.h>

#include "gpu/examine/examine.h"
#include "tests/support/engines.h"

// Holds the execution log's dependences against an oracle that knows nothing of the log, on random kernels.
//
// Input element i holds the number with only bit i set, and the kernels combine values only by `|`. So the bits of a
// result name exactly the inputs that went into it. The oracle is the optimised build's own result.
namespace gridlens::test {
namespace {

int pick(int lowest, int highest) { return *rc::gen::resize(100, rc::gen::inRange(lowest, highest + 1)); }

std::string any_value() { return fmt::format("v{}", pick(0, 2)); }

/// Differs by thread, and by the turn of the loop around it.
std::string any_index(int below) {
    return fmt::format("(t * {} + turn * {} + {}) % {}", pick(0, 7), pick(0, 5), pick(0, 63), below);
}

std::string any_condition() { return fmt::format("{} < {}", any_index(7), pick(1, 6)); }

std::string any_statements(int count, int depth, bool is_uniform);

/// Barriers and shuffles need every thread, so they stand only where the control flow `is_uniform`.
std::string any_statement(int depth, bool is_uniform) {
    const std::string to = any_value();
    const std::string from = any_value();
    switch (pick(depth > 0 ? 0 : 2, is_uniform ? 13 : 8)) {
    case 0:
        return fmt::format("if ({}) {{ {} }} else {{ {} }}", any_condition(), any_statements(2, depth - 1, false),
                           any_statements(1, depth - 1, false));
    case 1:
        return fmt::format("for (int turn = 0; turn < {}; ++turn) {{ {} }}",
                           is_uniform ? std::to_string(pick(1, 3)) : "t % 3", any_statements(3, depth - 1, is_uniform));
    case 2: return fmt::format("{} = in[{}];", to, any_index(64));
    case 3: return fmt::format("{} |= {};", to, from);
    case 4: return fmt::format("{} = {} ? {} : {};", to, any_condition(), from, any_value());
    case 5: return fmt::format("{} = second({}, either({}, {}));", to, any_value(), from, any_value());
    case 6: return fmt::format("own[{}] = {}; {} = own[{}];", any_index(4), from, to, any_index(4));
    // In these two, a value decides an address or a branch, which is not to count.
    case 7: return fmt::format("{} = in[{} % 61];", to, from);
    case 8: return fmt::format("if ({} % 3 == 1) {} = {};", any_value(), to, from);
    case 9: return fmt::format("{} = __shfl_sync(~0U, {}, {});", to, from, any_index(32));
    case 10:
        return fmt::format("{} |= __shfl_{}_sync(~0U, {}, {});", to, std::array{"up", "down", "xor"}[pick(0, 2)], from,
                           pick(1, 31));
    case 11:
        return fmt::format("if ({}) atomicOr(&tile[{}], {}); __syncthreads(); {} = tile[{}]; __syncthreads();",
                           any_condition(), any_index(64), from, to, any_index(64));
    default:
        return fmt::format("if ({}) tile[t ^ {}] = {}; __syncthreads(); {} |= tile[{}]; __syncthreads();",
                           any_condition(), pick(0, 63), from, to, any_index(64));
    }
}

std::string any_statements(int count, int depth, bool is_uniform) {
    std::string statements;
    for (int index = 0; index < count; ++index) statements += any_statement(depth, is_uniform) + '\n';
    return statements;
}

void check_dependences(EngineKind engine) {
    const std::string source =
        R"(typedef unsigned long long Bits;
__device__ Bits either(Bits one, Bits other) { return one | other; }
__device__ Bits second(Bits, Bits other) { return other; }
__global__ void k(const Bits* in, Bits* out, Bits* shared_result) {
__shared__ Bits tile[64];
int t = threadIdx.x, turn = blockIdx.x;
Bits v0 = in[t], v1 = 0, v2 = in[(t + 9 * turn) % 64], own[4] = {};
tile[t] = 0; __syncthreads();
)" + any_statements(pick(3, 9), 2, true) +
        "out[blockIdx.x * 64 + t] = v0 | v1;\nif (t % 40 == 1) atomicOr(shared_result, v2);\n}\n";
    RC_LOG() << source;
    Scenario scenario = guess_scenario(
        runner(engine),
        files::as_draft(request(source, {{2}, {64}, {"in=64", "out=128:zeros", "shared_result=1:zeros"}})));
    Bytes bits(64 * sizeof(std::uint64_t));
    for (std::size_t bit = 0; bit < 64; ++bit) bits[bit * sizeof(std::uint64_t) + bit / 8] = std::byte{1} << bit % 8;
    const DataType type{"", 8, {{NumberKind::Unsigned, 8}}};
    scenario.buffers.at("in") = {{64}, Fill::Array, nullptr,
                                 {},   0,           std::make_shared<NumberArray>(NumberArray{type, {64}, bits})};
    const Outcome outcome = runner(engine).run(scenario);
    RC_ASSERT(!has_any(outcome.findings, Severity::Error));

    const std::array results{result<std::uint64_t>(outcome, "out"), result<std::uint64_t>(outcome, "shared_result")};
    for (const ElementRef element : {ElementRef{1, pick(0, 63)}, ElementRef{1, pick(64, 127)}, ElementRef{2, 0}}) {
        std::set<std::int64_t> expected;
        for (int bit = 0; bit < 64; ++bit)
            if ((results[element.buffer - 1][element.index] >> bit & 1) != 0) expected.insert(bit);
        RC_ASSERT(replay::find_inputs(outcome, *outcome.trace, element, {}).value()[0] == expected);
    }
    const int input = pick(0, 63);
    replay::ElementSet expected;
    for (std::size_t buffer = 1; buffer <= results.size(); ++buffer)
        for (std::int64_t index = 0; index < std::ssize(results[buffer - 1]); ++index)
            if ((results[buffer - 1][index] >> input & 1) != 0) expected[buffer].insert(index);
    const Outcome watched = runner(engine).run(scenario, {.trace = {.watch = ElementRef{0, input}}});
    RC_ASSERT(replay::find_uses(outcome, *outcome.trace, {0, input}, watched.trace->watched, {}).value() == expected);
}

ON_BOTH_ENGINES(Dependences);

TEST_P(Dependences, AreTheBitsOfTheResult) {
    setenv("RC_PARAMS", "seed=20261230 max_success=100", 0);
    EXPECT_TRUE(rc::check([] { check_dependences(GetParam()); }));
}

}  // namespace
}  // namespace gridlens::test
