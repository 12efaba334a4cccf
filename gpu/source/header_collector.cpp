#include "gpu/source/header_collector.h"

#include <fstream>
#include <set>
#include <sstream>

#include "gpu/source/includes.h"

namespace gridlens::source {
namespace {

namespace fs = std::filesystem;

class HeaderCollector {
public:
    HeaderCollector(Source& source, const HeaderReader& read) : source_(source), read_(read) {}

    /// `folder` is the one that the text lies in.
    void follow(const std::string& text, const std::string& includer, const fs::path& folder) {
        for (const FileDirective& directive : find_file_directives(text)) {
            if (!directive.name || directive.is_line) continue;
            const std::string& name = *directive.name;
            if (!source_.may_include_any_file && !stays_in_search_folders(name)) continue;
            if (const auto header = find(name, directive.is_angled ? fs::path() : folder))
                take(*header, includer, name);
        }
    }

private:
    [[nodiscard]] std::optional<fs::path> find(const std::string& name, const fs::path& beside) const {
        std::vector<fs::path> folders(source_.include_folders.begin(), source_.include_folders.end());
        if (!beside.empty()) folders.insert(folders.begin(), beside);
        std::error_code ignored;
        for (const fs::path& folder : folders)
            if (fs::is_regular_file(folder / name, ignored)) return folder / name;
        return std::nullopt;
    }

    void take(const fs::path& header, const std::string& includer, const std::string& name) {
        std::error_code ignored;
        const fs::path path = fs::canonical(header, ignored);
        const bool is_first_meaning = paths_by_name_.try_emplace(name, path).first->second == path;
        const std::string key = is_first_meaning ? name : qualified_header(includer, name);
        if (!followed_.insert(key).second) return;
        // A file that is included under a second name forwards to its first name, so that `#pragma once` still works.
        if (const auto [first, is_new] = names_by_path_.try_emplace(path, key); !is_new) {
            source_.headers.try_emplace(key, "#include \"" + first->second + "\"\n");
            return;
        }
        // If the source already has a header of this name, that header is the one that gets compiled, so follow it.
        follow(source_.headers.try_emplace(key, read_(path)).first->second, key, header.parent_path());
    }

    Source& source_;
    const HeaderReader& read_;
    std::map<std::string, fs::path> paths_by_name_;
    std::map<fs::path, std::string> names_by_path_;
    std::set<std::string> followed_;
};

}  // namespace

Source with_headers_copied(Source source, const HeaderReader& read) {
    HeaderCollector(source, read)
        .follow(source.text, {}, source.include_folders.empty() ? std::string() : source.include_folders.front());
    return source;
}

Source with_headers_copied(Source source) {
    return with_headers_copied(std::move(source), [](const fs::path& path) {
        std::ostringstream contents;
        contents << std::ifstream(path, std::ios::binary).rdbuf();
        std::string text = std::move(contents).str();
        std::erase(text, '\r');
        return text;
    });
}

}  // namespace gridlens::source
