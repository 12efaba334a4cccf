#include "ui/export/svg.h"

#include <QBuffer>
#include <QFontInfo>
#include <QPaintEngine>
#include <QPainterPath>
#include <QRegularExpression>
#include <QXmlStreamWriter>
#include <set>
#include <span>

// Qt's own SVG generator writes the painter's whole state around every shape, which makes a figure three times as large
// as it need be, and it names fonts that a phone does not have. This one knows what our figures use, and writes only
// the attributes that do something. It ignores clipping.
namespace gridlens::ui {
namespace {

constexpr int svg_dots_per_inch = 96;

QString svg_numbers(const std::vector<double>& values) {
    QStringList all;
    for (const double value : values) all << QString::number(value, 'g', 6);
    return all.join(' ');
}

QString with_fallback(const QString& family) {
    const QFontInfo found{QFont(family)};
    return '\'' + found.family() +
           (family.contains(u"mono", Qt::CaseInsensitive) || found.fixedPitch() ? "',Menlo,monospace"
                                                                                : "',Verdana,sans-serif");
}

QString data_url(const QImage& image, const char* format, int quality) {
    QBuffer file;
    if (!image.save(&file, format, quality)) return {};
    return QStringLiteral("data:image/%1;base64,%2").arg(format, file.data().toBase64());
}

class SvgEngine : public QPaintEngine {
public:
    SvgEngine(QSize size, const SvgOptions& options, QByteArray& text)
        : QPaintEngine(AllFeatures), size_(size), options_(options), writer_(&text) {}

    bool begin(QPaintDevice* /*device*/) override {
        writer_.writeStartElement("svg");
        writer_.writeAttribute("xmlns", "http://www.w3.org/2000/svg");
        writer_.writeAttribute("xmlns:xlink", "http://www.w3.org/1999/xlink");
        write_number("width", size_.width());
        write_number("height", size_.height());
        writer_.writeAttribute("viewBox", QStringLiteral("0 0 %1 %2").arg(size_.width()).arg(size_.height()));
        writer_.writeAttribute("xml:space", "preserve");
        writer_.writeAttribute("style", "white-space:pre");
        writer_.writeAttribute("font-family", with_fallback(usual_family_));
        return true;
    }

    bool end() override {
        writer_.writeEndElement();
        return true;
    }

    [[nodiscard]] Type type() const override { return User; }

    // Each shape asks for the state that it needs.
    void updateState(const QPaintEngineState& /*state*/) override {}

    using QPaintEngine::drawPolygon;
    using QPaintEngine::drawRects;

    void drawRects(const QRectF* rects, int count) override {
        for (const QRectF& rect : std::span(rects, count)) {
            start_shape("rect", state->brush());
            write_rect(rect.normalized());
        }
    }

    void drawPath(const QPainterPath& path) override { write_path(path, state->brush()); }

    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
        QPainterPath path;
        path.addPolygon(QPolygonF(QList<QPointF>(points, points + count)));
        if (mode != PolylineMode) path.closeSubpath();
        write_path(path, mode == PolylineMode ? QBrush() : state->brush());
    }

    void drawPixmap(const QRectF& target, const QPixmap& pixmap, const QRectF& source) override {
        drawImage(target, pixmap.toImage(), source, {});
    }

    void drawImage(const QRectF& target, const QImage& whole, const QRectF& source,
                   Qt::ImageConversionFlags /*flags*/) override {
        constexpr qsizetype small_enough = 100'000;
        const QImage image = whole.copy(source.toRect());
        QString url = data_url(image, "png", -1);
        if (options_.may_lose_detail && url.size() >= small_enough)
            if (const QString jpeg = data_url(image, "jpeg", 85); !jpeg.isEmpty() && jpeg.size() < url.size())
                url = jpeg;
        writer_.writeEmptyElement("image");
        write_transform();
        write_rect(target);
        writer_.writeAttribute("preserveAspectRatio", "none");
        writer_.writeAttribute("xlink:href", url);
    }

    void drawTextItem(const QPointF& start, const QTextItem& item) override {
        if (state->pen().style() == Qt::NoPen) return;
        const QFont font = item.font();
        writer_.writeStartElement("text");
        write_transform();
        write_colour("fill", state->pen().color());
        write_number("x", start.x());
        write_number("y", start.y());
        write_number("font-size", font.pixelSize() > 0 ? font.pixelSize() : font.pointSizeF() * svg_dots_per_inch / 72);
        if (font.family() != usual_family_) writer_.writeAttribute("font-family", with_fallback(font.family()));
        if (font.weight() != QFont::Normal) write_number("font-weight", font.weight());
        if (font.italic()) writer_.writeAttribute("font-style", "italic");
        // A kernel can print characters that XML does not allow.
        static const QRegularExpression forbidden(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
        writer_.writeCharacters(item.text().replace(forbidden, QString(QChar::ReplacementCharacter)));
        writer_.writeEndElement();
    }

private:
    void write_number(const char* name, double value) { writer_.writeAttribute(name, svg_numbers({value})); }

    void write_rect(const QRectF& rect) {
        write_number("x", rect.x());
        write_number("y", rect.y());
        write_number("width", rect.width());
        write_number("height", rect.height());
    }

    void write_colour(const QString& name, const QColor& colour) {
        writer_.writeAttribute(name, colour.name());
        if (const double opacity = colour.alphaF() * state->opacity(); opacity != 1)
            writer_.writeAttribute(name + "-opacity", QString::number(opacity, 'g', 3));
    }

    void write_transform() {
        const QTransform by = state->transform();
        if (by.isIdentity()) return;
        writer_.writeAttribute(
            "transform",
            by.type() == QTransform::TxTranslate
                ? "translate(" + svg_numbers({by.dx(), by.dy()}) + ')'
                : "matrix(" + svg_numbers({by.m11(), by.m12(), by.m21(), by.m22(), by.dx(), by.dy()}) + ')');
    }

    /// Returns the id of the rising stripes in that colour, and defines them at their first use.
    QString hatching_in(const QColor& colour) {
        const QString id = options_.id_prefix + "hatch" + colour.name(QColor::HexArgb).mid(1);
        if (!hatchings_.insert(id).second) return id;
        writer_.writeStartElement("pattern");
        writer_.writeAttribute("id", id);
        writer_.writeAttribute("patternUnits", "userSpaceOnUse");
        write_rect({0, 0, 8, 8});
        writer_.writeEmptyElement("path");
        writer_.writeAttribute("d", "M-1 1L1 -1M0 8L8 0M7 9L9 7");
        write_colour("stroke", colour);
        writer_.writeEndElement();
        return id;
    }

    void start_shape(const char* name, const QBrush& brush) {
        const bool is_hatched = brush.style() == Qt::BDiagPattern;
        const QString pattern = is_hatched ? "url(#" + hatching_in(brush.color()) + ')' : QStringLiteral("none");
        writer_.writeEmptyElement(name);
        write_transform();
        if (is_hatched || brush.style() == Qt::NoBrush)
            writer_.writeAttribute("fill", pattern);
        else
            write_colour("fill", brush.color());
        if (state->pen().style() != Qt::NoPen) write_stroke(state->pen());
    }

    void write_stroke(const QPen& pen) {
        write_colour("stroke", pen.color());
        const double width = pen.widthF() == 0 ? 1 : pen.widthF();
        if (width != 1) write_number("stroke-width", width);
        if (pen.capStyle() != Qt::FlatCap)
            writer_.writeAttribute("stroke-linecap", pen.capStyle() == Qt::RoundCap ? "round" : "square");
        if (pen.joinStyle() == Qt::RoundJoin) writer_.writeAttribute("stroke-linejoin", "round");
        std::vector<double> dashes;
        for (const double length : pen.dashPattern()) dashes.push_back(length * width);
        if (!dashes.empty()) writer_.writeAttribute("stroke-dasharray", svg_numbers(dashes));
    }

    void write_path(const QPainterPath& path, const QBrush& brush) {
        QString steps;
        QPointF start;
        for (int index = 0; index < path.elementCount(); ++index) {
            const QPainterPath::Element step = path.elementAt(index);
            const bool is_last = index + 1 == path.elementCount() || path.elementAt(index + 1).isMoveTo();
            steps += step.isMoveTo() ? 'M' : step.isLineTo() ? 'L' : step.isCurveTo() ? 'C' : ' ';
            steps += svg_numbers({step.x, step.y});
            if (step.isMoveTo())
                start = step;
            else if (is_last && start == step)
                steps += 'Z';
        }
        start_shape("path", brush);
        if (path.fillRule() == Qt::OddEvenFill && steps.count('M') > 1) writer_.writeAttribute("fill-rule", "evenodd");
        writer_.writeAttribute("d", steps);
    }

    QSize size_;
    const SvgOptions& options_;
    QXmlStreamWriter writer_;
    QString usual_family_ = QFont().family();
    std::set<QString> hatchings_;
};

class SvgDevice : public QPaintDevice {
public:
    SvgDevice(QSize size, SvgEngine& engine) : size_(size), engine_(engine) {}

    [[nodiscard]] QPaintEngine* paintEngine() const override { return &engine_; }

protected:
    [[nodiscard]] int metric(PaintDeviceMetric wanted) const override {
        switch (wanted) {
        case PdmWidth: return size_.width();
        case PdmHeight: return size_.height();
        case PdmDepth: return 32;
        case PdmDpiX:
        case PdmDpiY:
        case PdmPhysicalDpiX:
        case PdmPhysicalDpiY: return svg_dots_per_inch;
        case PdmDevicePixelRatio: return 1;
        default: return QPaintDevice::metric(wanted);
        }
    }

private:
    QSize size_;
    SvgEngine& engine_;
};

}  // namespace

QByteArray to_svg(const Drawing& drawing, const SvgOptions& options) {
    QByteArray text;
    SvgEngine engine(drawing.size, options, text);
    SvgDevice device(drawing.size, engine);
    QPainter painter(&device);
    drawing.paint(painter, options.scale);
    painter.end();
    return text;
}

}  // namespace gridlens::ui
