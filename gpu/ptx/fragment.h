#pragma once

#include <algorithm>

#include "gpu/ptx/module.h"

namespace gridlens::ptx {

/// The sizes in a name such as `m16n8k16`: an m x k matrix A times a k x n matrix B, plus an m x n matrix C.
struct MatrixShape {
    int m = 0, n = 0, k = 0;

    static std::optional<MatrixShape> of(const Instruction& instruction);
};

/// How a warp's 32 lanes share a matrix. One lane's part is its *fragment*.
///
/// The matrix is cut into *tiles* of 8 lines. A line is a row of A or of C, or a column of B. Four neighbouring lanes
/// share each line, and each of them holds a *run* of neighbouring elements. For A and B, a run is what fills one
/// register, and for C it is two elements. A fragment is one run of each tile. That is the layout which the PTX manual
/// gives for `mma`. For `wmma` it promises none, and this is that of compute capability 9.0.
struct Fragment {
    enum Matrix { A, B, C };
    Matrix matrix = A;
    MatrixShape shape;
    std::string type;  ///< Of the elements, such as "f16".

    /// The size of an element of that type, or 0 if it is not supported.
    static int bytes_of(std::string_view type);
    [[nodiscard]] int element_bytes() const { return bytes_of(type); }
    [[nodiscard]] int elements_per_register() const { return std::max(4 / element_bytes(), 1); }
    [[nodiscard]] int run_length() const { return matrix == C ? 2 : elements_per_register(); }
    [[nodiscard]] int line_count() const { return matrix == B ? shape.n : shape.m; }
    [[nodiscard]] int line_length() const { return matrix == C ? shape.n : shape.k; }
    [[nodiscard]] int tiles_across_lines() const { return line_count() / 8; }
    [[nodiscard]] int tiles_along_line() const { return line_length() / (4 * run_length()); }
    [[nodiscard]] int element_count() const { return tiles_across_lines() * tiles_along_line() * run_length(); }
    [[nodiscard]] std::size_t register_count() const { return element_count() / elements_per_register(); }
    /// Where that tile's run starts in the fragment.
    [[nodiscard]] int first_of_tile(int across, int along) const {
        if (matrix == B) return run_length() * (across * tiles_along_line() + along);
        // A and C come in bands of 16 rows.
        const int in_band = std::min(tiles_across_lines(), 2);
        return run_length() * ((across / in_band * tiles_along_line() + along) * in_band + across % in_band);
    }
    /// Whether the matrix is made of whole tiles, and `operand` has the registers for them. It may have several times
    /// as many, because `wmma` repeats small fragments.
    [[nodiscard]] bool is_held_by(const Operand& operand) const;
};

}  // namespace gridlens::ptx
