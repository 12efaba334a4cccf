#pragma once

#include <map>

#include "gpu/emulator/observer.h"

namespace gridlens::replay {

/// Knows what a block's integers would be if 32-bit arithmetic did not wrap round.
///
/// Nearly all are right as they are. So only those that have wrapped, or were made from one that has, are kept, by
/// their thread and the bits that they really have. Looking a value up by its bits follows it through copies, calls and
/// local memory at no cost. Operations that a hash would use, such as `&` and `%`, give a value that counts as exact.
class ExactIntegers {
public:
    struct Wrapped {
        std::int64_t exact = 0;
        std::uint32_t site = 0;  ///< Where the first of the operations behind it wrapped.
    };

    /// Call it before each instruction.
    void follow(const emulator::ExecutionPoint& point);
    /// Null unless that operand differs from its exact value.
    [[nodiscard]] const Wrapped* find(const emulator::ExecutionPoint& point, const ptx::Operand& operand,
                                      std::uint32_t lane) const;

private:
    /// By thread, then by size in bytes and bits.
    std::map<ThreadNumber, std::map<std::pair<std::uint32_t, std::uint64_t>, Wrapped>> wrapped_;
};

}  // namespace gridlens::replay
