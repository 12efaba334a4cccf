#include "ui/paint/charts/bar_chart.h"

namespace gridlens::ui {

void BarChart::show_bars(std::vector<Bar> bars) {
    bars_ = std::move(bars);
    renew();
}

QString BarChart::description() const {
    QStringList rows;
    for (const Bar& bar : bars_) rows << bar.name + QStringLiteral(": ") + bar.value;
    return rows.join('\n');
}

void BarChart::draw(QPainter& painter) {
    const Colours& colours = Colours::current();
    int names = 0;
    int values = 0;
    double longest = 1e-9;
    for (const Bar& bar : bars_) {
        names = std::max(names, text_width(bar.name) + em(font(), 0.7));
        values = std::max(values, text_width(bar.value) + em(font(), 0.5));
        longest = std::max(longest, bar.length);
    }
    QRectF row(0, 0, width(), row_height());
    for (const Bar& bar : bars_) {
        const double length = std::max(bar.length / longest * (width() - names - values), 1.5);
        write(painter, row, bar.name, colours.text, Qt::AlignLeft);
        painter.fillRect(QRectF(names, row.top() + 0.17 * row.height(), length, 0.66 * row.height()),
                         colours.*bar.colour);
        write(painter, row.adjusted(names + length + em(font(), 0.4), 0, 0, 0), bar.value, colours.text, Qt::AlignLeft);
        row.translate(0, row.height());
    }
}

}  // namespace gridlens::ui
