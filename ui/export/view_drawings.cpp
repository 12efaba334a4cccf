#include "ui/export/view_drawings.h"

#include <QCoreApplication>
#include <QPainter>
#include <QtMath>

#include "ui/export/printed_panel.h"
#include "ui/paint/code_listing.h"
#include "ui/paint/colours.h"
#include "ui/paint/fonts.h"
#include "ui/paint/stage/caption.h"
#include "ui/paint/stage/stage_figure.h"
#include "ui/session/session.h"
#include "ui/views/cost/pages.h"
#include "ui/views/owners/canvas/canvas_marks.h"
#include "ui/views/owners/canvas/cell_image.h"
#include "ui/views/owners/canvas/rulers.h"
#include "ui/views/owners/inspector_panel.h"
#include "ui/views/owners/legend.h"
#include "ui/views/owners/timing_panel.h"
#include "ui/wording/quantities.h"
#include "ui/wording/steps.h"

namespace gridlens::ui {
namespace {

struct Headings {
    Q_DECLARE_TR_FUNCTIONS(Headings)
};

/// Figures have the window's type, and all their sizes are multiples of it.
QFont figure_font() {
    QWidget probe;
    probe.ensurePolished();
    return probe.font();
}

QString as_code(Dim3 size) {
    QStringList axes;
    for (int axis = 0; axis < size.rank(); ++axis) axes << QString::number(size[axis]);
    return axes.size() == 1 ? axes.front() : QStringLiteral("dim3(%1)").arg(axes.join(QStringLiteral(", ")));
}

/// `add<<<4, 256>>>`
QString launch_line(const Scenario& scenario) {
    const Launch& launch = scenario.launch;
    const QString shared = launch.shared_bytes != 0 ? QStringLiteral(", %1").arg(launch.shared_bytes) : QString();
    return QStringLiteral("%1<<<%2, %3%4>>>")
        .arg(wording::text(scenario.kernel), as_code(launch.grid), as_code(launch.block), shared);
}

int heading_height(const QFont& font) { return em(font, 2.6); }

void paint_heading(QPainter& painter, int width, const QString& title, const Scenario& scenario, const QFont& font) {
    const Colours& colours = Colours::current();
    const double unit = em(font);
    const QRectF row(unit, 0, width - 2 * unit, heading_height(font));
    Figure figure;
    const Figure::Text left = fitted(
        {row.adjusted(0, 0, -0.35 * row.width(), 0), title, colours.text, 1.08 * unit, Qt::AlignLeft, true}, font);
    figure.add(left);
    figure.add(fitted({row.adjusted(width_of(left, font) + unit, 0, 0, 0), launch_line(scenario), colours.muted,
                       0.95 * unit, Qt::AlignRight, false, true},
                      font));
    figure.paint(painter, font);
}

/// Qt's SVG has no clipping, so what was painted outside `kept` is covered instead.
void cover_all_but(QPainter& painter, const QRect& whole, const QRect& kept) {
    for (const QRect& part : QRegion(whole) - kept) painter.fillRect(part, Colours::current().panel);
}

void paint_at(QPainter& painter, QPoint corner, const Drawing& drawing, double scale) {
    painter.save();
    painter.translate(corner);
    drawing.paint(painter, scale);
    painter.restore();
}

/// As high as its picture needs, up to `room`.
Drawing draw_canvas(Session& session, CanvasSide side, QSize room, const QFont& font) {
    const CanvasModels models = CanvasModels::of(session);
    Viewport viewport;
    QSize size(room.width(), em(font, 14));
    if (const std::optional<Scene> scene = Scene::of(models, side)) {
        const QMargins margins = ruler_margins(*scene, font);
        viewport.set_area(QRect({}, room).marginsRemoved(margins));
        viewport.set_extent(scene->extent());
        const Camera& camera = session.view.camera();
        const double height = camera.cells || camera.is_on_selection
                                  ? viewport.area().height()
                                  : viewport.to_pixels(scene->extent().bounds).height();
        size.setHeight(qCeil(height) + margins.top() + margins.bottom());
        viewport.set_area(QRect({}, size).marginsRemoved(margins));
        viewport.show(camera.cells);
        if (camera.is_on_selection)
            session.run.read_trace([&] { scene->zoom_to(session.selection.current().pick, font, viewport); });
    }
    return {size, [=](QPainter& painter, double scale) {
                const CanvasMarks marks{models, side, viewport, {{}, size}, font};
                const std::optional<Scene> scene = Scene::of(models, side);
                painter.setFont(font);
                painter.setRenderHint(QPainter::Antialiasing);
                if (!marks.message().isEmpty() || !scene) return marks.draw_message(painter);
                models.run.read_trace([&] {
                    painter.drawImage(viewport.area(), draw_cells(*scene, viewport, scale, Colours::current().panel));
                    painter.save();
                    marks.draw_labels(painter, *scene);
                    marks.draw_marks(painter, *scene);
                    painter.restore();
                    painter.setRenderHint(QPainter::Antialiasing, false);
                    cover_all_but(painter, marks.canvas, viewport.area().toRect().adjusted(-3, -3, 3, 3));
                    draw_rulers(painter, *scene, viewport);
                });
            }};
}

QString canvas_title(const Session& session) {
    const Trace* trace = session.run.trace();
    const View& view = session.view.current();
    if (trace == nullptr) return {};
    if (view.mode == ViewMode::Threads) return Headings::tr("The threads");
    const QString name = wording::text(trace->buffers[view.buffer].buffer.name);
    const QString title = (view.colouring == Colouring::Result  ? Headings::tr("The values of %1")
                           : view.direction == Direction::Reads ? Headings::tr("Who reads %1")
                                                                : Headings::tr("Who writes %1"))
                              .arg(name);
    return session.view.slices() > 1 ? Headings::tr("%1, slice %2").arg(title, QString::number(view.slice)) : title;
}

Drawing draw_side(Session& session, bool shows_times, const QFont& font) {
    if (const Page page = session.presentation.page(); page != Page::Thread)
        return print_panel(make_cost_page(page, session), em(font, 42));
    if (!session.selection.current().pick.empty())
        return print_panel(new InspectorPanel({session.run, session.selection, session.inspection, session.review}),
                           em(font, 25));
    if (!shows_times || !session.measuring.times().latest) return {{0, 0}, [](QPainter&, double) {}};
    return print_panel(new TimingPanel({session.worker, session.scenario, session.run, session.measuring}),
                       em(font, 32));
}

}  // namespace

Drawing draw_view(Session& session, bool shows_times) {
    if (session.presentation.view() == MainView::Steps && session.stepping.recording() != nullptr)
        return draw_step(session, session.stepping.step());
    const QFont font = figure_font();
    const Drawing side = draw_side(session, shows_times, font);
    const QSize room(side.size.width() == 0 ? em(font, 62) : em(font, 76) - side.size.width(), em(font, 38));
    std::vector<Drawing> column{draw_canvas(session, CanvasSide::Open, room, font)};
    QString title = canvas_title(session);
    if (const ShapeTable::SecondShape* second = session.shapes.second_shape()) {
        column.push_back(draw_canvas(session, CanvasSide::SecondShape, room, font));
        title = Headings::tr("%1; below, with blocks of %2")
                    .arg(title, wording::shape(second->outcome.scenario.launch.block));
    }
    column.push_back(
        print_panel(new Legend({session.run, session.view, session.inspection, session.profiling, session.playback}),
                    room.width()));
    int height = 0;
    for (const Drawing& part : column) height += part.size.height();
    const int top = heading_height(font);
    const QSize size(room.width() + side.size.width() + em(font),
                     top + std::max(height, side.size.height()) + em(font, 0.6));
    return {size, [=, &session](QPainter& painter, double scale) {
                painter.fillRect(QRect({}, size), Colours::current().panel);
                int bottom = top;
                for (const Drawing& part : column) {
                    paint_at(painter, {0, bottom}, part, scale);
                    bottom += part.size.height();
                    cover_all_but(painter, {{}, size}, {0, top, room.width(), bottom - top});
                }
                paint_at(painter, {room.width(), top}, side, scale);
                paint_heading(painter, size.width(), title, session.scenario.current(), font);
            }};
}

Drawing draw_step(const Session& session, std::size_t step, const CodeListing* code) {
    const QFont font = figure_font();
    const double unit = em(font);
    const int left = code != nullptr ? std::min(qCeil(code->size(0.92 * unit).width() + unit), em(font, 44)) : 0;
    const QRect stage(left, heading_height(font), em(font, 64), em(font, 33));
    const QSize size(stage.right() + 1, stage.bottom() + em(font, Caption::height + 1.2));
    return {size, [=, &session](QPainter& painter, double /*scale*/) {
                const Stepping& stepping = session.stepping;
                StageScene scene = stepping.scene().value();
                scene.step = stepping.steps()[step];
                const steps::BlockRun& run = scene.recording.run;
                const QRectF window = stepping.window();
                const QSizeF zoomed = QSizeF(stage.size()) / window.width();
                const QRectF area(stage.topLeft() - QPointF(window.x() * zoomed.width(), window.y() * zoomed.height()),
                                  zoomed);
                painter.fillRect(QRect({}, size), Colours::current().panel);
                if (code != nullptr) {
                    code->figure(QPointF(0.5 * unit, stage.top() + unit), 0.92 * unit,
                                 steps::lines_of(run, scene.step, session.scenario.draft().name))
                        .paint(painter, font);
                    painter.fillRect(QRect(stage.topLeft(), size), Colours::current().panel);
                }
                StageFigure(scene, area.adjusted(0.8 * unit, 0.4 * unit, -0.8 * unit, -0.4 * unit), stage, font)
                    .figure.paint(painter, font);
                if (window.width() < 1) cover_all_but(painter, {left, 0, size.width(), size.height()}, stage);
                painter.fillRect(QRectF(left + unit, stage.bottom(), stage.width() - 2 * unit, 1),
                                 Colours::current().raised);
                Caption(scene,
                        {left + unit, stage.bottom() + 0.7 * unit, stage.width() - 1.6 * unit, Caption::height * unit},
                        font)
                    .figure.paint(painter, font);
                const QString place =
                    Headings::tr("Block %1, step %2 of %3: %4")
                        .arg(wording::position(run.launch.grid.unflatten(run.block), run.launch.grid),
                             QString::number(step + 1), QString::number(stepping.steps().size()),
                             wording::step_label(run, scene.step, scene.grain).join(QStringLiteral(", ")));
                paint_heading(painter, size.width(), place, scene.recording.scenario, font);
            }};
}

}  // namespace gridlens::ui
