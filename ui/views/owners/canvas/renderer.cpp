#include "ui/views/owners/canvas/renderer.h"

#include <QFile>
#include <algorithm>
#include <cmath>

#include "gpu/trace/traffic.h"
#include "ui/paint/colours.h"
#include "ui/paint/owner_palette.h"
#include "ui/session/playback.h"

namespace gridlens::ui {
namespace {

QByteArray read_shader(const char* name) {
    QFile file(QStringLiteral(":/shaders/") + name);
    if (!file.open(QIODevice::ReadOnly)) throw Error(ErrorKind::Internal, {name});
    return file.readAll();
}

std::unique_ptr<QOpenGLShaderProgram> link_program(const QByteArray& settings) {
    const QByteArray fragment =
        settings + read_shader("cells.glsl") + read_shader("values.glsl") + read_shader("canvas.frag");
    auto program = std::make_unique<QOpenGLShaderProgram>();
    if (!program->addShaderFromSourceCode(QOpenGLShader::Vertex, read_shader("canvas.vert")) ||
        !program->addShaderFromSourceCode(QOpenGLShader::Fragment, fragment) || !program->link())
        throw Error(ErrorKind::Internal, {program->log().toStdString()});
    return program;
}

QVector3D to_vector(const QColor& colour) { return {colour.redF(), colour.greenF(), colour.blueF()}; }

/// Whether a block would be too thin to draw with one sample per pixel, at that cell size. Blending takes several
/// samples, which is slow in software OpenGL, so it is used only where it is needed.
bool needs_blending(const Scene& scene, double cell_pixels) {
    constexpr double usual_block_side = 16;
    constexpr double thinnest_patch = 3;
    const bool shows_blocks_in_line =
        scene.data() != nullptr && scene.data()->wrapped && scene.view.shown_colouring() == Colouring::Block;
    const double cells = shows_blocks_in_line ? static_cast<double>(scene.trace.launch.block.count()) : 0;
    return std::max(cells, usual_block_side) * cell_pixels < thinnest_patch;
}

}  // namespace

Renderer::~Renderer() { free_memory(); }

void Renderer::free_memory() {
    for (const WordTexture& texture : textures_) {
        if (texture.name == 0) continue;
        gl_.glDeleteTextures(1, &texture.name);
        --live_count(LiveKind::Texture);
    }
    textures_ = {};
    coarse_.reset();
    program_ = nullptr;
    programs_.clear();
}

QOpenGLShaderProgram& Renderer::program_for(const Scene& scene, QSizeF cell_pixels) {
    const bool shows_data = scene.data() != nullptr;
    QByteArray settings = "#version 330 core\n";
    const auto define = [&](const char* name, int value) {
        settings += QByteArray("#define ") + name + ' ' + QByteArray::number(value) + '\n';
    };
    const auto flag = [&](const char* name, bool value) { define(name, value ? 1 : 0); };
    define("SIDE_SHIFT", uploader_.side_shift());
    define("COLOURING", static_cast<int>(scene.view.shown_colouring()));
    flag("SHOWS_DATA", shows_data);
    flag("HAS_LIT", shows_data ? scene.lit_map() != nullptr : scene.highlight.has_value());
    flag("HAS_FAULTS", shows_data && scene.has_faults());
    flag("REPLAYS", scene.playback != nullptr);
    flag("SHOWS_SEVERAL_OWNERS", shows_data && !scene.marks_contested() && scene.map().shared.count != 0);

    flag("HAS_SPARE", shows_data && scene.data()->grid_axes && scene.trace.idle_threads != 0);
    flag("HAS_UNTOUCHED", shows_data && scene.map().touched.count != scene.buffer().buffer.shape.count());
    flag("IS_WORD_ALIGNED",
         shows_data && scene.buffer().buffer.type.is_colour() && scene.buffer().buffer.type.bytes == 4);

    flag("BLENDS_X", needs_blending(scene, cell_pixels.width()));
    flag("BLENDS_Y", needs_blending(scene, cell_pixels.height()));

    if (!programs_.contains(settings)) programs_.insert(settings, link_program(settings).release());
    return *programs_[settings];
}

bool Renderer::is_in_software() const {
    const QByteArray name = reinterpret_cast<const char*>(gl_.glGetString(GL_RENDERER));
    return name.contains("llvmpipe") || name.contains("softpipe");
}

void Renderer::draw(const Scene& scene, const Viewport& viewport, QSize size, double scale) {
    program_ = &program_for(scene, viewport.cell_size() * scale);
    shade(scene, viewport, size, scale);
}

void Renderer::draw_coarsely(const Scene& scene, const Viewport& viewport, QSize size, double scale) {
    program_ = &program_for(scene, viewport.cell_size() * scale);
    const QSize whole = size * scale;
    const QSize half = size * (scale / 2);
    if (!coarse_ || coarse_->size() != half) coarse_ = std::make_unique<QOpenGLFramebufferObject>(half);
    coarse_->bind();
    gl_.glViewport(0, 0, half.width(), half.height());
    gl_.glClear(GL_COLOR_BUFFER_BIT);
    shade(scene, viewport, size, scale / 2);
    coarse_->release();
    gl_.glViewport(0, 0, whole.width(), whole.height());
    QOpenGLFramebufferObject::blitFramebuffer(nullptr, {{}, whole}, coarse_.get(), {{}, half});
}

void Renderer::shade(const Scene& scene, const Viewport& viewport, QSize size, double scale) {
    program_->bind();
    set_camera(viewport, size, scale);
    set_colours();
    program_->setUniformValue("owner_colour_share", static_cast<float>(scene.owner_colour_share(viewport.cell_size())));
    set("grid", scene.trace.launch.grid);
    set("block", scene.trace.launch.block);
    set("slice", static_cast<int>(scene.view.slice));
    const ThreadRange highlight = scene.highlight.value_or(ThreadRange{});
    gl_.glUniform2ui(program_->uniformLocation("lit_threads"), highlight.first, highlight.count);
    const bool needs_activity = scene.threads() != nullptr || scene.data()->grid_axes;
    bind(Active, "active_threads", needs_activity ? scene.trace.active_threads : nullptr);
    bind(BlockRuns, "block_runs", scene.playback != nullptr ? scene.playback->words() : nullptr);
    set("tick", scene.playback != nullptr ? static_cast<int>(scene.playback->tick()) : 0);
    if (const DataLayout* data = scene.data())
        set_data(scene, *data);
    else
        set_threads(scene, *scene.threads());

    // Only the pixels that can hold a cell are shaded.
    const QRectF shown = viewport.to_pixels(scene.extent().bounds).adjusted(-1, -1, 1, 1) & viewport.area();
    const QRect box = QRectF(shown.left() * scale, (size.height() - shown.bottom()) * scale, shown.width() * scale,
                             shown.height() * scale)
                          .toAlignedRect();
    if (!no_vertices_.isCreated()) no_vertices_.create();
    const QOpenGLVertexArrayObject::Binder binder(&no_vertices_);
    gl_.glEnable(GL_SCISSOR_TEST);
    gl_.glScissor(box.x(), box.y(), box.width(), box.height());
    gl_.glDrawArrays(GL_TRIANGLES, 0, 3);
    gl_.glDisable(GL_SCISSOR_TEST);
}

void Renderer::bind(Texture texture, const char* name, const StoragePtr& storage) {
    gl_.glActiveTexture(GL_TEXTURE0 + texture);
    uploader_.bind(textures_[texture], storage);
    set(name, texture);
}

void Renderer::set_camera(const Viewport& viewport, QSize size, double scale) {
    // The origin is passed as a whole cell and a fraction, since a float cannot tell neighbouring cells of a long
    // vector apart.
    const QPoint whole = viewport.cell_at({0, 0});
    const QSizeF cell = viewport.cell_size() * scale;
    set("origin_cell", QSize(whole.x(), whole.y()));
    program_->setUniformValue("origin_fraction", viewport.to_cells({0, 0}) - whole);
    program_->setUniformValue("cell_pixels", cell);
    program_->setUniformValue("canvas_height", static_cast<float>(std::round(size.height() * scale)));
    program_->setUniformValue("pixel_scale", static_cast<float>(scale));
}

void Renderer::set_colours() {
    const auto set_all = [&](const char* name, const auto& colours) {
        std::vector<QVector3D> vectors;
        vectors.reserve(colours.size());
        for (const QRgb colour : colours) vectors.push_back(to_vector(colour));
        program_->setUniformValueArray(name, vectors.data(), static_cast<int>(vectors.size()));
    };
    set_all("palette", owner_palette);
    set_all("ramp_stops", marks::ramp);
    set_all("waste_stops", marks::waste);
    set_all("turn_colours", std::array{marks::waiting, marks::ended});
    set_all("unwritten_colours", std::array{marks::unwritten, marks::unwritten_lines});
    set_all("contested_colours", std::array{marks::contested, marks::contested_lines});
    set_all("stray_colours", std::array{marks::stray, marks::stray_lines});
    program_->setUniformValue("outline_colour", to_vector(marks::outline));
    program_->setUniformValue("background", to_vector(Colours::current().canvas));
}

void Renderer::set_data(const Scene& scene, const DataLayout& layout) {
    const BufferTrace& buffer = scene.buffer();
    const OwnerMap& map = scene.map();
    const DataType& type = buffer.buffer.type;
    const bool is_colour = type.is_colour() || buffer.buffer.channels != 0;
    const bool needs_values = is_colour || scene.view.colouring == Colouring::Result || scene.playback != nullptr;
    const StoragePtr highlight = scene.lit_map() != nullptr ? scene.lit_map()->cells : nullptr;
    bind(Owners, "owners", map.cells);
    bind(Lit, "lit_owners", highlight);
    bind(Values, "values", !needs_values ? nullptr : scene.view.before ? buffer.before : buffer.after);
    const bool has_waste = scene.view.colouring == Colouring::Waste && scene.traffic != nullptr &&
                           scene.view.buffer < scene.traffic->sector_use.size();
    bind(SectorUse, "sector_use",
         has_waste ? scene.traffic->sector_use[scene.view.buffer][static_cast<int>(scene.view.direction)] : nullptr);
    set("has_sector_use", has_waste ? 1 : 0);
    set("has_owners", map.cells ? 1 : 0);
    set("has_lit_owners", highlight ? 1 : 0);
    set("shows_writes", scene.view.direction == Direction::Writes ? 1 : 0);
    set("margin", static_cast<int>(map.margin));
    set("shape", layout.shape);
    set("data_cells", layout.data_cells().size());
    set("wrapped", layout.wrapped ? 1 : 0);
    set("slice_start", static_cast<int>(layout.slice_start));
    set("shown_elements", QSize(static_cast<int>(layout.first_element), static_cast<int>(layout.end_element)));
    set("spare_cells", layout.spare_extent());
    const std::array<int, 3> axes = layout.grid_axes.value_or(std::array{0, 1, 2});
    gl_.glUniform3i(program_->uniformLocation("grid_axes"), axes[0], axes[1], axes[2]);
    program_->setUniformValue("most_accesses", static_cast<float>(map.max_accesses));

    const Field field = type.fields.empty() ? Field{} : type.fields.front();
    const ValueRange range = scene.view.before ? buffer.range_before : buffer.range_after;
    set("is_colour", is_colour ? 1 : 0);
    set("channels", static_cast<int>(buffer.buffer.channels));
    set("element_bytes", static_cast<int>(type.bytes));
    gl_.glUniform3i(program_->uniformLocation("field"), static_cast<int>(field.kind), static_cast<int>(field.bytes),
                    static_cast<int>(field.offset));
    program_->setUniformValue("value_range", range.lowest, range.highest);
}

void Renderer::set_threads(const Scene& scene, const ThreadLayout& layout) {
    if (!scene.view.variable.empty()) {
        const int moment = scene.view.before ? 0 : 1;
        bind(Values, "values", scene.variable->values[moment]);
        program_->setUniformValue("value_range", scene.variable->ranges[moment].lowest,
                                  scene.variable->ranges[moment].highest);
    }
    set("tile", layout.tile);
    set("tiles", layout.tiles);
}

void Renderer::set(const char* name, int value) { program_->setUniformValue(name, value); }

void Renderer::set(const char* name, QSize value) {
    gl_.glUniform2i(program_->uniformLocation(name), value.width(), value.height());
}

void Renderer::set(const char* name, Dim3 value) {
    gl_.glUniform3ui(program_->uniformLocation(name), value.x, value.y, value.z);
}

}  // namespace gridlens::ui
