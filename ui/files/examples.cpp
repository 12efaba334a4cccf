#include "ui/files/examples.h"

#include <QCoreApplication>
#include <algorithm>

#include "gpu/model/error.h"
#include "gpu/source/host_lines.h"
#include "ui/files/source_file.h"
#include "ui/wording/quantities.h"

namespace gridlens::files {
namespace {

struct Examples {
    Q_DECLARE_TR_FUNCTIONS(Examples)
};

using Fills = std::initializer_list<std::pair<const char*, Fill>>;

Scenario make(const char* kernel, Dim3 block, const AxisSizes& sizes, Dim3 size, Fills buffers) {
    Scenario scenario;
    scenario.source = read_source(QStringLiteral(":/kernels/%1.cu").arg(wording::text(source::bare_name(kernel))));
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
    return all;
}

Example example(const QString& id) {
    const std::vector<Example> all = examples();
    const auto found = std::ranges::find(all, id, &Example::id);
    if (found == all.end()) throw Error(Problem::Internal, {id.toStdString()});
    return *found;
}

}  // namespace gridlens::files
