#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gpu/model/scenario.h"

// Finds the files that a text includes, and keeps an untrusted text from reading others. The compiler's messages quote
// what it reads, so an `#include` could otherwise reveal any file on the machine.
namespace gridlens::source {

/// A directive that makes the compiler open a file: `#include`, `#include_next`, `#import`, `#embed`, or `#line`, after
/// which the compiler quotes the named file in its messages. Directives in block comments and under `#if 0` are found
/// too.
struct FileDirective {
    std::size_t keyword = 0, keyword_end = 0;  ///< Offsets in the text, as are the next two.
    std::size_t name_start = 0, name_end = 0;  ///< Including the quotes or angle brackets.
    std::optional<std::string> name{};         ///< Empty if the name comes from a macro.
    bool is_line = false, is_angled = false;
};

std::vector<FileDirective> find_file_directives(const std::string& text);

/// In `Source::headers`, a header's key is normally the name in its `#include`. If one name means different files in
/// different places, all but the first use the key that this returns, which also names the including header.
std::string qualified_header(const std::string& includer, const std::string& name);

/// Returns the key in `Source::headers` that `name` refers to when `includer` includes it. An empty `includer` means
/// the main text.
std::optional<std::string> stored_header(const Source& source, const std::string& includer, const std::string& name);

/// Whether `name` is a relative path that cannot lead out of the folders that the compiler searches.
bool stays_in_search_folders(const std::string& name);

/// The prefix of the folder names that `ready_to_compile` invents, and the word that marks the `#error`s that it
/// inserts.
constexpr std::string_view header_folder = "gridlens_header_", outside_header_mark = "gridlens_outside_header";

/// Rewrites each `#include` of a stored header so that it finds exactly that header. Unless the source may include any
/// file, it also disables each directive that could lead outside the search folders. Such an include becomes an
/// `#error`, which does no harm in a skipped `#if` branch. All lines keep their numbers.
Source ready_to_compile(Source source);

}  // namespace gridlens::source
