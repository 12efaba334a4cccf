#pragma once

#include "app/launch_options.h"

// Each command returns the program's exit status, or throws an `Error` if it could not run.
namespace gridlens::app {

constexpr int exit_clean = 0;
constexpr int exit_found_error = 1;
constexpr int exit_could_not_run = 2;

struct CheckOptions {
    LaunchOptions launch;
    bool json = false, strict = false, awkward = false, corners = false, list = false;
    std::optional<std::string> element, steps, png;
    std::vector<std::string> saves;  ///< `BUFFER=PATH`
};

struct SweepOptions {
    LaunchOptions launch;
    bool json = false, csv = false;
};

struct MeasureOptions {
    std::string output;
    std::vector<std::string> files;
};

struct RecordOptions {
    LaunchOptions launch;
    bool json = false, strict = false, checks_all = false;
    std::vector<std::string> arguments;
};

struct GradeOptions {
    std::string exercise, encoding;
    std::optional<std::string> feedback;
    std::vector<std::string> files;
    bool json = false, csv = false, list = false;
};

struct HandoutOptions {
    std::string exercise, output;
};

struct ExportCommandOptions {
    LaunchOptions launch;
    std::string output;
    std::optional<std::string> element, steps, view;
    std::optional<double> scale;
    bool runs_programs = false;
};

int export_file(const ExportCommandOptions& options);
int write_handout(const HandoutOptions& options);
int grade(const GradeOptions& options);
int fetch_toolkit();
int run_program(const RecordOptions& options);
int sweep(const SweepOptions& options);
int measure(const MeasureOptions& options);
int check(const CheckOptions& options);
int doctor();
int open_window(LaunchOptions options);

}  // namespace gridlens::app
