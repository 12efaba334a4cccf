#include "gpu/device/bounds_guards.h"

#include <algorithm>
#include <bit>

#include "gpu/device/function_writer.h"
#include "gpu/ptx/control_flow.h"
#include "gpu/ptx/printer.h"

namespace gridlens::device {
namespace {

/// Returns whether the launch has been given up. Now and then it looks at the host's signals too, as `poll_host` in
/// `probes.cu` does.
constexpr std::string_view poll_function = R"(
.func (.reg .b32 %has_given_up) gridlens_poll()
{{
.reg .b64 %result, %host, %now, %last;
.reg .b32 %word;
.reg .pred %p;
ld.const.u64 %result, [gridlens_guard_setup+{result}];
mov.u64 %now, %globaltimer;
ld.volatile.global.u64 %last, [%result+{last_poll}];
add.u64 %last, %last, 500000;
setp.lt.u64 %p, %now, %last;
@%p bra $answer;
st.volatile.global.u64 [%result+{last_poll}], %now;
ld.const.u64 %host, [gridlens_guard_setup+{host}];
shr.u64 %now, %now, 10;
cvt.u32.u64 %word, %now;
st.volatile.global.u32 [%host+{heartbeat}], %word;
ld.volatile.global.u32 %word, [%host+{cancel}];
setp.ne.u32 %p, %word, 0;
@%p st.volatile.global.u32 [%result], %word;
$answer:
ld.volatile.global.u32 %has_given_up, [%result];
ret;
}}
)";

bool has_loop(const KernelFunction& function) {
    for (std::size_t at = 0; at < function.code.body.size(); ++at)
        if (ptx::is_backward_branch(function.code, at)) return true;
    return false;
}

/// Each function keeps `%strayed` and `%stored` in registers, and adds them to the `GuardResult` when it is left.
class GuardWriter : public FunctionWriter {
public:
    GuardWriter(const Kernel& kernel, std::size_t index, std::size_t buffers, std::string& text)
        : FunctionWriter(kernel, index, text), first_shared_(kernel.globals.size() + buffers) {}

private:
    void write_prologue() override {
        line(".reg .pred %strayed, %hit;\n.reg .b32 %stored, %steps, %word, %factor;");
        line(".reg .b64 %bound, %shared_start, %sink;");
        line("setp.ne.u32 %strayed, 0, 0; mov.b32 %stored, 0; mov.b64 %frame, 0;");
        line("cvta.shared.u64 %shared_start, gridlens_shared; cvta.global.u64 %sink, gridlens_sink;");
        // Without recursion, a function's number can stand for its depth.
        line("mov.b64 {}, {};", frame_register, rules::frame_address(index_));
        // A count that starts anywhere lets short loops poll as often as long ones, taken together.
        if (has_loop(kernel_.functions[index_]))
            line("mov.u32 %steps, %clock; mul.lo.u32 %steps, %steps, 0x9E3779B9; shr.u32 %steps, %steps, 22;");
        if (index_ != 0) return;
        line("mov.u32 %word, %ctaid.z;");
        for (const char axis : {'y', 'x'})
            line(
                "mov.u32 %factor, %nctaid.{0}; mul.lo.u32 %word, %word, %factor; mov.u32 %factor, %ctaid.{0}; "
                "add.u32 %word, %word, %factor;",
                axis);
        line("ld.const.u32 %factor, [gridlens_guard_setup+{}]; sub.u32 %word, %word, %factor;",
             offsetof(GuardSetup, first_block));
        line("ld.const.u32 %factor, [gridlens_guard_setup+{}]; setp.ge.u32 %hit, %word, %factor; @%hit exit;",
             offsetof(GuardSetup, slice_blocks));
        // A kernel without loops ends soon by itself.
        if (std::ranges::none_of(kernel_.functions, has_loop)) return;
        write_result_address();
        line("ld.volatile.global.u32 %word, [%result]; setp.ne.u32 %hit, %word, 0; @%hit exit;");
    }

    void write_result_address() {
        line("ld.const.u64 %result, [gridlens_guard_setup+{}];", offsetof(GuardSetup, result));
    }

    void write_comparison(std::size_t region, rules::AccessInfo info, const std::string& real) {
        const std::size_t entry = offsetof(GuardSetup, regions) + region * sizeof(GuardedRegion);
        const auto load = [&](std::size_t member) {
            line("ld.const.u64 %bound, [gridlens_guard_setup+{}];", entry + member);
        };
        load(offsetof(GuardedRegion, base));
        line("sub.u64 %second, %first, %bound;");
        load(offsetof(GuardedRegion, offset_limits) + std::countr_zero(info.bytes()) * sizeof(std::uint64_t));
        line("setp.lt.u64 %hit, %second, %bound;");
        load(offsetof(GuardedRegion, data));
        if (region >= first_shared_) line("add.u64 %bound, %bound, %shared_start;");
        line("@%hit add.u64 {}, %second, %bound;", real);
        if ((info.access() & rules::Store) != 0 && region < first_shared_)
            line("@%hit or.b32 %stored, %stored, {};", 1U << region);
    }

    void write_translation(const ptx::Instruction& instruction, rules::AccessInfo info,
                           const std::string& real) override {
        const bool is_shared = instruction.space() == ptx::Space::Shared;
        const bool is_local = instruction.space() == ptx::Space::Local;
        const bool is_global = instruction.space() == ptx::Space::Global || instruction.space() == ptx::Space::Constant;
        line("mov.b64 {}, 0;", real);
        for (std::size_t region = 0; region < first_shared_ + kernel_.shared.size(); ++region)
            if (!is_local && !(region < first_shared_ ? is_shared : is_global)) write_comparison(region, info, real);
        if (const std::uint32_t frame_bytes = kernel_.functions[index_].frame_bytes;
            !is_shared && !is_global && frame_bytes >= info.bytes() && info.access() != rules::Atomic) {
            line("sub.u64 %second, %first, {}; setp.le.u64 %hit, %second, {};", frame_register,
                 frame_bytes - info.bytes());
            line("cvta.local.u64 %bound, $locals; @%hit add.u64 {}, %second, %bound;", real);
        }
        // A stray access goes to the sink. Without a branch here, the assembler can still overlap a thread's loads.
        line("and.b64 %second, %first, {}; setp.ne.u64 %hit, %second, 0;", info.bytes() - 1);
        line("setp.eq.or.u64 %hit, {0}, 0, %hit; selp.b64 {0}, %sink, {0}, %hit; or.pred %strayed, %strayed, %hit;",
             real);
    }

    void write_step(const std::string& /*site*/) override {
        constexpr std::uint32_t steps_between_polls = 1024;
        line("{{ add.u32 %steps, %steps, 1; and.b32 %word, %steps, {};", steps_between_polls - 1);
        line("setp.ne.u32 %hit, %word, 0; @%hit bra $go_on;");
        write_giving_up_if_strayed();
        line("call (%word), gridlens_poll, (); setp.ne.u32 %hit, %word, 0; @%hit exit;\n$go_on:\n}}");
    }

    void write_giving_up_if_strayed() {
        write_result_address();
        line("@%strayed st.volatile.global.u32 [%result], 1;");
    }

    void write_leaving(bool ends_thread) override {
        write_giving_up_if_strayed();
        // A cached copy of the word spares most threads the atomic.
        line("setp.ne.u32 %hit, %stored, 0; mov.b32 %word, 0; @%hit ld.global.ca.u32 %word, [%result+{}];",
             offsetof(GuardResult, stored_regions));
        line("not.b32 %word, %word; and.b32 %word, %word, %stored; setp.ne.u32 %hit, %word, 0;");
        line("@%hit red.global.or.b32 [%result+{}], %word;", offsetof(GuardResult, stored_regions));
        // What the callers have noted would be lost.
        if (ends_thread && index_ != 0) line("st.volatile.global.u32 [%result], 1;");
    }

    void write_trap(const std::string& /*site*/) override {
        write_result_address();
        line("st.volatile.global.u32 [%result], 1; exit;");
    }

    void write_library_call(const ptx::Call& /*call*/, const std::string& site) override { write_trap(site); }

    void write_barrier(const ptx::Instruction& barrier, const std::string& /*site*/) override {
        line("{}", print(barrier));
    }

    std::size_t first_shared_;
};

}  // namespace

bool can_be_guarded(const Kernel& kernel, const rules::TraceSetup& setup) {
    return !kernel.prints && !kernel.recurses && !kernel.can_wait && !kernel.syncs_grid &&
           !kernel.has_counted_barriers && kernel.functions.size() <= rules::max_call_depth &&
           setup.heap_region == rules::wild_region && setup.pool_region == rules::wild_region &&
           setup.region_count - Kernel::first_global_region <= most_guarded_regions;
}

GuardSetup guard_setup_for(std::span<const rules::Region> regions, const rules::TraceSetup& setup) {
    GuardSetup guards;
    for (std::size_t index = Kernel::first_global_region; index < regions.size(); ++index) {
        const rules::Region& region = regions[index];
        GuardedRegion& guarded = guards.regions.at(index - Kernel::first_global_region);
        guarded.base = region.base;
        guarded.data =
            index < setup.first_shared_region ? reinterpret_cast<std::uint64_t>(region.data) : region.shared_offset;
        for (std::uint64_t bytes = 1; std::uint64_t & limit : guarded.offset_limits) {
            limit = region.bytes >= bytes ? region.bytes - bytes + 1 : 0;
            bytes *= 2;
        }
    }
    return guards;
}

std::string with_bounds_guards(const Kernel& kernel, std::size_t buffers) {
    static_assert(offsetof(GuardResult, has_given_up) == 0, "the code above relies on that");
    std::string text = kernel.ptx_heading + fmt::format(R"(.address_size 64
.visible .const .align 8 .b8 gridlens_guard_setup[{}];
.global .align 32 .b8 gridlens_sink[32];
.extern .shared .align 16 .b8 gridlens_shared[];
)",
                                                        sizeof(GuardSetup));
    text += fmt::format(
        fmt::runtime(poll_function), fmt::arg("result", offsetof(GuardSetup, result)),
        fmt::arg("host", offsetof(GuardSetup, host)), fmt::arg("last_poll", offsetof(GuardResult, last_host_poll_ns)),
        fmt::arg("heartbeat", offsetof(HostSignals, heartbeat)), fmt::arg("cancel", offsetof(HostSignals, cancel)));
    text += FunctionWriter::declarations(kernel);
    for (std::size_t index = 0; index < kernel.functions.size(); ++index)
        GuardWriter(kernel, index, buffers, text).write();
    return text;
}

}  // namespace gridlens::device
