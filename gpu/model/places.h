#pragma once

#include <string>

// Where something is: in the source, and in memory.
namespace gridlens {

struct SourceLine {
    std::string file;
    int line = 0;  ///< Zero where it is not known.

    auto operator<=>(const SourceLine&) const = default;
};

/// `HeapBlock` and `PooledAllocation` are the pieces of `gpu/rules/pieces.h`.
enum class MemoryKind { Nowhere, Buffer, Global, Constant, Shared, DynamicShared, Local, HeapBlock, PooledAllocation };

inline bool is_piece(MemoryKind memory) { return memory >= MemoryKind::HeapBlock; }
inline bool is_shared(MemoryKind memory) { return memory == MemoryKind::Shared || memory == MemoryKind::DynamicShared; }

}  // namespace gridlens
