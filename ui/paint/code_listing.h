#pragma once

#include <set>

#include "ui/paint/figure.h"

namespace gridlens::ui {

struct CodeSpan {
    qsizetype start = 0, length = 0;
    QColor colour;
};

/// The coloured parts of one line of CUDA, in order. `is_in_comment` carries a block comment from line to line.
std::vector<CodeSpan> highlight_line(const QString& line, bool& is_in_comment);

/// Source code for an export: numbered lines in the editor's colours.
class CodeListing {
public:
    /// Of more than `most_lines`, it keeps those around the line `focus`. Very long lines lose their ends.
    CodeListing(const QString& code, int focus, int most_lines);

    [[nodiscard]] bool is_cropped() const { return is_cropped_; }
    /// The room that it takes with type of that many pixels.
    [[nodiscard]] QSizeF size(double type) const;
    [[nodiscard]] Figure figure(QPointF corner, double type, const std::set<int>& marked) const;
    /// A `span` for each line, with its number in `data-line`.
    [[nodiscard]] QString html() const;

private:
    /// Text in one colour.
    using Piece = std::pair<QString, QColor>;

    std::vector<std::vector<Piece>> lines_;
    int first_line_ = 1;
    qsizetype longest_ = 0;
    bool is_cropped_ = false;
};

}  // namespace gridlens::ui
