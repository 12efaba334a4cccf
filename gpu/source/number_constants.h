#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gridlens::source {

/// A macro or a constant whose value is one whole number, such as `#define TILE 16`.
struct NumberConstant {
    std::string name;
    std::uint32_t value = 0;
    std::size_t offset = 0, length = 0;  ///< Of the number in the text.
};

/// In the order of the text.
std::vector<NumberConstant> find_number_constants(const std::string& text);

}  // namespace gridlens::source
