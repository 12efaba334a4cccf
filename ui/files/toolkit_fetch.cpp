#include "ui/files/toolkit_fetch.h"

#include <archive.h>
#include <archive_entry.h>

#include <QCryptographicHash>
#include <QFile>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QUrl>

#include "gpu/compile/nvrtc.h"
#include "gpu/model/error.h"
#include "gpu/platform/conventions.h"
#include "gpu/run/engines.h"

namespace gridlens::files {
namespace {

using OpenArchive = std::unique_ptr<archive, decltype(&archive_free)>;

void require_success(archive* source, la_ssize_t status) {
    if (status >= ARCHIVE_WARN) return;
    const char* reason = archive_error_string(source);
    throw std::runtime_error(reason != nullptr ? reason : "libarchive");
}

/// Calls `visit` with the archive and each entry, whose data it may then read.
void for_each_entry(const QByteArray& contents, const std::function<void(archive*, archive_entry*)>& visit) {
    const OpenArchive source(archive_read_new(), archive_free);
    archive_read_support_format_zip(source.get());
    archive_read_support_format_tar(source.get());
    archive_read_support_filter_zstd(source.get());
    require_success(source.get(), archive_read_open_memory(source.get(), contents.data(), contents.size()));
    for (archive_entry* entry = nullptr;;) {
        const int status = archive_read_next_header(source.get(), &entry);
        if (status == ARCHIVE_EOF) return;
        require_success(source.get(), status);
        visit(source.get(), entry);
    }
}

/// Where a package's file goes in the toolkit's folder. Empty if it is not needed.
QString place_in_toolkit(const ToolkitPackage& package, const QString& path) {
    if (package.is_host_compiler()) return "gcc/" + path;
    static const std::vector<std::pair<QRegularExpression, QString>> places{
        {QRegularExpression(R"(^nvidia/[^/]+/bin/(?!ptxas).*\.(exe|dll)$)"), ""},
        {QRegularExpression("^nvidia/[^/]+/(.+/.+)"), R"(\1)"},
        {QRegularExpression("^((bin|nvvm)/.+)"), R"(\1)"},
        {QRegularExpression("^targets/[^/]+/(include/.+)"), R"(\1)"},
        {QRegularExpression(R"(^ziglang/(zig\.exe))"), R"(bin/\1)"},
        {QRegularExpression("^ziglang/lib/include/(.+)"), R"(clang/\1)"}};
    for (const auto& [pattern, place] : places)
        if (path.contains(pattern)) return QString(path).replace(pattern, place);
    return {};
}

// An entry gets its paths in the system's own characters, because libarchive converts others by the C locale.
[[maybe_unused]] void set_path(archive_entry* entry, const char* path) { archive_entry_copy_pathname(entry, path); }
[[maybe_unused]] void set_path(archive_entry* entry, const wchar_t* path) {
    archive_entry_copy_pathname_w(entry, path);
}
[[maybe_unused]] void set_link(archive_entry* entry, const char* path) { archive_entry_copy_hardlink(entry, path); }
[[maybe_unused]] void set_link(archive_entry* entry, const wchar_t* path) {
    archive_entry_copy_hardlink_w(entry, path);
}

class ToolkitFetcher {
public:
    ToolkitFetcher(std::filesystem::path folder, const FetchOptions& options, std::stop_token stop)
        : folder_(std::move(folder)), options_(options), stop_(std::move(stop)) {}

    void add(const ToolkitPackage& package) {
        const QByteArray contents = download(url_of(package));
        if (QCryptographicHash::hash(contents, QCryptographicHash::Sha256).toHex() != package.sha256)
            throw std::runtime_error("SHA-256 ≠ " + package.sha256.toStdString());
        if (!package.is_from_conda()) return unpack(package, contents);
        // A conda package is a zip file around two archives, one of which has the files.
        for_each_entry(contents, [&](archive* source, archive_entry* entry) {
            if (!std::string_view(archive_entry_pathname(entry)).starts_with("pkg-")) return;
            QByteArray inner(archive_entry_size(entry), '\0');
            require_success(source, archive_read_data(source, inner.data(), inner.size()));
            unpack(package, inner);
        });
    }

private:
    QByteArray download(const QUrl& url) {
        QByteArray contents;
        options_.download(url.toEncoded().toStdString(), [&](std::string_view piece) {
            contents.append(QByteArrayView(piece));
            fetched_bytes_ += piece.size();
            if (options_.on_progress) options_.on_progress(fetched_bytes_);
            return !stop_.stop_requested();
        });
        throw_if_stopped(stop_);
        return contents;
    }

    /// A package's page in the index links to each of its wheels, with the hash. The index may be the user's mirror.
    QUrl url_of(const ToolkitPackage& package) {
        if (package.is_from_conda()) return {"https://conda.anaconda.org/conda-forge/" + package.name};
        QString index = qEnvironmentVariable("PIP_INDEX_URL", QStringLiteral("https://pypi.org/simple"));
        if (!index.endsWith('/')) index += '/';
        const QUrl page(index + package.name.section('=', 0, 0) + '/');
        const QRegularExpressionMatch link =
            QRegularExpression("href=\"([^\"#]+)#sha256=" + package.sha256).match(QString::fromUtf8(download(page)));
        if (!link.hasMatch()) throw std::runtime_error(page.toDisplayString().toStdString());
        return page.resolved(QUrl(link.captured(1)));
    }

    void unpack(const ToolkitPackage& package, const QByteArray& contents) const {
        const auto whole_path = [&](const QString& place) {
            std::filesystem::path path = folder_ / place.toStdString();
            return path.make_preferred().native();
        };
        for_each_entry(contents, [&](archive* source, archive_entry* entry) {
            throw_if_stopped(stop_);
            const QString place = place_in_toolkit(package, QString::fromUtf8(archive_entry_pathname(entry)));
            if (place.isEmpty()) return;
            set_path(entry, whole_path(place).c_str());
            if (const char* same = archive_entry_hardlink(entry))
                set_link(entry, whole_path(place_in_toolkit(package, QString::fromUtf8(same))).c_str());
            // Wheels do not say which of their files are programs.
            if (place.contains(u"bin/")) archive_entry_set_perm(entry, 0755);
            require_success(source, archive_read_extract(source, entry, ARCHIVE_EXTRACT_SECURE_NODOTDOT));
        });
    }

    std::filesystem::path folder_;
    const FetchOptions& options_;
    std::stop_token stop_;
    std::uint64_t fetched_bytes_ = 0;
};

/// No package has the links of an installed toolkit, and conda-forge's nvcc looks for its parts under `targets`. nvcc
/// finds a host compiler that lies beside it.
void add_links_for_nvcc(const std::filesystem::path& toolkit) {
    namespace fs = std::filesystem;
    const std::string& system = platform::conventions().name;
    const std::string processor = system.substr(system.find('-') + 1);
    const fs::path target = toolkit / "targets" / (processor + "-linux");
    for (const fs::path& folder : {target, toolkit / "lib"}) fs::create_directories(folder);
    for (const char* part : {"bin", "include", "lib", "nvvm"})
        fs::create_directory_symlink(fs::path("../..") / part, target / part);
    fs::create_directory_symlink("lib", toolkit / "lib64");
    std::error_code is_there;
    for (const fs::directory_entry& entry : fs::directory_iterator(toolkit / "lib"))
        if (const std::string name = entry.path().filename().string(); name.find(".so.") != std::string::npos)
            fs::create_symlink(name, toolkit / "lib" / name.substr(0, name.find(".so.") + 3), is_there);
    for (const char* tool : {"gcc", "g++", "addr2line"})
        if (fs::exists(toolkit / "gcc"))
            fs::create_symlink("../gcc/bin/" + processor + "-conda-linux-gnu-" + tool, toolkit / "bin" / tool);
}

}  // namespace

void fetch_packages(const std::vector<ToolkitPackage>& packages, const std::filesystem::path& folder,
                    const FetchOptions& options, const std::stop_token& stop) {
    namespace fs = std::filesystem;
    std::string doing = folder.string();
    try {
        // The draft lies beside the folder, so that a rename can put it in place.
        fs::create_directories(folder.parent_path());
        const QTemporaryDir scratch(QString::fromStdString(fs::weakly_canonical(folder).string() + ".partial"));
        if (!scratch.isValid()) throw std::runtime_error(scratch.errorString().toStdString());
        const fs::path draft = scratch.filePath(QStringLiteral("new")).toStdString();
        ToolkitFetcher fetcher(draft, options, stop);
        for (const ToolkitPackage& package : packages) {
            doing = package.name.toStdString();
            fetcher.add(package);
        }
        doing = folder.string();
        if (platform::conventions().uses_nvcc) add_links_for_nvcc(draft);
        if (fs::exists(folder)) fs::rename(folder, draft.parent_path() / "old");
        fs::rename(draft, folder);
    } catch (const std::runtime_error& failure) {
        throw Error(ErrorKind::FetchFailed, {doing + ": " + failure.what()});
    }
}

void fetch_toolkit(const FetchOptions& options, const std::stop_token& stop) {
    compile::Compiler compiler;
    const std::optional<CardInfo> card = Engines(EngineChoice::Auto, compiler).status().info;
    const bool lacks_gcc = QStandardPaths::findExecutable(QStringLiteral("g++")).isEmpty();
    fetch_packages(choose_packages(QString::fromStdString(platform::conventions().name), card, lacks_gcc),
                   compile::own_toolkit_folder(), options, stop);
}

}  // namespace gridlens::files
