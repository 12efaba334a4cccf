#include <rapidcheck.h>

#include <algorithm>

#include "tests/support/engines.h"

// Random index formulas, guards and shapes, against plain enumeration of every thread.
namespace gridlens::test {
namespace {

using Word = std::uint32_t;

struct Place {
    Launch launch;
    ThreadId id;
};

/// The same unsigned arithmetic twice: as CUDA source, and as a function.
struct Formula {
    std::string source;
    std::function<Word(const Place&)> value;
};

int between(int lowest, int highest) { return *rc::gen::resize(100, rc::gen::inRange(lowest, highest + 1)); }

Formula constant(Word value) {
    return {std::to_string(value) + "U", [value](const Place&) { return value; }};
}

Formula built_in(int which, int axis) {
    const std::array names{"threadIdx.", "blockIdx.", "blockDim.", "gridDim."};
    return {names[which] + std::string(1, static_cast<char>('x' + axis)), [=](const Place& at) {
                return std::array{at.id.thread[axis], at.id.block[axis], at.launch.block[axis],
                                  at.launch.grid[axis]}[which];
            }};
}

Formula combine(const Formula& left, char operation, const Formula& right) {
    return {'(' + left.source + ' ' + operation + ' ' + right.source + ')', [=](const Place& at) -> Word {
                const Word a = left.value(at);
                const Word b = right.value(at);
                switch (operation) {
                case '+': return a + b;
                case '-': return a - b;
                case '*': return a * b;
                case '/': return a / b;
                case '%': return a % b;
                case '^': return a ^ b;
                case '&': return a & b;
                default: return a < b ? 1 : 0;
                }
            }};
}

Formula global_index(int axis) {
    return combine(combine(built_in(1, axis), '*', built_in(2, axis)), '+', built_in(0, axis));
}

Formula random_formula(int depth) {
    const int choice = between(0, depth == 0 ? 2 : 7);
    if (choice == 0) return constant(between(0, 40));
    if (choice == 1) return global_index(between(0, 2));
    if (choice == 2) return built_in(between(0, 3), between(0, 2));
    if (choice == 3) return combine(combine(global_index(1), '*', constant(between(1, 40))), '+', global_index(0));
    const Formula left = random_formula(depth - 1);
    const char operation = "++-*/%^&"[between(0, 7)];
    if (operation != '/' && operation != '%') return combine(left, operation, random_formula(depth - 1));
    return combine(left, operation,
                   between(0, 1) == 0 ? constant(between(1, 33)) : built_in(between(2, 3), between(0, 2)));
}

Formula random_guard(const Formula& index, Word elements) {
    const int choice = between(0, 3);
    if (choice == 0) return constant(1);
    if (choice == 1) return combine(index, '<', constant(elements));
    const Formula first = combine(random_formula(1), '<', constant(between(1, 40)));
    return choice == 2 ? first
                       : combine(first, '&', combine(global_index(between(0, 2)), '<', constant(between(1, 20))));
}

Dim3 random_shape(Dim3 largest) {
    Dim3 shape;
    const int rank = between(1, 3);
    for (int axis = 0; axis < rank; ++axis) shape[axis] = between(1, static_cast<int>(largest[axis]));
    return shape;
}

struct Enumerated {
    std::vector<std::optional<Owners>> owners;
    Word strays = 0;
    std::optional<std::pair<ThreadNumber, std::int64_t>> first_stray{};

    void touch(std::int64_t index, ThreadNumber thread) {
        if (index < 0 || index >= std::ssize(owners)) {
            if (strays++ == 0) first_stray = {thread, index};
        } else if (std::optional<Owners>& entry = owners[index]) {
            entry = Owners{entry->lowest, thread, entry->accesses + 1};
        } else {
            entry = Owners{thread, thread, 1};
        }
    }
};

void compare(const Outcome& outcome, const std::string& name, Direction direction, const Enumerated& expected) {
    const OwnerMap& map = buffer(outcome, name).map(direction);
    const bool same_owners = map.owners(0, expected.owners.size()) == expected.owners;
    RC_ASSERT(same_owners);
    RC_ASSERT(map.touched.count ==
              std::ranges::count_if(expected.owners, [](auto entry) { return entry.has_value(); }));
    RC_ASSERT(map.shared.count == std::ranges::count_if(expected.owners, [](auto entry) {
                  return entry && entry->lowest != entry->highest;
              }));
    RC_ASSERT(map.out_of_bounds_threads == expected.strays);
    const auto found = std::ranges::find_if(outcome.findings, [&](const Finding& finding) {
        return finding.kind() == FindingKind::OutOfBounds && finding.buffer() == name;
    });
    RC_ASSERT((found != outcome.findings.end()) == expected.first_stray.has_value());
    if (!expected.first_stray) return;
    RC_ASSERT(found->example().thread.value() == expected.first_stray->first);
    RC_ASSERT(found->example().index.value() == expected.first_stray->second);
}

/// Tries every border of up to 8 elements, for the buffer as a vector and as rows of every length.
bool is_all_but_a_border(const Enumerated& writes) {
    const auto elements = std::ssize(writes.owners);
    for (std::int64_t border = 1; border <= 8; ++border)
        for (std::int64_t length = 4 * border; length <= elements; ++length) {
            const std::int64_t rows = elements / length;
            const auto is_inner = [&](std::int64_t place, std::int64_t size) {
                return place >= border && place < size - border;
            };
            bool fits = elements % length == 0 && (rows == 1 || rows >= 4 * border);
            for (std::int64_t index = 0; fits && index < elements; ++index)
                fits = writes.owners[index].has_value() ==
                       (is_inner(index % length, length) && (rows == 1 || is_inner(index / length, rows)));
            if (fits) return true;
        }
    return false;
}

void check_one_kernel(EngineKind engine) {
    const Launch launch{random_shape({5, 4, 3}), random_shape({40, 6, 4})};
    const Word elements = between(1, 400);
    const Formula from = random_formula(3);
    const Formula to = random_formula(3);
    const Formula guard = random_guard(to, elements);
    const bool is_signed = between(0, 1) == 0;
    const std::string cast = is_signed ? "(int)" : "";
    const std::string source = "__global__ void k(const float* in, float* out) { if (" + guard.source + ") out[" +
                               cast + to.source + "] = in[" + cast + from.source + "]; }";
    RC_LOG() << source << " grid " << to_string(launch.grid) << " block " << to_string(launch.block) << " n "
             << elements;

    Enumerated reads{std::vector<std::optional<Owners>>(elements)};
    Enumerated writes = reads;
    std::vector<bool> active;
    const auto index = [&](Word value) {
        return is_signed ? std::int64_t{static_cast<std::int32_t>(value)} : std::int64_t{value};
    };
    for (ThreadNumber thread = 0; thread < launch.threads(); ++thread) {
        const Place place{launch, launch.id_of(thread)};
        active.push_back(guard.value(place) != 0);
        if (!active.back()) continue;
        reads.touch(index(from.value(place)), thread);
        writes.touch(index(to.value(place)), thread);
    }

    const std::string size = std::to_string(elements);
    const BuildChoice build = between(0, 3) == 0 ? BuildChoice::Debug : BuildChoice::Optimised;
    const Outcome outcome = run(engine, source, {launch.grid, launch.block, {"in=" + size, "out=" + size}}, {build});
    compare(outcome, "in", Direction::Reads, reads);
    compare(outcome, "out", Direction::Writes, writes);
    const Trace& trace = outcome.trace.value();
    RC_ASSERT(trace.idle_threads == std::ranges::count(active, false));
    RC_ASSERT(trace.are_active({0, static_cast<Word>(active.size())}) == active);
    const bool has_gap = std::ranges::count(outcome.findings, FindingKind::Gap, &Finding::kind) != 0;
    RC_ASSERT(has_gap == (buffer(outcome, "out").writes.touched.count < elements && !is_all_but_a_border(writes)));
}

ON_BOTH_ENGINES(IndexFormulas);

TEST_P(IndexFormulas, MatchDirectEnumeration) {
    // RC_PARAMS, such as "seed=7 max_success=5000", takes precedence.
    setenv("RC_PARAMS", "seed=20261225 max_success=300", 0);
    EXPECT_TRUE(rc::check([] { check_one_kernel(GetParam()); }));
}

}  // namespace
}  // namespace gridlens::test
