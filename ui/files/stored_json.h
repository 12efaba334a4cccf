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
    Problem broken, newer;
};

/// Parses the file and checks its format. Whatever goes wrong, in `read` too, is thrown as one of the kind's problems.
void read_stored(const QString& path, const StoredKind& kind, const std::function<void(const Json&)>& read);

/// Names the part that is wrong.
void require(bool holds, const char* part);
std::uint32_t read_count(const Json& json);
Json write_dim3(Dim3 size);
Dim3 read_dim3(const Json& json);

}  // namespace gridlens::files
