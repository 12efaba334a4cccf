#include "ui/paint/default_picture.h"

#include <QLinearGradient>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "gpu/model/error.h"
#include "ui/files/picture_file.h"
#include "ui/paint/stroke_font.h"

namespace gridlens::ui {
namespace {

// The scene is drawn at this size and scaled.
constexpr double scene_width = default_picture_size.x;
constexpr double scene_height = default_picture_size.y;
constexpr double horizon = 560;
constexpr double deck = 520;
constexpr QPointF sun(800, 372);

QLinearGradient vertical(double top, double bottom, const QGradientStops& stops) {
    QLinearGradient gradient(0, top, 0, bottom);
    gradient.setStops(stops);
    return gradient;
}

void draw_sky(QPainter& painter) {
    painter.fillRect(
        QRectF(0, 0, scene_width, horizon),
        vertical(0, horizon, {{0, 0x173a7a}, {0.35, 0x4f7fc4}, {0.62, 0xe9a9a4}, {0.82, 0xffcf8f}, {1, 0xffe9b0}}));
    QRadialGradient glow(sun, 260);
    glow.setStops({{0, QColor(255, 240, 190, 200)}, {1, QColor(255, 210, 150, 0)}});
    painter.fillRect(QRectF(0, 0, scene_width, horizon), glow);
    painter.setBrush(QColor(0xfffbe8));
    painter.drawEllipse(sun, 62, 62);
}

void draw_ridge(QPainter& painter, double level, double roughness, double phase, const QColor& peak,
                const QColor& foot) {
    QPolygonF ridge{{0, horizon}};
    for (int step = 0; step <= 32; ++step) {
        const double wave = std::sin(step * 0.37 + phase) + 0.5 * std::sin(step * 0.93 + 2 * phase) +
                            0.28 * std::sin(step * 2.3 + phase);
        ridge << QPointF(step * scene_width / 32, std::round(level - roughness * wave));
    }
    ridge << QPointF(scene_width, horizon);
    painter.setBrush(vertical(level - 1.5 * roughness, horizon, {{0, peak}, {1, foot}}));
    painter.drawPolygon(ridge);
}

void draw_water(QPainter& painter) {
    painter.fillRect(QRectF(0, horizon, scene_width, scene_height - horizon),
                     vertical(horizon, scene_height, {{0, 0xf6c79b}, {0.3, 0x6f9fbf}, {1, 0x14406b}}));
    for (int ripple = 0; ripple < 12; ++ripple) {
        const double half = 34 + 5 * ripple + 20 * std::sin(ripple * 2.1);
        painter.setBrush(QColor(255, 244, 205, 215 - 15 * ripple));
        painter.drawRoundedRect(QRectF(sun.x() - half, horizon + 8 + 13 * ripple, 2 * half, 4), 2, 2);
    }
}

void draw_bridge(QPainter& painter) {
    const QColor steel(0xc8372d);
    for (const double tower : {256.0, 640.0}) {
        painter.setPen(QPen(QColor(255, 255, 255, 235), 1.6));
        for (int cable = 1; cable <= 8; ++cable)
            for (const int side : {-1, 1})
                painter.drawLine(QPointF(tower, 388 - 13 * cable), QPointF(tower + side * 23.5 * cable, deck));
        painter.fillRect(QRectF(tower - 6, 268, 12, horizon + 28 - 268), steel);
        painter.fillRect(QRectF(tower - 16, horizon + 22, 32, 12), QColor(0x25304f));
        painter.fillRect(
            QRectF(tower - 6, horizon + 34, 12, 110),
            vertical(horizon + 34, horizon + 144, {{0, QColor(150, 40, 40, 130)}, {1, QColor(150, 40, 40, 0)}}));
    }
    painter.fillRect(QRectF(0, deck, scene_width, 8), steel);
    painter.fillRect(QRectF(0, deck + 8, scene_width, 4), QColor(0x25304f));
}

void draw_text(QPainter& painter, std::string_view text, QPointF start, double scale) {
    const QPainterPath path =
        QTransform::fromTranslate(start.x(), start.y()).scale(scale, scale).map(stroke_text(text));
    painter.strokePath(path, QPen(Qt::white, 2 * scale, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

/// Draws `rows` rows of a picture of that size, starting at row `top`.
QImage draw_band(Dim3 size, std::uint32_t top, std::uint32_t rows) {
    // QPainter's coordinates end at 32,767, so wider pictures are stretched from a narrower one.
    const QSize wanted(static_cast<int>(size.x), static_cast<int>(rows));
    QImage image(wanted.boundedTo({16384, 16384}), QImage::Format_RGB32);
    if (image.isNull()) throw Error(ErrorKind::OutOfMemory);
    image.fill(Qt::black);
    QPainter painter(&image);
    painter.translate(0, -static_cast<double>(top));
    painter.scale(image.width() / scene_width, size.y / scene_height);
    painter.setPen(Qt::NoPen);
    painter.setRenderHint(QPainter::Antialiasing);
    draw_sky(painter);
    draw_ridge(painter, 425, 44, 0.4, 0x7d78b4, 0xeab4a2);
    draw_ridge(painter, 478, 30, 2.6, 0x3f5790, 0x9b8cae);
    draw_ridge(painter, 538, 11, 4.4, 0x1d4d5c, 0x2b6a6b);
    draw_water(painter);
    draw_bridge(painter);
    draw_text(painter, "gridlens", {76, 100}, 6.4);
    draw_text(painter, to_string(size), {76, 690}, 2.6);
    painter.end();
    return image.scaled(wanted);
}

}  // namespace

Picture draw_default_picture(std::uint32_t width, std::uint32_t height, const std::stop_token& stop) {
    // The picture is drawn in bands, so that a huge one can be cancelled between them.
    const std::uint32_t band = std::clamp((4U << 20) / width, 1U, 16384U);
    Picture picture{width, height, {}};
    picture.rgba.reserve(std::size_t{4} * width * height);
    for (std::uint32_t top = 0; top < height; top += band) {
        throw_if_stopped(stop);
        const Bytes rows = files::to_picture(draw_band({width, height}, top, std::min(band, height - top))).rgba;
        picture.rgba.insert(picture.rgba.end(), rows.begin(), rows.end());
    }
    return picture;
}

}  // namespace gridlens::ui
