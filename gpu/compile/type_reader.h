#pragma once

#include "gpu/compile/dwarf.h"
#include "gpu/model/launch.h"

namespace gridlens::compile {

/// Reads C++ types out of the debug info.
class TypeReader {
public:
    explicit TypeReader(const dwarf::Entries& entries) : entries_(entries) {}

    [[nodiscard]] const dwarf::Entry& at(std::uint64_t offset) const;
    /// Returns the entry that holds the name and type: for an inlined variable its abstract origin, and otherwise
    /// `entry` itself.
    [[nodiscard]] const dwarf::Entry& origin(const dwarf::Entry& entry) const;

    /// Splits a variable into its numbers, arrays of numbers and pointers. Their names start with `name`.
    [[nodiscard]] std::vector<Parameter> members(const dwarf::Entry& variable, const std::string& name) const;
    /// Returns an array variable's element type and shape, with x as the last subscript. Any other variable counts as
    /// an array of one.
    [[nodiscard]] std::pair<DataType, Dim3> elements(const dwarf::Entry& variable) const;

private:
    struct Stripped {
        const dwarf::Entry& entry;
        std::string name;  ///< The outermost name, so that `size_t` stays `size_t`.
        bool is_const;
    };

    [[nodiscard]] const dwarf::Entry& type_of(const dwarf::Entry& entry) const;
    [[nodiscard]] Stripped strip(const dwarf::Entry& outermost) const;
    /// The type of a buffer's elements. That is `pointee`, unless it is a struct of arrays that is too large to be one
    /// element. The buffer then has the elements of its first array.
    [[nodiscard]] const dwarf::Entry& element_behind(const dwarf::Entry& pointee) const;
    /// Empty unless `pointee` is a struct with a long array.
    [[nodiscard]] std::vector<StructMember> arrays_in(const dwarf::Entry& pointee) const;
    [[nodiscard]] DataType read(const dwarf::Entry& outermost, int nesting) const;
    [[nodiscard]] DataType read_array(const dwarf::Entry& array, int nesting) const;
    [[nodiscard]] std::vector<const dwarf::Entry*> data_members(const dwarf::Entry& structure) const;
    void take_apart(const dwarf::Entry& type, Parameter whole, std::vector<Parameter>& parts, int nesting) const;

    const dwarf::Entries& entries_;
};

}  // namespace gridlens::compile
