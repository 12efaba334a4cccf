#pragma once

#include "gpu/lower/portable.h"

namespace gridlens::rules {

constexpr u32 reads = 0, writes = 1;

/// One bit per direction.
enum Access : u32 { Load = 1U << reads, Store = 1U << writes, Atomic = Load | Store };

/// The kind of an access, as far as it decides whether a race is benign. The values from `FirstConstant` on are for
/// stores of constants, and `classify_constants` in `access_classifier.h` assigns them.
enum AccessClass : u32 { Plain, Atomically, AtomicallyInBlock, FirstConstant, LastConstant = 7 };

/// Properties of an access, which each region gathers in `RegionTally::flags`. The two lowest bits hold an `Access`.
/// `OneByte` and `TwoBytes` tell how fine the region's shadows must be.
enum AccessFlag : u32 { OneByte = 4, TwoBytes = 8, NotAtomic = 16, AtomicOrVolatile = 32 };

/// All that is known of an access before it runs, packed into one word:
///   bits 31-16 unused bytes, 15-10 size in bytes, 9-4 `AccessFlag`s, 3 volatile, 2-0 `AccessClass`
struct AccessInfo {
    u32 bits;

    static GRIDLENS_RULE AccessInfo of(AccessClass kind, bool is_volatile, u32 flags, u32 bytes, u32 unused) {
        return {unused << 16 | bytes << 10 | flags << 4 | (is_volatile ? 8U : 0U) | kind};
    }

    [[nodiscard]] GRIDLENS_RULE u32 access_class() const { return bits & 7; }
    [[nodiscard]] GRIDLENS_RULE bool is_volatile() const { return (bits & 8) != 0; }
    [[nodiscard]] GRIDLENS_RULE u32 flags() const { return bits >> 4 & 63; }
    [[nodiscard]] GRIDLENS_RULE u32 access() const { return flags() & Atomic; }
    [[nodiscard]] GRIDLENS_RULE u32 bytes() const { return bits >> 10 & 63; }
    /// A bit per byte that a widened load fetches and nothing uses.
    [[nodiscard]] GRIDLENS_RULE u32 unused() const { return bits >> 16; }
};

}  // namespace gridlens::rules
