#include "ui/paint/stroke_font.h"

#include <map>
#include <sstream>

namespace gridlens::ui {
namespace {

/// Each glyph is its advance width, followed by commands: M moves, L draws a line, C draws a cubic curve, and O draws
/// an ellipse from its centre and radii.
const std::map<char, const char*>& glyphs() {
    static const std::map<char, const char*> all{
        {'g', "14.2 O 5 5 5 5 M 10 0 L 10 10 C 10 16 3 16.5 1 13"},
        {'r', "9.2 M 0 0 L 0 10 M 0 5 C 0 2 2 0 5.5 0"},
        {'i', "3.8 M 0 0 L 0 10 M 0 -4.2 L 0 -4.1"},
        {'d', "14.2 O 5 5 5 5 M 10 -5 L 10 10"},
        {'l', "3.8 M 0 -5 L 0 10"},
        {'e', "13.8 M 0 5 L 10 5 C 10 2.2 7.8 0 5 0 C 2.2 0 0 2.2 0 5 C 0 7.8 2.2 10 5 10 C 6.6 10 8 9.3 8.9 8.2"},
        {'n', "12.6 M 0 0 L 0 10 M 0 4.5 C 0 -1.5 9 -1.5 9 4.5 L 9 10"},
        {'s', "11 M 7 1.2 C 5.5 -.6 .4 -.6 .4 2.5 C .4 5.8 7.3 4 7.3 7.4 C 7.3 10.6 1.8 10.7 0 8.6"},
        {'0', "12 O 4.2 3 4.2 7"},
        {'1', "8.5 M 0 -1.5 L 4 -4 L 4 10"},
        {'2', "12 M .3 -1 C 1.5 -5.5 9.5 -5 7.6 1 C 6.8 3.2 3 6.5 0 10 L 8.3 10"},
        {'3', "12 M .5 -4 L 7.5 -4 L 3 1.6 C 10 1.2 10 10 3.8 10 C 2 10 .8 9.2 0 8"},
        {'4', "12.5 M 9 6.5 L 0 6.5 L 6.5 -4 L 6.5 10"},
        {'5', "12 M 7.5 -4 L 1.5 -4 L .8 2 C 10 -1 10.5 10 3.8 10 C 2 10 .8 9.2 0 8"},
        {'6', "12 O 4.2 5.8 4.2 4.2 M 5.5 -4 L .6 3.7"},
        {'7', "11 M 0 -4 L 8 -4 L 2.5 10"},
        {'8', "12 O 4.2 -.9 3.2 3.1 O 4.2 6.1 4.2 3.9"},
        {'9', "12 O 4.2 .2 4.2 4.2 M 2.9 10 L 7.8 2.3"},
        {'x', "17 M 3 1 L 10 8 M 10 1 L 3 8"},
    };
    return all;
}

}  // namespace

QPainterPath stroke_text(std::string_view text) {
    QPainterPath whole;
    double left = 0;
    for (const char character : text) {
        std::istringstream steps(glyphs().at(character));
        steps.imbue(std::locale::classic());
        const auto point = [&] {
            QPointF read;
            steps >> read.rx() >> read.ry();
            return read;
        };
        double advance = 0;
        steps >> advance;
        QPainterPath glyph;
        for (char step = 0; steps >> step;) {
            const QPointF first = point();
            if (step == 'M') glyph.moveTo(first);
            if (step == 'L') glyph.lineTo(first);
            if (step == 'M' || step == 'L') continue;
            const QPointF second = point();
            if (step == 'O')
                glyph.addEllipse(first, second.x(), second.y());
            else
                glyph.cubicTo(first, second, point());
        }
        whole.addPath(glyph.translated(left, 0));
        left += advance;
    }
    return whole;
}

}  // namespace gridlens::ui
