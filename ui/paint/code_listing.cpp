#include "ui/paint/code_listing.h"

#include <QRegularExpression>
#include <algorithm>

#include "ui/paint/colours.h"

namespace gridlens::ui {
namespace {

constexpr qsizetype longest_listed_line = 160;
constexpr double line_spacing = 1.42;

double code_width(const QString& text, double type) { return width_of({{}, text, {}, type, {}, false, true}, QFont()); }

}  // namespace

std::vector<CodeSpan> highlight_line(const QString& line, bool& is_in_comment) {
    // A single expression lets the earliest match win, so that a keyword inside a comment stays part of the
    // comment.
    static const QRegularExpression token(
        R"((//.*|/\*.*?\*/)|(/\*.*)|("(?:\\.|[^"])*"|\b\d[\w.]*))"
        R"(|(\b(?:threadIdx|blockIdx|blockDim|gridDim|warpSize)\b(?:\.[xyz])?|<<<|>>>))"
        R"(|(\b(?:__\w+__|auto|bool|break|case|const|constexpr|continue|dim3|do|else|extern|for|if|return|size_t)"
        R"(|struct|switch|template|typename|unsigned|void|volatile|while|u?(?:char|short|int|long|float|double)[1-4]?)\b|^\s*#\w+))");
    const Colours& colours = Colours::current();
    std::vector<CodeSpan> spans;
    qsizetype start = 0;
    if (is_in_comment) {
        const qsizetype end = line.indexOf(u"*/");
        is_in_comment = end < 0;
        start = is_in_comment ? line.size() : end + 2;
        spans.push_back({0, start, colours.muted});
    }
    const std::array by_group{colours.muted, colours.muted, colours.literal, colours.built_in, colours.keyword};
    for (const QRegularExpressionMatch& match : token.globalMatch(line, start)) {
        spans.push_back({match.capturedStart(), match.capturedLength(), by_group[match.lastCapturedIndex() - 1]});
        is_in_comment = match.lastCapturedIndex() == 2;
    }
    return spans;
}

CodeListing::CodeListing(const QString& code, int focus, int most_lines) {
    QStringList lines = code.split('\n');
    if (lines.back().isEmpty()) lines.removeLast();
    const auto count = static_cast<int>(lines.size());
    first_line_ = std::clamp(focus - most_lines / 3, 1, std::max(count - most_lines + 1, 1));
    is_cropped_ = count > most_lines;
    bool is_in_comment = false;
    for (int number = 1; number <= std::min(count, first_line_ + most_lines - 1); ++number) {
        QString line = lines[number - 1].replace('\t', QStringLiteral("    "));
        if (line.size() > longest_listed_line) line = line.left(longest_listed_line) + QStringLiteral("…");
        const std::vector<CodeSpan> spans = highlight_line(line, is_in_comment);
        if (number < first_line_) continue;
        std::vector<Piece>& pieces = lines_.emplace_back();
        qsizetype done = 0;
        for (const CodeSpan& span : spans) {
            pieces.emplace_back(line.mid(done, span.start - done), QColor());
            pieces.emplace_back(line.mid(span.start, span.length), span.colour);
            done = span.start + span.length;
        }
        pieces.emplace_back(line.mid(done), QColor());
        longest_ = std::max(longest_, line.size());
    }
}

QSizeF CodeListing::size(double type) const {
    return {code_width(QString(longest_ + 5, '0'), type), line_spacing * type * static_cast<double>(lines_.size())};
}

Figure CodeListing::figure(QPointF corner, double type, const std::set<int>& marked) const {
    const Colours& colours = Colours::current();
    Figure figure;
    QRectF row(corner, QSizeF(size(type).width(), line_spacing * type));
    for (int number = first_line_; const std::vector<Piece>& pieces : lines_) {
        if (marked.contains(number)) figure.add(Figure::Box{row, mix(colours.panel, colours.accent, 0.18)});
        QString before = QString::number(number++).rightJustified(3) + ' ';
        figure.add(Figure::Text{row, before, colours.muted, type, Qt::AlignLeft, false, true});
        for (const auto& [text, colour] : pieces) {
            if (!text.trimmed().isEmpty())
                figure.add(Figure::Text{row.adjusted(code_width(before + '0', type) - code_width("0", type), 0, 0, 0),
                                        text, colour.isValid() ? colour : colours.text, type, Qt::AlignLeft, false,
                                        true});
            before += text;
        }
        row.translate(0, row.height());
    }
    return figure;
}

QString CodeListing::html() const {
    QString html;
    for (int number = first_line_; const std::vector<Piece>& pieces : lines_) {
        html += QStringLiteral("<span data-line=\"%1\">").arg(number++);
        for (const auto& [text, colour] : pieces)
            html += colour.isValid()
                        ? QStringLiteral("<i style=\"color:%1\">%2</i>").arg(colour.name(), text.toHtmlEscaped())
                        : text.toHtmlEscaped();
        html += QStringLiteral("\n</span>");
    }
    return html;
}

}  // namespace gridlens::ui
