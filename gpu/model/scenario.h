#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gpu/model/number_array.h"
#include "gpu/model/storage.h"

namespace gridlens {

/// The user's choices for how an index formula is wrapped in a kernel. See `gpu/source/formula.h`.
struct FormulaChoice {
    std::string index;       ///< The variable to index with. Empty for the last one declared.
    std::uint32_t form = 0;  ///< If a name is declared several times, which declaration to use.
    bool is_guarded = true;

    bool operator==(const FormulaChoice&) const = default;
};

struct Source {
    std::string name;  ///< The file name shown in messages.
    std::string text;
    std::map<std::string, std::string> headers{};  ///< Name to text; see `source::stored_header`.
    std::vector<std::string> macros{};             ///< `NAME` or `NAME=VALUE`.
    std::vector<std::string> include_folders{};
    FormulaChoice formula{};
    /// Only a file that the user has opened as source may `#include` any file on the machine. Other text, such as that
    /// in a scenario file, could come from a stranger.
    bool may_include_any_file = false;
    std::string encoding{};   ///< The encoding of files that have no byte order mark. Empty for UTF-8.
    std::string debug_ptx{};  ///< If `text` is PTX: the `-G` build of the same source, where that is known.

    bool operator==(const Source&) const = default;

    /// Whether `word` occurs in the text or in one of `headers`.
    [[nodiscard]] bool mentions(std::string_view word) const;
};

/// Rows of red, green, blue and alpha bytes, top row first.
struct Picture {
    std::uint32_t width = 0, height = 0;
    Bytes rgba;
    std::vector<std::uint16_t> deep{};  ///< The same pixels at 16 bits per channel, if the file has that depth.
};

constexpr Dim3 default_picture_size{1024, 768};

enum class Fill {
    Random,
    Zeros,
    Ones,
    Iota,
    Small,    ///< Random whole numbers from 1 to 9, which are easy to add up by eye.
    Offsets,  ///< Where each row of a sparse matrix starts: from 0 upwards in steps of 1 to 3, and of 2 on average.
    Picture,
    Array,
    Recorded
};

/// The name that files and the command line use for a fill.
std::string fill_name(Fill fill);
/// Accepts every name but `array` and `recorded`, which need data as well. Throws `ErrorKind::BadFill`.
Fill parse_fill(const std::string& name);

/// An allocation as a program had it just before a launch.
struct Snapshot {
    std::uint64_t address = 0;
    StoragePtr data{};
    /// A bit per initialised byte, padded to whole words. Null if all are.
    StoragePtr written{};
    std::uint32_t pitch = 0, used = 0;  ///< In bytes, for rows with padding.
    /// Of the type that the kernel's pointer had where this was recorded. Zero if that is not known.
    std::uint32_t element_bytes = 0;

    bool operator==(const Snapshot&) const = default;
};

struct PointerTarget {
    std::string buffer;
    std::int64_t offset = 0;  ///< In bytes.

    bool operator==(const PointerTarget&) const = default;
};

/// What a launch that was recorded from a running program needs besides scalars and buffers. Its buffers are whole
/// allocations. An allocation that several parameters point into is named after the first of them, and one that is only
/// reached through a pointer in memory belongs to no parameter.
struct RecordedLaunch {
    /// The exact bytes, which a scalar's text may round. A scalar that the user has edited overwrites its part.
    std::vector<Bytes> parameters;
    /// By parameter. Omits pointers that are null or outside every allocation.
    std::map<std::string, PointerTarget> pointers;
    /// The contents of the device variables that no longer have their initial value.
    std::map<std::string, StoragePtr> variables;
    bool holds_addresses = false;  ///< Whether an address is stored anywhere but in a pointer parameter.
    std::map<std::string, std::uint64_t> variable_addresses{};
    // What the program had set with `cudaFuncSetAttribute` and `cudaDeviceSetLimit`.
    std::optional<std::uint32_t> shared_limit{}, stack_limit{};
    /// The buffers of which this launch handles only a part, while other launches of the program handle the rest.
    std::set<std::string> divided_buffers{};

    bool operator==(const RecordedLaunch&) const = default;
};

/// A formula for each axis, such as `width*3`, or an empty string. It can use the scalar arguments, `blockDim` and
/// `gridDim`.
using AxisSizes = std::array<std::string, 3>;

/// How a buffer is to be made. Along each axis for which `follows` has a formula, `Scenario::settle` computes `shape`.
struct BufferSpec {
    Dim3 shape;
    Fill fill = Fill::Random;
    std::shared_ptr<const Picture> picture{};  ///< For `Fill::Picture`; null means the built-in one.
    AxisSizes follows{};
    std::uint32_t channels = 0;  ///< For a byte buffer that holds a picture: 1 for grey, or 3 or 4 interleaved.
    std::shared_ptr<const NumberArray> array{};  ///< For `Fill::Array`.
    Snapshot snapshot{};                         ///< For `Fill::Recorded`.
    /// For a shape with more than three axes: the third and later ones, whose product is `shape.z`.
    std::vector<std::uint32_t> outer_axes{};

    bool operator==(const BufferSpec&) const = default;
    [[nodiscard]] bool is_deep_picture() const { return fill == Fill::Picture && picture && !picture->deep.empty(); }
    /// All of its axes, the fastest first.
    [[nodiscard]] std::vector<std::uint32_t> axes() const;
    /// Takes any number of axes. A product that is too large saturates, so that it is refused like any large shape.
    void set_axes(const std::vector<std::uint32_t>& sizes);
};

/// Which values were guessed because the user left them out.
struct Guesses {
    std::set<std::string> arguments;
    bool block = false, grid = false, shared = false, template_arguments = false;

    bool operator==(const Guesses&) const = default;
    [[nodiscard]] bool any() const { return *this != Guesses(); }
};

/// What a kernel's result is compared with: a host function, another kernel, or a data file.
struct Reference {
    enum Kind { Function, Kernel, File };
    Kind kind{};
    std::string name;
    /// For a file, the buffer that it is compared with. Code is compared in every written buffer.
    std::string buffer{};
    BufferSpec data{};
    /// For floats, this is relative to the larger value, or to 1 if both are smaller. For integers it is absolute.
    double tolerance = 1e-5;

    bool operator==(const Reference&) const = default;
};

/// Everything that decides a run: the source, the kernel, the launch shape and the arguments. Buffers are only
/// described here; `ArgumentBinder` makes their bytes.
///
/// The sizes in a launch depend on each other. When the user changes `width`, the grid, the buffers and perhaps a pitch
/// must change with it, or the kernel would show errors that are not its own. So a value can *follow* a formula, which
/// is stored beside it: scalars follow `scalar_formulas`, buffers `BufferSpec::follows`, and dynamic shared memory
/// `shared_formula`. The grid is either *fitted*, which means just large enough to give each element a thread, or
/// follows `grid_formula`, or is fixed.
///
/// Code that reads a scenario sees plain numbers and can ignore the formulas. Code that changes a member directly must
/// call `settle` afterwards.
struct Scenario {
    Source source;
    std::string kernel;
    Launch launch;
    std::map<std::string, std::string> scalars;  ///< As text, so that no digit of a 64-bit value is lost.
    /// The formulas of scalars that follow other scalars, as a pitch does.
    std::map<std::string, std::string> scalar_formulas;
    std::map<std::string, BufferSpec> buffers;
    /// The values that the user has given to `__constant__` and `__device__` variables. An array may give only the
    /// first ones.
    std::map<std::string, BufferSpec> variables;
    AxisSizes sizes{};  ///< The names of the scalars that give the data's width, height and depth.
    /// The number of threads that a fitted grid needs along axes for which `grid_covers` is empty.
    Dim3 work_size;
    AxisSizes grid_covers{};   ///< The size that a fitted grid covers along each axis.
    bool grid_fits = true;     ///< False once the grid is fixed, or follows `grid_formula`.
    AxisSizes grid_formula{};  ///< The grid as the user's own host code computes it.
    std::string shared_formula;
    Guesses guesses;
    std::optional<Reference> reference;
    std::optional<RecordedLaunch> recorded;
    std::uint64_t seed = 0;  ///< For random fills. A seed other than zero also changes the lowest bits of pictures.

    bool operator==(const Scenario&) const = default;

    /// Evaluates a scalar's name or a formula. Returns nothing unless the result is positive and fits in 32 bits.
    [[nodiscard]] std::optional<std::uint32_t> size_argument(const std::string& formula) const;
    /// How many threads a fitted grid needs along each axis.
    [[nodiscard]] Dim3 covered_size() const;
    [[nodiscard]] Dim3 fitted_grid() const;
    [[nodiscard]] bool has_guessed_size() const;
    [[nodiscard]] bool takes_picture() const;
    [[nodiscard]] bool is_divided(const std::string& buffer) const {
        return recorded && recorded->divided_buffers.contains(buffer);
    }
    /// The picture that the user supplied for a buffer, or null.
    [[nodiscard]] std::shared_ptr<const Picture> own_picture() const;

    /// Recomputes every value that follows a formula, in one pass: first scalars, then the grid, shared memory and
    /// buffers, so that each can depend on those before it. A formula that cannot be evaluated leaves its value as it
    /// was.
    void settle();
    // These record a choice by the user: the value no longer counts as guessed, and its formula is dropped.
    void set_scalar(const std::string& name, const std::string& value);
    void fix_grid(Dim3 grid);
    void fit_grid();
    void set_shared_bytes(std::uint32_t bytes);
    /// Puts `picture` in every buffer that is filled with a picture, and sets the size arguments to match. Null stands
    /// for the built-in picture.
    void use_picture(const std::shared_ptr<const Picture>& picture);
};

}  // namespace gridlens
