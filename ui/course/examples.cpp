#include "ui/course/examples.h"

#include <QCoreApplication>
#include <algorithm>

#include "gpu/model/error.h"
#include "gpu/source/host_lines.h"
#include "ui/files/source_file.h"
#include "ui/wording/quantities.h"

namespace gridlens::course {
namespace {

struct Examples {
    Q_DECLARE_TR_FUNCTIONS(Examples)
};

using Fills = std::initializer_list<std::pair<const char*, Fill>>;

Scenario make(const char* kernel, Dim3 block, const AxisSizes& sizes, Dim3 size, Fills buffers) {
    Scenario scenario;
    scenario.source =
        files::read_source(QStringLiteral(":/kernels/%1.cu").arg(wording::text(source::bare_name(kernel))));
    scenario.kernel = kernel;
    scenario.launch.block = block;
    scenario.sizes = scenario.grid_covers = sizes;
    for (int axis = 0; axis < 3; ++axis)
        if (!sizes[axis].empty()) scenario.scalars[sizes[axis]] = std::to_string(size[axis]);
    for (const auto& [name, fill] : buffers) scenario.buffers[name] = {size, fill, nullptr, sizes};
    scenario.settle();
    return scenario;
}

Scenario on_picture(const char* kernel, Dim3 block, Fills buffers = {{"in", Fill::Picture}, {"out", Fill::Zeros}}) {
    return make(kernel, block, {"width", "height"}, default_picture_size, buffers);
}

Scenario with_grid(Scenario scenario, Dim3 grid) {
    scenario.grid_fits = false;
    scenario.launch.grid = grid;
    return scenario;
}

Scenario by_column() {
    Scenario scenario = on_picture("invert_by_column", {32, 8});
    scenario.grid_covers = {"height", "width"};
    scenario.settle();
    return scenario;
}

Scenario transpose(const char* kernel) {
    Scenario scenario = on_picture(kernel, {32, 32});
    scenario.buffers["out"].follows = {"height", "width"};
    scenario.grid_fits = false;
    scenario.grid_formula = {"(width + 31) / 32", "(height + 31) / 32"};
    scenario.settle();
    return scenario;
}

/// Gives buffers other sizes than the data's.
Scenario with_sizes(Scenario scenario, std::initializer_list<std::pair<const char*, AxisSizes>> buffers) {
    for (const auto& [name, sizes] : buffers)
        scenario.buffers.at(name) = {{}, scenario.buffers.at(name).fill, nullptr, sizes};
    scenario.settle();
    return scenario;
}

Scenario product(const char* kernel) {
    return make(kernel, {16, 16}, {"n", "n"}, {256, 256}, {{"a", Fill::Small}, {"b", Fill::Small}, {"c", Fill::Zeros}});
}

Scenario heat(const char* kernel, const AxisSizes& covered) {
    Scenario scenario =
        make(kernel, {32, 8}, {"w", "h"}, default_picture_size, {{"in", Fill::Small}, {"out", Fill::Zeros}});
    scenario.grid_covers = covered;
    scenario.settle();
    return scenario;
}

/// Each pattern comes in the plain way, and then in the better way that its lesson arrives at.
std::vector<Example> parallel_patterns() {
    const auto on_vector = [](const char* kernel, std::uint32_t size, Fills buffers) {
        return make(kernel, {256}, {"n"}, {size}, buffers);
    };
    constexpr std::uint32_t million = 1U << 20;
    const Fills in_and_out{{"in", Fill::Small}, {"out", Fill::Zeros}};
    const auto into = [&](const char* kernel, Fill input, const char* result, const char* size) {
        return with_sizes(on_vector(kernel, million, {{"in", input}, {result, Fill::Zeros}}), {{result, {size}}});
    };
    const Fills convolved{{"in", Fill::Small}, {"mask", Fill::Small}, {"out", Fill::Zeros}};
    const Fills dense{{"m", Fill::Small}, {"x", Fill::Small}, {"y", Fill::Zeros}};
    const Fills sparse{
        {"start", Fill::Offsets}, {"col", Fill::Small}, {"value", Fill::Small}, {"x", Fill::Small}, {"y", Fill::Zeros}};
    const QString group = Examples::tr("Parallel patterns");
    return {
        {"product", group, Examples::tr("Matrix product"), product("product")},
        {"product-tiled", group, Examples::tr("Matrix product in tiles"), product("product_tiled")},
        {"convolve", group, Examples::tr("Convolution"),
         with_sizes(on_vector("convolve", million, convolved), {{"mask", {"5"}}})},
        {"convolve-tiled", group, Examples::tr("Convolution with a halo"),
         on_vector("convolve_tiled", million, in_and_out)},
        {"heat", group, Examples::tr("Stencil"), heat("heat", {"w", "h"})},
        {"heat-column", group, Examples::tr("Stencil that reuses registers"),
         heat("heat_column", {"w", "(h + 7) / 8"})},
        {"histogram", group, Examples::tr("Histogram"), into("histogram", Fill::Random, "bins", "10")},
        {"histogram-private", group, Examples::tr("Histogram with private bins"),
         into("histogram_private", Fill::Random, "bins", "10")},
        {"sum-atomic", group, Examples::tr("Sum by atomics"), into("sum_atomic", Fill::Small, "total", "1")},
        {"sum-tree", group, Examples::tr("Sum by a tree"), into("sum_tree", Fill::Small, "total", "1")},
        {"scan-loop", group, Examples::tr("Scan by a loop"), on_vector("scan_loop", 1U << 16, in_and_out)},
        {"scan-doubling", group, Examples::tr("Scan by doubling"), on_vector("scan_doubling", 1U << 16, in_and_out)},
        {"dense", group, Examples::tr("Dense matrix times a vector"),
         with_sizes(on_vector("dense", 1024, dense), {{"m", {"n", "n"}}})},
        {"sparse", group, Examples::tr("Sparse matrix times a vector"),
         with_sizes(on_vector("sparse", 1024, sparse),
                    {{"start", {"n + 1"}}, {"col", {"2 * n"}}, {"value", {"2 * n"}}})},
        {"overlap", group, Examples::tr("Two streams"), on_vector("overlap", 512, {{"data", Fill::Iota}})}};
}

}  // namespace

std::vector<Example> examples() {
    const QString images = Examples::tr("Images");
    std::vector<Example> all{
        {"invert", images, Examples::tr("Invert an image"), on_picture("invert", {16, 16})},
        {"greyscale", images, Examples::tr("Greyscale, in place"),
         on_picture("greyscale", {16, 16}, {{"image", Fill::Picture}})},
        {"blur", images, Examples::tr("Blur"), on_picture("blur", {16, 16})},
        {"by-column", images, Examples::tr("Invert by column"), by_column()},
        {"grid-stride", images, Examples::tr("Invert with a grid-stride loop"),
         with_grid(on_picture("invert_strided", {32, 32}), {8, 6})},
        {"unguarded", images, Examples::tr("Invert without the guard"), on_picture("invert_unguarded", {20, 20})},
    };
    for (const std::uint32_t size : {16, 1000, 1024, 1'000'000})
        all.push_back({QStringLiteral("add-%1").arg(size), Examples::tr("Vectors"),
                       Examples::tr("Add vectors of %1").arg(wording::number(size)),
                       make("add", {size == 16 ? 4U : 256U}, {"n"}, {size},
                            {{"a", Fill::Iota}, {"b", Fill::Ones}, {"c", Fill::Zeros}})});
    const QString memory = Examples::tr("Memory");
    all.push_back({"transpose", memory, Examples::tr("Transpose in tiles"), transpose("transpose<0>")});
    all.push_back({"transpose-padded", memory, Examples::tr("Transpose in padded tiles"), transpose("transpose<1>")});
    all.push_back({"spread", memory, Examples::tr("48 values in registers"),
                   make("spread", {256}, {"n"}, {131'072}, {{"in", Fill::Random}, {"out", Fill::Zeros}})});
    const QString grids = Examples::tr("Grids");
    all.push_back(
        {"hello", grids, Examples::tr("Hello from 10 threads"), with_grid(make("hello", {10}, {}, {}, {}), {1}), true});
    all.push_back({"2x2", grids, Examples::tr("A 2 × 2 grid of 16 × 16 blocks"),
                   make("number_threads", {16, 16}, {"width", "height"}, {32, 32}, {{"out", Fill::Zeros}}), true});
    all.push_back({"volume", grids, Examples::tr("A 3D volume"),
                   make("distances", {8, 8, 4}, {"nx", "ny", "nz"}, {50, 40, 30}, {{"volume", Fill::Zeros}})});
    for (Example& pattern : parallel_patterns()) all.emplace_back(std::move(pattern)).is_pattern = true;
    return all;
}

Example example(const QString& id) {
    const std::vector<Example> all = examples();
    const auto found = std::ranges::find(all, id, &Example::id);
    if (found == all.end()) throw Error(ErrorKind::Internal, {id.toStdString()});
    return *found;
}

}  // namespace gridlens::course
