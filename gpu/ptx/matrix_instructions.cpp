#include "gpu/ptx/expansion.h"
#include "gpu/ptx/fragment.h"
#include "gpu/ptx/rewriter.h"

namespace gridlens::ptx {
namespace {

/// A card computes a wide product as its transpose, which is a tall one with A and B swapped.
bool is_transposed(const MatrixShape& shape) { return shape.n > shape.m; }

Fragment fragment_of(Fragment::Matrix matrix, const MatrixShape& shape, const std::string& type) {
    if (!is_transposed(shape)) return {matrix, shape, type};
    const Fragment::Matrix other = matrix == Fragment::A ? Fragment::B : Fragment::A;
    return {matrix == Fragment::C ? matrix : other, {shape.n, shape.m, shape.k}, type};
}

class MatrixExpander {
public:
    MatrixExpander(Rewriter& code, const Instruction& instruction)
        : code_(code), instruction_(instruction), operands_(instruction.operands) {
        for (const std::string& modifier : instruction.modifiers) {
            if (Fragment::bytes_of(modifier) != 0) types_.push_back(modifier);
            if (space_named(modifier)) space_ = '.' + modifier;
        }
    }

    /// `wmma.load` and `wmma.store`: each lane moves the elements of its own fragment.
    bool expand_transfer(const MatrixShape& shape) {
        if (types_.size() != 1 || operands_.size() < 2) return false;
        const bool loads = instruction_.has("load");
        const Fragment::Matrix matrix = instruction_.has("a")   ? Fragment::A
                                        : instruction_.has("b") ? Fragment::B
                                                                : Fragment::C;
        const Fragment fragment = fragment_of(matrix, shape, types_[0]);
        const Operand& held = operands_[loads ? 0 : 1];
        const Operand& address = operands_[loads ? 1 : 0];
        if (!fragment.is_held_by(held) || address.kind != Operand::Address) return false;

        const bool are_lines_contiguous =
            instruction_.has(matrix == Fragment::B || (matrix == Fragment::C && is_transposed(shape)) ? "col" : "row");
        const Operand stride = operands_.size() > 2
                                   ? operands_[2]
                                   : number(are_lines_contiguous ? fragment.line_length() : fragment.line_count());
        // Where a run's elements are neighbours in memory, one access moves them all, as on the card.
        const int per_access = are_lines_contiguous ? fragment.run_length() : 1;
        const FragmentRole role = are_lines_contiguous ? FragmentRole{FragmentRole::OwnElements, 4, 1}
                                                       : FragmentRole{FragmentRole::OwnElements, 1,
                                                                      static_cast<std::uint8_t>(fragment.run_length())};
        find_place_in_tile();
        code_.sync_warp();
        for (int across = 0; across < fragment.tiles_across_lines(); ++across) {
            const Operand line = compute("add.u32", {line_in_tile_, number(8L * across)});
            for (int along = 0; along < fragment.tiles_along_line(); ++along) {
                for (int in_run = 0; in_run < fragment.run_length(); in_run += per_access) {
                    const Operand in_line =
                        compute("mad.lo.u32", {run_in_line_, number(fragment.run_length()),
                                               number(4L * along * fragment.run_length() + in_run)});
                    const Operand index = are_lines_contiguous ? compute("mad.lo.u32", {line, stride, in_line})
                                                               : compute("mad.lo.u32", {in_line, stride, line});
                    const int element = fragment.first_of_tile(across, along) + in_run;
                    emit_access(element_address(address, index, fragment.element_bytes()), fragment, held, element,
                                per_access, role);
                }
            }
        }
        code_.sync_warp();
        for (std::size_t repeat = fragment.register_count(); loads && repeat < held.items.size(); ++repeat)
            code_.emit("mov.b32", {held.items[repeat], held.items[repeat % fragment.register_count()]});
        return true;
    }

    /// `mma` and `wmma.mma`. For each k in turn, a lane fetches the elements of A and B that its sums need from the
    /// lanes that hold them.
    bool expand_product(const MatrixShape& shape) {
        // With halves as inputs, `wmma` names only the types of the result and of C.
        if (types_.size() == 2 && instruction_.unknown_mnemonic == "wmma") types_.insert(types_.begin() + 1, 2, "f16");
        if (types_.size() != 4 || operands_.size() != 4 || instruction_.has("satfinite")) return false;
        const std::size_t left = is_transposed(shape) ? 2 : 1;
        const std::size_t right = 3 - left;
        const Fragment result = fragment_of(Fragment::C, shape, types_[0]);
        const Fragment a{Fragment::A, result.shape, types_[left]};
        const Fragment b{Fragment::B, result.shape, types_[right]};
        const Fragment c{Fragment::C, result.shape, types_[3]};
        if (!result.is_held_by(operands_[0]) || !a.is_held_by(operands_[left]) || !b.is_held_by(operands_[right]) ||
            !c.is_held_by(operands_[3]) || a.element_bytes() != b.element_bytes())
            return false;

        code_.share_registers();
        find_place_in_tile();
        const std::vector<Operand> from_a = unpack(a, operands_[left]);
        const std::vector<Operand> from_b = unpack(b, operands_[right]);
        const std::vector<Operand> sums = unpack(c, operands_[3]);
        const std::string multiply_add = multiply_add_for(c.type);
        for (int k = 0; k < shape.k; ++k) {
            const int along = k / (4 * a.run_length());
            const int in_run = k % a.run_length();
            const Operand run = number(k / a.run_length() % 4);
            const Operand holder_in_row = compute("mad.lo.u32", {line_in_tile_, number(4), run});
            std::vector<Operand> in_rows;
            in_rows.reserve(a.tiles_across_lines());
            for (int across = 0; across < a.tiles_across_lines(); ++across)
                in_rows.push_back(code_.value_in_lane(from_a[a.first_of_tile(across, along) + in_run], holder_in_row));
            for (const int column : {0, 1}) {
                const Operand holder =
                    compute("mad.lo.u32", {run_in_line_, number(8), number(4L * column + run.value)});
                for (int tile = 0; tile < b.tiles_across_lines(); ++tile) {
                    const Operand in_column =
                        code_.value_in_lane(from_b[b.first_of_tile(tile, along) + in_run], holder);
                    for (int across = 0; across < a.tiles_across_lines(); ++across) {
                        const Operand& sum = sums[c.first_of_tile(across, tile) + column];
                        code_.emit(multiply_add, {sum, in_rows[across], in_column, sum}).fragment_role.kind =
                            FragmentRole::Product;
                    }
                }
            }
        }
        pack(result, sums, operands_[0]);
        return true;
    }

    /// `ldmatrix`: eight lanes for each matrix load the 16-byte rows that they name, and hand them round.
    bool expand_row_loads() {
        if (!instruction_.has("m8n8") || operands_.size() != 2 || operands_[1].kind != Operand::Address) return false;
        const std::vector<Operand> results = operands_[0].parts();
        find_place_in_tile();
        const Operand row = Rewriter::vector({copy(number(0)), copy(number(0)), copy(number(0)), copy(number(0))});
        const Operand has_row = test("setp.lt.u32", code_.lane(), 8 * std::ssize(results));
        code_.sync_warp();
        emit_row_access("ld", {row, operands_[1]}, has_row);
        code_.sync_warp();
        for (int matrix = 0; matrix < std::ssize(results); ++matrix) {
            const Operand holder = compute("add.u32", {line_in_tile_, number(8L * matrix)});
            Operand own = code_.value_in_lane(row.items[0], holder);
            for (int run = 1; run < 4; ++run)
                own = compute("selp.b32", {code_.value_in_lane(row.items[run], holder), own,
                                           test("setp.eq.u32", run_in_line_, run)});
            code_.emit("mov.b32", {results[matrix], instruction_.has("trans") ? transposed(own) : own});
        }
        return true;
    }

    /// `stmatrix`, the reverse: eight lanes for each matrix collect its rows, and store them where they say.
    bool expand_row_stores() {
        if (!instruction_.has("m8n8") || operands_.size() != 2 || operands_[0].kind != Operand::Address) return false;
        const std::vector<Operand> values = operands_[1].parts();
        find_place_in_tile();
        const Operand lane = code_.lane();
        const Operand own_row = compute("and.b32", {lane, number(7)});
        for (int matrix = 0; matrix < std::ssize(values); ++matrix) {
            const Operand own = instruction_.has("trans") ? transposed(copy(values[matrix])) : copy(values[matrix]);
            Operand row = Rewriter::vector({});
            for (int run = 0; run < 4; ++run)
                row.items.push_back(code_.value_in_lane(own, compute("mad.lo.u32", {own_row, number(4), number(run)})));
            const Operand has_row = test("setp.eq.u32", compute("shr.u32", {lane, number(3)}), matrix);
            code_.sync_warp();
            emit_row_access("st", {operands_[0], row}, has_row);
        }
        code_.sync_warp();
        return true;
    }

    /// Rounds to `tf32`, which has the first 19 bits of a float. A tie goes away from zero, and a NaN is only cut.
    bool expand_conversion() {
        if (instruction_.modifiers != std::vector<std::string>{"rna", "tf32", "f32"} || operands_.size() != 2)
            return false;
        const Operand rounded = compute("add.u32", {copy(operands_[1]), number(0x1000)});
        const Operand is_number = code_.compute(Rewriter::truth, "testp.number.f32", {operands_[1]});
        code_.emit("and.b32",
                   {operands_[0], compute("selp.b32", {rounded, copy(operands_[1]), is_number}), number(tf32_bits)});
        return true;
    }

private:
    static constexpr std::int64_t tf32_bits = 0xffffe000;

    static Operand number(std::int64_t value) { return Rewriter::number(value); }
    Operand compute(std::string_view name, std::vector<Operand> inputs) {
        return code_.compute(Rewriter::word, name, std::move(inputs));
    }
    Operand copy(const Operand& value) { return compute("mov.b32", {value}); }
    Operand test(std::string_view comparison, const Operand& value, std::int64_t limit) {
        return code_.compute(Rewriter::truth, comparison, {value, number(limit)});
    }

    void find_place_in_tile() {
        const Operand lane = code_.lane();
        line_in_tile_ = compute("shr.u32", {lane, number(2)});
        run_in_line_ = compute("and.b32", {lane, number(3)});
    }

    void emit_row_access(const std::string& mnemonic, std::vector<Operand> operands, const Operand& has_row) {
        Instruction& access = code_.emit(mnemonic + space_ + ".v4.b32", std::move(operands));
        access.guard = has_row;
        access.fragment_role = {instruction_.has("trans") ? FragmentRole::TransposedRows : FragmentRole::Rows, 1, 1};
    }

    Operand element_address(Operand address, const Operand& index, int element_bytes) {
        Operand& base = address.items[0];
        if (base.kind != Operand::Register) base = code_.compute(Rewriter::wide, "mov.u64", {base});
        base = code_.function().registers[base.value].bytes == 8
                   ? code_.compute(Rewriter::wide, "mad.wide.u32", {index, number(element_bytes), base})
                   : compute("mad.lo.u32", {index, number(element_bytes), base});
        return address;
    }

    /// Moves `count` elements of the fragment that is in `registers`, from number `first` on.
    void emit_access(const Operand& address, const Fragment& fragment, const Operand& registers, int first, int count,
                     FragmentRole role) {
        const int per_register = fragment.elements_per_register();
        const int part = first % per_register;
        const int bytes = std::min(count, per_register) * fragment.element_bytes();
        const bool is_pair = count > per_register;
        Operand held = registers.items[first / per_register];
        if (is_pair) held = Rewriter::vector({held, registers.items[first + 1]});
        const std::string ending =
            space_ + (is_pair ? ".v2" : "") + (bytes < 4 ? ".u" : ".b") + std::to_string(8 * bytes);
        const Operand start = number(8L * bytes * part);
        const Operand bits = number(8L * bytes);
        if (instruction_.has("store")) {
            code_.emit("st" + ending, {address, bytes < 4 ? compute("bfe.u32", {held, start, bits}) : held})
                .fragment_role = role;
            return;
        }
        const Operand loaded = part == 0 ? held : code_.new_register(Rewriter::word);
        code_.emit("ld" + ending, {loaded, address}).fragment_role = role;
        if (part != 0) code_.emit("bfi.b32", {held, loaded, held, start, bits});
    }

    [[nodiscard]] std::string multiply_add_for(const std::string& type) const {
        if (type != "f64") return type == "s32" ? "mad.lo.s32" : "fma.rn.f32";
        for (const std::string rounding : {"rz", "rm", "rp"})
            if (instruction_.has(rounding)) return "fma." + rounding + ".f64";
        return "fma.rn.f64";
    }

    /// Gives each element a register of its own, as a float, a double or an `int`.
    std::vector<Operand> unpack(const Fragment& fragment, const Operand& held) {
        std::vector<Operand> elements;
        for (int element = 0; element < fragment.element_count(); ++element) {
            const Operand& whole = held.items[element / fragment.elements_per_register()];
            const std::int64_t bits = 8L * fragment.element_bytes();
            if (bits == 64) {
                elements.push_back(code_.compute(Rewriter::wide, "mov.b64", {whole}));
                continue;
            }
            Operand value = copy(whole);
            if (bits < 32)
                value = compute(fragment.type == "s8" ? "bfe.s32" : "bfe.u32",
                                {value, number(element % fragment.elements_per_register() * bits), number(bits)});
            if (fragment.type == "f16")
                value = compute("cvt.f32.f16", {code_.compute(Rewriter::half, "cvt.u16.u32", {value})});
            if (fragment.type == "bf16") value = compute("shl.b32", {value, number(16)});
            if (fragment.type == "tf32") value = compute("and.b32", {value, number(tf32_bits)});
            elements.push_back(value);
        }
        return elements;
    }

    void pack(const Fragment& fragment, const std::vector<Operand>& sums, const Operand& held) {
        const auto narrowed = [&](std::size_t at) {
            return code_.compute(Rewriter::half, "cvt.rn.f16.f32", {sums[at]});
        };
        for (std::size_t at = 0; at < fragment.register_count(); ++at)
            code_.emit(
                fragment.type == "f64" ? "mov.b64" : "mov.b32",
                {held.items[at],
                 fragment.type == "f16" ? Rewriter::vector({narrowed(2 * at), narrowed(2 * at + 1)}) : sums[at]});
    }

    /// Transposes an 8 x 8 matrix of halves, of which each lane holds two.
    Operand transposed(const Operand& pair) {
        const Operand first_holder =
            compute("mad.lo.u32", {run_in_line_, number(8), compute("shr.u32", {line_in_tile_, number(1)})});
        const Operand second_holder = compute("add.u32", {first_holder, number(4)});
        const Operand takes_high_halves = test("setp.eq.u32", compute("and.b32", {line_in_tile_, number(1)}), 1);
        return compute("prmt.b32", {code_.value_in_lane(pair, first_holder), code_.value_in_lane(pair, second_holder),
                                    compute("selp.b32", {number(0x7632), number(0x5410), takes_high_halves})});
    }

    Rewriter& code_;
    const Instruction& instruction_;
    const std::vector<Operand>& operands_;
    std::vector<std::string> types_;
    std::string space_;                   ///< With its dot, or empty for generic addresses.
    Operand line_in_tile_, run_in_line_;  ///< The lane's own: its number divided by 4, and the remainder.
};

}  // namespace

bool expand_matrix_instruction(Rewriter& code, const Instruction& instruction) {
    const std::string& name = instruction.unknown_mnemonic;
    if (instruction.opcode == Opcode::Cvt && instruction.has("tf32"))
        return MatrixExpander(code, instruction).expand_conversion();
    if (name == "ldmatrix") return MatrixExpander(code, instruction).expand_row_loads();
    if (name == "stmatrix") return MatrixExpander(code, instruction).expand_row_stores();
    if (name != "wmma" && name != "mma") return false;
    const std::optional<MatrixShape> shape = MatrixShape::of(instruction);
    if (!shape) return false;
    MatrixExpander expander(code, instruction);
    return name == "mma" || instruction.has("mma") ? expander.expand_product(*shape) : expander.expand_transfer(*shape);
}

}  // namespace gridlens::ptx
