#pragma once

#include <functional>

#include "gpu/model/buffer.h"

namespace gridlens {

/// Draws the built-in picture at any size.
using PictureMaker = std::function<Picture(std::uint32_t width, std::uint32_t height)>;

/// Turns a scenario's arguments into bytes. A buffer's data is kept while its description stays the same, so that a
/// change of launch shape fills and uploads nothing.
class Binder {
public:
    explicit Binder(PictureMaker make_picture) : make_picture_(std::move(make_picture)) {}

    Arguments bind(const Scenario& scenario, const Signature& signature);

private:
    struct Filled {
        BufferSpec spec;
        DataType type;
        FillSettings settings;
        std::shared_ptr<const Bytes> data;
    };

    Filled fill(const Parameter& parameter, const BufferSpec& spec, FillSettings settings);

    PictureMaker make_picture_;
    std::vector<Filled> filled_;
};

}  // namespace gridlens
