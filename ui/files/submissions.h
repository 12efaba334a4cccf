#pragma once

#include <QByteArray>
#include <QString>
#include <optional>
#include <string>
#include <vector>

#include "gpu/model/error.h"

// Finding the answers among all that a class has handed in.
namespace gridlens::files {

constexpr int most_zip_depth = 3;
constexpr std::size_t most_zip_entries = 10'000;
/// For one zip file on disk, unpacked, with all the zip files inside it.
constexpr std::size_t most_zip_mebibytes = 256;

/// One file. It is an answer unless it has `why_skipped` or `why_unread`.
struct Submission {
    QString name;  ///< Its path, with each byte that is not UTF-8 as `\xNN`. A path can lead through a zip file.
    QByteArray contents{};
    QString why_skipped{};
    std::optional<Error> why_unread{};
    bool is_machines_fault = false;  ///< That it could not be read.
};

/// Every file in and below these paths, in the order of their names. Nothing is unpacked to disk.
std::vector<Submission> find_submissions(const std::vector<std::string>& paths, const std::string& encoding);

}  // namespace gridlens::files
