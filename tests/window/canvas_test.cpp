#include <QLabel>
#include <QSlider>
#include <QTest>

#include "tests/window/suites.h"
#include "tests/window/window_driver.h"
#include "ui/course/examples.h"
#include "ui/paint/colours.h"
#include "ui/paint/default_picture.h"
#include "ui/paint/owner_palette.h"

namespace gridlens::test {
namespace {

using ui::owner_palette;

/// Block, thread, warp and lane, as the inspector gives them.
QString identity(WindowDriver& desk) {
    QStringList parts;
    for (const char* name : {"Block", "Thread", "Warp", "Lane"}) parts << desk.find<QLabel>(name).text();
    return parts.join(' ');
}

QRgb background() { return ui::Colours::current().canvas.rgb(); }

}  // namespace

class CanvasTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void pointing_and_clicking_name_the_owner() {
        WindowDriver desk;
        desk.zoom_to({37, 21});
        desk.point_at({48, 23});
        QCOMPARE(identity(desk), "(3, 1) (0, 7) 3 16");
        desk.click({37, 21});
        QVERIFY(desk.text_of("inspector").startsWith("out[21541]\nPixel (37, 21)"));
        QCOMPARE(identity(desk), "(2, 1) (5, 5) 2 21");
        desk.key(Qt::Key_Down);
        QCOMPARE(identity(desk), "(2, 1) (5, 6) 3 5");
    }

    static void the_canvas_is_not_blank_before_the_first_picture() {
        WindowDriver desk;
        desk.session.scenario.open(course::example("blur").scenario, {});
        QVERIFY(desk.session.run.outcome() == nullptr);
        const QImage waiting = desk.canvas.grab().toImage();
        const QImage cells = desk.picture().convertToFormat(waiting.format());
        const QRect middle = QRect(-40, -10, 80, 20).translated(waiting.rect().center());
        QVERIFY(waiting.copy(middle) != cells.copy(middle));
        QCOMPARE(waiting.copy(0, 0, 80, 20), cells.copy(0, 0, 80, 20));
    }

    static void the_result_is_the_kernels_own() {
        WindowDriver desk;
        const Picture original = ui::draw_default_picture(1024, 768);
        const auto channel = [&](int which) { return static_cast<int>(original.rgba[(400 * 1024 + 256) * 4 + which]); };
        desk.choose("Colour by", "Result");
        desk.zoom_to({256, 400});
        QCOMPARE(desk.colour_of({256, 400}), qRgb(255 - channel(0), 255 - channel(1), 255 - channel(2)));
        desk.choose("Buffer", "in");
        QCOMPARE(desk.colour_of({256, 400}), qRgb(channel(0), channel(1), channel(2)));

        desk.open("greyscale");
        desk.zoom_to({256, 400});
        QVERIFY(qIsGray(desk.colour_of({256, 400})));
        desk.choose("Moment", "Before");
        QCOMPARE(desk.colour_of({256, 400}), qRgb(channel(0), channel(1), channel(2)));
    }

    static void each_colouring_follows_the_trace() {
        WindowDriver desk(EngineChoice::Cpu, "2x2");
        desk.choose("View", "Data");
        const QImage map = ui::draw_owner_map(*desk.session.run.trace(), desk.session.run.trace()->buffers[0]);
        for (const QPoint cell : {QPoint(3, 3), QPoint(20, 3), QPoint(3, 20), QPoint(20, 20)})
            QCOMPARE(desk.colour_of(cell), map.pixel(cell));
        QCOMPARE(desk.colour_of({20, 20}), owner_palette[3]);
        desk.key(Qt::Key_W);
        QCOMPARE(desk.colour_of({20, 20}), owner_palette[2]);
        desk.key(Qt::Key_T);
        QCOMPARE(desk.colour_of({16, 16}), ui::marks::ramp.front());
        QCOMPARE(desk.colour_of({15, 15}), ui::marks::ramp.back());
        desk.key(Qt::Key_R);
        QCOMPARE(desk.colour_of({31, 31}), ui::marks::ramp.back());

        desk.open("blur");
        desk.key(Qt::Key_C);
        desk.choose("Buffer", "in");
        desk.zoom_to({9, 9});
        QCOMPARE(desk.colour_of({9, 9}), ui::marks::ramp.back());
    }

    static void a_wrong_kernel_gets_a_wrong_picture() {
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.open_source("__global__ void k(int* out) { out[threadIdx.x * gridDim.x + blockIdx.x] = 1; }", {4}, {4},
                         {"out=16"});
        desk.settle();
        for (int x = 0; x < 16; ++x) QCOMPARE(desk.colour_of({x, 0}), owner_palette[x % 4]);
    }

    static void numbers_of_every_type_span_the_ramp() {
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.key(Qt::Key_R);
        for (const std::string type : {"signed char", "short", "int", "long long", "float", "double"}) {
            desk.open_source("__global__ void k(" + type + "* out) { out[threadIdx.x] = 30 * (int)threadIdx.x - 60; }",
                             {1}, {5}, {"out=5"});
            desk.settle();
            for (int x = 0; x < 5; ++x) QCOMPARE(desk.colour_of({x, 0}), ui::marks::ramp[x]);
        }
    }

    static void faults_have_patterns_and_clean_runs_have_none() {
        WindowDriver desk(EngineChoice::Cpu, "unguarded");
        QVERIFY(desk.shows(ui::marks::stray) && desk.shows(ui::marks::stray_lines) && desk.shows(ui::marks::contested));
        QVERIFY(!desk.shows(ui::marks::unwritten));
        desk.press("preset 16x16");
        QVERIFY(!desk.shows(ui::marks::stray) && !desk.shows(ui::marks::contested));
        desk.session.scenario.set_grid({2, 2});
        desk.settle();
        QVERIFY(desk.shows(ui::marks::unwritten));
    }

    static void one_missing_element_shows_when_zoomed_out() {
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.open_source(
            "__global__ void k(int* out) { int i = blockIdx.x * 256 + threadIdx.x; if (i != 500123) out[i] = 1; }",
            {4096}, {256}, {"out=1048576"});
        desk.settle();
        QVERIFY(desk.canvas.viewport().cell_size().width() < 0.1);
        QVERIFY(desk.shows(ui::marks::unwritten));
    }

    static void spare_threads_lie_past_the_edge() {
        WindowDriver desk;
        desk.zoom_to({1023, 400});
        QCOMPARE(desk.colour_of({1024, 400}), background());
        desk.press("preset 20x20");
        QVERIFY(desk.colour_of({1026, 400}) != background());
        desk.point_at({1026, 401});
        QCOMPARE(identity(desk), "(51, 20) (6, 1) 0 26");
        QVERIFY(desk.text_of("inspector").contains("Idle"));
    }

    static void a_lit_block_follows_its_element_through_a_change_of_shape() {
        WindowDriver desk(EngineChoice::Cpu, "add-1000");
        desk.click({10, 2});
        desk.choose("Light up", "Block");
        QVERIFY(desk.text_of("inspector").contains("Wrote 256 elements of c"));
        QCOMPARE(desk.colour_of({100, 3}), owner_palette[1]);
        QVERIFY(!desk.shows(owner_palette[0]));
        desk.press("preset 128");
        QCOMPARE(identity(desk), "2 10 0 10");
        QCOMPARE(desk.colour_of({100, 2}), owner_palette[2]);
        QVERIFY(desk.colour_of({100, 3}) != owner_palette[3]);
        desk.key(Qt::Key_Escape);
        QCOMPARE(desk.colour_of({100, 3}), owner_palette[3]);
    }

    static void a_picked_thread_lights_up_all_that_it_read() {
        WindowDriver desk(EngineChoice::Cpu, "blur");
        desk.choose("View", "Threads");
        desk.zoom_to({39, 22});
        desk.click({39, 22});
        QCOMPARE(identity(desk), "(2, 1) (5, 5) 2 21");
        QVERIFY(desk.text_of("inspector").contains("Read 9 elements of in\nWrote out[21541]"));
        desk.choose("View", "Data");
        desk.choose("Buffer", "in");
        desk.choose("Colour by", "Count");
        desk.zoom_to({37, 21});
        QCOMPARE(desk.colour_of({38, 22}), ui::marks::ramp.back());
        QVERIFY(desk.colour_of({39, 22}) != ui::marks::ramp.back());
    }

    static void a_kernel_without_buffers_has_a_picture() {
        WindowDriver desk(EngineChoice::Cpu, "hello");
        QCOMPARE(desk.colour_of({0, 7}), owner_palette[0]);
        desk.click({0, 7});
        QVERIFY(desk.text_of("inspector").contains("Printed: Hello from thread 7 of block 0"));
    }

    static void idle_threads_are_dimmed_in_the_thread_view() {
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.press("preset 10");
        desk.key(Qt::Key_V);
        const ui::Scene scene = ui::Scene::of(ui::CanvasModels::of(desk.session)).value();
        QCOMPARE(desk.colour_of(scene.threads()->cell_of({{1}, {5}}).value()), owner_palette[1]);
        const QRgb idle = desk.colour_of(scene.threads()->cell_of({{1}, {6}}).value());
        QVERIFY(idle != owner_palette[1] && idle != background());
    }

    static void a_volume_is_seen_by_slice() {
        WindowDriver desk(EngineChoice::Cpu, "volume");
        QTest::keyClick(&desk.find<QSlider>("Slice"), Qt::Key_End);
        desk.click({49, 17});
        QCOMPARE(identity(desk), "(6, 2, 7) (1, 1, 1) 2 9");
        QCOMPARE(desk.colour_of({49, 17}), ui::block_colour({6, 2, 7}, {7, 5, 8}));
    }

    static void zooming_beside_the_picture_holds_its_edge() {
        WindowDriver desk;
        const double edge = desk.canvas.viewport().to_pixels(QPointF(0, 0)).x();
        desk.scroll(desk.canvas, {edge - 40, 200}, 12);
        QCOMPARE(qRound(desk.canvas.viewport().to_pixels(QPointF(0, 0)).x()), qRound(edge));
    }

    static void zoom_holds_the_cursor_and_a_drag_pans() {
        WindowDriver desk;
        const Outcome* outcome = desk.session.run.outcome();
        const QPoint cursor = desk.point_of({700, 200});
        const QPointF under = desk.canvas.viewport().to_cells(cursor);
        desk.scroll(desk.canvas, cursor, 8);
        QVERIFY(desk.canvas.viewport().cell_size().width() > 3);
        QVERIFY((desk.canvas.viewport().to_cells(cursor) - under).manhattanLength() < 1e-6);

        const QPoint moved = cursor + QPoint(-60, 45);
        QTest::mousePress(&desk.canvas, Qt::LeftButton, {}, cursor);
        QMouseEvent drag(QEvent::MouseMove, moved, desk.canvas.mapToGlobal(moved), Qt::NoButton, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&desk.canvas, &drag);
        QTest::mouseRelease(&desk.canvas, Qt::LeftButton, {}, moved);
        desk.key(Qt::Key_W);
        QVERIFY((desk.canvas.viewport().to_cells(moved) - under).manhattanLength() < 1e-6);
        QVERIFY(desk.session.selection.current().pick.empty());
        QCOMPARE(desk.session.run.outcome(), outcome);
    }
};

std::unique_ptr<QObject> canvas_tests() { return std::make_unique<CanvasTests>(); }

}  // namespace gridlens::test

#include "canvas_test.moc"
