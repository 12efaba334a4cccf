#pragma once

#include <QString>

#include "gpu/model/buffer.h"
#include "gpu/model/launch.h"

// Numbers, shapes and places, written the same way everywhere.
namespace gridlens::wording {

QString text(const std::string& utf8);

/// With the user's digit grouping.
QString number(std::int64_t value);
QString unsigned_number(std::uint64_t value);

QString threads(std::uint64_t count);
QString warps(std::uint64_t count);
QString blocks(std::uint64_t count);
QString elements(std::uint64_t count);
QString requests(std::uint64_t count);
QString bytes(std::uint64_t count);
QString duration(double microseconds);
/// With one decimal, unless it is whole or large.
QString average(double value);
/// `12.5%`
QString percent(double share);
/// `3.7×`
QString ratio(double value);

/// `16 × 16`
QString shape(Dim3 size);
/// `(2, 1)`, or a bare number where `size` has one axis.
QString position(Index3 index, Dim3 size);
/// `block (2, 1), thread (5, 5)`
QString thread_name(const Launch& launch, ThreadNumber thread);
QString thread_name(const Launch& launch, ThreadId id);
/// The compiler names an inherited member after its base class, in mangled form. This leaves that part out.
QString as_written(QString names);
/// `out[21541]`
QString element_name(const std::string& buffer, std::int64_t index);
/// `tile[2][5]`, for a variable declared with that shape.
QString element_name(const std::string& variable, std::int64_t index, Dim3 declared);
/// `3.5`, or `(255, 0, 0, 255)` for several fields.
QString value(const DataType& type, const std::byte* data);

}  // namespace gridlens::wording
