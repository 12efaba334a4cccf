#pragma once

#include <map>

#include "gpu/lower/kernel.h"

namespace gridlens {

/// Gives each variable that a kernel uses its place in the address map, when it is first asked for.
class VariableLayout {
public:
    VariableLayout(const ptx::Module& module, Kernel& kernel) : module_(module), kernel_(kernel) {}

    /// Places the static shared arrays among `used`. Call it first, because dynamic shared memory starts after them.
    void place_static_shared(const std::vector<const ptx::Variable*>& used);
    /// In the variable's own space, so 32 bits wide for a shared array.
    std::uint64_t address_of(const ptx::Variable& variable);

private:
    std::uint64_t add_shared(KernelVariable variable);
    std::uint64_t place_global(const ptx::Variable& variable);

    const ptx::Module& module_;
    Kernel& kernel_;
    std::map<const ptx::Variable*, std::uint64_t> addresses_;
    std::optional<std::uint64_t> dynamic_shared_;
    std::optional<std::size_t> literals_;  ///< String literals are many, so they share one region.
};

}  // namespace gridlens
