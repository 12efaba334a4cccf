#pragma once

#include "gpu/model/data_type.h"
#include "gpu/model/launch.h"

namespace gridlens {

/// An array of numbers read from a file, still in the file's own type.
struct NumberArray {
    DataType item;
    std::vector<std::uint64_t> shape;  ///< In items, the slowest axis first.
    Bytes bytes;

    [[nodiscard]] std::uint64_t numbers() const { return bytes.size() / item.bytes * item.fields.size(); }
    /// Returns the fields of `item` from which the fields of `type` are filled, in order. Fields are matched by name,
    /// or by position if no name matches and one side has no names. Throws `ErrorKind::FieldsDoNotMatch`.
    [[nodiscard]] std::vector<Field> fields_for(const DataType& type) const;
    /// Whether `type` has floats of less precision than the file's.
    [[nodiscard]] bool is_rounded_by(const DataType& type) const;
    /// The shape that the array has as a buffer of `type`. If its last axis is as long as `type` has fields, that axis
    /// becomes the fields: 100 by 3 floats are 100 `float3`s. `buffer` is the name for errors.
    [[nodiscard]] Dim3 shape_as(const DataType& type, const std::string& buffer) const;
    /// Fills `data` with values of `type`, repeating the array if `data` is longer. Throws if an integer type cannot
    /// hold one of the numbers.
    void convert(const DataType& type, Bytes& data, const std::string& buffer) const;
};

}  // namespace gridlens
