#pragma once

#include <deque>
#include <map>

#include "gpu/emulator/observer.h"
#include "gpu/replay/address_terms.h"
#include "gpu/trace/bound_launch.h"

// Index mistakes that stay inside their memory, so that the trace cannot see them. They show only in the terms that an
// address was added up from (`address_terms.h`), which are gone after the access. So they are checked while logging.
namespace gridlens::replay {

/// A subscript of a shared or local array that is outside its own dimension.
struct BadSubscript {
    std::string name;
    Dim3 shape;
    int axis = 0;  ///< 0 for the last subscript.
    std::int64_t subscript = 0;
    std::int64_t element = 0;  ///< The flat index at which the access lands.
    bool writes = false, is_local = false;
    ThreadNumber thread = 0;
    SourceLine where;
};

/// An access to a buffer whose column is just outside the row that its index names.
struct RowWrap {
    std::string buffer;
    std::int64_t row = 0, column = 0, row_length = 0;
    bool writes = false;
    ThreadNumber thread = 0;
    SourceLine where;
};

struct IndexChecks {
    /// How the accesses of one instruction to one buffer lay in their rows.
    struct RowUse {
        std::uint64_t inside = 0, wrapped = 0;
        bool has_far_column = false;                             ///< Then the rest of the index is no column.
        std::deque<std::pair<std::uint32_t, RowWrap>> examples;  ///< The first wrapped ones, each with its `Node`.
    };

    std::map<std::pair<std::string, bool>, BadSubscript> bad_subscripts;  ///< The first for each array and direction.
    std::map<std::pair<const ptx::Instruction*, std::size_t>, RowUse> row_uses;
    std::size_t example_count = 0;

    [[nodiscard]] std::size_t bytes() const { return example_count * sizeof(RowWrap); }
};

class IndexChecker {
public:
    IndexChecker(const Kernel& kernel, const BoundLaunch& bound, IndexChecks& found)
        : kernel_(kernel), bound_(bound), found_(found) {}

    /// `event` is the one that the access is about to become, in its `allowed` lanes.
    void check(const emulator::ExecutionPoint& point, emulator::Mask lanes, emulator::Mask allowed,
               const emulator::PerLane<std::uint64_t>& addresses, std::uint32_t event);

private:
    struct Array {
        const std::string& name;
        Dim3 shape;
        bool is_local;
        std::int64_t element_bytes;
    };

    const AddressTerms& terms_of(const emulator::ExecutionPoint& point);
    /// `offset` is in bytes from the array's start.
    void check_subscripts(const emulator::ExecutionPoint& point, std::uint32_t lane, const AddressTerms& terms,
                          const Array& array, std::int64_t offset);
    void check_row(const emulator::ExecutionPoint& point, std::uint32_t lane, const AddressTerms& terms,
                   const rules::ResolvedAddress& place, std::uint32_t event);

    const Kernel& kernel_;
    const BoundLaunch& bound_;
    IndexChecks& found_;
    std::map<const KernelFunction*, AddressReader> readers_;
    std::map<const MemoryAccess*, AddressTerms> terms_;
};

}  // namespace gridlens::replay
