#pragma once

#include <exception>
#include <stop_token>
#include <string>
#include <vector>

namespace gridlens {

/// Why something could not run. The comment on each kind lists its `Error::values`, from which `ui/wording` makes the
/// message.
enum class ErrorKind {
    FileUnreadable,     // path, reason
    FileUnwritable,     // path, reason
    FileTooLarge,       // path, limit in MiB
    UnsupportedFile,    // path
    UnsupportedData,    // path
    OutputIsInput,      // path
    NotEncodable,       // path, encoding
    UnreadBytes,        // path
    AmbiguousEncoding,  // file, line
    UnknownEncoding,    // its name
    NotText,            // path
    BrokenImage,        // path, reason
    BrokenArray,        // path, reason
    BrokenScenario,     // path, reason
    NewerScenario,      // path, its format, ours
    ArrayDoesNotFit,    // buffer, how many numbers, type
    FieldsDoNotMatch,   // the file's fields, type, its members
    NumberDoesNotFit,   // buffer, number, type
    OtherLongSize,      // buffer, the bytes of an element as stored and here
    CannotSaveAs,       // path
    BadSave,            // text
    BrokenName,         // the text
    UnknownIndex,       // name, the formula's variables
    UnknownForm,        // number, how many there are
    NotAFormula,        // option
    PasteErrors,        // the compiler's log, the file's name, its text
    MissingHeader,      // the compiler's log, the header
    OutsideHeader,      //
    MissingAxis,        // the compiler's log
    UnknownReference,   // name, the file's functions
    ReferenceMismatch,  // reference, its parameter
    ReferenceFailed,    // reference, kind of finding, line
    ReferenceSize,      // buffer, its shape, the reference's
    NotAnExercise,      // path
    SolutionFails,      // the case's number
    SolutionIsWrong,    // what is wrong with it
    StartPasses,
    NotCompilable,
    NotForCourses,      // path
    NotACourse,         // path, why its first file was left out
    UnknownExportForm,  // path
    NotForLessons,      // path
    UnknownView,        // text, the known names
    ExportTooLarge,     // width, height, limit in megapixels
    LessonTooLong,      // steps, limit
    NothingRecorded,
    FetchFailed,     // the end of the installer's output
    BadNumber,       // text, what it was given for
    BadShape,        // text, what it was given for
    EmptyBuffer,     // name
    BadAssignment,   // text
    BadFill,         // text
    BadBufferShape,  // text, name
    BadData,         // name, the text from the mistake on
    RaggedRows,      // name
    TooManyValues,   // name, given, room
    BadCondition,    // text, line
    BadBlock,        // text, grid
    NoSteps,
    CannotShrink,
    BadElement,              // text
    BadScalar,               // text, parameter, type
    UnknownArgument,         // name, the kernel's parameters
    UnknownBuffer,           // name, the kernel's buffers
    ElementOutside,          // buffer, its shape
    NothingWritten,          //
    BadArchitecture,         // text
    UnknownArchitecture,     // the one given, those that there are
    BadRegisterCap,          // text, fewest, most
    NotForMeasurements,      // path
    BrokenMeasurements,      // path, reason
    NewerMeasurements,       // path, its format, ours
    NoCompiler,              // the loader's reason
    TemporaryFolderNoExec,   // its path
    TemporaryFolderFull,     // its path
    NoHostCompiler,          //
    CompileFailed,           // the compiler's log
    CompilerStopped,         // time limit in seconds
    NoKernel,                // file
    UnknownKernel,           // name, the file's kernels
    AmbiguousKernel,         // the file's kernels
    UnsupportedParameter,    // name, type
    BadPtx,                  // line, the text found there
    BadDebugInfo,            //
    UnsupportedInstruction,  // instruction, source line
    TooManyThreads,          // limit
    TooManyElements,         // buffer, limit
    TooManyVariables,        // limit
    TooMuchLocalMemory,      // limit in KiB
    HeapTooLarge,            // limit in MiB
    TooManyTextures,         // limit
    LaunchesTooDeep,         // limit
    NestedTooDeep,           // limit, line
    OutOfMemory,             //
    NotEnoughMemory,         // MiB needed, MiB free
    StoppedByUser,           //
    NotAProgram,             // file
    NoNvcc,                  //
    NeedsToolkit,            // header
    NoToolkitToFetch,        // system
    BuildNeedsLinux,         //
    LinkFailed,              // the linker's log
    MissingDefinitions,      // their names
    MissingCall,             // its name, source line
    TooManyCalls,            // limit
    ProgramNotStarted,       // reason
    NotBuiltHere,            // path
    BuiltByOtherRelease,     // path
    ChangedSinceBuild,       // the source, the program
    NotAProjectFile,         // path
    NoDrawingLibrary,        // the header
    BuildNotStarted,         // command, reason
    NoDriver,                //
    NoCard,                  // CUDA's error
    NoCardInUse,             //
    DriverTooOld,            // the driver's CUDA version, the compiler's
    CardTooOld,              // card, the compiler's CUDA version
    CardOutOfMemory,         //
    CardFailed,              // CUDA's error, the call
    CardSilent,              // seconds
    TooLongForCard,          //
    DebugBuildTooCostly,     //
    NoInterop,               // CUDA's error
    InteropOff,              //
    NoDisplay,               //
    NoOpenGl,                //
    OpenGlLost,              //
    TooLargeToShow,          //
    Internal,                // detail
};

class Error : public std::exception {
public:
    explicit Error(ErrorKind kind, std::vector<std::string> values = {});

    [[nodiscard]] ErrorKind kind() const { return kind_; }
    [[nodiscard]] const std::vector<std::string>& values() const { return values_; }
    /// For logs and tests; users see `describe(Error)`.
    [[nodiscard]] const char* what() const noexcept override { return summary_.c_str(); }

private:
    ErrorKind kind_;
    std::vector<std::string> values_;
    std::string summary_;
};

/// Thrown out of work whose stop token was triggered.
struct Cancelled : std::exception {};

inline void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Cancelled();
}

/// The exception being handled, as an `Error`. Call it only inside a catch block.
Error current_error();

}  // namespace gridlens
