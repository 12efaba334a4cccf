#pragma once

#include <string>
#include <vector>

namespace gridlens::source {

struct NeverSet {
    std::string name;
    int line = 0;  ///< Of its declaration.
};

/// The kernel's numbers that are declared without a value and then used in arithmetic, with nothing in between that
/// could set them. The compiler replaces such a use by a constant even under `-G`, so no execution can show it.
std::vector<NeverSet> find_never_set(const std::string& text, const std::string& kernel);

}  // namespace gridlens::source
