#include <CLI/CLI.hpp>
#include <QCoreApplication>
#include <QScopeGuard>
#include <iostream>

#include "app/commands.h"
#include "app/interrupts.h"
#include "gpu/compile/compiler.h"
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
                    Help::tr("Of source files with no byte order mark; UTF-8 by default").toStdString())
        ->type_name("NAME");
}

/// How to compile and check, whatever is launched.
void add_engine_options(CLI::App& command, LaunchOptions& options) {
    command.add_option("--engine", options.engine, Help::tr("Where to run; auto takes a usable card").toStdString())
        ->type_name("NAME")
        ->check(CLI::IsMember({"auto", "gpu", "cpu"}));
    command.add_option("--build", options.build, Help::tr("Which build to trace").toStdString())
        ->type_name("NAME")
        ->check(CLI::IsMember({"both", "optimized", "as-written"}));
    add_text(command, "--arch", "X.Y", options.architecture,
             Help::tr("The compute capability to compile and check for"));
    add_text(command, "--max-steps", "N", options.max_steps, Help::tr("Loop turns and calls per thread"));
    add_encoding_option(command, options.encoding);
    add_list(command, "-D", "NAME[=VALUE]", options.macros, Help::tr("Define a macro"));
    add_list(command, "-I", "DIR", options.include_folders, Help::tr("Look for headers there too"));
}

void add_launch_options(CLI::App& command, LaunchOptions& options) {
    command.add_option("FILE", options.file, Help::tr("A .cu, .ptx or .gridlens file").toStdString())->type_name("");
    command.add_option("--kernel", options.kernel, Help::tr("The kernel, where the file has several").toStdString())
        ->type_name("NAME");
    add_text(command, "--block", "X[,Y[,Z]]", options.block, Help::tr("Threads per block, such as 256 or 16x16"));
    add_text(command, "--grid", "X[,Y[,Z]]", options.grid,
             Help::tr("Blocks; by default just enough to cover the data"));
    add_text(command, "--shared", "BYTES", options.shared, Help::tr("Dynamic shared memory"));
    add_list(command, "--arg", "NAME=VALUE", options.arguments,
             Help::tr("A number, or for a pointer SHAPE[:FILL] or @PATH (a picture or .npy)"));
    command.add_option("--index", options.index, Help::tr("The variable that a formula indexes with").toStdString())
        ->type_name("NAME");
    add_text(command, "--form", "N", options.form, Help::tr("Which of a formula's alternatives, from 1"));
    command.add_flag("--no-guard", options.no_guard, Help::tr("Wrap a formula without its guard").toStdString());
    add_text(command, "--reference", "NAME|BUFFER=@PATH", options.reference,
             Help::tr("Compare with a serial function, another kernel or a file"));
    add_text(command, "--tolerance", "NUMBER", options.tolerance,
             Help::tr("How far a result may be from the reference"));
    add_text(command, "--max-registers", "N", options.max_registers, Help::tr("A cap on each thread's registers"));
    add_engine_options(command, options);
}

void add_measurements_option(CLI::App& command, LaunchOptions& options) {
    add_text(command, "--measurements", "FILE", options.measurements,
             Help::tr("Stored times to show where there is no card"));
}

CLI::App& add_check(CLI::App& program, CheckOptions& options) {
    CLI::App& command = *program.add_subcommand("check", Help::tr("Trace one launch and report").toStdString());
    add_launch_options(command, options.launch);
    command.get_option("FILE")->required();
    command.add_flag("--json", options.json, Help::tr("Report as JSON").toStdString());
    command.add_flag("--list", options.list, Help::tr("Only list the file's kernels").toStdString())
        ->excludes("--json");
    command.add_flag("--strict", options.strict, Help::tr("Let warnings fail too").toStdString());
    add_text(command, "--element", "BUFFER:X[,Y[,Z]]", options.element,
             Help::tr("List who read and wrote this element"));
    command.add_flag("--awkward", options.awkward,
                     Help::tr("Also try sizes that don't divide, and show the smallest that fails").toStdString());
    add_list(command, "--save", "BUFFER=PATH", options.saves, Help::tr("Save a result as .npy, .png or .jpg"));
    add_text(command, "--png", "PATH", options.png, Help::tr("Draw the first written buffer's owners"));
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

CLI::App& add_record(CLI::App& program, RecordOptions& options) {
    CLI::App& command =
        *program.add_subcommand("record", Help::tr("Run a whole program and check each of its launches").toStdString());
    command.add_option("FILE", options.launch.file, Help::tr("A .cu file with main()").toStdString())
        ->required()
        ->type_name("");
    command.footer(Help::tr("What follows -- is passed to the program.").toStdString());
    options.launch.build = "optimized";
    add_engine_options(command, options.launch);
    command.add_flag("--json", options.json, Help::tr("Report as JSON").toStdString());
    command.add_flag("--strict", options.strict, Help::tr("Let warnings fail too").toStdString());
    return command;
}

CLI::App& add_grade(CLI::App& program, GradeOptions& options) {
    CLI::App& command = *program.add_subcommand("grade", Help::tr("Judge answers to an exercise").toStdString());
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
    add_encoding_option(command, options.encoding);
    command.require_option();
    return command;
}

CLI::App& add_measure(CLI::App& program, MeasureOptions& options) {
    CLI::App& command =
        *program.add_subcommand("measure", Help::tr("Store this card's times, for those who have none").toStdString());
    command.add_option("OUTPUT", options.output, Help::tr("The .gridtimes file to write").toStdString())
        ->required()
        ->type_name("");
    command
        .add_option("FILE", options.files,
                    Help::tr("Kernels or scenarios to measure besides the built-in ones").toStdString())
        ->type_name("");
    return command;
}

/// The XDG specification says so. A relative one would scatter our files over the folders that we are started in.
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
    program.require_subcommand(0, 1);
    LaunchOptions window;
    add_launch_options(program, window);
    add_measurements_option(program, window);

    CheckOptions checked;
    const CLI::App& check_command = add_check(program, checked);
    SweepOptions swept;
    const CLI::App& sweep_command = add_sweep(program, swept);
    RecordOptions recorded;
    const CLI::App& record_command = add_record(program, recorded);
    if (char** dashes = std::find(argv, argv + argc, std::string_view("--"));
        dashes != argv + argc && argv[1] == std::string_view("record")) {
        recorded.arguments.assign(dashes + 1, argv + argc);
        argc = static_cast<int>(dashes - argv);
    }
    MeasureOptions measured;
    add_measure(program, measured);
    GradeOptions graded;
    const CLI::App& grade_command = add_grade(program, graded);
    const CLI::App& fetch_command = *program.add_subcommand(
        "fetch-toolkit", Help::tr("Fetch NVIDIA's compiler into your own folder").toStdString());
    const CLI::App& doctor_command =
        *program.add_subcommand("doctor", Help::tr("Check the toolkit, the card and OpenGL").toStdString());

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
    if (fetch_command.parsed()) return fetch_toolkit();
    if (check_command.parsed()) return check(checked);
    if (record_command.parsed()) return run_program(recorded);
    return sweep_command.parsed() ? sweep(swept) : measure(measured);
}

}  // namespace
}  // namespace gridlens::app

int main(int argc, char** argv) {
    gridlens::compile::serve_if_started_as_compiler(argc, argv);
    gridlens::app::ignore_relative_user_folders();
    gridlens::app::clean_up_on_interrupt();
    gridlens::ui::require_application();
    const QScopeGuard ending(gridlens::ui::end_application);
    try {
        const int status = gridlens::app::run(argc, argv);
        // A script must not take a lost report for a clean one.
        if (!std::cout.flush())
            throw gridlens::Error(gridlens::Problem::FileUnwritable,
                                  {gridlens::app::Help::tr("the report").toStdString(),
                                   gridlens::app::Help::tr("standard output is full or closed").toStdString()});
        return status;
    } catch (const std::exception&) {
        gridlens::ui::require_application();
        std::cerr << "gridlens: " << gridlens::wording::describe(gridlens::current_error()).toStdString() << '\n';
        return gridlens::app::exit_could_not_run;
    }
}
