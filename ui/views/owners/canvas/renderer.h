#pragma once

#include <QCache>
#include <QOpenGLFramebufferObject>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

#include "ui/views/owners/canvas/scene.h"
#include "ui/views/owners/canvas/uploader.h"

namespace gridlens::ui {

/// Draws a scene's cells with `canvas.frag`. Its OpenGL context must be current for every call, and for its
/// destruction.
class Renderer {
public:
    explicit Renderer(QOpenGLExtraFunctions& gl) : gl_(gl), uploader_(gl) {}
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    [[nodiscard]] Uploader& uploader() { return uploader_; }

    /// `size` is that of the whole canvas in logical pixels, and `scale` is the device pixel ratio.
    void draw(const Scene& scene, const Viewport& viewport, QSize size, double scale);
    /// As `draw`, but shades only one pixel in four.
    void draw_coarsely(const Scene& scene, const Viewport& viewport, QSize size, double scale);
    /// Whether OpenGL runs on the CPU.
    [[nodiscard]] bool is_in_software() const;
    /// Drops the textures and programs. The next `draw` makes those that it needs. The interop buffer stays, since
    /// it is slow to register.
    void free_memory();

private:
    enum Texture { Owners, Lit, Values, Active, SectorUse, BlockRuns, Textures };

    /// Software OpenGL pays for every branch of a shader, even those not taken. So the mode, the colouring and the
    /// features that a scene needs are `#define`s, and each combination is compiled when it is first used.
    QOpenGLShaderProgram& program_for(const Scene& scene, QSizeF cell_pixels);
    void shade(const Scene& scene, const Viewport& viewport, QSize size, double scale);
    void bind(Texture texture, const char* name, const StoragePtr& storage);
    void set_camera(const Viewport& viewport, QSize size, double scale);
    void set_colours();
    void set_data(const Scene& scene, const DataLayout& layout);
    void set_threads(const Scene& scene, const ThreadLayout& layout);
    void set(const char* name, int value);
    void set(const char* name, QSize value);
    void set(const char* name, Dim3 value);

    QOpenGLExtraFunctions& gl_;
    Uploader uploader_;
    std::unique_ptr<QOpenGLFramebufferObject> coarse_;
    QOpenGLVertexArrayObject no_vertices_;
    /// Only the most recently used programs are kept, because Mesa takes 4 MiB for each, and there are over a hundred.
    QCache<QByteArray, QOpenGLShaderProgram> programs_{16};
    QOpenGLShaderProgram* program_ = nullptr;
    std::array<WordTexture, Textures> textures_;
};

}  // namespace gridlens::ui
