#include "gpu/lower/variable_layout.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "gpu/compile/names.h"
#include "gpu/model/error.h"

namespace gridlens {
namespace {

/// Clamps to 32 bits, so that an absurdly large array makes the launch illegal instead of wrapping round to a legal
/// size.
std::uint32_t saturate(std::uint64_t bytes) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(bytes, std::numeric_limits<std::uint32_t>::max()));
}

KernelVariable describe(const ptx::Variable& variable, MemoryKind memory, std::uint64_t bytes, std::uint32_t offset) {
    const std::uint32_t element = variable.type.bytes > 1 ? variable.type.bytes : std::min(variable.alignment, 4U);
    KernelVariable described{compile::variable_name(variable.name), memory, bytes, offset};
    described.type = {"", element, {{NumberKind::Unsigned, element}}};
    described.symbol = variable.name;
    described.full_name = compile::full_name(variable.name);
    return described;
}

}  // namespace

void VariableLayout::place_static_shared(const std::vector<const ptx::Variable*>& used) {
    std::uint64_t end = 0;
    std::uint64_t dynamic_alignment = 1;
    for (const ptx::Variable* variable : used) {
        if (variable->space != ptx::Space::Shared || addresses_.contains(variable)) continue;
        if (variable->is_extern) {
            dynamic_alignment = std::max<std::uint64_t>(dynamic_alignment, variable->alignment);
            continue;
        }
        const auto offset = round_up<std::uint64_t>(end, variable->alignment);
        addresses_[variable] = add_shared(describe(*variable, MemoryKind::Shared, variable->bytes, saturate(offset)));
        end = offset + variable->bytes;
    }
    kernel_.static_shared_bytes = saturate(round_up(end, dynamic_alignment));
}

std::uint64_t VariableLayout::address_of(const ptx::Variable& variable) {
    if (const auto found = addresses_.find(&variable); found != addresses_.end()) return found->second;
    if (variable.space != ptx::Space::Shared) return place_global(variable);
    // All `extern __shared__` arrays are the same memory.
    if (!dynamic_shared_)
        dynamic_shared_ = add_shared(describe(variable, MemoryKind::DynamicShared, 0, kernel_.static_shared_bytes));
    return *dynamic_shared_;
}

std::uint64_t VariableLayout::add_shared(KernelVariable variable) {
    const auto slot = static_cast<std::uint32_t>(kernel_.shared.size()) + 1;
    if (slot >= rules::max_slots) throw Error(ErrorKind::TooManyVariables, {std::to_string(rules::max_slots - 1)});
    // Adding the real offset keeps each address's alignment and bank.
    const std::uint64_t address = rules::slot_address(slot) + std::uint64_t{variable.shared_offset};
    kernel_.shared.push_back(std::move(variable));
    return address;
}

std::uint64_t VariableLayout::place_global(const ptx::Variable& variable) {
    const std::size_t index = ptx::is_literal(variable) && literals_ ? *literals_ : kernel_.globals.size();
    if (index == kernel_.globals.size()) {
        if (index + Kernel::first_global_region >= rules::max_regions)
            throw Error(ErrorKind::TooManyVariables, {std::to_string(index)});
        // Tables and strings that the compiler made count as constant memory, so that reading them does not make a
        // thread active. So do the device library's counters, which are then not checked for races either.
        const bool is_constant = variable.space == ptx::Space::Constant || ptx::is_literal(variable) ||
                                 variable.name.starts_with("__cudart_") || is_of_library(variable.name);
        kernel_.globals.push_back(describe(variable, is_constant ? MemoryKind::Constant : MemoryKind::Global, 0, 0));
        if (ptx::is_literal(variable)) {
            kernel_.globals.back().name = "\"…\"";
            literals_ = index;
        }
    }
    const auto offset = round_up<std::uint64_t>(kernel_.globals[index].bytes, variable.alignment);
    const std::uint64_t address = rules::window_address(Kernel::first_global_region + index) + offset;
    addresses_[&variable] = address;
    kernel_.globals[index].bytes = offset + variable.bytes;

    const Bytes initial =
        module_.initial_bytes(variable, [&](const ptx::Variable& target) { return address_of(target); });
    Bytes& stored = kernel_.globals[index].initial;
    stored.resize(offset);
    stored.insert(stored.end(), initial.begin(), initial.end());
    // Each kernel and build has its own string literals, so the name is made from their contents.
    if (ptx::is_literal(variable))
        kernel_.globals[index].full_name =
            "$texts" + std::to_string(std::hash<std::string_view>()(
                           {reinterpret_cast<const char*>(stored.data()), stored.size()}));
    return address;
}

}  // namespace gridlens
