#include "ui/wording/errors.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <span>
#include <utility>

#include "gpu/source/slips.h"
#include "ui/wording/quantities.h"

namespace gridlens::wording {
namespace {

struct Errors {
    Q_DECLARE_TR_FUNCTIONS(Errors)

public:
    static QString pattern(Problem problem);
};

// NOLINTNEXTLINE(readability-function-size): a table, kept as one switch so that the compiler finds a missing case
QString Errors::pattern(Problem problem) {
    switch (problem) {
    case Problem::FileUnreadable: return tr("Cannot read %1: %2.");
    case Problem::FileUnwritable: return tr("Cannot write %1: %2.");
    case Problem::FileTooLarge: return tr("%1 is larger than the limit of %2 MiB for such files.");
    case Problem::UnsupportedFile:
        return tr(
            "%1 is not a file that gridlens opens. Give a .gridlens file, or a .cu or .ptx file that holds text.");
    case Problem::BrokenImage: return tr("%1 cannot be opened as a PNG or JPEG picture: %2.");
    case Problem::BrokenArray: return tr("%1 cannot be opened as a NumPy .npy file: %2.");
    case Problem::BrokenScenario: return tr("%1 is damaged or is no gridlens file (%2). It has been left as it is.");
    case Problem::NewerScenario:
        return tr(
            "%1 was saved by a newer gridlens, in format %2; this one reads up to format %3. It has been left as it "
            "is.");
    case Problem::ArrayDoesNotFit: return tr("The %2 numbers given for %1 do not make whole elements of %3.");
    case Problem::NumberDoesNotFit: return tr("The data for %1 holds %2, which %3 cannot hold.");
    case Problem::CannotSaveAs: return tr("Cannot save %1. A buffer is saved as .npy, .png or .jpg.");
    case Problem::BadSave: return tr("“%1” names no buffer and file. Write BUFFER=PATH, such as out=result.npy.");
    case Problem::UnknownIndex: return tr("The formula has no variable named %1. It has: %2.");
    case Problem::UnknownForm: return tr("There is no form %1. The formula has %2.");
    case Problem::NotAFormula: return tr("%1 is only for a bare index formula, and this file holds a kernel.");
    case Problem::Slips: return tr("%1 has text that is not code. The window can repair it with one click.");
    case Problem::MissingHeader:
        return tr(
            "The header %2 was not found. Add its folder with -I FOLDER, or in the window with “Add its folder”.\n%1");
    case Problem::MissingAxis:
        return tr(
            "threadIdx, blockIdx, blockDim and gridDim have three parts, so arithmetic needs one of them, as in "
            "blockIdx.x.\n%1");
    case Problem::UnknownReference:
        return tr("There is no function or kernel named %1 to compare with. The file has: %2.");
    case Problem::ReferenceMismatch:
        return tr("The kernel has no argument to give to %1 for its parameter %2. Give the two the same names.");
    case Problem::ReferenceFailed: return tr("The reference %1 has an error of its own: %2, at line %3.");
    case Problem::ReferenceSize: return tr("The shape of %1 is %2, but that of the reference is %3.");
    case Problem::BadNumber:
        return tr("“%1” is not a number that %2 can take. Give a whole number from 0 to 4294967295.");
    case Problem::BadShape:
        return tr("“%1” is not a shape for %2. Give up to three whole numbers, such as 256, 16x16 or 8,8,4.");
    case Problem::EmptyBuffer: return tr("The buffer %1 needs at least one element.");
    case Problem::BadAssignment: return tr("“%1” is not an argument. Write NAME=VALUE, such as n=1000 or in=1024x768.");
    case Problem::BadFill: return tr("“%1” is not a fill. Choose zeros, ones, iota, picture or random.");
    case Problem::BadElement: return tr("“%1” is not an element. Write BUFFER:X[,Y[,Z]], such as out:37,21.");
    case Problem::BadScalar: return tr("“%1” is not a value for %2, whose type is %3.");
    case Problem::UnknownArgument: return tr("The kernel has no parameter named %1. It has: %2.");
    case Problem::UnknownBuffer: return tr("The kernel has no buffer named %1. It has: %2.");
    case Problem::ElementOutside: return tr("That element is outside %1, whose shape is %2.");
    case Problem::NothingWritten: return tr("There is no owner map to draw, because the kernel wrote to no buffer.");
    case Problem::BadArchitecture: return tr("“%1” is no compute capability. Write it as 8.6 or sm_86.");
    case Problem::UnknownArchitecture: return tr("There is no compute capability %1 to choose. This toolkit has: %2.");
    case Problem::BadRegisterCap: return tr("“%1” is no register cap. Give a number from %2 to %3.");
    case Problem::NotForMeasurements:
        return tr("Measurements are not written to %1. Give a name that ends in .gridtimes.");
    case Problem::BrokenMeasurements: return tr("%1 is damaged, or was not made by gridlens measure (%2).");
    case Problem::NewerMeasurements:
        return tr("%1 was made by a newer gridlens, in format %2; this one reads up to format %3.");
    case Problem::NoCompiler:
        return tr(
            "The CUDA compiler library NVRTC 12 or 13 could not be loaded (%1). Install the CUDA Toolkit, set "
            "GRIDLENS_CUDA to its folder, or let “gridlens fetch-toolkit” fetch it into your own folder.");
    case Problem::CompileFailed: return tr("The kernel does not compile.\n%1");
    case Problem::CompilerStopped:
        return tr("The compiler crashed, ran out of memory or took more than %1 s, and was stopped.");
    case Problem::NoKernel: return tr("%1 holds no kernel and no index formula. A kernel is a __global__ function.");
    case Problem::UnknownKernel:
        return tr(
            "There is no kernel named %1. The file has: %2. A template needs its arguments, as in 'scale<float>'.");
    case Problem::AmbiguousKernel: return tr("Choose a kernel with --kernel. The file has: %1.");
    case Problem::UnsupportedParameter:
        return tr("The parameter %1 has the type %2. Only numbers, pointers and plain structs of those can be passed.");
    case Problem::BadPtx: return tr("The compiler's PTX could not be read at line %1, near “%2”.");
    case Problem::BadDebugInfo:
        return tr("The kernel's parameters could not be read from the compiler's debug information.");
    case Problem::UnsupportedInstruction: return tr("gridlens cannot run the instruction “%1”, which line %2 needs.");
    case Problem::TooManyThreads: return tr("CUDA allows this launch, but gridlens traces at most %1 threads.");
    case Problem::TooManyElements: return tr("The buffer %1 is larger than the limit of %2 elements.");
    case Problem::TooManyVariables: return tr("The kernel uses more buffers and variables than the limit of %1.");
    case Problem::TooMuchLocalMemory:
        return tr("The kernel needs more than the limit of %1 KiB of local memory per thread.");
    case Problem::TooLargeToShow:
        return tr("The OpenGL driver has no room for this buffer. “gridlens check” can still trace it.");
    case Problem::NotAProgram:
        return tr("%1 has no main(), so there is no program to run. gridlens check runs one kernel of it.");
    case Problem::NotAnExercise:
        return tr(
            "%1 is no exercise. Give an exercise's .gridlens file, or the name of a built-in one; gridlens grade "
            "--list has them.");
    case Problem::SolutionFails:
        return tr("The exercise's own solution fails on case %1, so nothing can be judged by it.");
    case Problem::FetchFailed:
        return tr("The compiler could not be fetched. That needs a network, Python's pip, curl, unzip and zstd.\n%1");
    case Problem::NoNvcc:
        return tr("Building a program needs nvcc, which this CUDA Toolkit does not have. gridlens doctor tells more.");
    case Problem::LinkFailed: return tr("The program could not be linked:\n%1");
    case Problem::MissingDefinitions:
        return tr("The program needs code from another file or library, and gridlens builds one file only: %1.");
    case Problem::MissingCall: return tr("The program was stopped at line %2, because gridlens does not have %1.");
    case Problem::TooManyCalls:
        return tr("The program was stopped at the limit of %1 allocations, copies and launches.");
    case Problem::ProgramNotStarted: return tr("The program could not be started: %1.");
    case Problem::OutOfMemory: return tr("There is not enough memory for this launch. Try smaller buffers.");
    case Problem::NotEnoughMemory:
        return tr("This launch needs %1 MiB more memory, and only %2 MiB are free. Try smaller buffers.");
    case Problem::NestedTooDeep: return tr("Brackets are nested deeper than the limit of %1, at line %2.");
    case Problem::StoppedByUser: return tr("You stopped the run. Any change starts it again.");
    case Problem::OpenGlLost:
        return tr(
            "The graphics driver keeps resetting OpenGL, so nothing can be drawn. Save your work and start again.");
    case Problem::NoDriver: return tr("No NVIDIA driver is installed.");
    case Problem::NoCard: return tr("The NVIDIA driver found no usable card (%1).");
    case Problem::NoCardInUse:
        return tr("None. Everything but timing works without one; with an NVIDIA card, install its driver.");
    case Problem::DriverTooOld:
        return tr(
            "The NVIDIA driver runs CUDA up to %1, but the compiler is CUDA %2. Update the driver, or install the "
            "CUDA %1 Toolkit and set GRIDLENS_CUDA to its folder.");
    case Problem::CardTooOld:
        return tr("CUDA %2 cannot compile for the %1. Install CUDA 12 and set GRIDLENS_CUDA to its folder.");
    case Problem::CardOutOfMemory: return tr("The card does not have enough free memory for this launch.");
    case Problem::CardFailed: return tr("The card failed with %1 in %2.");
    case Problem::CardSilent: return tr("The card did not answer for %1 s.");
    case Problem::AsWrittenTooCostly:
        return tr("Without optimisation, the kernel needs more steps, time or memory than a launch may have.");
    case Problem::TooLongForDisplay:
        return tr("This card drives a display, and a block of this launch takes longer than it allows.");
    case Problem::NoInterop:
        return tr(
            "OpenGL does not run on the CUDA card (%1), so pictures are copied through the host. On a laptop with "
            "two graphics chips, start with __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia. WSL2 and "
            "forwarded displays have no interop.");
    case Problem::InteropOff: return tr("GRIDLENS_NO_INTEROP is set, so pictures are copied through the host.");
    case Problem::NoDisplay:
        return tr("There is no display to open a window on. Set DISPLAY, or use “gridlens check”, which needs none.");
    case Problem::NoOpenGl:
        return tr(
            "The window needs OpenGL 3.3, which this display does not offer. Install your graphics driver or Mesa "
            "(libgl1-mesa-dri), or use “gridlens check”, which needs none.");
    case Problem::NotText:
        return tr(
            "%1 holds zero bytes, so it is not text in the encoding that is set. If it is UTF-16 with no byte order "
            "mark, save it as UTF-8, or give --encoding UTF-16LE or UTF-16BE.");
    case Problem::UnknownEncoding:
        return tr("There is no encoding named %1. Try UTF-8, GB18030, Big5, Shift-JIS or Windows-1252.");
    case Problem::AmbiguousEncoding:
        return tr(
            "%1 is not UTF-8, and the comment at its line %2 ends in a byte that is either a backslash or half of a "
            "character. A backslash would make the next line a comment too. Name the encoding, as with --encoding "
            "GB18030, or choose it in the window.");
    case Problem::UnreadBytes:
        return tr(
            "%1 holds bytes that cannot be read in the encoding that is set, and saving over it would lose them. "
            "Choose its encoding first, or save under another name.");
    case Problem::NotEncodable:
        return tr(
            "%1 was not saved, because its encoding, %2, lacks a character of the text. Save it under another name, "
            "which uses UTF-8.");
    case Problem::OutputIsInput:
        return tr(
            "%1 is one of this run's inputs, or another of its outputs, so nothing is written there. Choose another "
            "name.");
    case Problem::UnsupportedData:
        return tr(
            "%1 is not data that gridlens reads. Give a NumPy .npy file or a PNG or JPEG picture. To convert an .npz "
            "or .csv file, load it in NumPy and write one array with numpy.save.");
    case Problem::FieldsDoNotMatch:
        return tr("The records of the .npy file have the fields %1, but %2 has %3. Give the fields the same names.");
    case Problem::OutsideHeader:
        return tr(
            "This text includes a file by an absolute path, by a path with “..” or through a macro. A stored scenario, "
            "a pasted text or an answer may include only its own headers, the toolkit's and the system's.");
    case Problem::BrokenName: return tr("“%1” runs over several lines, which a macro or a kernel's name cannot.");
    case Problem::NoHostCompiler: return tr("nvcc needs a C++ compiler for host code, and found none. Install g++.");
    case Problem::TemporaryFolderFull:
        return tr("The temporary folder %1 is full. Make room there, or set TMPDIR to another folder.");
    case Problem::TemporaryFolderNoExec:
        return tr(
            "Programs cannot be run from the temporary folder %1, because it is mounted with noexec. Set TMPDIR to "
            "another folder.");
    case Problem::Internal: break;
    }
    return tr("gridlens met an internal error: %1");
}

QString describe_slip(const source::Slip& slip) {
    constexpr int most_quoted = 24;
    const QString found = text(slip.found).trimmed();
    const QString code = QStringLiteral("U+%1").arg(
        QString::number(text(slip.found).front().unicode(), 16).toUpper().rightJustified(4, '0'));
    switch (slip.kind) {
    case source::Slip::FullWidth:
        if (found.isEmpty()) return Errors::tr("This is a full-width space (%1).").arg(code);
        return Errors::tr("%1 is a full-width character (%2), where code needs “%3”.")
            .arg(found, code, text(slip.meant));
    case source::Slip::CurlyQuote:
        return Errors::tr("%1 is a curly quote (%2), where code needs a straight one.").arg(found, code);
    case source::Slip::Dash:
        return Errors::tr("%1 is a typographic dash (%2), where code needs “%3”.").arg(found, code, text(slip.meant));
    case source::Slip::Invisible: return Errors::tr("There is an invisible character here (%1).").arg(code);
    case source::Slip::LineNumber:
        return Errors::tr("The lines start with their numbers, which were copied along with the code.");
    case source::Slip::Prose: break;
    }
    return Errors::tr("“%1” is prose, not code; it needs // before it.")
        .arg(found.size() > most_quoted ? found.left(most_quoted) + QChar(u'…') : found);
}

/// Line numbers are told once, and not on every line.
std::vector<source::Slip> slips_to_tell(const std::string& source) {
    std::vector<source::Slip> slips = source::find_slips(source);
    bool has_told = false;
    std::erase_if(slips, [&](const source::Slip& slip) {
        return slip.kind == source::Slip::LineNumber && std::exchange(has_told, true);
    });
    return slips;
}

QString list_slips(const std::string& file, const std::string& source) {
    constexpr std::size_t most_listed = 30;
    const std::vector<source::Slip> slips = slips_to_tell(source);
    QString lines;
    for (const source::Slip& slip : std::span(slips).first(std::min(slips.size(), most_listed)))
        lines += QStringLiteral("\n%1:%2:%3: %4")
                     .arg(text(file), QString::number(slip.line), QString::number(slip.column), describe_slip(slip));
    return slips.size() > most_listed ? lines + '\n' + Errors::tr("…and %1 more.").arg(slips.size() - most_listed)
                                      : lines;
}

}  // namespace

QString describe(const Error& error) {
    QString pattern = Errors::pattern(error.problem());
    if (error.problem() == Problem::Slips)
        return pattern.arg(text(error.values()[1])) + list_slips(error.values()[1], error.values()[2]);
    const auto value = [&](std::size_t index) {
        const QString given = text(error.values()[index]).trimmed();
        return given.isEmpty() ? Errors::tr("(none)") : given;
    };
    // All at once, so that a % in one value is not taken for the place of the next.
    switch (error.values().size()) {
    case 0: return pattern;
    case 1: return pattern.arg(value(0));
    case 2: return pattern.arg(value(0), value(1));
    default: return pattern.arg(value(0), value(1), value(2));
    }
}

std::map<int, QString> errors_by_line(const Error& error, const std::string& file) {
    std::map<int, QString> lines;
    if (error.problem() == Problem::UnsupportedInstruction) lines[text(error.values()[1]).toInt()] = describe(error);
    if (error.problem() == Problem::BadPtx && file.ends_with(".ptx"))
        lines[text(error.values()[0]).toInt()] = describe(error);
    if (error.problem() == Problem::Slips)
        for (const source::Slip& slip : slips_to_tell(error.values()[2])) lines.emplace(slip.line, describe_slip(slip));
    if (error.problem() != Problem::CompileFailed && error.problem() != Problem::MissingAxis &&
        error.problem() != Problem::MissingHeader)
        return lines;
    // The second form is the host compiler's.
    const QRegularExpression entry("^(?:.*/)?" + QRegularExpression::escape(text(file)) +
                                       R"([(:](\d+)(?:\)|:\d+): (?:catastrophic |fatal )?error[^:]*: (.*))",
                                   QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : entry.globalMatch(text(error.values()[0])))
        lines.emplace(match.captured(1).toInt(), match.captured(2));
    return lines;
}

}  // namespace gridlens::wording
