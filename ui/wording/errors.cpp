#include "ui/wording/errors.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <span>
#include <utility>

#include "gpu/source/paste_errors.h"
#include "ui/wording/quantities.h"

namespace gridlens::wording {
namespace {

struct Errors {
    Q_DECLARE_TR_FUNCTIONS(Errors)

public:
    static QString pattern(ErrorKind problem);
};

// NOLINTNEXTLINE(readability-function-size): a table, kept as one switch so that the compiler finds a missing case
QString Errors::pattern(ErrorKind problem) {
    switch (problem) {
    case ErrorKind::FileUnreadable: return tr("Cannot read %1: %2.");
    case ErrorKind::FileUnwritable: return tr("Cannot write %1: %2.");
    case ErrorKind::FileTooLarge: return tr("%1 is larger than the limit of %2 MiB for such files.");
    case ErrorKind::UnsupportedFile:
        return tr(
            "%1 is not a file that gridlens opens. Give a .gridlens file, or a .cu or .ptx file that holds text.");
    case ErrorKind::BrokenImage: return tr("%1 cannot be opened as a PNG or JPEG picture: %2.");
    case ErrorKind::BrokenArray: return tr("%1 cannot be opened as a NumPy .npy file: %2.");
    case ErrorKind::BrokenScenario:
        return tr("%1 is damaged or is not a gridlens file (%2). The file was not changed.");
    case ErrorKind::NewerScenario:
        return tr(
            "%1 was saved by a newer gridlens, in format %2, but this version reads only up to format %3. The file was "
            "not changed.");
    case ErrorKind::ArrayDoesNotFit:
        return tr("The %2 numbers given for %1 do not divide into whole elements of type %3.");
    case ErrorKind::NumberDoesNotFit: return tr("The data for %1 contains %2, which does not fit in the type %3.");
    case ErrorKind::OtherLongSize:
        return tr(
            "Each element of %1 had %2 bytes when this launch was recorded, but has %3 here. The usual cause is "
            "“long”, which has 8 bytes on Linux and 4 on Windows. Record the program again on this computer, or use "
            "“long long”.");
    case ErrorKind::CannotSaveAs: return tr("Cannot save %1. A buffer can be saved only as .npy, .png or .jpg.");
    case ErrorKind::BadSave:
        return tr("“%1” does not name a buffer and a file. Write BUFFER=PATH, such as out=result.npy.");
    case ErrorKind::UnknownIndex: return tr("The formula has no variable named %1. It has: %2.");
    case ErrorKind::UnknownForm: return tr("There is no form %1. The formula's last form is number %2.");
    case ErrorKind::NotAFormula: return tr("%1 applies only to a bare index formula, but this file contains a kernel.");
    case ErrorKind::PasteErrors: return tr("%1 has text that is not code. The window can repair it with one click.");
    case ErrorKind::MissingHeader:
        return tr(
            "The header %2 was not found. Add its folder with -I FOLDER, or in the window with “Add its folder”.\n%1");
    case ErrorKind::MissingAxis:
        return tr(
            "threadIdx, blockIdx, blockDim and gridDim each have the parts x, y and z. Name the one that you mean, as "
            "in blockIdx.x.\n%1");
    case ErrorKind::UnknownReference:
        return tr("There is no function or kernel named %1 to compare with. The file has: %2.");
    case ErrorKind::ReferenceMismatch:
        return tr(
            "The reference %1 has a parameter %2 that matches none of the kernel's. Give both functions the same "
            "parameter names.");
    case ErrorKind::ReferenceFailed: return tr("The reference %1 has an error of its own: %2, at line %3.");
    case ErrorKind::ReferenceSize: return tr("The shape of %1 is %2, but the shape of the reference is %3.");
    case ErrorKind::BadNumber:
        return tr("“%1” is not a number that %2 can take. Give a whole number from 0 to 4294967295.");
    case ErrorKind::BadShape:
        return tr("“%1” is not a shape for %2. Give up to three whole numbers, such as 256, 16x16 or 8,8,4.");
    case ErrorKind::EmptyBuffer: return tr("The buffer %1 needs at least one element.");
    case ErrorKind::BadAssignment:
        return tr("“%1” is not an argument. Write NAME=VALUE, such as n=1000 or in=1024x768.");
    case ErrorKind::BadFill:
        return tr("“%1” is not a fill. Choose zeros, ones, iota, small, offsets, picture or random.");
    case ErrorKind::BadBufferShape:
        return tr(
            "“%1” is not a shape for %2. Give whole numbers such as 256 or 16x16, values such as [3,1,7], or text in "
            "double quotes. In a shell, put single quotes around the whole argument.");
    case ErrorKind::BadData:
        return tr("The values for %1 cannot be read at “%2”. Write them as [3,1,7], as [[1,2],[3,4]] or as \"text\".");
    case ErrorKind::RaggedRows: return tr("The rows of %1 must all have the same length.");
    case ErrorKind::TooManyValues: return tr("%1 was given %2 values, but has room for only %3.");
    case ErrorKind::BadCondition:
        return tr(
            "The condition “%1” on line %2 cannot be evaluated. It can use numbers, threadIdx and blockIdx, constants, "
            "and the variables that are in scope there.");
    case ErrorKind::BadBlock:
        return tr("“%1” is not a block of this grid, whose shape is %2. Write X[,Y[,Z]], counting from 0.");
    case ErrorKind::CannotShrink:
        return tr(
            "No smaller launch was found in which this kernel stays right. Set the sizes yourself, under “Sizes and "
            "data”.");
    case ErrorKind::NoSteps:
        return tr("This launch cannot be shown step by step, because its debug build cannot be launched.");
    case ErrorKind::BadElement: return tr("“%1” is not an element. Write BUFFER:X[,Y[,Z]], such as out:37,21.");
    case ErrorKind::BadScalar: return tr("“%1” is not a value for %2, whose type is %3.");
    case ErrorKind::UnknownArgument: return tr("The kernel has no parameter named %1. It has: %2.");
    case ErrorKind::UnknownBuffer: return tr("The kernel has no buffer named %1. It has: %2.");
    case ErrorKind::ElementOutside: return tr("That element is outside %1, whose shape is %2.");
    case ErrorKind::NothingWritten: return tr("There is no owner map to draw, because the kernel wrote to no buffer.");
    case ErrorKind::BadArchitecture: return tr("“%1” is not a compute capability. Write it as 8.6 or sm_86.");
    case ErrorKind::UnknownArchitecture:
        return tr("Compute capability %1 is not available. This CUDA Toolkit supports: %2.");
    case ErrorKind::BadRegisterCap: return tr("“%1” is not a valid register cap. Give a number from %2 to %3.");
    case ErrorKind::NotForMeasurements:
        return tr("Cannot write measurements to %1. Give a name that ends in .gridtimes.");
    case ErrorKind::BrokenMeasurements: return tr("%1 is damaged, or was not made by gridlens measure (%2).");
    case ErrorKind::NewerMeasurements:
        return tr("%1 was made by a newer gridlens, in format %2, but this version reads only up to format %3.");
    case ErrorKind::NoCompiler:
        return tr(
            "The CUDA compiler library NVRTC 12 or 13 could not be loaded (%1). Install the CUDA Toolkit, set "
            "GRIDLENS_CUDA to its folder, or run “gridlens fetch-toolkit” to download the compiler into your own "
            "folder.");
    case ErrorKind::CompileFailed: return tr("The kernel does not compile.\n%1");
    case ErrorKind::CompilerStopped:
        return tr("The compiler crashed, ran out of memory or took more than %1 s, and was stopped.");
    case ErrorKind::NoKernel:
        return tr("%1 contains no kernel and no index formula. A kernel is a __global__ function.");
    case ErrorKind::UnknownKernel:
        return tr(
            "There is no kernel named %1. The file has: %2. A template needs its arguments, as in 'scale<float>'.");
    case ErrorKind::AmbiguousKernel: return tr("Choose a kernel with --kernel. The file has: %1.");
    case ErrorKind::UnsupportedParameter:
        return tr(
            "The parameter %1 has the type %2. gridlens can pass only numbers, pointers and plain structs made of "
            "those.");
    case ErrorKind::BadPtx: return tr("The compiler's PTX could not be read at line %1, near “%2”.");
    case ErrorKind::BadDebugInfo:
        return tr("The kernel's parameters could not be read from the compiler's debug information.");
    case ErrorKind::UnsupportedInstruction: return tr("gridlens cannot run the instruction “%1”, which line %2 needs.");
    case ErrorKind::TooManyThreads:
        return tr(
            "CUDA allows this launch, but gridlens traces at most %1 threads. To check only its bounds, use gridlens "
            "check --corners.");
    case ErrorKind::TooManyElements: return tr("The buffer %1 is larger than the limit of %2 elements.");
    case ErrorKind::TooManyVariables: return tr("The kernel uses more buffers and variables than the limit of %1.");
    case ErrorKind::TooMuchLocalMemory:
        return tr("The kernel needs more than the limit of %1 KiB of local memory per thread.");
    case ErrorKind::HeapTooLarge:
        return tr(
            "With malloc or new, the kernel allocates more than the limit of %1 MiB. Memory that it frees counts too, "
            "because gridlens uses that again only in a later launch.");
    case ErrorKind::TooManyTextures:
        return tr("The program has more than the limit of %1 texture and surface objects at once.");
    case ErrorKind::LaunchesTooDeep: return tr("Kernels launch each other more than the limit of %1 levels deep.");
    case ErrorKind::TooLargeToShow:
        return tr("The OpenGL driver has no room for this buffer. “gridlens check” can still trace it.");
    case ErrorKind::NotAProgram:
        return tr("%1 has no main(), so there is no program to run. Use “gridlens check” to run one of its kernels.");
    case ErrorKind::NotAnExercise:
        return tr(
            "%1 is not an exercise. Give an exercise's .gridlens file, or the name of a built-in exercise from "
            "“gridlens grade --list”.");
    case ErrorKind::SolutionFails:
        return tr("The exercise's own solution fails on case %1, so the exercise cannot be used to grade answers.");
    case ErrorKind::SolutionIsWrong: return tr("The solution does not pass, so no answer could. %1");
    case ErrorKind::StartPasses:
        return tr("The starting code already passes. Remove or break the part that students should write.");
    case ErrorKind::NotCompilable:
        return tr("This solution gives other results once it is compiled, so no handout can be made of it.");
    case ErrorKind::NotForCourses: return tr("The name %1 must end in .gridlens.");
    case ErrorKind::NotACourse:
        return tr("There are no lessons or exercises in %1, or in the folders directly in it. %2");
    case ErrorKind::UnknownExportForm:
        return tr(
            "The name %1 must end in .svg, .png or .pdf for a figure, in .gif for the steps in motion, or in .html for "
            "a page.");
    case ErrorKind::NotForLessons:
        return tr("A whole lesson cannot be written to %1. Use .html for a deck, or .pdf for a handout.");
    case ErrorKind::UnknownView: return tr("There is no view named %1. The views are %2.");
    case ErrorKind::ExportTooLarge:
        return tr(
            "The picture would have %1 × %2 pixels, but the limit is %3 million. Use a smaller scale, or SVG or PDF, "
            "which stay sharp at any size.");
    case ErrorKind::LessonTooLong:
        return tr("The lesson has %1 steps, but at most %2 can be exported. Split it into several lessons.");
    case ErrorKind::NothingRecorded: return tr("There are no steps to show, because the kernel did not run.");
    case ErrorKind::FetchFailed:
        return tr("The compiler could not be fetched. Check the network connection, and try again.\n%1");
    case ErrorKind::NoNvcc:
        return tr(
            "Running a whole program needs a compiler for its host code. “gridlens fetch-toolkit” downloads one into "
            "your own folder.");
    case ErrorKind::NeedsToolkit:
        return tr(
            "NVIDIA's header %1 may not be shipped with gridlens. “gridlens fetch-toolkit” downloads it into your own "
            "folder.");
    case ErrorKind::NoToolkitToFetch: return tr("NVIDIA's compiler cannot be fetched for this kind of machine (%1).");
    case ErrorKind::BuildNeedsLinux:
        return tr(
            "“gridlens build” works only on Linux. Give the program's source files to “gridlens record” instead.");
    case ErrorKind::LinkFailed: return tr("The program could not be linked:\n%1");
    case ErrorKind::MissingDefinitions:
        return tr(
            "The program needs this code from another file or library: %1. Give all of its source files, or build it "
            "with “gridlens build”.");
    case ErrorKind::MissingCall: return tr("The program was stopped at line %2, because gridlens does not support %1.");
    case ErrorKind::TooManyCalls:
        return tr("The program was stopped at the limit of %1 allocations, copies and launches.");
    case ErrorKind::ProgramNotStarted: return tr("The program could not be started: %1.");
    case ErrorKind::NotBuiltHere:
        return tr(
            "%1 is neither a source file nor a CUDA program that gridlens has built. Delete what your build has made "
            "so far, for example with “make clean”, and build again with “gridlens build -- make”.");
    case ErrorKind::BuiltByOtherRelease:
        return tr("%1 was built by another release of gridlens. Delete it, and build it again with “gridlens build”.");
    case ErrorKind::ChangedSinceBuild:
        return tr("%1 has changed since %2 was built. Build it again with “gridlens build”.");
    case ErrorKind::NotAProjectFile:
        return tr(
            "%1 cannot be compiled into a program. Give .cu, .cpp and .c files, and put the program's own arguments "
            "after --.");
    case ErrorKind::NoDrawingLibrary:
        return tr(
            "This program draws with OpenGL, but the header %1 is not installed. On Debian or Ubuntu, install "
            "freeglut3-dev and libglew-dev. “gridlens check” can run its kernels without them.");
    case ErrorKind::BuildNotStarted: return tr("The command %1 could not be started: %2.");
    case ErrorKind::OutOfMemory: return tr("There is not enough memory for this launch. Try smaller buffers.");
    case ErrorKind::NotEnoughMemory:
        return tr("This launch needs %1 MiB more memory, and only %2 MiB are free. Try smaller buffers.");
    case ErrorKind::NestedTooDeep: return tr("Brackets are nested deeper than the limit of %1, at line %2.");
    case ErrorKind::StoppedByUser: return tr("You stopped the run. Change the code or the launch to run it again.");
    case ErrorKind::OpenGlLost:
        return tr(
            "The graphics driver keeps resetting OpenGL, so nothing can be drawn. Save your work and restart "
            "gridlens.");
    case ErrorKind::NoDriver: return tr("No NVIDIA driver is installed.");
    case ErrorKind::NoCard: return tr("The NVIDIA driver found no usable GPU (%1).");
    case ErrorKind::NoCardInUse:
        return tr(
            "No GPU is in use. Everything except timing works without one. If you have an NVIDIA GPU, install its "
            "driver.");
    case ErrorKind::DriverTooOld:
        return tr(
            "The NVIDIA driver supports CUDA up to %1, but the compiler is CUDA %2. Update the driver, or install the "
            "CUDA %1 Toolkit and set GRIDLENS_CUDA to its folder.");
    case ErrorKind::CardTooOld:
        return tr("CUDA %2 cannot compile for the %1. Install CUDA 12 and set GRIDLENS_CUDA to its folder.");
    case ErrorKind::CardOutOfMemory: return tr("The GPU does not have enough free memory for this launch.");
    case ErrorKind::CardFailed: return tr("The GPU reported the error %1 in the call %2.");
    case ErrorKind::CardSilent: return tr("The GPU did not respond for %1 s.");
    case ErrorKind::DebugBuildTooCostly:
        return tr("The debug build (-G) needs more steps, time or memory than a launch is allowed.");
    case ErrorKind::TooLongForCard:
        return tr(
            "This GPU also drives a display, which limits how long a kernel may run. A block of this launch takes "
            "longer than that.");
    case ErrorKind::NoInterop:
        return tr(
            "OpenGL does not run on the GPU that CUDA uses (%1), so pictures are copied through the host. On a laptop "
            "with two GPUs, start with __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia. WSL2 and "
            "forwarded displays do not support CUDA-OpenGL interop.");
    case ErrorKind::InteropOff: return tr("GRIDLENS_NO_INTEROP is set, so pictures are copied through the host.");
    case ErrorKind::NoDisplay:
        return tr(
            "There is no display to open a window on. Set DISPLAY, or use “gridlens check”, which needs no display.");
    case ErrorKind::NoOpenGl:
        return tr(
            "This display does not offer OpenGL 3.3, so the CPU draws the canvas, which is slower. A graphics driver "
            "brings OpenGL.");
    case ErrorKind::NotText:
        return tr(
            "%1 contains null bytes, so it is not text in the chosen encoding. If it is UTF-16 with no byte order "
            "mark, save it as UTF-8, or give --encoding UTF-16LE or UTF-16BE.");
    case ErrorKind::UnknownEncoding:
        return tr("There is no encoding named %1. Try UTF-8, GB18030, Big5, Shift-JIS or Windows-1252.");
    case ErrorKind::AmbiguousEncoding:
        return tr(
            "%1 is not UTF-8, and the comment at its line %2 ends in a byte that is either a backslash or half of a "
            "character. A backslash would make the next line a comment too. Name the encoding, as with --encoding "
            "GB18030, or choose it in the window.");
    case ErrorKind::UnreadBytes:
        return tr(
            "%1 contains bytes that cannot be read in the chosen encoding, and saving over it would lose them. Choose "
            "its encoding first, or save under another name.");
    case ErrorKind::NotEncodable:
        return tr(
            "%1 was not saved, because the text has a character that its encoding, %2, cannot store. Save it under "
            "another name, and the new file will be UTF-8.");
    case ErrorKind::OutputIsInput:
        return tr(
            "%1 is already an input or another output of this run, so gridlens will not overwrite it. Choose another "
            "name.");
    case ErrorKind::UnsupportedData:
        return tr(
            "%1 is not data that gridlens reads. Give a NumPy .npy file or a PNG or JPEG picture. To convert an .npz "
            "or .csv file, load it in NumPy and write one array with numpy.save.");
    case ErrorKind::FieldsDoNotMatch:
        return tr("The records of the .npy file have the fields %1, but %2 has %3. Give the fields the same names.");
    case ErrorKind::OutsideHeader:
        return tr(
            "This code includes a file by an absolute path, by a path with “..” or through a macro. A saved scenario, "
            "pasted code or an answer may include only its own headers, CUDA's headers and system headers.");
    case ErrorKind::BrokenName:
        return tr("“%1” has a line break in it. A macro or a kernel's name must be on one line.");
    case ErrorKind::NoHostCompiler:
        return tr(
            "nvcc needs a C++ compiler for host code, and found none. Install g++, or run “gridlens fetch-toolkit” to "
            "download one into your own folder.");
    case ErrorKind::TemporaryFolderFull:
        return tr("The temporary folder %1 is full. Make room there, or set TMPDIR to another folder.");
    case ErrorKind::TemporaryFolderNoExec:
        return tr(
            "Programs cannot be run from the temporary folder %1, because it is mounted with noexec. Set TMPDIR to "
            "another folder.");
    case ErrorKind::Internal: break;
    }
    return tr("gridlens met an internal error: %1");
}

QString describe_paste_error(const source::PasteError& paste_error) {
    constexpr int most_quoted = 24;
    const QString found = text(paste_error.found).trimmed();
    const QString code = QStringLiteral("U+%1").arg(
        QString::number(text(paste_error.found).front().unicode(), 16).toUpper().rightJustified(4, '0'));
    switch (paste_error.kind) {
    case source::PasteError::FullWidth:
        if (found.isEmpty()) return Errors::tr("This is a full-width space (%1).").arg(code);
        return Errors::tr("%1 is a full-width character (%2), where code needs “%3”.")
            .arg(found, code, text(paste_error.meant));
    case source::PasteError::CurlyQuote:
        return Errors::tr("%1 is a curly quote (%2), where code needs a straight one.").arg(found, code);
    case source::PasteError::Dash:
        return Errors::tr("%1 is a typographic dash (%2), where code needs “%3”.")
            .arg(found, code, text(paste_error.meant));
    case source::PasteError::Invisible: return Errors::tr("There is an invisible character here (%1).").arg(code);
    case source::PasteError::LineNumber:
        return Errors::tr("The lines start with line numbers, which were copied along with the code.");
    case source::PasteError::Prose: break;
    }
    return Errors::tr("“%1” is prose, not code; it needs // before it.")
        .arg(found.size() > most_quoted ? found.left(most_quoted) + QChar(u'…') : found);
}

/// Pasted line numbers are reported once, not once per line.
std::vector<source::PasteError> paste_errors_to_tell(const std::string& source) {
    std::vector<source::PasteError> paste_errors = source::find_paste_errors(source);
    bool has_told = false;
    std::erase_if(paste_errors, [&](const source::PasteError& paste_error) {
        return paste_error.kind == source::PasteError::LineNumber && std::exchange(has_told, true);
    });
    return paste_errors;
}

QString list_paste_errors(const std::string& file, const std::string& source) {
    constexpr std::size_t most_listed = 30;
    const std::vector<source::PasteError> paste_errors = paste_errors_to_tell(source);
    QString lines;
    for (const source::PasteError& paste_error :
         std::span(paste_errors).first(std::min(paste_errors.size(), most_listed)))
        lines += QStringLiteral("\n%1:%2:%3: %4")
                     .arg(text(file), QString::number(paste_error.line), QString::number(paste_error.column),
                          describe_paste_error(paste_error));
    return paste_errors.size() > most_listed
               ? lines + '\n' + Errors::tr("…and %1 more.").arg(paste_errors.size() - most_listed)
               : lines;
}

}  // namespace

QString describe(const Error& error) {
    QString pattern = Errors::pattern(error.kind());
    if (error.kind() == ErrorKind::PasteErrors)
        return pattern.arg(text(error.values()[1])) + list_paste_errors(error.values()[1], error.values()[2]);
    const auto value = [&](std::size_t index) {
        QString given = text(error.values()[index]).trimmed();
        // Windows ends its reasons with a full stop, and so do these patterns.
        const bool is_reason =
            index == 1 && (error.kind() == ErrorKind::FileUnreadable || error.kind() == ErrorKind::FileUnwritable);
        if (is_reason && (given.endsWith(u'.') || given.endsWith(u'。'))) given.chop(1);
        return given.isEmpty() ? Errors::tr("(none)") : given;
    };
    // All values are substituted in one call, so that a % in one value is not mistaken for a placeholder.
    switch (error.values().size()) {
    case 0: return pattern;
    case 1: return pattern.arg(value(0));
    case 2: return pattern.arg(value(0), value(1));
    default: return pattern.arg(value(0), value(1), value(2));
    }
}

std::map<int, QString> errors_by_line(const Error& error, const std::string& file) {
    std::map<int, QString> lines;
    if (error.kind() == ErrorKind::UnsupportedInstruction) lines[text(error.values()[1]).toInt()] = describe(error);
    if (error.kind() == ErrorKind::BadPtx && file.ends_with(".ptx"))
        lines[text(error.values()[0]).toInt()] = describe(error);
    if (error.kind() == ErrorKind::PasteErrors)
        for (const source::PasteError& paste_error : paste_errors_to_tell(error.values()[2]))
            lines.emplace(paste_error.line, describe_paste_error(paste_error));
    if (error.kind() != ErrorKind::CompileFailed && error.kind() != ErrorKind::MissingAxis &&
        error.kind() != ErrorKind::MissingHeader)
        return lines;
    // NVRTC writes `file(line)`, and the host compiler writes `file:line:column`.
    const QRegularExpression entry("^(?:.*/)?" + QRegularExpression::escape(text(file)) +
                                       R"([(:](\d+)(?:\)|:\d+): (?:catastrophic |fatal )?error[^:]*: (.*))",
                                   QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : entry.globalMatch(text(error.values()[0])))
        lines.emplace(match.captured(1).toInt(), match.captured(2));
    return lines;
}

}  // namespace gridlens::wording
