#include "ui/export/svg.h"

#include <QBuffer>
#include <QFontInfo>
#include <QPainter>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <QXmlStreamReader>
#include <QXmlStreamWriter>
#include <map>

#include "gpu/model/error.h"

namespace gridlens::ui {
namespace {

QString generate_svg(const Drawing& drawing, double scale) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(96);
    generator.setSize(drawing.size);
    generator.setViewBox(QRect({}, drawing.size));
    QPainter painter(&generator);
    drawing.paint(painter, scale);
    painter.end();
    // A kernel can print characters that XML does not allow.
    static const QRegularExpression forbidden(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
    return QString::fromUtf8(buffer.data()).replace(forbidden, QString(QChar::ReplacementCharacter));
}

QString as_jpeg_if_smaller(const QString& url) {
    constexpr qsizetype small_enough = 100'000;
    if (url.size() < small_enough) return url;
    QBuffer jpeg;
    QImage::fromData(QByteArray::fromBase64(url.section(',', 1).toLatin1())).save(&jpeg, "JPEG", 85);
    const QString other = "data:image/jpeg;base64," + jpeg.data().toBase64();
    return jpeg.size() != 0 && other.size() < url.size() ? other : url;
}

/// Qt writes the painter's whole state around every shape, which makes a figure three times as large as it need be, and
/// it names fonts that a phone does not have. This copies the figure with only the attributes that do something, and
/// with a fallback for each font.
class SvgTrimmer {
public:
    SvgTrimmer(QSize size, const SvgOptions& options) : size_(size), options_(options) {}

    QByteArray trim(const QString& svg) {
        QXmlStreamReader reader(svg);
        while (!reader.atEnd()) {
            reader.readNext();
            if (reader.isStartElement() && (reader.name() == u"title" || reader.name() == u"desc"))
                reader.skipCurrentElement();
            else if (reader.isStartElement())
                start(reader.name().toString(), reader.attributes());
            else if (reader.isEndElement())
                end(reader.name().toString());
            else if (reader.isCharacters() && is_in_text_)
                writer_.writeCharacters(reader.text().toString());
        }
        if (reader.hasError()) throw Error(ErrorKind::Internal, {reader.errorString().toStdString()});
        return trimmed_;
    }

private:
    /// Qt's groups are never nested, except in one outer group with the defaults. So each shape gets its group's
    /// attributes instead, and the groups go.
    void start(const QString& name, const QXmlStreamAttributes& attributes) {
        std::map<QString, QString> own;
        for (const QXmlStreamAttribute& each : attributes)
            own[each.qualifiedName().toString()] = each.value().toString();
        if (name == u"g") {
            group_ = std::move(own);
            return;
        }
        writer_.writeStartElement(name);
        if (name == u"svg") return write_root();
        is_in_text_ = name == u"text";
        if (name == u"defs") is_in_definitions_ = true;
        if (!is_in_definitions_) own.insert(group_.begin(), group_.end());
        const bool has_stroke = !own.contains("stroke") || own["stroke"] != u"none";
        for (const auto& [key, value] : own)
            if (is_in_definitions_ || has_effect(key, value, has_stroke))
                writer_.writeAttribute(key, portable(key, value));
    }

    void end(const QString& name) {
        is_in_text_ = false;
        if (name == u"defs") is_in_definitions_ = false;
        if (name != u"g") writer_.writeEndElement();
    }

    void write_root() {
        const QString width = QString::number(size_.width());
        const QString height = QString::number(size_.height());
        for (const auto& [key, value] :
             std::initializer_list<std::pair<const char*, QString>>{{"xmlns", "http://www.w3.org/2000/svg"},
                                                                    {"xmlns:xlink", "http://www.w3.org/1999/xlink"},
                                                                    {"width", width},
                                                                    {"height", height},
                                                                    {"viewBox", "0 0 " + width + ' ' + height},
                                                                    {"xml:space", "preserve"},
                                                                    {"style", "white-space:pre"},
                                                                    {"font-family", with_fallback(usual_family_)}})
            writer_.writeAttribute(key, value);
    }

    [[nodiscard]] bool has_effect(const QString& key, const QString& value, bool has_stroke) const {
        static const std::map<QString, QString> defaults{
            {"fill-opacity", "1"},     {"stroke-opacity", "1"},
            {"stroke-width", "1"},     {"stroke-linecap", "butt"},
            {"font-weight", "400"},    {"font-style", "normal"},
            {"vector-effect", "none"}, {"transform", "matrix(1,0,0,1,0,0)"},
            {"xml:space", "preserve"}};
        if (key.startsWith(u"font") && (!is_in_text_ || value == usual_family_)) return false;
        if (key.startsWith(u"stroke") && !has_stroke) return false;
        return !defaults.contains(key) || defaults.at(key) != value;
    }

    [[nodiscard]] QString portable(const QString& key, QString value) const {
        if (key == u"font-family") return with_fallback(value);
        if (key == u"id") return options_.id_prefix + value;
        if (key == u"xlink:href") return options_.may_lose_detail ? as_jpeg_if_smaller(value) : value;
        return value.replace(QStringLiteral("url(#"), "url(#" + options_.id_prefix);
    }

    static QString with_fallback(const QString& family) {
        const QFontInfo found{QFont(family)};
        return '\'' + found.family() +
               (family.contains(u"mono", Qt::CaseInsensitive) || found.fixedPitch() ? "',Menlo,monospace"
                                                                                    : "',Verdana,sans-serif");
    }

    QSize size_;
    const SvgOptions& options_;
    QString usual_family_ = QFont().family();
    QByteArray trimmed_;
    QXmlStreamWriter writer_{&trimmed_};
    std::map<QString, QString> group_;
    bool is_in_text_ = false, is_in_definitions_ = false;
};

}  // namespace

QByteArray to_svg(const Drawing& drawing, const SvgOptions& options) {
    return SvgTrimmer(drawing.size, options).trim(generate_svg(drawing, options.scale));
}

}  // namespace gridlens::ui
