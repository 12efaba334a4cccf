#pragma once

#include <string>
#include <vector>

// What `gridlens build` writes into each file's object code, so that the linked program says where its sources are. The
// linker keeps the notes in the order of the objects, which is also the order in which they register their kernels.
namespace gridlens::record {

struct BuildNote {
    std::string path;  ///< Absolute, as are the folders.
    std::vector<std::string> macros{}, include_folders{};
    int architecture = 0;  ///< The newest that the file was compiled for. Zero for plain C or C++.
};

/// A line of assembly that puts the note into a section of its own.
std::string assembly_for(const BuildNote& note);

/// The notes in a program's bytes.
std::vector<BuildNote> find_build_notes(std::string_view program);

}  // namespace gridlens::record
