#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gpu/model/data_type.h"
#include "gpu/model/launch.h"

namespace gridlens {

struct Source {
    std::string name;  ///< The file name shown in messages.
    std::string text;
    std::map<std::string, std::string> headers{};  ///< Name to text.
    std::vector<std::string> macros{};             ///< `NAME` or `NAME=VALUE`.
    std::vector<std::string> include_folders{};

    bool operator==(const Source&) const = default;
};

/// Rows of red, green, blue and alpha bytes, top row first.
struct Picture {
    std::uint32_t width = 0, height = 0;
    Bytes rgba;
};

constexpr Dim3 default_picture_size{1024, 768};

enum class Fill { Random, Zeros, Ones, Iota, Picture };

/// The name of a size argument for each axis; empty where an axis has none.
using AxisSizes = std::array<std::string, 3>;

struct BufferSpec {
    Dim3 shape;
    Fill fill = Fill::Random;
    std::shared_ptr<const Picture> picture{};  ///< For `Fill::Picture`; null means the built-in one.
    AxisSizes follows{};

    bool operator==(const BufferSpec&) const = default;
};

/// Everything that decides a run.
struct Scenario {
    Source source;
    std::string kernel;
    Launch launch;
    std::map<std::string, std::string> scalars;  ///< As text, so that no digit of a 64-bit value is lost.
    std::map<std::string, BufferSpec> buffers;
    Dim3 work_size;           ///< What a fitted grid covers along the axes that `grid_covers` leaves empty.
    AxisSizes grid_covers{};  ///< The size that each grid axis spans.
    bool grid_fits = true;    ///< False once the grid is fixed.

    /// A scalar's value, if it can be the size of something.
    [[nodiscard]] std::optional<std::uint32_t> size_argument(const std::string& name) const;
    /// How many threads a fitted grid needs along each axis.
    [[nodiscard]] Dim3 covered_size() const;
    [[nodiscard]] bool takes_picture() const;
    /// Null unless the user brought one.
    [[nodiscard]] std::shared_ptr<const Picture> own_picture() const;

    /// Resizes the buffers that follow a size argument, and refits the grid unless it is fixed.
    void settle();
    /// Puts `picture`, or for null the built-in one, in each buffer that holds one, and sets the sizes that those
    /// follow.
    void use_picture(const std::shared_ptr<const Picture>& picture);
};

}  // namespace gridlens
