#include "gpu/lower/lowering.h"

#include <algorithm>
#include <set>

#include "gpu/lower/access_classifier.h"
#include "gpu/lower/device_library.h"
#include "gpu/lower/expanded_function.h"
#include "gpu/lower/variable_layout.h"
#include "gpu/model/error.h"
#include "gpu/ptx/contraction.h"
#include "gpu/ptx/control_flow.h"
#include "gpu/ptx/loops.h"
#include "gpu/ptx/single_block_clusters.h"
#include "gpu/ptx/speed_hints.h"

namespace gridlens {
namespace {

using ptx::Instruction;
using ptx::Opcode;
using ptx::Operand;
using ptx::Space;

/// The most local memory that the card gives a thread.
constexpr std::uint64_t max_frame_bytes = std::uint64_t{512} * 1024;

Operand integer(std::uint64_t value) { return {Operand::Integer, static_cast<std::int64_t>(value)}; }

/// The operand itself, or the base of an address.
template <class SomeOperand>
SomeOperand& base_of(SomeOperand& operand) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): no temporary binds to it
    return operand.kind == Operand::Address ? operand.items[0] : operand;
}

class Lowering {
public:
    Lowering(const ptx::Module& module, const IsUserFile& is_user_file)
        : module_(module), is_user_file_(is_user_file), layout_(module, kernel_) {}

    Kernel run(const ptx::Function& entry) {
        kernel_.sites.emplace_back();
        kernel_.ptx_heading = ".version " + module_.version + "\n.target " + module_.target + '\n';
        collect(entry);
        if (const std::size_t underscore = module_.target.find('_'); underscore != std::string::npos)
            kernel_.architecture = static_cast<int>(std::strtol(&module_.target[underscore + 1], nullptr, 10));
        for (ptx::Function& copy : functions_) {
            // The assembler fuses nothing in a `-G` build.
            if (!module_.sections.contains(".debug_info")) ptx::fuse_multiplications(copy);
            ptx::forbid_further_fusing(copy);
            ptx::drop_hints(copy);
            if (!entry.has_clusters) ptx::make_each_block_a_cluster(copy);
        }
        layout_.place_static_shared(used_variables());
        for (const ptx::Function& function : functions_) lower_function(function);
        classify_accesses(kernel_);
        if (kernel_.can_spin) find_waiting_loops();
        kernel_.syncs_grid =
            kernel_.can_wait && std::ranges::count(kernel_.globals, grid_barrier_variable, &KernelVariable::name) != 0;
        return std::move(kernel_);
    }

private:
    void collect(const ptx::Function& function) {
        if (std::ranges::count(calling_, &function) != 0) kernel_.recurses = true;
        if (std::ranges::count(reached_, &function) != 0) return;
        reached_.push_back(&function);
        calling_.push_back(&function);
        std::vector<const ptx::Function*> callees;
        for (const Instruction& instruction : functions_.emplace_back(expanded_function(module_, function)).body)
            if (instruction.opcode == Opcode::Call) callees.push_back(module_.function(as_call(instruction).callee));
        for (const ptx::Function* callee : callees)
            if (callee != nullptr) collect(*callee);
        calling_.pop_back();
    }

    [[nodiscard]] const ptx::Variable* variable_of(const ptx::Function& function, const Operand& operand) const {
        if (operand.kind == Operand::Variable) return &function.variables[operand.value];
        return operand.kind == Operand::Symbol ? module_.variable(operand.name) : nullptr;
    }

    [[nodiscard]] std::vector<const ptx::Variable*> used_variables() const {
        std::vector<const ptx::Variable*> used;
        for (const ptx::Function& function : functions_)
            for (const Instruction& instruction : function.body)
                for (const Operand& operand : instruction.operands)
                    if (const ptx::Variable* variable = variable_of(function, base_of(operand)))
                        used.push_back(variable);
        return used;
    }

    /// The site for a PTX location: the innermost line in the user's files, looking outwards through inlined calls.
    int site_of(int location_index) {
        for (; location_index >= 0; location_index = module_.locations[location_index].inlined_at) {
            const ptx::Location& location = module_.locations[location_index];
            const auto file = module_.files.find(location.file);
            if (file == module_.files.end() || !is_user_file_(file->second)) continue;
            const SourceLine line{file->second.substr(file->second.find_last_of("/\\") + 1), location.line};
            const auto [site, is_new] = sites_.try_emplace(line, static_cast<int>(kernel_.sites.size()));
            if (is_new) kernel_.sites.push_back(line);
            return site->second;
        }
        return 0;
    }

    void lower_function(const ptx::Function& original) {
        std::uint64_t frame_bytes = 0;
        frame_offsets_.clear();
        for (const ptx::Variable& variable : original.variables) {
            if (variable.space != Space::Local) continue;
            frame_offsets_[&variable] = round_up<std::uint64_t>(frame_bytes, variable.alignment);
            frame_bytes = frame_offsets_[&variable] + variable.bytes;
        }
        if (frame_bytes > max_frame_bytes)
            throw Error(ErrorKind::TooMuchLocalMemory, {std::to_string(max_frame_bytes / 1024)});

        KernelFunction lowered{original, static_cast<std::uint32_t>(frame_bytes)};
        int line = first_calls_[original.name];
        for (Instruction& instruction : lowered.code.body) {
            instruction.location = site_of(instruction.location);
            if (const int own = kernel_.sites[instruction.location].line; own != 0) line = own;
            instruction.nearest_line = line;
            if (instruction.opcode == Opcode::Call) first_calls_.try_emplace(as_call(instruction).callee, line);
            for (Operand& operand : instruction.operands)
                if (operand.name == site_register) operand = integer(instruction.location);
            check(original, instruction);
            note_features(original, instruction);
            place_variables(original, instruction);
            if (instruction.opcode == Opcode::Cvta) lower_conversion(instruction);
        }
        number_basic_blocks(lowered);
        kernel_.functions.push_back(std::move(lowered));
    }

    /// Finds the loops in which a thread may wait for another. In the `-G` build an atomic is a function call, so a
    /// loop whose end may depend on a call counts too. The device library only ever waits within a block.
    void find_waiting_loops() {
        for (KernelFunction& function : kernel_.functions) {
            if (is_of_library(function.code.name)) continue;
            for (const ptx::Loop& loop : ptx::find_loops(function.code)) {
                const auto calls = [&](std::size_t at) {
                    const Instruction& instruction = function.code.body[at];
                    return instruction.opcode == Opcode::Call && !is_of_library(as_call(instruction).callee);
                };
                if (!loop.polls_memory && !(loop.has_hidden_state && std::ranges::any_of(loop.body, calls))) continue;
                function.in_waiting_loops.insert(loop.body.begin(), loop.body.end());
                kernel_.can_wait = true;
            }
        }
    }

    void number_basic_blocks(KernelFunction& function) {
        for (const ptx::BasicBlock& block : ptx::blocks_in_reconvergence_order(function.code)) {
            std::set<std::uint32_t> sites;
            for (std::size_t at = block.begin; at < block.end; ++at) {
                const Instruction& instruction = function.code.body[at];
                // The compiler places moves, returns and parameter accesses far from their lines, so they do not show
                // that a line ran.
                const bool is_bookkeeping =
                    instruction.is({Opcode::Mov, Opcode::Ret}) || instruction.space() == Space::Parameter;
                if (instruction.location != 0 && !is_bookkeeping) sites.insert(instruction.location);
            }
            if (sites.empty()) continue;
            function.basic_blocks[block.begin] = static_cast<std::uint32_t>(kernel_.basic_block_sites.size());
            kernel_.basic_block_sites.emplace_back(sites.begin(), sites.end());
        }
    }

    void check(const ptx::Function& function, const Instruction& instruction) const {
        const Operand* address = instruction.find(Operand::Address);
        bool supported = true;
        if (instruction.opcode == Opcode::Call) {
            const std::string callee = as_call(instruction).callee;
            supported = module_.function(callee) != nullptr || callee == print_function || callee == assert_function;
        } else if (instruction.opcode == Opcode::Bra) {
            supported = instruction.find(Operand::Label) != nullptr;
        } else if (is_block_barrier(instruction)) {
            // A voting barrier for part of a block has one more operand, its thread count.
            supported = (instruction.has("sync") && instruction.operands.size() == 1) ||
                        (instruction.has("red") && instruction.operands.size() == 3);
        } else if (instruction.is({Opcode::Ld, Opcode::St}) && instruction.space() == Space::Parameter) {
            supported = address != nullptr && stays_in_parameter(function, instruction, *address);
        } else if (instruction.info().loads() || instruction.info().stores()) {
            supported = is_checkable_access(instruction);
        } else {
            supported = address == nullptr && instruction.info().family != ptx::Family::Refused;
        }
        if (!supported) kernel_.refuse(instruction);
    }

    static bool is_checkable_access(const Instruction& instruction) {
        const auto is_plain = [](const Operand& each) {
            return each.kind != Operand::Address || each.items.size() == 1;
        };
        return instruction.space() != Space::Parameter && accessed_type(instruction) && !instruction.has("v8") &&
               !instruction.has("async") && std::ranges::all_of(instruction.operands, is_plain);
    }

    static bool stays_in_parameter(const ptx::Function& function, const Instruction& instruction,
                                   const Operand& address) {
        const std::vector<ptx::Type> types = instruction.types();
        if (address.items[0].kind != Operand::Variable || types.size() != 1 || address.value < 0) return false;
        const std::uint64_t end = address.value + std::uint64_t{types[0].bytes} * instruction.vector_width();
        return end <= function.variables[address.items[0].value].bytes;
    }

    void note_library_call(std::string_view name) {
        kernel_.uses_textures |= name.starts_with("texture_");
        kernel_.uses_heap |= name.starts_with("heap_");
        kernel_.launches_kernels |= name == "heap_launch";
        if (name.starts_with("barrier_")) kernel_.has_counted_barriers = kernel_.can_spin = kernel_.can_deadlock = true;
    }

    void note_features(const ptx::Function& function, const Instruction& instruction) {
        const std::string callee = instruction.opcode == Opcode::Call ? as_call(instruction).callee : "";
        if (is_of_library(callee)) note_library_call(std::string_view(callee).substr(library_prefix.size()));
        kernel_.prints |= callee == print_function;
        kernel_.traps |= callee == assert_function || instruction.opcode == Opcode::Trap;
        kernel_.can_spin |=
            !is_of_library(function.name) &&
            (ptx::is_polling_read(instruction) || instruction.has("volatile") || instruction.has("relaxed"));
        kernel_.has_fences |= is_fence(instruction) || instruction.has("acquire");
        kernel_.syncs_warps |= is_warp_barrier(instruction);
        if (is_block_barrier(instruction)) {
            kernel_.has_barriers = true;
            const Operand& barrier = instruction.operands[instruction.has("red") ? 1 : 0];
            kernel_.can_deadlock |= barrier.kind != Operand::Integer || barrier.value != 0 || instruction.has("red");
        } else {
            kernel_.can_deadlock |= instruction.has("sync");
        }
    }

    void place_variables(const ptx::Function& function, Instruction& instruction) {
        for (Operand& operand : instruction.operands) {
            Operand& base = base_of(operand);
            const ptx::Variable* variable = variable_of(function, base);
            if (variable == nullptr) {
                if (base.kind == Operand::Symbol && base.name[0] != '%' && instruction.opcode != Opcode::Call)
                    kernel_.refuse(instruction);
            } else if (variable->space == Space::Parameter) {
                if (operand.kind != Operand::Address || instruction.space() != Space::Parameter)
                    kernel_.refuse(instruction);
            } else if (variable->space != Space::Local) {
                const bool as_generic = variable->space == Space::Shared && operand.kind == Operand::Address &&
                                        instruction.space() == Space::Generic;
                base = integer(layout_.address_of(*variable) +
                               (as_generic ? rules::window_address(rules::shared_window) : 0));
                if (variable->space != Space::Shared) base.name = variable_address_mark;
            } else if (operand.kind == Operand::Address) {
                operand.value += static_cast<std::int64_t>(frame_offsets_.at(variable));
                base = {Operand::Symbol, 0, std::string(frame_register)};
            } else {
                if (!instruction.is({Opcode::Mov, Opcode::Cvta}) ||
                    (!instruction.has("u64") && !instruction.has("b64")))
                    kernel_.refuse(instruction);
                base = {Operand::Symbol, 0, std::string(frame_register)};
                return make_addition(instruction, frame_offsets_.at(variable));
            }
        }
    }

    /// Replaces a `cvta` by an addition or a move. In the address map, only shared addresses differ from generic ones.
    void lower_conversion(Instruction& instruction) const {
        if (!instruction.has("u64") || instruction.space() == Space::Parameter) kernel_.refuse(instruction);
        const std::uint64_t distance =
            instruction.space() == Space::Shared ? rules::window_address(rules::shared_window) : 0;
        make_addition(instruction, instruction.has("to") ? 0 - distance : distance);
    }

    static void make_addition(Instruction& instruction, std::uint64_t addend) {
        instruction.opcode = addend == 0 ? Opcode::Mov : Opcode::Add;
        instruction.modifiers = {"u64"};
        if (addend != 0) instruction.operands.push_back(integer(addend));
    }

    const ptx::Module& module_;
    const IsUserFile& is_user_file_;
    Kernel kernel_;
    VariableLayout layout_;
    std::vector<const ptx::Function*> reached_, calling_;
    /// Must not move once they are collected, because `layout_` identifies their variables by pointer.
    std::vector<ptx::Function> functions_;
    std::map<SourceLine, int> sites_;
    std::map<std::string, int> first_calls_;  ///< For each function, the user's line that first calls it.
    std::map<const ptx::Variable*, std::uint64_t> frame_offsets_;
};

}  // namespace

Kernel lower(const ptx::Module& module, const ptx::Function& entry, const IsUserFile& is_user_file) {
    return Lowering(module, is_user_file).run(entry);
}

}  // namespace gridlens
