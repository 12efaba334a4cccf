#include "ui/export/pdf_handout.h"

#include <QAbstractTextDocumentLayout>
#include <QCoreApplication>
#include <QTextDocument>
#include <algorithm>

#include "ui/paint/code_listing.h"
#include "ui/paint/colours.h"
#include "ui/wording/markup.h"

namespace gridlens::ui {
namespace {

struct HandoutWords {
    Q_DECLARE_TR_FUNCTIONS(HandoutWords)
};

constexpr double handout_gap = 8;
/// A figure is not given the whole width, so that two steps fit on most pages.
constexpr double tallest_figure = 300;

QString coloured(const QColor& colour, const QString& html) {
    return QStringLiteral("<p style=\"color:%1\">%2</p>").arg(colour.name(), html);
}

Drawing shrunk(const Drawing& drawing, double factor) {
    return {drawing.size * factor, [=](QPainter& painter, double scale) {
                painter.scale(factor, factor);
                drawing.paint(painter, scale);
            }};
}

}  // namespace

PdfHandout::PdfHandout(const QString& title) {
    buffer_.open(QIODevice::WriteOnly);
    writer_.setTitle(title);
    writer_.setCreator(QStringLiteral("gridlens"));
    writer_.setResolution(96);
    writer_.setPageSize(QPageSize(QPageSize::A4));
    writer_.setPageMargins({18, 15, 18, 15}, QPageLayout::Millimeter);
    painter_.begin(&writer_);
    start_page();
    place({draw_words("<p style=\"font-size:24px\"><b>" + title.toHtmlEscaped() + "</b></p>")});
}

void PdfHandout::start_page() {
    painter_.fillRect(writer_.pageLayout().fullRectPixels(writer_.resolution()).adjusted(-100, -100, 0, 0),
                      Colours::current().panel);
    bottom_ = 0;
}

Drawing PdfHandout::draw_words(const QString& html) const {
    const auto document = std::make_shared<QTextDocument>();
    QFont font;
    font.setPixelSize(13);
    document->setDefaultFont(font);
    document->setDocumentMargin(0);
    document->setUseDesignMetrics(true);
    document->setDefaultStyleSheet(QStringLiteral("p { margin: 4px 0; line-height: 118%; }"));
    document->setHtml(html);
    document->setTextWidth(writer_.width());
    return {document->size().toSize(), [document](QPainter& painter, double /*scale*/) {
                QAbstractTextDocumentLayout::PaintContext context;
                context.palette.setColor(QPalette::Text, Colours::current().text);
                document->documentLayout()->draw(&painter, context);
            }};
}

double PdfHandout::shrinkage(const Drawing& part) const {
    return std::min(
        {1.0, writer_.width() / (part.size.width() + 0.01), writer_.height() / (part.size.height() + 0.01)});
}

void PdfHandout::place(const std::vector<Drawing>& parts) {
    const auto make_room = [&](double height) {
        if (bottom_ + height <= writer_.height() || bottom_ == 0) return;
        writer_.newPage();
        start_page();
    };
    double together = 0;
    for (const Drawing& part : parts) together += part.size.height() * shrinkage(part) + handout_gap;
    if (together <= writer_.height() / 1.5) make_room(together);
    for (const Drawing& part : parts) {
        const Drawing fitting = shrunk(part, shrinkage(part));
        make_room(fitting.size.height());
        painter_.save();
        painter_.translate(0, bottom_);
        fitting.paint(painter_, 2);
        painter_.restore();
        bottom_ += fitting.size.height() + handout_gap;
    }
}

void PdfHandout::add(const Slide& slide, const Drawing& figure, bool is_last) {
    constexpr int most_listed_lines = 50;
    constexpr double code_type = 10;
    const Colours& colours = Colours::current();
    const QString number = QStringLiteral("<b>%1.</b> ").arg(++slides_);
    std::vector<Drawing> start{draw_words(
        slide.asked.isEmpty() ? "<p>" + number + wording::lesson_html(slide.text) + "</p>"
                              : coloured(colours.accent, number + "<b>" + wording::lesson_html(slide.asked) + "</b>") +
                                    "<p>" + wording::lesson_html(slide.text) + "</p>")};
    if (std::exchange(code_, slide.code) != slide.code) {
        const CodeListing listing(slide.code, slide.focus_line, most_listed_lines);
        start.push_back({listing.size(code_type).toSize(), [listing, &slide](QPainter& painter, double /*scale*/) {
                             listing.figure({}, code_type, slide.marked_lines).paint(painter, QFont());
                         }});
        if (listing.is_cropped())
            start.push_back(draw_words(coloured(colours.muted, HandoutWords::tr("Only a part of the code is shown."))));
    }
    const Drawing small = shrunk(figure, std::min(0.72, tallest_figure / figure.size.height()));
    // The figure goes with its words where they are short.
    const bool has_code = start.size() > 1;
    if (!has_code) start.push_back(small);
    place(start);
    if (has_code) place({small});
    for (const Slide::Note& note : slide.notes)
        place({draw_words(
            QStringLiteral("<p style=\"font-size:11px; white-space:pre-wrap\"><b style=\"color:%1\">%2</b>\n%3</p>")
                .arg((note.is_fault ? colours.error : colours.text).name(), note.title.toHtmlEscaped(),
                     note.body.toHtmlEscaped()))});
    // A question is printed with its answer, in the next step. The last step has no next one.
    if (!slide.question.isEmpty() && is_last)
        place({draw_words(coloured(colours.accent, "<b>" + wording::lesson_html(slide.question) + "</b>"))});
    if (!slide.summary.isEmpty())
        place({draw_words(coloured(colours.good, "<b>" + HandoutWords::tr("Remember") + "</b>") + "<p>" +
                          wording::lesson_html(slide.summary) + "</p>")});
    bottom_ += handout_gap;
}

QByteArray PdfHandout::finish() {
    painter_.end();
    return buffer_.data();
}

}  // namespace gridlens::ui
