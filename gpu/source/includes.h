#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gpu/model/scenario.h"

// Which files a text brings in, and keeping it to those that it may.
namespace gridlens::source {

/// A directive that makes the compiler open a file: `#include` and its kin, or `#line`, after which the compiler quotes
/// the named file in its messages. Those in comments and under `#if 0` are found too.
struct FileDirective {
    std::size_t keyword = 0, keyword_end = 0;  ///< Offsets in the text, as are the next two.
    std::size_t name_start = 0, name_end = 0;  ///< With its quotes or angle brackets.
    std::optional<std::string> name{};         ///< Nothing where a macro gives it.
    bool is_line = false, is_angled = false;
};

std::vector<FileDirective> find_file_directives(const std::string& text);

/// A header is stored under the name that its `#include` gives. Where one name means different files in different
/// places, all but the first are stored under this one, which also names the header that includes them.
std::string qualified_header(const std::string& includer, const std::string& name);

/// What `name` means in that header, or for an empty `includer` in the main text.
std::optional<std::string> stored_header(const Source& source, const std::string& includer, const std::string& name);

/// Whether the compiler would find it only in or below the folders that it searches.
bool stays_in_search_folders(const std::string& name);

/// The start of the folders that `ready_to_compile` makes up, and the word of its `#error`s.
constexpr std::string_view header_folder = "gridlens_header_", outside_header_mark = "gridlens_outside_header";

/// Makes each `#include` of a stored header lead to exactly that header. Unless the source may include any file, it
/// also turns each directive that could lead elsewhere into an `#error`, which is harmless where it is never read. All
/// lines keep their numbers.
Source ready_to_compile(Source source);

}  // namespace gridlens::source
