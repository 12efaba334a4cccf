#include "gpu/ptx/fragment.h"

#include <sstream>

namespace gridlens::ptx {

std::optional<MatrixShape> MatrixShape::of(const Instruction& instruction) {
    constexpr int largest_side = 32;
    for (const std::string& modifier : instruction.modifiers) {
        MatrixShape shape;
        std::string letters = "???";
        std::istringstream(modifier) >> letters[0] >> shape.m >> letters[1] >> shape.n >> letters[2] >> shape.k;
        const auto [least, most] = std::minmax({shape.m, shape.n, shape.k});
        if (letters == "mnk" && least > 0 && most <= largest_side) return shape;
    }
    return std::nullopt;
}

int Fragment::bytes_of(std::string_view type) {
    if (type == "s8" || type == "u8") return 1;
    if (type == "f16" || type == "bf16") return 2;
    if (type == "tf32" || type == "f32" || type == "s32") return 4;
    return type == "f64" ? 8 : 0;
}

bool Fragment::is_held_by(const Operand& operand) const {
    if (line_count() % 8 != 0 || line_length() % (4 * run_length()) != 0 || run_length() < elements_per_register())
        return false;
    return operand.kind == Operand::Vector && !operand.items.empty() && operand.items.size() % register_count() == 0;
}

}  // namespace gridlens::ptx
