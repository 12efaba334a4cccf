#pragma once

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

#include "ui/export/drawing.h"
#include "ui/export/slide.h"

namespace gridlens::ui {

/// Builds a lesson on A4 pages. Each step has its words, its code if that has changed, and its figure.
class PdfHandout {
public:
    explicit PdfHandout(const QString& title);

    void add(const Slide& slide, const Drawing& figure, bool is_last);
    QByteArray finish();

private:
    /// Keeps the parts on one page if it can, and shrinks a part that is too large for any page.
    void place(const std::vector<Drawing>& parts);
    [[nodiscard]] double shrinkage(const Drawing& part) const;
    [[nodiscard]] Drawing draw_words(const QString& html) const;
    void start_page();

    QBuffer buffer_;
    QPdfWriter writer_{&buffer_};
    QPainter painter_;
    QString code_;
    double bottom_ = 0;  ///< Of what is on the page so far.
    int slides_ = 0;
};

}  // namespace gridlens::ui
