#pragma once

#include <string>
#include <vector>

namespace gridlens::test {

/// A kernel with one slip in it.
struct Mutant {
    std::string text;
    int line = 0;
    bool lacks_barrier = false, lacks_guard = false;
};

/// Every slip of the usual kinds, in each subscript, integer declaration, condition, loop head and barrier.
std::vector<Mutant> mutants_of(const std::string& text);

}  // namespace gridlens::test
