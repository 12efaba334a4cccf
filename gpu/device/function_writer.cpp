#include "gpu/device/function_writer.h"

#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "gpu/ptx/control_flow.h"
#include "gpu/ptx/printer.h"

namespace gridlens::device {
namespace {

using ptx::Instruction;
using ptx::Opcode;
using ptx::Operand;
using ptx::print;

Operand symbol(std::string name) { return {Operand::Symbol, 0, std::move(name)}; }

std::string function_name(std::size_t index) { return fmt::format("gridlens_function_{}", index); }

/// A function's PTX signature. Each function but the entry gets two more parameters: its caller's frame and the site of
/// the call.
std::string heading(const Kernel& kernel, std::size_t index) {
    const ptx::Function& function = kernel.functions[index].code;
    const auto list = [&](const std::vector<std::size_t>& variables) {
        std::vector<std::string> declarations;
        declarations.reserve(variables.size() + 2);
        for (const std::size_t variable : variables) declarations.push_back(ptx::print_parameter(function, variable));
        return declarations;
    };
    std::vector<std::string> parameters = list(function.parameters);
    // The added code needs registers too. This bound makes the driver spill rather than refuse a large block.
    if (index == 0)
        return fmt::format(".visible .entry {}({}) .maxntid 1024, 1, 1", function_name(0), fmt::join(parameters, ", "));
    parameters.insert(parameters.end(), {".param .b64 $caller", ".param .b64 $site"});
    const std::string results =
        function.results.empty() ? "" : fmt::format("({}) ", fmt::join(list(function.results), ", "));
    return fmt::format(".func {}{}({})", results, function_name(index), fmt::join(parameters, ", "));
}

/// Strips an access of its state space and cache hints, because its real address is a generic one, which
/// allows neither.
void make_generic(Instruction& access) {
    if (access.opcode == Opcode::Ldu) access.opcode = Opcode::Ld;
    if (access.has("L2::cache_hint")) access.operands.pop_back();
    std::erase_if(access.modifiers, [](const std::string& modifier) {
        return ptx::space_named(modifier) || modifier == "nc" || modifier.starts_with("L1::") ||
               modifier.starts_with("L2::");
    });
}

}  // namespace

std::string FunctionWriter::declarations(const Kernel& kernel) {
    std::string text;
    for (std::size_t index = 1; index < kernel.functions.size(); ++index) text += heading(kernel, index) + ";\n";
    return text;
}

void FunctionWriter::write() {
    line("{}\n{{", heading(kernel_, index_));
    write_declarations();
    write_prologue();
    std::set<std::size_t> targets;
    for (const Instruction& instruction : function_.body)
        if (const Operand* target = instruction.find(Operand::Label)) targets.insert(target->value);
    const auto& basic_blocks = kernel_.functions[index_].basic_blocks;
    for (std::size_t at = 0; at < function_.body.size(); ++at) {
        if (targets.contains(at)) line("{}:", ptx::print_label(at));
        if (basic_blocks.contains(at)) write_block_start(basic_blocks.at(at));
        write_instruction(at);
    }
    line("}}");
}

void FunctionWriter::write_declarations() {
    text_ += ptx::print_registers(function_);
    line(".reg .b64 %frame, %result, %first, %second, {};\n.reg .pred %allowed;", frame_register);
    line(".local .align 16 .b8 $locals[{}];", std::max(kernel_.functions[index_].frame_bytes, 1U));
    const std::size_t own = function_.results.size() + function_.parameters.size();
    for (std::size_t variable = own; variable < function_.variables.size(); ++variable)
        if (function_.variables[variable].space == ptx::Space::Parameter)
            line("{};", ptx::print_parameter(function_, variable));
}

void FunctionWriter::write_instruction(std::size_t at) {
    Instruction instruction = function_.body[at];
    const std::vector<MemoryAccess>& accesses = kernel_.functions[index_].accesses[at];
    const bool is_changed = !accesses.empty() || ptx::is_backward_branch(function_, at) ||
                            is_block_barrier(instruction) || is_warp_barrier(instruction) ||
                            instruction.is({Opcode::Call, Opcode::Trap, Opcode::Exit, Opcode::Ret});
    if (!is_changed) return line("{}", print(instruction));
    std::optional<Operand> guard = std::exchange(instruction.guard, std::nullopt);
    if (guard) {
        guard->negated = !guard->negated;
        line("@{} bra $skip{};", print(*guard), at);
    }
    write_changed(instruction, accesses);
    if (guard) line("$skip{}:", at);
}

void FunctionWriter::write_changed(Instruction& instruction, const std::vector<MemoryAccess>& accesses) {
    const std::string site = std::to_string(instruction.location);
    // `.uni` promises that all lanes take the same branch or call, which may no longer hold once the added code can end
    // a thread.
    std::erase(instruction.modifiers, "uni");
    if (!accesses.empty()) return write_accesses(instruction, accesses);
    if (instruction.opcode == Opcode::Call) return write_call(instruction, site);
    if (instruction.opcode == Opcode::Trap) return write_trap(site);
    if (is_block_barrier(instruction)) {
        // The aligned form is undefined where only part of a warp arrives, and could hang.
        instruction.opcode = ptx::find_opcode(ptx::info_of(Opcode::Barrier).name, instruction.modifiers);
        std::erase(instruction.modifiers, "aligned");
    }
    if (is_block_barrier(instruction) || is_warp_barrier(instruction)) return write_barrier(instruction, site);
    if (instruction.opcode == Opcode::Bra)
        write_step(site);
    else
        write_leaving(instruction.opcode == Opcode::Exit || index_ == 0);
    line("{}", print(instruction));
}

void FunctionWriter::write_address(const Instruction& instruction, const Operand& address) {
    const Operand& base = address.items[0];
    const bool is_narrow = base.kind == Operand::Register && function_.registers[base.value].bytes == 4;
    line("{} %first, {}; add.s64 %first, %first, {};", is_narrow ? "cvt.u64.u32" : "mov.b64", print(base),
         address.value);
    if (instruction.space() == ptx::Space::Shared)
        line("and.b64 %first, %first, 0xffffffff; add.s64 %first, %first, {};",
             rules::window_address(rules::shared_window));
}

void FunctionWriter::write_accesses(Instruction& instruction, const std::vector<MemoryAccess>& accesses) {
    line("{{");
    std::string atomic_address;
    for (const MemoryAccess& access : accesses) {
        const std::string real = fmt::format("%real{}", access.operand);
        line(".reg .b64 {};", real);
        write_address(instruction, instruction.operands[access.operand]);
        write_translation(instruction, access.info, real);
        instruction.operands[access.operand] = {Operand::Address, 0, {}, {symbol(real)}};
        if (access.info.access() == rules::Atomic) atomic_address = real;
    }
    make_generic(instruction);
    if (atomic_address.empty())
        line("{}", print(instruction));
    else
        write_atomic(instruction, atomic_address);
    line("}}");
}

/// An atomic that must be skipped has a null address, and gives zero.
void FunctionWriter::write_atomic(const Instruction& instruction, const std::string& address) {
    line("setp.ne.u64 %allowed, {}, 0; @%allowed {}", address, print(instruction));
    for (const Operand& result : instruction.operands[0].parts())
        if (result.kind == Operand::Register)
            line("@!%allowed mov.b{} {}, 0;", function_.registers[result.value].bytes * 8, print(result));
}

void FunctionWriter::write_call(Instruction& instruction, const std::string& site) {
    const ptx::Call call = as_call(instruction);
    if (call.callee == print_function || call.callee == assert_function) return write_library_call(call, site);
    instruction.operands.clear();
    if (!call.results.empty()) instruction.operands.push_back({Operand::Group, 0, {}, call.results});
    instruction.operands.push_back(symbol(function_name(kernel_.index_of(call.callee))));
    Operand& arguments = instruction.operands.emplace_back(Operand{Operand::Group, 0, {}, call.arguments});
    arguments.items.insert(arguments.items.end(), {symbol("$a0"), symbol("$a1")});
    line("{{ .param .b64 $a0; st.param.b64 [$a0], %frame; .param .b64 $a1; st.param.b64 [$a1], {};\n{} }}", site,
         print(instruction));
}

}  // namespace gridlens::device
