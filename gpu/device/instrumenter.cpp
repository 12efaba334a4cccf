#include "gpu/device/instrumenter.h"

#include <fmt/ranges.h>

#include "gpu/device/function_writer.h"
#include "gpu/device/probe_state.h"
#include "gpu/ptx/printer.h"

namespace gridlens::device {
namespace {

class ProbeWriter : public FunctionWriter {
public:
    ProbeWriter(const Kernel& kernel, std::size_t index, Probes probes, std::string& text)
        : FunctionWriter(kernel, index, text), probes_(probes) {}

private:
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

    void write_prologue() override {
        line(".local .align 8 .b8 $frame[{}];", sizeof(ProbeFrame));
        if (index_ == 0) line(".local .align 8 .b8 $thread[{}];", sizeof(ProbeThread));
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

    void write_translation(const ptx::Instruction& instruction, rules::AccessInfo info,
                           const std::string& real) override {
        call_probe("access", {"%first", std::to_string(info.bits), std::to_string(instruction.location)}, real);
    }

    void write_step(const std::string& site) override { call_probe("step", {site}); }

    void write_leaving(bool ends_thread) override {
        if (ends_thread) call_probe("end");
    }

    void write_block_start(std::uint32_t basic_block) override {
        if (probes_ == Probes::Counting) call_probe("visit", {std::to_string(basic_block)});
    }

    void write_barrier(const ptx::Instruction& barrier, const std::string& site) override {
        if (is_warp_barrier(barrier)) {
            line("{{ .reg .b32 %members; mov.b32 %members, {}; cvt.u64.u32 %first, %members; }}",
                 print(barrier.operands.at(0)));
            return call_probe("meet", {"%first"});
        }
        call_probe("arrive", {site});
        line("{}", print(barrier));
        call_probe("pass", {site});
    }

    void write_trap(const std::string& site) override {
        call_probe("trap", {"0", site});
        line("exit;");
    }

    /// Calls the probe for `vprintf` or `__assertfail`. The kernel has already filled the call's `.param` variables,
    /// and PTX cannot read those back, so they are passed on as they are.
    void write_library_call(const ptx::Call& call, const std::string& site) override {
        const bool prints = call.callee == print_function;
        if (call.arguments.size() < 2 || (prints && call.results.size() != 1))
            kernel_.refuse({ptx::Opcode::Call, {}, {{ptx::Operand::Symbol, 0, call.callee}}, {}, 0});
        line("{{ .param .b64 $a0; st.param.b64 [$a0], %frame; .param .b64 $a1; st.param.b64 [$a1], {};", site);
        if (prints) {
            line("call ({}), gridlens_print, ($a0, {}, {}, $a1); }}", print(call.results[0]), print(call.arguments[0]),
                 print(call.arguments[1]));
            return;
        }
        line(".param .b64 $r;");
        line("call ($r), gridlens_trap, ($a0, {}, $a1); }}\nexit;", print(call.arguments[0]));
    }

    Probes probes_;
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
    text += FunctionWriter::declarations(kernel);
    for (std::size_t index = 0; index < kernel.functions.size(); ++index)
        ProbeWriter(kernel, index, probes, text).write();
    return text;
}

}  // namespace gridlens::device
