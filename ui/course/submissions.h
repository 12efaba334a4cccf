#pragma once

#include <QByteArray>
#include <QString>
#include <optional>
#include <string>
#include <vector>

#include "gpu/model/error.h"

// Finding the answers among all that a class has handed in.
namespace gridlens::course {

constexpr int most_zip_depth = 3;
constexpr std::size_t most_zip_entries = 10'000;
/// The limit on the unpacked contents of one zip file on disk, including all the zip files inside it.
constexpr std::size_t most_zip_mebibytes = 256;

/// One file. It is an answer unless it has `why_skipped` or `why_unread`.
struct Submission {
    QString name;  ///< Its path, with each byte that is not UTF-8 as `\xNN`. A path can lead through a zip file.
    QByteArray contents{};
    QString why_skipped{};
    std::optional<Error> why_unread{};
    bool is_machines_fault = false;  ///< The read failed because of this computer.
};

/// Every file in and below these paths, in the order of their names. Nothing is unpacked to disk.
std::vector<Submission> find_submissions(const std::vector<std::string>& paths, const std::string& encoding);

}  // namespace gridlens::course
