#pragma once

#include "gpu/lower/kernel.h"

// The debug build works an address out just as the source spells it. For `tile[y][x + 1]` it takes the array's address,
// adds `y` times the bytes of a row, and then adds `x + 1` times the bytes of an element, each by an instruction of its
// own and into a register of its own. So the subscripts can be read back from the code, and their values from those
// registers at the time of the access.
namespace gridlens::replay {

struct Subscript {
    std::size_t scaled = 0;   ///< The register with the subscript times `stride`.
    std::int64_t stride = 1;  ///< In bytes.
};

/// A term `row * length` of an index, in either order.
struct RowProduct {
    std::size_t product = 0;  ///< The register with its result.
    ptx::Operand length;      ///< A constant, or a register that holds an argument of the function.
};

struct AddressTerms {
    /// Without a pointer variable between them and the access, the outermost first.
    std::vector<Subscript> subscripts;
    /// Where the subscripts start in the call's local memory, if they do.
    std::optional<std::int64_t> frame_offset;
    /// Those among the terms that the last subscript adds up.
    std::vector<RowProduct> row_products;
};

/// Reads the terms of one function's addresses.
class AddressReader {
public:
    explicit AddressReader(const ptx::Function& function);

    [[nodiscard]] AddressTerms terms_of(const ptx::Operand& address) const;

private:
    /// The instruction that writes this register, if exactly one does, and that one has no guard.
    [[nodiscard]] const ptx::Instruction* definition_of(const ptx::Operand& operand) const;
    [[nodiscard]] bool is_frame_address(const ptx::Operand& operand) const;
    [[nodiscard]] bool is_argument_or_constant(const ptx::Operand& operand) const;
    void find_row_products(const ptx::Operand& sum, std::vector<RowProduct>& found, int depth) const;

    std::vector<std::vector<const ptx::Instruction*>> definitions_;  ///< By register.
};

}  // namespace gridlens::replay
