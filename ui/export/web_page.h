#pragma once

#include "ui/export/drawing.h"
#include "ui/export/slide.h"

namespace gridlens::ui {

/// Builds one HTML file that needs nothing else. Its slides, and the frames within each, are stepped through by keys or
/// by touch.
class WebPage {
public:
    struct Frame {
        QByteArray svg;
        std::set<int> marked_lines;
    };

    explicit WebPage(QString title) : title_(std::move(title)) {}

    [[nodiscard]] Frame make_frame(const Drawing& drawing, std::set<int> marked_lines);
    void add(const Slide& slide, const std::vector<Frame>& frames);
    [[nodiscard]] QByteArray finish() const;

private:
    QString title_, slides_;
    int frames_made_ = 0;
};

}  // namespace gridlens::ui
