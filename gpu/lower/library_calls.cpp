// Turns instructions into calls of the device library.
#include <algorithm>
#include <map>

#include "gpu/lower/device_library.h"
#include "gpu/lower/kernel.h"
#include "gpu/lower/library/texture_table.h"
#include "gpu/ptx/rewriter.h"

namespace gridlens {
namespace {

using ptx::Instruction;
using ptx::Opcode;
using ptx::Operand;
using ptx::Rewriter;

/// The library's function for one that the driver would supply, without its prefix. Empty if it has none.
std::string_view replacement_for(std::string_view callee) {
    static const std::map<std::string_view, std::string_view> all{
        {"malloc", "heap_allocate"},
        {"__cuda_syscall_aligned_malloc", "heap_allocate_aligned"},
        {"free", "heap_free"},
        {"__cudaCDP2Malloc", "heap_cuda_malloc"},
        {"__cudaCDP2Free", "heap_cuda_free"},
        {"__cudaCDP2GetParameterBufferV2", "heap_begin_launch"},
        {"__cudaCDP2LaunchDeviceV2", "heap_launch"},
        {"__cudaCDP2StreamCreateWithFlags", "heap_create_stream"},
        {"__cudaCDP2StreamDestroy", "destroy_stream"},
        {"__cudaCDP2GetLastError", "last_error"},
        {"__cudaCDP2PeekAtLastError", "last_error"},
        {"__cudaCDP2GetErrorString", "error_string"},
        {"__cudaCDP2GetErrorName", "error_string"}};
    const auto found = all.find(callee);
    return found != all.end() ? found->second : std::string_view();
}

bool reads_register(const Instruction& instruction, std::string_view name) {
    return instruction.opcode == Opcode::Mov && instruction.operands[1].name == name;
}

bool is_counted_barrier(const Instruction& instruction) {
    return instruction.is({Opcode::Bar, Opcode::Barrier}) && instruction.operands.size() == 2;
}

class LibraryCaller {
public:
    LibraryCaller(const ptx::Module& module, Rewriter& code, const Instruction& instruction)
        : module_(module), code_(code), instruction_(instruction), operands_(instruction.operands) {}

    bool replace() {
        const std::string& name = instruction_.unknown_mnemonic;
        if (instruction_.opcode == Opcode::Call) return redirect_call();
        if (instruction_.opcode == Opcode::Mov) return read_workspace_address();
        if (is_counted_barrier(instruction_))
            return call("barrier_named", {operands_[0], operands_[1], number(has("sync") ? 1 : 0)});
        if (name == "tex" || name == "tld4") return fetch_texels();
        if (name == "suld" || name == "sust") return access_surface(name == "sust");
        return name == "mbarrier" ? use_barrier() : has("bulk") ? copy_in_bulk() : track_copies();
    }

private:
    static Operand number(std::int64_t value) { return Rewriter::number(value); }
    [[nodiscard]] bool has(std::string_view modifier) const { return instruction_.has(modifier); }
    [[nodiscard]] bool is_address(std::size_t index) const {
        return index < operands_.size() && operands_[index].kind == Operand::Address;
    }

    /// Null if the library is not linked.
    [[nodiscard]] const ptx::Function* library_function(std::string_view name) const {
        return module_.function(std::string(library_prefix).append(name));
    }

    /// A new `.param` variable like that of the callee.
    Operand parameter_like(const ptx::Function& callee, std::size_t variable) {
        code_.function().variables.push_back(callee.variables[variable]);
        return {Operand::Variable, std::ssize(code_.function().variables) - 1};
    }

    Operand pass(const ptx::Function& callee, std::size_t index, const Operand& value) {
        const Operand parameter = parameter_like(callee, callee.parameters[index]);
        const bool is_wide = callee.variables[callee.parameters[index]].bytes == 8;
        code_.emit(is_wide ? "st.param.b64" : "st.param.b32", {{Operand::Address, 0, {}, {parameter}}, value});
        return parameter;
    }

    /// Each of `results` takes an equal part of what the function returns.
    bool call(std::string_view name, const std::vector<Operand>& arguments, const std::vector<Operand>& results = {}) {
        const ptx::Function* callee = library_function(name);
        if (callee == nullptr) return false;
        std::vector<Operand> operands{{Operand::Symbol, 0, callee->name}, {Operand::Group}};
        for (std::size_t index = 0; index < arguments.size(); ++index)
            operands[1].items.push_back(pass(*callee, index, arguments[index]));
        const Operand returned = callee->results.empty() ? Operand() : parameter_like(*callee, callee->results[0]);
        if (!callee->results.empty()) operands.insert(operands.begin(), {Operand::Group, 0, {}, {returned}});
        code_.emit("call", std::move(operands));
        for (std::int64_t index = 0; index < std::ssize(results); ++index) {
            const auto bytes = static_cast<std::int64_t>(callee->variables[callee->results[0]].bytes / results.size());
            if (results[index].kind == Operand::Register)
                code_.emit(bytes == 8 ? "ld.param.b64" : "ld.param.b32",
                           {results[index], {Operand::Address, index * bytes, {}, {returned}}});
        }
        return true;
    }

    bool redirect_call() {
        const ptx::Function* callee = library_function(replacement_for(as_call(instruction_).callee));
        if (callee == nullptr) return false;
        Instruction redirected = instruction_;
        redirected.guard.reset();
        std::ranges::find(redirected.operands, Operand::Symbol, &Operand::kind)->name = callee->name;
        if (Operand& arguments = redirected.operands.back(); callee->name.ends_with("begin_launch")) {
            const Operand site =
                code_.compute(Rewriter::word, "mov.u32", {{Operand::Symbol, 0, std::string(site_register)}});
            arguments.items.push_back(pass(*callee, callee->parameters.size() - 1, site));
        }
        code_.emit(std::move(redirected));
        return true;
    }

    /// Cooperative groups find their workspaces through special registers.
    bool read_workspace_address() {
        if (reads_register(instruction_, "%reserved_smem_offset_1"))
            return call("barrier_of_tiles", {}, {operands_[0]});
        std::vector<Operand> halves(2, {Operand::Sink});
        halves[reads_register(instruction_, "%envreg1") ? 1 : 0] = operands_[0];
        const Operand address = code_.new_register(Rewriter::wide);
        if (!call("grid_workspace", {}, {address})) return false;
        code_.emit("mov.b64", {Rewriter::vector(halves), address});
        return true;
    }

    /// The handle and the coordinates of a texture's or surface's address, with zeros for those that are not given.
    struct Place {
        Operand handle, layer, x, y, z;
    };

    [[nodiscard]] std::optional<Place> place_in(std::size_t index) const {
        if (!is_address(index) || operands_[index].items.size() != 2) return std::nullopt;
        std::vector<Operand> given = operands_[index].items[1].parts();
        if (!has("a1d") && !has("a2d") && !has("acube")) given.insert(given.begin(), number(0));
        // A vector of three is padded to four.
        given.resize(has("1d") || has("a1d") ? 2 : has("2d") || has("a2d") ? 3 : 4);
        given.resize(4, number(0));
        return Place{operands_[index].items[0], given[0], given[1], given[2], given[3]};
    }

    /// A texture has no mipmaps, so a level of detail or a gradient changes nothing.
    bool fetch_texels() {
        const std::optional<Place> place = place_in(1);
        const std::size_t expected_operands = has("grad") ? 4 : has("level") ? 3 : 2;
        if (!place || operands_.size() != expected_operands || operands_[0].kind != Operand::Vector ||
            operands_[0].items.size() != 4 || has("f16") || has("2dms") || has("a2dms"))
            return false;
        const auto& [handle, layer, x, y, z] = *place;
        const std::vector<Operand>& results = operands_[0].items;
        if (instruction_.modifiers.back() == "s32") return has("1d") && call("texture_element", {handle, x}, results);
        if (instruction_.unknown_mnemonic == "tld4") {
            const int channel = has("r") ? 0 : has("g") ? 1 : has("b") ? 2 : 3;
            return has("2d") && call("texture_gather", {handle, number(channel), x, y}, results);
        }
        const rules::TextureGeometry geometry = has("1d") || has("a1d")   ? rules::Line
                                                : has("2d") || has("a2d") ? rules::Plane
                                                : has("3d")               ? rules::Volume
                                                                          : rules::Cube;
        return call("texture_fetch", {handle, number(geometry), layer, x, y, z}, results);
    }

    bool access_surface(bool stores) {
        const std::optional<Place> place = place_in(stores ? 0 : 1);
        const std::optional<ptx::Type> type = accessed_type(instruction_);
        if (!place || !type || !has("b") || operands_.size() != 2) return false;
        const std::vector<Operand> values = operands_[stores ? 1 : 0].parts();
        const rules::BoundaryMode mode = has("clamp")  ? rules::BoundaryClamps
                                         : has("zero") ? rules::BoundaryGivesZero
                                                       : rules::BoundaryTraps;
        const Operand address = code_.new_register(Rewriter::wide);
        if (!call("texture_surface",
                  {place->handle, place->x, place->y, has("3d") ? place->z : place->layer,
                   number(type->bytes * std::ssize(values)), number(mode)},
                  {address}))
            return false;
        for (const Operand& result : stores ? std::vector<Operand>() : values)
            if (result.kind == Operand::Register)
                code_.emit("mov." + ptx::Type{ptx::Type::Bits, code_.function().registers[result.value].bytes}.name(),
                           {result, number(0)});
        const Operand is_made = code_.compute(Rewriter::truth, "setp.ne.u64", {address, number(0)});
        const std::string form = (values.size() > 1 ? ".v" + std::to_string(values.size()) : "") + '.' + type->name();
        std::vector<Operand> operands{values.size() > 1 ? Rewriter::vector(values) : values[0],
                                      {Operand::Address, 0, {}, {address}}};
        if (stores) std::swap(operands[0], operands[1]);
        code_.emit((stores ? "st.global" : "ld.global") + form, std::move(operands)).guard = is_made;
        return true;
    }

    Operand generic_address(std::size_t index, bool is_shared) {
        const Operand& base = operands_[index].items[0];
        const bool is_narrow = base.kind == Operand::Register && code_.function().registers[base.value].bytes == 4;
        Operand address = code_.compute(Rewriter::wide, is_narrow ? "cvt.u64.u32" : "mov.u64", {base});
        address = code_.compute(Rewriter::wide, "add.u64", {address, number(operands_[index].value)});
        return is_shared ? code_.compute(Rewriter::wide, "cvta.shared.u64", {address}) : address;
    }

    bool arrive(const Operand& barrier, const Operand& arrivals, const Operand& bytes, const Operand& state = {}) {
        return call("barrier_arrive", {barrier, arrivals, has("arrive_drop") ? arrivals : number(0), bytes}, {state});
    }

    Operand negated(const Operand& value) { return code_.compute(Rewriter::word, "neg.s32", {value}); }

    bool use_barrier() {
        const std::size_t at = is_address(0) ? 0 : 1;
        if (!is_address(at)) return false;
        const Operand barrier = generic_address(at, instruction_.space() == ptx::Space::Shared);
        const Operand amount = at + 1 < operands_.size() ? operands_[at + 1] : number(1);
        if (has("inval")) return true;
        if (has("init")) return call("barrier_init", {barrier, amount});
        if (has("complete_tx")) return arrive(barrier, number(0), negated(amount));
        if (at == 0) return has("expect_tx") && arrive(barrier, number(0), amount);
        if (has("arrive") || has("arrive_drop"))
            return has("expect_tx") ? arrive(barrier, number(1), amount, operands_[0])
                                    : arrive(barrier, amount, number(0), operands_[0]);
        if (!has("test_wait") && !has("try_wait")) return false;
        // The state that an arrival returns has the phase in its top bit.
        const Operand parity = has("parity")
                                   ? amount
                                   : code_.compute(Rewriter::word, "cvt.u32.u64",
                                                   {code_.compute(Rewriter::wide, "shr.u64", {amount, number(63)})});
        const Operand is_complete = code_.new_register(Rewriter::word);
        if (!call("barrier_test", {barrier, parity, number(has("try_wait") ? 1 : 0)}, {is_complete})) return false;
        code_.emit("setp.ne.u32", {operands_[0], is_complete, number(0)});
        return true;
    }

    /// `cp.async.mbarrier.arrive`. The thread's copies have been made, and from here on the barrier orders them.
    bool track_copies() {
        if (!is_address(0)) return false;
        for (const ptx::AsyncRole role : {ptx::AsyncRole::Commit, ptx::AsyncRole::Wait})
            code_.emit("mov.u32", {code_.new_register(Rewriter::word), number(0)}).async_role = role;
        return !has("noinc") ||
               arrive(generic_address(0, instruction_.space() == ptx::Space::Shared), number(1), number(0));
    }

    bool copy_in_bulk() {
        if (has("commit_group") || has("wait_group") || has("prefetch")) return true;
        if (has("tensor") || has("reduce") || has("multicast::cluster") || !has("global") || !is_address(0) ||
            !is_address(1) || operands_.size() < 3)
            return false;
        // The modifiers name the target's space first.
        const bool fills_shared = instruction_.space() == ptx::Space::Shared;
        if (!call("bulk_copy", {generic_address(0, fills_shared), generic_address(1, !fills_shared), operands_[2]}))
            return false;
        return !is_address(3) || arrive(generic_address(3, true), number(0), negated(operands_[2]));
    }

    const ptx::Module& module_;
    Rewriter& code_;
    const Instruction& instruction_;
    const std::vector<Operand>& operands_;
};

}  // namespace

bool needs_device_library(const ptx::Module& module, const Instruction& instruction) {
    if (instruction.opcode == Opcode::Call) {
        const std::string callee = as_call(instruction).callee;
        return !replacement_for(callee).empty() && module.function(callee) == nullptr;
    }
    const std::string& name = instruction.unknown_mnemonic;
    return name == "tex" || name == "tld4" || name == "suld" || name == "sust" || name == "mbarrier" ||
           (name == "cp" && (instruction.has("bulk") || instruction.has("mbarrier"))) ||
           is_counted_barrier(instruction) || reads_register(instruction, "%envreg1") ||
           reads_register(instruction, "%envreg2") || reads_register(instruction, "%reserved_smem_offset_1");
}

bool call_device_library(const ptx::Module& module, Rewriter& code, const Instruction& instruction) {
    return needs_device_library(module, instruction) && LibraryCaller(module, code, instruction).replace();
}

}  // namespace gridlens
