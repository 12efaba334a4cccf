#include "gpu/trace/lowering.h"

#include <algorithm>
#include <set>

#include "gpu/model/error.h"
#include "gpu/ptx/contraction.h"
#include "gpu/ptx/control_flow.h"
#include "gpu/ptx/lone_blocks.h"
#include "gpu/ptx/loops.h"
#include "gpu/ptx/parameter_copies.h"
#include "gpu/trace/manners.h"
#include "gpu/trace/variable_layout.h"

namespace gridlens {
namespace {

using ptx::Instruction;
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
        for (const ptx::Function* function : reached_) {
            ptx::Function& copy = functions_.emplace_back(ptx::with_addressed_parameters_copied(*function));
            // The assembler fuses nothing in a `-G` build.
            if (!module_.sections.contains(".debug_info")) ptx::fuse_multiplications(copy);
            ptx::forbid_further_fusing(copy);
            if (!entry.has_clusters) ptx::make_each_block_a_cluster(copy);
        }
        layout_.place_static_shared(used_variables());
        for (const ptx::Function& function : functions_) lower_function(function);
        find_manners(kernel_);
        if (kernel_.can_spin) find_waiting_loops();
        return std::move(kernel_);
    }

private:
    void collect(const ptx::Function& function) {
        if (std::ranges::count(calling_, &function) != 0) kernel_.recurses = true;
        if (std::ranges::count(reached_, &function) != 0) return;
        reached_.push_back(&function);
        calling_.push_back(&function);
        for (const Instruction& instruction : function.body)
            if (instruction.opcode == "call")
                if (const ptx::Function* callee = module_.function(as_call(instruction).callee)) collect(*callee);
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

    /// The innermost line that is the user's own.
    int site_of(int location_index) {
        for (; location_index >= 0; location_index = module_.locations[location_index].inlined_at) {
            const ptx::Location& location = module_.locations[location_index];
            const auto file = module_.files.find(location.file);
            if (file == module_.files.end() || !is_user_file_(file->second)) continue;
            const SourceLine line{file->second.substr(file->second.rfind('/') + 1), location.line};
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
            throw Error(Problem::TooMuchLocalMemory, {std::to_string(max_frame_bytes / 1024)});

        KernelFunction lowered{original, static_cast<std::uint32_t>(frame_bytes)};
        int line = first_calls_[original.name];
        for (Instruction& instruction : lowered.code.body) {
            instruction.location = site_of(instruction.location);
            if (const int own = kernel_.sites[instruction.location].line; own != 0) line = own;
            instruction.nearest_line = line;
            if (instruction.opcode == "call") first_calls_.try_emplace(as_call(instruction).callee, line);
            check(original, instruction);
            note_features(instruction);
            place_variables(original, instruction);
            if (instruction.opcode == "cvta") lower_conversion(instruction);
        }
        number_basic_blocks(lowered);
        kernel_.functions.push_back(std::move(lowered));
    }

    /// In the `-G` build an atomic is a call, so a loop that a call decides may be waiting too.
    void find_waiting_loops() {
        for (KernelFunction& function : kernel_.functions) {
            for (const ptx::Loop& loop : ptx::find_loops(function.code)) {
                const auto calls = [&](std::size_t at) { return function.code.body[at].opcode == "call"; };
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
                // The compiler moves these far from their lines.
                const bool is_plumbing = instruction.is({"mov", "ret"}) || instruction.space() == Space::Parameter;
                if (instruction.location != 0 && !is_plumbing) sites.insert(instruction.location);
            }
            if (sites.empty()) continue;
            function.basic_blocks[block.begin] = static_cast<std::uint32_t>(kernel_.basic_block_sites.size());
            kernel_.basic_block_sites.emplace_back(sites.begin(), sites.end());
        }
    }

    void check(const ptx::Function& function, const Instruction& instruction) const {
        const Operand* address = instruction.find(Operand::Address);
        bool supported = true;
        if (instruction.opcode == "call") {
            const std::string callee = as_call(instruction).callee;
            supported = module_.function(callee) != nullptr || callee == print_function || callee == assert_function;
        } else if (instruction.opcode == "bra") {
            supported = instruction.find(Operand::Label) != nullptr;
        } else if (is_block_barrier(instruction)) {
            // A barrier for part of a block has one more operand, its thread count.
            supported = (instruction.has("sync") && instruction.operands.size() == 1) ||
                        (instruction.has("red") && instruction.operands.size() == 3);
        } else if (instruction.is({"ld", "st"}) && instruction.space() == Space::Parameter) {
            supported = address != nullptr && stays_in_parameter(function, instruction, *address);
        } else if (address != nullptr || as_memory_access(instruction)) {
            supported = address != nullptr && address->items.size() == 1 && as_memory_access(instruction);
        } else {
            supported = !instruction.is({"brx", "brkpt", "isspacep", "alloca", "stacksave", "stackrestore"});
        }
        if (!supported) kernel_.refuse(instruction);
    }

    static bool stays_in_parameter(const ptx::Function& function, const Instruction& instruction,
                                   const Operand& address) {
        const std::vector<ptx::Type> types = instruction.types();
        if (address.items[0].kind != Operand::Variable || types.size() != 1 || address.value < 0) return false;
        const std::uint64_t end = address.value + std::uint64_t{types[0].bytes} * instruction.vector_width();
        return end <= function.variables[address.items[0].value].bytes;
    }

    void note_features(const Instruction& instruction) {
        const std::string callee = instruction.opcode == "call" ? as_call(instruction).callee : "";
        kernel_.prints |= callee == print_function;
        kernel_.traps |= callee == assert_function || instruction.opcode == "trap";
        kernel_.can_spin |=
            ptx::is_polling_read(instruction) || instruction.has("volatile") || instruction.has("relaxed");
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
                if (base.kind == Operand::Symbol && base.name[0] != '%' && instruction.opcode != "call")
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
                if (!instruction.is({"mov", "cvta"}) || !instruction.has("u64")) kernel_.refuse(instruction);
                base = {Operand::Symbol, 0, std::string(frame_register)};
                return make_addition(instruction, frame_offsets_.at(variable));
            }
        }
    }

    /// Only shared addresses differ from generic ones.
    void lower_conversion(Instruction& instruction) const {
        if (!instruction.has("u64") || instruction.space() == Space::Parameter) kernel_.refuse(instruction);
        const std::uint64_t distance =
            instruction.space() == Space::Shared ? rules::window_address(rules::shared_window) : 0;
        make_addition(instruction, instruction.has("to") ? 0 - distance : distance);
    }

    static void make_addition(Instruction& instruction, std::uint64_t addend) {
        instruction.opcode = addend == 0 ? "mov" : "add";
        instruction.modifiers = {"u64"};
        if (addend != 0) instruction.operands.push_back(integer(addend));
    }

    const ptx::Module& module_;
    const IsUserFile& is_user_file_;
    Kernel kernel_;
    VariableLayout layout_;
    std::vector<const ptx::Function*> reached_, calling_;
    std::vector<ptx::Function> functions_;  ///< The layout knows their variables by address.
    std::map<SourceLine, int> sites_;
    std::map<std::string, int> first_calls_;  ///< By function: the user's line that leads to it.
    std::map<const ptx::Variable*, std::uint64_t> frame_offsets_;
};

}  // namespace

Kernel lower(const ptx::Module& module, const ptx::Function& entry, const IsUserFile& is_user_file) {
    return Lowering(module, is_user_file).run(entry);
}

}  // namespace gridlens
