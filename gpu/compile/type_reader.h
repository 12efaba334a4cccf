#pragma once

#include "gpu/compile/dwarf.h"
#include "gpu/model/launch.h"

namespace gridlens::compile {

/// Reads C++ types out of the debug info.
class TypeReader {
public:
    explicit TypeReader(const dwarf::Entries& entries) : entries_(entries) {}

    [[nodiscard]] const dwarf::Entry& at(std::uint64_t offset) const;
    /// Where an inlined variable has its name and type; for any other, the entry itself.
    [[nodiscard]] const dwarf::Entry& origin(const dwarf::Entry& entry) const;

    /// A variable of that name, taken apart into numbers, arrays of numbers and pointers.
    [[nodiscard]] std::vector<Parameter> members(const dwarf::Entry& variable, const std::string& name) const;
    /// An array variable's element and shape, x being the last subscript. Any other is an array of one.
    [[nodiscard]] std::pair<DataType, Dim3> elements(const dwarf::Entry& variable) const;

private:
    struct Stripped {
        const dwarf::Entry& entry;
        std::string name;  ///< The outermost one, so that `size_t` stays `size_t`.
        bool is_const;
    };

    [[nodiscard]] const dwarf::Entry& type_of(const dwarf::Entry& entry) const;
    [[nodiscard]] Stripped strip(const dwarf::Entry& outermost) const;
    [[nodiscard]] DataType read(const dwarf::Entry& outermost, int nesting) const;
    [[nodiscard]] DataType read_array(const dwarf::Entry& array, int nesting) const;
    [[nodiscard]] std::vector<const dwarf::Entry*> data_members(const dwarf::Entry& structure) const;
    void take_apart(const dwarf::Entry& type, Parameter whole, std::vector<Parameter>& parts, int nesting) const;

    const dwarf::Entries& entries_;
};

}  // namespace gridlens::compile
