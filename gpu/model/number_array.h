#pragma once

#include "gpu/model/data_type.h"
#include "gpu/model/launch.h"

namespace gridlens {

/// Numbers from a file, in their own type.
struct NumberArray {
    DataType item;
    std::vector<std::uint64_t> shape;  ///< In items, the slowest axis first.
    Bytes bytes;

    [[nodiscard]] std::uint64_t numbers() const { return bytes.size() / item.bytes * item.fields.size(); }
    /// The fields that fill those of `type`, in that order. A record's are matched by name, unless none of its names is
    /// one of the type's. Throws `Problem::FieldsDoNotMatch`.
    [[nodiscard]] std::vector<Field> fields_for(const DataType& type) const;
    /// Whether `type` has floats of less precision than the file's.
    [[nodiscard]] bool is_rounded_by(const DataType& type) const;
    /// Its shape as a buffer of `type`. A last axis that matches the type's fields goes into the elements.
    [[nodiscard]] Dim3 shape_as(const DataType& type, const std::string& buffer) const;
    /// Fills `data`, and starts again if that is longer. Throws if an integer type cannot hold a number.
    void convert(const DataType& type, Bytes& data, const std::string& buffer) const;
};

}  // namespace gridlens
