#pragma once

#include <QCache>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

#include "ui/canvas/scene.h"
#include "ui/canvas/uploader.h"

namespace gridlens::ui {

/// Draws a scene's cells with `canvas.frag`. It needs its OpenGL context to be current, also to be destroyed.
class Renderer {
public:
    explicit Renderer(QOpenGLExtraFunctions& gl) : gl_(gl), uploader_(gl) {}
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    [[nodiscard]] Uploader& uploader() { return uploader_; }

    /// `size` is the whole canvas in logical pixels, and `scale` the device pixels in one of those.
    void draw(const Scene& scene, const Viewport& viewport, QSize size, double scale);
    /// Drops the textures and programs. The next `draw` makes those that it needs. The interop buffer stays, since
    /// it is slow to register.
    void free_memory();

private:
    enum Texture { Owners, Lit, Values, Active, SectorUse, BlockRuns, Textures };

    /// Each mode and colouring is a program of its own, because software OpenGL pays for every branch.
    QOpenGLShaderProgram& program_for(const Scene& scene, QSizeF cell_pixels);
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
    QOpenGLVertexArrayObject no_vertices_;
    /// Mesa takes 4 MiB for each, and there are more than a hundred.
    QCache<QByteArray, QOpenGLShaderProgram> programs_{16};
    QOpenGLShaderProgram* program_ = nullptr;
    std::array<WordTexture, Textures> textures_;
};

}  // namespace gridlens::ui
