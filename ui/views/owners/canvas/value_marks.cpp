#include "ui/views/owners/canvas/value_marks.h"

#include <QCoreApplication>
#include <QPainterPath>
#include <algorithm>

#include "ui/paint/colours.h"
#include "ui/views/owners/canvas/label_pen.h"
#include "ui/widgets/basics.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

/// The first element of a run of neighbours, and the one after its last.
using ElementRun = std::pair<std::int64_t, std::int64_t>;

template <class Ascending>
std::vector<ElementRun> runs_of(const Ascending& elements) {
    std::vector<ElementRun> runs;
    for (const std::int64_t element : elements) {
        if (runs.empty() || runs.back().second != element) runs.emplace_back(element, element);
        ++runs.back().second;
    }
    return runs;
}

/// In pixels. Each run is cut at the ends of rows, and whole rows that lie under each other are joined.
std::vector<QRectF> boxes_of(const std::vector<ElementRun>& runs, const DataLayout& data, const Viewport& viewport) {
    std::vector<QRectF> boxes;
    const QRect visible = viewport.visible_cells();
    const std::int64_t top = data.slice_start + std::int64_t{std::max(visible.top() - 1, 0)} * data.columns;
    const std::int64_t bottom =
        data.slice_start + std::int64_t{std::min(visible.bottom() + 2, data.rows)} * data.columns;
    QRectF last;
    for (const auto& [first, end] : runs) {
        for (std::int64_t element = std::max(first, top); element < std::min(end, bottom);) {
            const std::int64_t column = (element - data.slice_start) % data.columns;
            const std::int64_t row = (element - data.slice_start) / data.columns;
            const std::int64_t length = std::min(end - element, data.columns - column);
            QRectF cells(static_cast<double>(column), static_cast<double>(row), static_cast<double>(length),
                         data.wrapped ? DataLayout::wrapped_row_fill : 1);
            if (cells.topLeft() == last.bottomLeft() && cells.width() == last.width()) {
                cells |= last;
                boxes.pop_back();
            }
            boxes.push_back(viewport.to_pixels(last = cells));
            element += length;
        }
    }
    return boxes;
}

class FindingMarks {
    Q_DECLARE_TR_FUNCTIONS(FindingMarks)

public:
    FindingMarks(QPainter& painter, const Scene& scene, const Viewport& viewport)
        : pen_(painter, scene, viewport), scene_(scene) {
        painter.setFont(scaled(painter.font(), 0.95, true));
    }

    void operator()(const replay::RowWrap& wrap) {
        if (shows(wrap.buffer)) draw_wrap(wrap.row * wrap.row_length + wrap.column, wrap.column);
    }

    void operator()(const replay::BadSubscript& bad) {
        if (bad.is_local)
            label_thread(bad.thread,
                         tr("%1: subscript %2").arg(wording::text(bad.name), wording::number(bad.subscript)));
        else if (shows(bad.name) && bad.axis == 0)
            draw_wrap(bad.element, bad.subscript);
    }

    void operator()(const UnusedInput& unused) {
        if (!shows(unused.buffer)) return;
        const std::vector<ElementRun> runs =
            unused.kind != UnusedInput::UnreadEnd
                ? runs_of(unused.elements)
                : std::vector<ElementRun>{{unused.first, static_cast<std::int64_t>(unused.of)}};
        const std::vector<QRectF> boxes = boxes_of(runs, *scene_.data(), pen_.viewport);
        for (const QRectF& box : boxes) hatch(box);
        const auto seen =
            std::ranges::find_if(boxes, [&](const QRectF& box) { return box.intersects(pen_.viewport.area()); });
        if (seen != boxes.end())
            label(*seen & pen_.viewport.area(),
                  unused.kind == UnusedInput::Dropped ? tr("reaches no result") : tr("never read"));
    }

    void operator()(const UnsetVariable& unset) {
        label_thread(unset.thread, tr("%1 is not set").arg(wording::text(unset.name)));
    }

    void operator()(const AbsentLane& absent) {
        const std::optional<QPoint> cell =
            label_thread(absent.thread, tr("reads lane %1, which is absent").arg(absent.lane));
        const Launch& launch = scene_.trace.launch;
        if (!cell || launch.block.rank() != 1) return;
        const auto distance = static_cast<int>(absent.lane) - static_cast<int>(launch.lane_of(absent.thread));
        ThreadId source = launch.id_of(absent.thread);
        source.thread.x += distance;
        const std::optional<QPoint> place = launch.contains(source) ? scene_.threads()->cell_of(source) : std::nullopt;
        draw_arrow(pen_.box(place.value_or(*cell + QPoint(distance, 0))), pen_.box(*cell));
    }

    template <class Other>
    void operator()(const Other& /*drawn_by_the_shader*/) {}

private:
    [[nodiscard]] bool shows(const std::string& buffer) const {
        return scene_.data() != nullptr && scene_.buffer().buffer.name == buffer;
    }

    void hatch(const QRectF& box) {
        pen_.painter.fillRect(box, with_alpha(Colours::dark().warning, 0.3));
        pen_.painter.fillRect(box, QBrush(with_alpha(QColor(marks::outline), 0.45), Qt::BDiagPattern));
        pen_.painter.setBrush(Qt::NoBrush);
        pen_.painter.setPen(QPen(Colours::dark().warning, 1.5));
        pen_.painter.drawRect(box);
    }

    /// Above the box, and kept within the canvas.
    void label(const QRectF& box, const QString& text) {
        QRectF plate = pen_.corner_plate({}, text);
        const QRectF area = pen_.viewport.area();
        plate.moveBottomLeft(box.topLeft() - QPointF(0, 4));
        if (plate.top() < area.top()) plate.moveTop(std::min(box.bottom(), area.center().y()) + 4);
        plate.moveLeft(std::max(area.left(), std::min(plate.left(), area.right() - plate.width())));
        if (box.intersects(area)) pen_.draw_name(plate, text);
    }

    std::optional<QPoint> label_thread(ThreadNumber thread, const QString& text) {
        const std::optional<QPoint> cell =
            scene_.threads() != nullptr ? scene_.threads()->cell_of(scene_.trace.launch.id_of(thread)) : std::nullopt;
        if (!cell) return cell;
        hatch(pen_.box(*cell));
        label(pen_.box(*cell), text);
        return cell;
    }

    /// From the cell that the index names, outside its row, to the one where the access lands.
    void draw_wrap(std::int64_t element, std::int64_t column) {
        const std::optional<QPoint> landed = scene_.data()->cell_of(element);
        if (!landed || scene_.data()->wrapped) return;
        const auto rows_away = static_cast<int>(rules::element_holding(column, scene_.data()->columns));
        const QRectF meant = pen_.box({static_cast<int>(column), landed->y() - rows_away});
        hatch(pen_.box(*landed));
        draw_arrow(meant, pen_.box(*landed));
        if (pen_.viewport.area().contains(meant)) label(meant, tr("column %1").arg(wording::number(column)));
        label(pen_.box(*landed), tr("column %1 lands here").arg(wording::number(column)));
    }

    /// `missing` is a cell that does not exist, and gets a dashed frame.
    void draw_arrow(const QRectF& missing, const QRectF& target) {
        const QLineF line(missing.center(), target.center());
        QLineF head(line.p2(), line.p1());
        head.setLength(pen_.em());
        QPainterPath arrow(line.p1());
        arrow.lineTo(line.p2());
        for (const double turn : {25.0, -50.0}) {
            head.setAngle(head.angle() + turn);
            arrow.moveTo(head.p1());
            arrow.lineTo(head.p2());
        }
        pen_.painter.setBrush(Qt::NoBrush);
        for (QPen pen : {QPen(QColor(marks::outline), 5), QPen(Colours::dark().warning, 2.5)}) {
            pen.setCapStyle(Qt::RoundCap);
            pen_.painter.strokePath(arrow, pen);
        }
        pen_.painter.setPen(QPen(Colours::current().warning, 2, Qt::DashLine));
        pen_.painter.drawRect(missing);
    }

    LabelPen pen_;
    const Scene& scene_;
};

}  // namespace

void draw_finding(QPainter& painter, const Scene& scene, const Viewport& viewport, const Finding& finding) {
    if (finding.is_from_log) std::visit(FindingMarks(painter, scene, viewport), finding.detail);
}

void draw_elements(QPainter& painter, const Scene& scene, const Viewport& viewport,
                   const replay::ElementSet& elements) {
    const auto shown = elements.find(scene.view.buffer);
    if (scene.data() == nullptr || shown == elements.end()) return;
    const std::vector<QRectF> boxes = boxes_of(runs_of(shown->second), *scene.data(), viewport);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(QColor(marks::outline), 4.5), QPen(Colours::dark().accent, 2)}) {
        painter.setPen(pen);
        painter.drawRects(boxes.data(), static_cast<int>(boxes.size()));
    }
}

}  // namespace gridlens::ui
