#include "gpu/device/instrumenter.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "gpu/device/probe_state.h"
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
    // The probes need registers too. This bound makes the driver spill rather than refuse a large block.
    if (index == 0)
        return fmt::format(".visible .entry {}({}) .maxntid 1024, 1, 1", function_name(0), fmt::join(parameters, ", "));
    parameters.insert(parameters.end(), {".param .b64 $caller", ".param .b64 $site"});
    const std::string results =
        function.results.empty() ? "" : fmt::format("({}) ", fmt::join(list(function.results), ", "));
    return fmt::format(".func {}{}({})", results, function_name(index), fmt::join(parameters, ", "));
}

/// Strips an access of its state space and cache hints, because the probe returns a generic address, which allows
/// neither.
void make_generic(Instruction& access) {
    if (access.opcode == Opcode::Ldu) access.opcode = Opcode::Ld;
    if (access.has("L2::cache_hint")) access.operands.pop_back();
    std::erase_if(access.modifiers, [](const std::string& modifier) {
        return ptx::space_named(modifier) || modifier == "nc" || modifier.starts_with("L1::") ||
               modifier.starts_with("L2::");
    });
}

class FunctionWriter {
public:
    FunctionWriter(const Kernel& kernel, std::size_t index, Probes probes, std::string& text)
        : kernel_(kernel), index_(index), probes_(probes), function_(kernel.functions[index].code), text_(text) {}

    void write() {
        line("{}\n{{", heading(kernel_, index_));
        write_declarations();
        write_prologue();
        std::set<std::size_t> targets;
        for (const Instruction& instruction : function_.body)
            if (const Operand* target = instruction.find(Operand::Label)) targets.insert(target->value);
        for (std::size_t at = 0; at < function_.body.size(); ++at) {
            if (targets.contains(at)) line("{}:", ptx::print_label(at));
            const auto& basic_blocks = kernel_.functions[index_].basic_blocks;
            if (probes_ == Probes::Counting && basic_blocks.contains(at))
                call_probe("visit", {std::to_string(basic_blocks.at(at))});
            write_guarded(at);
        }
        line("}}");
    }

private:
    template <class... Values>
    void line(fmt::format_string<Values...> format, Values&&... values) {
        fmt::format_to(std::back_inserter(text_), format, std::forward<Values>(values)...);
        text_ += '\n';
    }

    /// Writes a call of `gridlens_<name>`, with the current frame as the first argument. The result goes to the
    /// register `answer`.
    void call_probe(std::string_view name, std::vector<std::string> arguments = {},
                    std::string_view answer = "%result") {
        arguments.insert(arguments.begin(), "%frame");
        line("{{");
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            line(".param .b64 $a{0}; st.param.b64 [$a{0}], {1};", index, arguments[index]);
            arguments[index] = fmt::format("$a{}", index);
        }
        line(".param .b64 $r; call ($r), gridlens_{}, ({}); ld.param.b64 {}, [$r];\n}}", name,
             fmt::join(arguments, ", "), answer);
    }

    void write_declarations() {
        text_ += ptx::print_registers(function_);
        line(".reg .b64 %frame, %result, %first, %second, {};\n.reg .pred %allowed;", frame_register);
        line(".local .align 8 .b8 $frame[{}];", sizeof(ProbeFrame));
        line(".local .align 16 .b8 $locals[{}];", std::max(kernel_.functions[index_].frame_bytes, 1U));
        if (index_ == 0) line(".local .align 8 .b8 $thread[{}];", sizeof(ProbeThread));
        const std::size_t own = function_.results.size() + function_.parameters.size();
        for (std::size_t variable = own; variable < function_.variables.size(); ++variable)
            if (function_.variables[variable].space == ptx::Space::Parameter)
                line("{};", ptx::print_parameter(function_, variable));
    }

    void write_prologue() {
        const std::string bytes = std::to_string(kernel_.functions[index_].frame_bytes);
        line("cvta.local.u64 %frame, $frame; cvta.local.u64 %result, $locals;");
        if (index_ == 0) {
            line("cvta.local.u64 %first, $thread;");
            call_probe("begin", {"%result", bytes, "%first"});
        } else {
            line("ld.param.b64 %first, [$caller]; ld.param.b64 %second, [$site];");
            call_probe("enter", {"%result", bytes, "%first", "%second", std::to_string(index_)});
        }
        line("mov.b64 {}, %result;", frame_register);
    }

    [[nodiscard]] bool ends_thread(const Instruction& instruction) const {
        return instruction.opcode == Opcode::Exit || (instruction.opcode == Opcode::Ret && index_ == 0);
    }

    void write_guarded(std::size_t at) {
        Instruction instruction = function_.body[at];
        const std::vector<MemoryAccess>& accesses = kernel_.functions[index_].accesses[at];
        const bool is_probed = !accesses.empty() || ptx::is_backward_branch(function_, at) ||
                               is_block_barrier(instruction) || is_warp_barrier(instruction) ||
                               instruction.is({Opcode::Call, Opcode::Trap}) || ends_thread(instruction);
        if (!is_probed) return line("{}", print(instruction));
        std::optional<Operand> guard = std::exchange(instruction.guard, std::nullopt);
        if (guard) {
            guard->negated = !guard->negated;
            line("@{} bra $skip{};", print(*guard), at);
        }
        write_probed(instruction, accesses);
        if (guard) line("$skip{}:", at);
    }

    void write_probed(Instruction& instruction, const std::vector<MemoryAccess>& accesses) {
        const std::string site = std::to_string(instruction.location);
        // `.uni` promises that all lanes take the same branch or call, which may no longer hold once a probe can end a
        // thread.
        std::erase(instruction.modifiers, "uni");
        if (!accesses.empty()) return write_accesses(instruction, accesses, site);
        if (instruction.opcode == Opcode::Call) return write_call(instruction, site);
        if (instruction.opcode == Opcode::Trap) return write_trap("0", site);
        if (is_block_barrier(instruction)) return write_barrier(instruction, site);
        if (is_warp_barrier(instruction)) {
            line("{{ .reg .b32 %members; mov.b32 %members, {}; cvt.u64.u32 %first, %members; }}",
                 print(instruction.operands.at(0)));
            return call_probe("meet", {"%first"});
        }
        if (instruction.opcode == Opcode::Bra)
            call_probe("step", {site});
        else
            call_probe("end");
        line("{}", print(instruction));
    }

    void write_barrier(Instruction& instruction, const std::string& site) {
        // The aligned form is undefined where only part of a warp arrives, and could hang.
        instruction.opcode = ptx::find_opcode(ptx::info_of(Opcode::Barrier).name, instruction.modifiers);
        std::erase(instruction.modifiers, "aligned");
        call_probe("arrive", {site});
        line("{}", print(instruction));
        call_probe("pass", {site});
    }

    void write_address(const Instruction& instruction, const Operand& address) {
        const Operand& base = address.items[0];
        const bool is_narrow = base.kind == Operand::Register && function_.registers[base.value].bytes == 4;
        line("{} %first, {}; add.s64 %first, %first, {};", is_narrow ? "cvt.u64.u32" : "mov.b64", print(base),
             address.value);
        if (instruction.space() == ptx::Space::Shared)
            line("and.b64 %first, %first, 0xffffffff; add.s64 %first, %first, {};",
                 rules::window_address(rules::shared_window));
    }

    /// A probe checks each access, and answers with the real address, which takes the place of the kernel's own.
    void write_accesses(Instruction& instruction, const std::vector<MemoryAccess>& accesses, const std::string& site) {
        line("{{");
        std::string atomic_address;
        for (const MemoryAccess& access : accesses) {
            const std::string real = fmt::format("%real{}", access.operand);
            line(".reg .b64 {};", real);
            write_address(instruction, instruction.operands[access.operand]);
            call_probe("access", {"%first", std::to_string(access.info.bits), site}, real);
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
    void write_atomic(const Instruction& instruction, const std::string& address) {
        line("setp.ne.u64 %allowed, {}, 0; @%allowed {}", address, print(instruction));
        for (const Operand& result : instruction.operands[0].parts())
            if (result.kind == Operand::Register)
                line("@!%allowed mov.b{} {}, 0;", function_.registers[result.value].bytes * 8, print(result));
    }

    void write_trap(const std::string& condition, const std::string& site) {
        call_probe("trap", {condition, site});
        line("exit;");
    }

    void write_call(Instruction& instruction, const std::string& site) {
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

    /// Calls the probe for `vprintf` or `__assertfail`. The kernel has already filled the call's `.param` variables,
    /// and PTX cannot read those back, so they are passed on as they are.
    void write_library_call(const ptx::Call& call, const std::string& site) {
        const bool prints = call.callee == print_function;
        if (call.arguments.size() < 2 || (prints && call.results.size() != 1))
            kernel_.refuse({Opcode::Call, {}, {symbol(call.callee)}, {}, 0});
        line("{{ .param .b64 $a0; st.param.b64 [$a0], %frame; .param .b64 $a1; st.param.b64 [$a1], {};", site);
        if (prints) {
            line("call ({}), gridlens_print, ($a0, {}, {}, $a1); }}", print(call.results[0]), print(call.arguments[0]),
                 print(call.arguments[1]));
            return;
        }
        line(".param .b64 $r;");
        line("call ($r), gridlens_trap, ($a0, {}, $a1); }}\nexit;", print(call.arguments[0]));
    }

    const Kernel& kernel_;
    std::size_t index_;
    Probes probes_;
    const ptx::Function& function_;
    std::string& text_;
};

}  // namespace

std::string instrument(const Kernel& kernel, Probes probes) {
    std::string text = kernel.ptx_heading + ".address_size 64\n";
    // Each probe's name and number of parameters.
    std::vector<std::pair<std::string_view, int>> called{{"begin", 4},  {"enter", 6},  {"end", 1},  {"step", 2},
                                                         {"access", 4}, {"arrive", 2}, {"pass", 2}, {"meet", 2},
                                                         {"print", 4},  {"trap", 3}};
    if (probes == Probes::Counting) called.emplace_back("visit", 2);
    for (const auto& [name, words] : called) {
        text += fmt::format(".extern .func (.param .b{} $r) gridlens_{}(", name == "print" ? 32 : 64, name);
        for (int word = 0; word < words; ++word) text += fmt::format("{}.param .b64 $a{}", word == 0 ? "" : ", ", word);
        text += ");\n";
    }
    for (std::size_t index = 1; index < kernel.functions.size(); ++index) text += heading(kernel, index) + ";\n";
    for (std::size_t index = 0; index < kernel.functions.size(); ++index)
        FunctionWriter(kernel, index, probes, text).write();
    return text;
}

}  // namespace gridlens::device
