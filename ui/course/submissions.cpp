#include "ui/course/submissions.h"

#include <archive.h>
#include <archive_entry.h>

#include <QCoreApplication>
#include <QFileInfo>
#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>
#include <set>

#include "gpu/source/limits.h"
#include "ui/files/text_encoding.h"
#include "ui/files/whole_file.h"

namespace gridlens::course {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_zip_bytes = most_zip_mebibytes << 20;

QString shown_name(const std::string& bytes) {
    QString name;
    for (const fs::path& part : fs::path(bytes)) {
        if (!name.isEmpty() && !name.endsWith('/')) name += '/';
        const QByteArray raw = QByteArray::fromStdString(part.string());
        if (raw.isValidUtf8()) name += QString::fromUtf8(raw);
        for (const unsigned char byte : raw.isValidUtf8() ? QByteArray() : raw)
            name += byte < 0x80 ? QString(QChar(byte)) : "\\x" + QString::number(byte, 16);
    }
    return name;
}

bool is_zip(const QString& name) { return files::has_suffix(name, {"zip"}); }

bool may_be_source(const QString& name) {
    return files::has_suffix(name, {"cu", "cuh", "ptx", "cpp", "cc", "cxx", "c", "h", "hpp", "txt", ""});
}

/// A file with such a name counts as an answer even if it has no kernel, so that it fails instead of being skipped.
bool is_meant_as_answer(const QString& name) {
    return files::has_suffix(name, {"cu", "ptx"}) || name.endsWith(QStringLiteral(".cu.txt"), Qt::CaseInsensitive);
}

class SubmissionFinder {
    Q_DECLARE_TR_FUNCTIONS(Submissions)

public:
    SubmissionFinder(const std::vector<std::string>& paths, std::string encoding) : encoding_(std::move(encoding)) {
        for (const std::string& path : paths)
            if (std::error_code missing; fs::is_directory(path, missing))
                roots_.push_back(fs::canonical(path, missing));
        for (const std::string& path : paths) add_path(path, true);
    }

    std::vector<Submission> found;

private:
    void skip(const QString& name, const QString& reason) { found.push_back({name, {}, reason}); }

    /// An archive that cannot be unpacked may be all that a student handed in, so it fails instead of being skipped.
    void fail_to_unpack(const QString& name, const QString& reason) {
        found.push_back({name, {}, {}, Error(ErrorKind::FileUnreadable, {name.toStdString(), reason.toStdString()})});
    }

    void fail_to_read(const QString& name, const std::error_code& reason) {
        const bool is_missing =
            reason == std::errc::no_such_file_or_directory || reason == std::errc::too_many_symbolic_link_levels;
        found.push_back(
            {name, {}, {}, Error(ErrorKind::FileUnreadable, {name.toStdString(), reason.message()}), !is_missing});
    }

    [[nodiscard]] bool is_handed_in(const fs::path& target) const {
        return std::ranges::any_of(
            roots_, [&](const fs::path& root) { return std::ranges::mismatch(root, target).in1 == root.end(); });
    }

    void add_path(const fs::path& path, bool is_named) {
        const QString name = shown_name(path.generic_string());
        std::error_code failed;
        const fs::path target = fs::canonical(path, failed);
        if (failed) return fail_to_read(name, failed);
        const bool is_link = !is_named && fs::is_symlink(path, failed);
        if (is_link && is_handed_in(target))
            return skip(name,
                        tr("It is a link to %1, which has its own row.").arg(shown_name(target.generic_string())));
        if (fs::is_directory(target, failed)) return add_folder(path, target, is_named);
        if (!fs::is_regular_file(target, failed)) return skip(name, tr("It is not an ordinary file."));
        if (is_refused(name, fs::file_size(target, failed))) return;
        std::ifstream file(path, std::ios::binary);
        if (!file) return fail_to_read(name, {errno, std::generic_category()});
        const std::string contents(std::istreambuf_iterator<char>(file), {});
        zip_bytes_ = zip_entries_ = 0;
        // A link counts as an answer only if it has a kernel. Otherwise the compiler's messages could quote any file
        // that the link points to.
        add_contents(name, QByteArray::fromStdString(contents), !is_link && is_meant_as_answer(name), 0);
    }

    void add_folder(const fs::path& path, const fs::path& target, bool is_named) {
        const QString name = shown_name(path.generic_string());
        if (!is_named && path.filename().string().starts_with('.')) return skip(name, tr("It is a hidden folder."));
        if (!folders_.insert(target).second) return skip(name, tr("This folder has already been searched."));
        std::error_code failed;
        std::set<fs::path> below;
        for (fs::directory_iterator next(path, failed); !failed && next != fs::directory_iterator();
             next.increment(failed))
            below.insert(next->path());
        if (failed) fail_to_read(name, failed);
        for (const fs::path& each : below) add_path(each, false);
    }

    /// Decides by name and size alone whether a file is refused. If it is, this also adds its row to the results.
    bool is_refused(const QString& name, std::uint64_t bytes) {
        const std::size_t mebibytes = is_zip(name) ? most_zip_mebibytes : source::max_mebibytes;
        if (QFileInfo(name).fileName().startsWith(QStringLiteral("._")))
            skip(name, tr("It contains only macOS metadata about another file."));
        else if (!is_zip(name) && !may_be_source(name))
            skip(name, tr("It is neither a source file nor a zip file."));
        else if (bytes <= mebibytes << 20)
            return false;
        else if (is_meant_as_answer(name))
            found.push_back(
                {name, {}, {}, Error(ErrorKind::FileTooLarge, {name.toStdString(), std::to_string(mebibytes)})});
        else
            skip(name, tr("It is larger than the limit of %1 MiB.").arg(mebibytes));
        return true;
    }

    void add_contents(const QString& name, const QByteArray& contents, bool is_answer, int depth) {
        if (is_zip(name))
            add_zip(name, contents, depth + 1);
        else if (is_answer || files::decode_text(contents, encoding_).text.contains("__global__"))
            found.push_back({name, contents});
        else
            skip(name, tr("It contains no kernel."));
    }

    void add_zip(const QString& name, const QByteArray& contents, int depth) {
        if (depth > most_zip_depth)
            return fail_to_unpack(
                name, tr("zip files inside zip files are opened at most %1 levels deep").arg(most_zip_depth));
        const std::unique_ptr<archive, decltype(&archive_read_free)> zip(archive_read_new(), archive_read_free);
        archive_read_support_format_zip(zip.get());
        const std::size_t rows_before = found.size();
        int status = archive_read_open_memory(zip.get(), contents.data(), contents.size());
        for (archive_entry* entry = nullptr; status >= ARCHIVE_WARN;) {
            status = archive_read_next_header(zip.get(), &entry);
            if (status == ARCHIVE_EOF || status < ARCHIVE_WARN) break;
            if (++zip_entries_ > most_zip_entries || zip_bytes_ > most_zip_bytes)
                return fail_to_unpack(name, tr("the rest of it is past the limit of %1 files and %2 MiB for a zip file")
                                                .arg(most_zip_entries)
                                                .arg(most_zip_mebibytes));
            add_entry(name, zip.get(), entry, depth);
        }
        if (status < ARCHIVE_WARN)
            fail_to_unpack(name, QString::fromUtf8(archive_error_string(zip.get())));
        else if (found.size() == rows_before)
            skip(name, tr("It contains no files."));
    }

    void add_entry(const QString& zip_name, archive* zip, archive_entry* entry, int depth) {
        if (archive_entry_filetype(entry) == AE_IFDIR) return;
        const char* own = archive_entry_pathname(entry) != nullptr ? archive_entry_pathname(entry)
                                                                   : archive_entry_pathname_utf8(entry);
        const QString name =
            zip_name + '/' + (own != nullptr ? shown_name(own) : QString::number(zip_entries_) + ".txt");
        if (archive_entry_filetype(entry) != AE_IFREG) return skip(name, tr("It is not an ordinary file."));
        if (is_refused(name, archive_entry_size(entry))) return;
        // A zip entry can lie about its size, so the limit is also checked while reading.
        QByteArray contents;
        std::array<char, 1 << 16> part{};
        for (la_ssize_t bytes = 0; (bytes = archive_read_data(zip, part.data(), part.size())) != 0;) {
            if (bytes < 0) return fail_to_unpack(name, QString::fromUtf8(archive_error_string(zip)));
            contents.append(part.data(), bytes);
            zip_bytes_ += bytes;
            if (is_refused(name, contents.size())) return;
        }
        add_contents(name, contents, is_meant_as_answer(name), depth);
    }

    std::string encoding_;
    std::vector<fs::path> roots_;
    std::set<fs::path> folders_;
    std::size_t zip_bytes_ = 0, zip_entries_ = 0;
};

}  // namespace

std::vector<Submission> find_submissions(const std::vector<std::string>& paths, const std::string& encoding) {
    return SubmissionFinder(paths, encoding).found;
}

}  // namespace gridlens::course
