#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gpu/model/number_array.h"

namespace gridlens {

/// How a bare index formula is wrapped.
struct FormulaChoice {
    std::string index;       ///< Empty for the last variable declared.
    std::uint32_t form = 0;  ///< Which of several declarations of one name counts.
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
    /// Only a file that the user has opened as source may include whatever it names. Any other text could be a
    /// stranger's.
    bool may_include_any_file = false;
    std::string encoding{};  ///< Of its files that have no byte order mark. Empty for UTF-8.

    bool operator==(const Source&) const = default;

    /// In its text, or in a header that it holds.
    [[nodiscard]] bool mentions(std::string_view word) const;
};

/// Rows of red, green, blue and alpha bytes, top row first.
struct Picture {
    std::uint32_t width = 0, height = 0;
    Bytes rgba;
    std::vector<std::uint16_t> deep{};  ///< The same at 16 bits a channel, if its file has those.
};

constexpr Dim3 default_picture_size{1024, 768};

enum class Fill { Random, Zeros, Ones, Iota, Picture, Array, Recorded };

/// An allocation as a program had it just before a launch.
struct Snapshot {
    std::uint64_t address = 0;
    std::shared_ptr<const Bytes> data{};
    std::shared_ptr<const Bytes> written{};  ///< A bit per byte, in whole words. Null once every byte is.
    std::uint32_t pitch = 0, used = 0;       ///< In bytes, for rows with padding.

    bool operator==(const Snapshot&) const = default;
};

struct PointerTarget {
    std::string buffer;
    std::int64_t offset = 0;  ///< In bytes.

    bool operator==(const PointerTarget&) const = default;
};

/// What a program's own launch has beyond scalars and buffers. Its buffers are whole allocations: one that several
/// parameters point into has the first one's name, and one that is reached through memory has no parameter.
struct RecordedCall {
    std::vector<Bytes> parameters;  ///< Exact, also where a scalar's text is not. An edited scalar replaces its part.
    std::map<std::string, PointerTarget> pointers;  ///< Without those that are null or lead to no allocation.
    std::map<std::string, std::shared_ptr<const Bytes>> variables;  ///< Those that no longer have their first value.
    bool holds_addresses = false;                                   ///< Whether anything but a pointer parameter does.
    std::map<std::string, std::uint64_t> variable_addresses{};
    // What the program had set with `cudaFuncSetAttribute` and `cudaDeviceSetLimit`.
    std::optional<std::uint32_t> shared_limit{}, stack_limit{};

    bool operator==(const RecordedCall&) const = default;
};

/// For each axis, arithmetic on the scalar arguments, `blockDim` and `gridDim`, such as `width*3`; or empty.
using AxisSizes = std::array<std::string, 3>;

struct BufferSpec {
    Dim3 shape;
    Fill fill = Fill::Random;
    std::shared_ptr<const Picture> picture{};  ///< For `Fill::Picture`; null means the built-in one.
    AxisSizes follows{};
    std::uint32_t channels = 0;  ///< Of a byte buffer that holds a picture: 1 for grey, or 3 or 4 interleaved.
    std::shared_ptr<const NumberArray> array{};  ///< For `Fill::Array`.
    Snapshot snapshot{};                         ///< For `Fill::Recorded`.

    bool operator==(const BufferSpec&) const = default;
    [[nodiscard]] bool is_deep_picture() const { return fill == Fill::Picture && picture && !picture->deep.empty(); }
};

/// What was filled in because the user left it out.
struct Guesses {
    std::set<std::string> arguments;
    bool block = false, grid = false, shared = false, template_arguments = false;

    bool operator==(const Guesses&) const = default;
    [[nodiscard]] bool any() const { return *this != Guesses(); }
};

/// What the result is compared with.
struct Reference {
    enum Kind { Function, Kernel, File };
    Kind kind{};
    std::string name;
    std::string buffer{};  ///< The one that a file stands for. Code is compared in every buffer that it writes.
    BufferSpec data{};
    /// Of the larger value, or of 1 if both are smaller. For integers it is a plain distance.
    double tolerance = 1e-5;

    bool operator==(const Reference&) const = default;
};

/// Everything that decides a run.
struct Scenario {
    Source source;
    std::string kernel;
    Launch launch;
    std::map<std::string, std::string> scalars;  ///< As text, so that no digit of a 64-bit value is lost.
    std::map<std::string, std::string> ties;     ///< Arithmetic for the scalars that follow others, as a pitch does.
    std::map<std::string, BufferSpec> buffers;
    AxisSizes sizes{};         ///< The scalars that give the data's width, height and depth.
    Dim3 work_size;            ///< What a fitted grid covers along the axes that `grid_covers` leaves empty.
    AxisSizes grid_covers{};   ///< The size that each grid axis spans.
    bool grid_fits = true;     ///< False once the grid is fixed, or follows `grid_formula`.
    AxisSizes grid_formula{};  ///< The user's own host arithmetic.
    std::string shared_formula;
    Guesses guesses;
    std::optional<Reference> reference;
    std::optional<RecordedCall> recorded;
    std::uint64_t seed = 0;  ///< Of random fills. Any but zero also changes the lowest bits of pictures.

    bool operator==(const Scenario&) const = default;

    /// The value of a scalar or of arithmetic on them, if it can be the size of something.
    [[nodiscard]] std::optional<std::uint32_t> size_argument(const std::string& formula) const;
    /// How many threads a fitted grid needs along each axis.
    [[nodiscard]] Dim3 covered_size() const;
    [[nodiscard]] Dim3 fitted_grid() const;
    [[nodiscard]] bool has_guessed_size() const;
    [[nodiscard]] bool takes_picture() const;
    /// Null unless the user brought one.
    [[nodiscard]] std::shared_ptr<const Picture> own_picture() const;

    /// Works out all that follows something else: scalars, the grid, shared memory and buffers.
    void settle();
    // These make the value the user's own: no longer guessed, and no longer following anything.
    void set_scalar(const std::string& name, const std::string& value);
    void fix_grid(Dim3 grid);
    void fit_grid();
    void set_shared_bytes(std::uint32_t bytes);
    /// Puts `picture`, or for null the built-in one, in each buffer that holds one, and sets the sizes to match.
    void use_picture(const std::shared_ptr<const Picture>& picture);
};

}  // namespace gridlens
