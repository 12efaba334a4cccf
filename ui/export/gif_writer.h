#pragma once

#include <QImage>
#include <chrono>
#include <memory>

struct GifFileType;

namespace gridlens::ui {

/// Builds an animated GIF that loops. All frames must have the first one's size.
class GifWriter {
public:
    GifWriter();

    void add(const QImage& frame, std::chrono::milliseconds duration);
    QByteArray finish();

private:
    void write_header(QSize size);

    QByteArray bytes_;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_;
    QImage previous_;
};

}  // namespace gridlens::ui
