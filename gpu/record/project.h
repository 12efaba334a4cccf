#pragma once

#include <filesystem>

#include "gpu/model/scenario.h"

namespace gridlens::record {

/// The files of a program.
struct Project {
    /// The CUDA files. For a built program, in the order in which it was linked.
    std::vector<Source> files;
    std::vector<Source> host_files{};  ///< Those of plain C and C++.
    /// The program, if `gridlens build` has made it. Otherwise gridlens builds it from the files.
    std::filesystem::path built_program{};
    /// What its build has compiled for. Thrust and CUB put that into their kernels' names, so the run must use it too.
    int built_architecture = 0;

    bool operator==(const Project&) const = default;
    [[nodiscard]] bool is_one_file() const { return files.size() == 1 && host_files.empty() && built_program.empty(); }
    /// Both kinds.
    [[nodiscard]] std::vector<Source> all_files() const;
    /// The file that has `main`, or else the first.
    [[nodiscard]] Source main_file() const;
};

/// Whether the file goes to the host's compiler alone.
bool is_host_file(const std::string& name);

}  // namespace gridlens::record
