#pragma once

#include <QString>
#include <nlohmann/json.hpp>

#include "gpu/model/error.h"
#include "gpu/model/launch.h"

// What the readers of our own file formats share. They trust nothing in a file.
namespace gridlens::files {

using Json = nlohmann::json;

struct StoredKind {
    const char* key;  ///< Holds the format's number.
    std::uint32_t newest_format;
    qint64 max_mebibytes;
    ErrorKind broken, newer;
};

/// Parses the file and checks its format version. Any failure, including one in `read`, is thrown as one of the errors
/// that `kind` names.
void read_stored(const QString& path, const StoredKind& kind, const std::function<void(const Json&)>& read);

/// Throws unless `holds` is true. The error names `part` as the part of the file that is wrong.
void require(bool holds, const char* part);
std::uint32_t read_count(const Json& json);
Json write_dim3(Dim3 size);
Dim3 read_dim3(const Json& json);

}  // namespace gridlens::files
