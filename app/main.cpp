#include <CLI/CLI.hpp>
#include <QCoreApplication>
#include <QScopeGuard>
#include <cmath>
#include <iostream>

#include "app/commands.h"
#include "app/interrupts.h"
#include "gpu/compile/compiler.h"
#include "gpu/platform/system.h"
#include "gpu/record/build_hooks.h"
#include "ui/shell/display.h"
#include "ui/wording/errors.h"

namespace gridlens::app {
namespace {

struct Help {
    Q_DECLARE_TR_FUNCTIONS(Help)
};

CLI::Option* add_text(CLI::App& command, const char* name, const char* value_name, std::optional<std::string>& value,
                      const QString& help) {
    return command
        .add_option_function<std::string>(
            name, [&value](const std::string& given) { value = given; }, help.toStdString())
        ->type_name(value_name);
}

void add_list(CLI::App& command, const char* name, const char* value_name, std::vector<std::string>& values,
              const QString& help) {
    command.add_option(name, values, help.toStdString())->type_name(value_name)->allow_extra_args(false);
}

void add_encoding_option(CLI::App& command, std::string& encoding) {
    command
        .add_option("--encoding", encoding,
                    Help::tr("The encoding of source files with no byte order mark; UTF-8 by default").toStdString())
        ->type_name("NAME");
}

/// Adds the options that say how to compile and check, which do not depend on the launch.
void add_engine_options(CLI::App& command, LaunchOptions& options) {
    command
        .add_option("--engine", options.engine,
                    Help::tr("Where to run the kernel; auto uses the GPU if it can").toStdString())
        ->type_name("NAME")
        ->check(CLI::IsMember({"auto", "gpu", "cpu"}));
    command
        .add_option("--build", options.build,
                    Help::tr("Which build to trace; as-written is the debug build (-G)").toStdString())
        ->type_name("NAME")
        ->check(CLI::IsMember({"both", "optimized", "as-written"}));
    add_text(command, "--arch", "X.Y", options.architecture,
             Help::tr("The compute capability to compile and check for"));
    add_text(command, "--max-steps", "N", options.max_steps,
             Help::tr("The limit on loop iterations and function calls per thread"));
    add_encoding_option(command, options.encoding);
    add_list(command, "-D", "NAME[=VALUE]", options.macros, Help::tr("Define a macro"));
    add_list(command, "-I", "DIR", options.include_folders, Help::tr("Also look for headers in this folder"));
}

void add_launch_options(CLI::App& command, LaunchOptions& options) {
    command.add_option("FILE", options.file, Help::tr("A .cu, .ptx or .gridlens file").toStdString())->type_name("");
    command
        .add_option("--kernel", options.kernel, Help::tr("The kernel to run, if the file has several").toStdString())
        ->type_name("NAME");
    add_text(command, "--block", "X[,Y[,Z]]", options.block, Help::tr("Threads per block, such as 256 or 16x16"));
    add_text(command, "--grid", "X[,Y[,Z]]", options.grid,
             Help::tr("Blocks in the grid; by default just enough to cover the data"));
    add_text(command, "--shared", "BYTES", options.shared, Help::tr("Dynamic shared memory per block"));
    add_list(command, "--arg", "NAME=VALUE", options.arguments,
             Help::tr("A kernel argument: a number, or for a pointer SHAPE[:FILL], [3,1,7], \"text\" or @PATH (a "
                      "picture or .npy)"));
    command
        .add_option("--index", options.index, Help::tr("The variable of a formula to use as the index").toStdString())
        ->type_name("NAME");
    add_text(command, "--form", "N", options.form, Help::tr("Which form of a formula to use, counting from 1"));
    command.add_flag("--no-guard", options.no_guard,
                     Help::tr("Wrap a formula in a kernel that has no guard").toStdString());
    add_text(command, "--reference", "NAME|BUFFER=@PATH", options.reference,
             Help::tr("Compare with a serial function, another kernel or a file"));
    add_text(command, "--tolerance", "NUMBER", options.tolerance,
             Help::tr("How much a result may differ from the reference"));
    add_text(command, "--max-registers", "N", options.max_registers, Help::tr("A cap on each thread's registers"));
    add_engine_options(command, options);
}

void add_more_files(CLI::App& command, LaunchOptions& options) {
    command
        .add_option("MORE", options.more_files, Help::tr("The program's other .cu, .cpp and .c files").toStdString())
        ->type_name("");
}

void add_measurements_option(CLI::App& command, LaunchOptions& options) {
    add_text(command, "--measurements", "FILE", options.measurements,
             Help::tr("Stored times to show if there is no GPU"));
}

CLI::App& add_check(CLI::App& program, CheckOptions& options) {
    CLI::App& command =
        *program.add_subcommand("check", Help::tr("Run one kernel launch, check it and print a report").toStdString());
    add_launch_options(command, options.launch);
    command.get_option("FILE")->required();
    command.add_flag("--json", options.json, Help::tr("Report as JSON").toStdString());
    command.add_flag("--list", options.list, Help::tr("Only list the file's kernels").toStdString())
        ->excludes("--json");
    command.add_flag("--strict", options.strict, Help::tr("Treat warnings as failures too").toStdString());
    add_text(command, "--element", "BUFFER:X[,Y[,Z]]", options.element,
             Help::tr("List the threads that read and wrote this element"));
    add_text(command, "--steps", "X[,Y[,Z]]", options.steps,
             Help::tr("List this block's steps, from barrier to barrier"));
    command.add_flag(
        "--awkward", options.awkward,
        Help::tr(
            "Also try awkward sizes, such as those that don't fill the last block, and show the smallest that fails")
            .toStdString());
    add_list(command, "--save", "BUFFER=PATH", options.saves, Help::tr("Save a result as .npy, .png or .jpg"));
    add_text(command, "--png", "PATH", options.png,
             Help::tr("Draw which thread wrote each element of the first written buffer"));
    command
        .add_flag(
            "--corners", options.corners,
            Help::tr("Check only bounds, in the grid's corner blocks, for sizes that no memory holds").toStdString())
        ->excludes("--element", "--steps", "--awkward", "--save", "--png", "--reference");
    return command;
}

CLI::App& add_sweep(CLI::App& program, SweepOptions& options) {
    CLI::App& command = *program.add_subcommand("sweep", Help::tr("Compare block shapes").toStdString());
    add_launch_options(command, options.launch);
    add_measurements_option(command, options.launch);
    command.get_option("FILE")->required();
    // A sweep compares shapes with each other, not results with a reference.
    for (const char* name : {"--reference", "--tolerance"}) command.remove_option(command.get_option(name));
    CLI::Option* json = command.add_flag("--json", options.json, Help::tr("Report as JSON").toStdString());
    command.add_flag("--csv", options.csv, Help::tr("Report as CSV").toStdString())->excludes(json);
    return command;
}

CLI::App& add_export(CLI::App& program, ExportCommandOptions& options) {
    CLI::App& command = *program.add_subcommand(
        "export", Help::tr("Save a figure, an animation, a web page, or a lesson's deck or handout").toStdString());
    add_launch_options(command, options.launch);
    command.get_option("FILE")->required()->description(
        Help::tr("A .cu, .ptx or .gridlens file, or a built-in lesson's name").toStdString());
    command
        .add_option("OUTPUT", options.output,
                    Help::tr("The .svg, .png, .pdf, .gif or .html file to write").toStdString())
        ->required()
        ->type_name("");
    add_text(command, "--element", "BUFFER:X[,Y[,Z]]", options.element,
             Help::tr("Show what goes into this element, or what it goes into"));
    add_text(command, "--steps", "X[,Y[,Z]]", options.steps, Help::tr("Show this block's steps"));
    add_text(command, "--view", "NAME", options.view,
             Help::tr("owners, steps, or a page of the Cost view, such as warp or occupancy"));
    command
        .add_option_function<double>(
            "--scale", [&options](double scale) { options.scale = scale; },
            Help::tr("How many pixels a picture gets for each of the window's").toStdString())
        ->type_name("N")
        ->check([](const std::string& text) {
            const double scale = QString::fromStdString(text).toDouble();
            return scale >= 0.1 && std::isfinite(scale)
                       ? std::string()
                       : Help::tr("It must be a number, and at least 0.1").toStdString();
        });
    command.add_flag("--run-programs", options.runs_programs,
                     Help::tr("Run the programs in a lesson that you trust").toStdString());
    return command;
}

CLI::App& add_record(CLI::App& program, RecordOptions& options) {
    CLI::App& command =
        *program.add_subcommand("record", Help::tr("Run a whole program and check each of its launches").toStdString());
    command
        .add_option("FILE", options.launch.file,
                    Help::tr("A .cu file with main(), or a program that “gridlens build” has made").toStdString())
        ->required()
        ->type_name("");
    add_more_files(command, options.launch);
    command.footer(Help::tr("Arguments after -- are passed to the program.").toStdString());
    options.launch.build = "optimized";
    add_engine_options(command, options.launch);
    command.add_flag("--json", options.json, Help::tr("Report as JSON").toStdString());
    command.add_flag("--strict", options.strict, Help::tr("Treat warnings as failures too").toStdString());
    command.add_flag("--check-all", options.checks_all,
                     Help::tr("Check every block of a long launch in full, however long that takes").toStdString());
    return command;
}

CLI::App& add_build(CLI::App& program, std::vector<std::string>& words) {
    CLI::App& command = *program.add_subcommand(
        "build", Help::tr("Run a project's own build, so that “gridlens record” can run what it makes").toStdString());
    command.add_option("COMMAND", words, Help::tr("The build, after --, such as: -- make").toStdString())
        ->required()
        ->type_name("");
    return command;
}

CLI::App& add_grade(CLI::App& program, GradeOptions& options) {
    CLI::App& command = *program.add_subcommand("grade", Help::tr("Grade answers to an exercise").toStdString());
    CLI::Option* exercise =
        command
            .add_option("EXERCISE", options.exercise,
                        Help::tr("An exercise's .gridlens file, or a built-in one's name").toStdString())
            ->type_name("");
    exercise->needs(command
                        .add_option("FILE", options.files,
                                    Help::tr("Answers: source files, or folders and zip files of them").toStdString())
                        ->type_name(""));
    CLI::Option* json = command.add_flag("--json", options.json, Help::tr("Report as JSON").toStdString());
    command.add_flag("--csv", options.csv, Help::tr("Report as CSV").toStdString())->excludes(json);
    command.add_flag("--list", options.list, Help::tr("Only list the built-in exercises").toStdString());
    add_text(command, "--feedback", "FOLDER", options.feedback,
             Help::tr("Also write a page of feedback for each answer"))
        ->needs("FILE");
    add_encoding_option(command, options.encoding);
    command.require_option();
    return command;
}

CLI::App& add_handout(CLI::App& program, HandoutOptions& options) {
    CLI::App& command = *program.add_subcommand(
        "handout", Help::tr("Copy an exercise for students, with its solution compiled").toStdString());
    command
        .add_option("EXERCISE", options.exercise,
                    Help::tr("An exercise's .gridlens file, or a built-in one's name").toStdString())
        ->required()
        ->type_name("");
    command.add_option("OUTPUT", options.output, Help::tr("The .gridlens file to write").toStdString())
        ->required()
        ->type_name("");
    return command;
}

CLI::App& add_measure(CLI::App& program, MeasureOptions& options) {
    CLI::App& command = *program.add_subcommand(
        "measure", Help::tr("Measure times on this GPU, and store them for people without one").toStdString());
    command.add_option("OUTPUT", options.output, Help::tr("The .gridtimes file to write").toStdString())
        ->required()
        ->type_name("");
    command
        .add_option("FILE", options.files,
                    Help::tr("Kernels or scenarios to measure besides the built-in ones").toStdString())
        ->type_name("");
    return command;
}

/// The XDG specification says to ignore relative paths in its variables. They would scatter our files over whichever
/// folders gridlens is started in.
void ignore_relative_user_folders() {
    for (const char* name : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        if (!qgetenv(name).startsWith('/')) qunsetenv(name);
}

int run(int argc, char** argv) {
    CLI::App program(
        Help::tr("Shows which CUDA thread and block handles each element. Without a command, opens the window.")
            .toStdString(),
        "gridlens");
    program.set_version_flag("--version", "gridlens " GRIDLENS_VERSION);
    // A path may start with a slash on Windows too.
    program.allow_windows_style_options(false);
    program.require_subcommand(0, 1);
    LaunchOptions window;
    add_launch_options(program, window);
    add_more_files(program, window);
    add_measurements_option(program, window);

    CheckOptions checked;
    const CLI::App& check_command = add_check(program, checked);
    SweepOptions swept;
    const CLI::App& sweep_command = add_sweep(program, swept);
    RecordOptions recorded;
    const CLI::App& record_command = add_record(program, recorded);
    std::vector<std::string> build_words;
    CLI::App& build_command = add_build(program, build_words);
    if (char** dashes = std::find(argv, argv + argc, std::string_view("--"));
        dashes != argv + argc && (argv[1] == std::string_view("record") || argv[1] == std::string_view("build"))) {
        build_words = recorded.arguments = {dashes + 1, argv + argc};
        build_command.get_option("COMMAND")->required(build_words.empty());
        argc = static_cast<int>(dashes - argv);
    }
    MeasureOptions measured;
    add_measure(program, measured);
    GradeOptions graded;
    const CLI::App& grade_command = add_grade(program, graded);
    HandoutOptions handed_out;
    const CLI::App& handout_command = add_handout(program, handed_out);
    ExportCommandOptions exported;
    const CLI::App& export_command = add_export(program, exported);
    const CLI::App& fetch_command = *program.add_subcommand(
        "fetch-toolkit", Help::tr("Fetch NVIDIA's compiler into your own folder").toStdString());
    const CLI::App& doctor_command =
        *program.add_subcommand("doctor", Help::tr("Check the toolkit, the GPU and OpenGL").toStdString());

    try {
        program.parse(argc, argv);
        // Otherwise `gridlens --block 8 check a.cu` would quietly ignore the block.
        if (!program.get_subcommands().empty() &&
            !program.get_options([](CLI::Option* option) { return option->count() != 0; }).empty())
            throw CLI::ValidationError(
                Help::tr("The command comes first, as in: gridlens check FILE --block 16x16").toStdString());
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? exit_clean : exit_could_not_run;
    }
    if (program.get_subcommands().empty()) return open_window(window);
    if (doctor_command.parsed()) return doctor();
    if (grade_command.parsed()) return grade(graded);
    if (handout_command.parsed()) return write_handout(handed_out);
    if (export_command.parsed()) return export_file(exported);
    if (fetch_command.parsed()) return fetch_toolkit();
    if (check_command.parsed()) return check(checked);
    if (build_command.parsed()) return record::run_build(build_words);
    if (record_command.parsed()) return run_program(recorded);
    return sweep_command.parsed() ? sweep(swept) : measure(measured);
}

}  // namespace
}  // namespace gridlens::app

int main(int argc, char** argv) {
    gridlens::compile::serve_if_started_as_compiler(argc, argv);
    gridlens::platform::prepare_standard_streams();
    gridlens::app::ignore_relative_user_folders();
    gridlens::app::clean_up_on_interrupt();
    const QScopeGuard ending(gridlens::ui::end_application);
    try {
        if (const std::optional<int> status = gridlens::record::serve_if_started_by_gcc({argv, argv + argc}))
            return *status;
        gridlens::ui::require_application();
        const int status = gridlens::app::run(argc, argv);
        // If the report could not be written, fail, so that a script does not mistake the missing report for a clean
        // one.
        if (!std::cout.flush())
            throw gridlens::Error(gridlens::ErrorKind::FileUnwritable,
                                  {gridlens::app::Help::tr("the report").toStdString(),
                                   gridlens::app::Help::tr("standard output is full or closed").toStdString()});
        return status;
    } catch (const std::exception&) {
        gridlens::ui::require_application();
        std::cerr << "gridlens: " << gridlens::wording::describe(gridlens::current_error()).toStdString() << '\n';
        return gridlens::app::exit_could_not_run;
    }
}
