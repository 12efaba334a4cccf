#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include "tests/window/cell_images.h"
#include "tests/window/responsiveness.h"
#include "tests/window/suites.h"
#include "ui/session/measuring.h"
#include "ui/session/playback.h"
#include "ui/session/shape_table.h"

namespace gridlens::test {
namespace {

bool opengl_is_nvidias(WindowDriver& desk) {
    desk.canvas.surface()->makeCurrent();
    const auto* vendor =
        reinterpret_cast<const char*>(desk.canvas.surface()->context()->functions()->glGetString(GL_VENDOR));
    return QByteArray(vendor).contains("NVIDIA");
}

/// Views that need every texture: owners, values, waste, the active threads and a lit block.
QList<QImage> tour(WindowDriver& desk) {
    QList<QImage> pictures{desk.picture()};
    desk.key(Qt::Key_R);
    pictures << desk.picture();
    desk.press("preset 20x20");
    desk.key(Qt::Key_A);
    desk.await_costs();
    pictures << desk.picture();
    desk.key(Qt::Key_B);
    pictures << desk.picture();
    desk.session.selection.select({{ElementRef{1, 400'000}}, ui::Highlight::Block});
    desk.settle();
    pictures << desk.picture();
    desk.key(Qt::Key_V);
    pictures << desk.picture();
    desk.open("add-1000");
    desk.key(Qt::Key_R);
    return pictures << desk.picture();
}

}  // namespace

class CardTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() {  // NOLINT(readability-identifier-naming): Qt Test looks for this name
        if (const QString reason = WindowDriver::why_no_card(); !reason.isEmpty()) QSKIP(qPrintable(reason));
    }

    static void interop_fallback_and_cpu_engine_draw_the_same() {
        QList<QImage> on_cpu;
        {
            WindowDriver desk;
            on_cpu = tour(desk);
        }
        for (const bool allowed : {true, false}) {
            if (!allowed) qputenv("GRIDLENS_NO_INTEROP", "1");
            WindowDriver desk(EngineChoice::Gpu);
            QCOMPARE(tour(desk), on_cpu);
            qunsetenv("GRIDLENS_NO_INTEROP");
            const bool direct = allowed && opengl_is_nvidias(desk);
            const QString badge = desk.find<QAbstractButton>("engine").text();
            qInfo("%s; %zu bytes through the host", qPrintable(badge), desk.canvas.surface()->bytes_through_host());
            QVERIFY(badge.endsWith(direct ? "CUDA-OpenGL interop" : "copied through the host"));
            QCOMPARE(desk.canvas.surface()->bytes_through_host() == 0, direct);
        }
    }

    /// With `GRIDLENS_PICTURES` set to a folder, it also takes the README's picture.
    static void the_first_screen_has_the_picture_and_its_times() {
        WindowDriver desk(EngineChoice::Gpu);
        for (const char* preset : {"preset 8x8", "preset 32x32", "preset 16x16"}) {
            desk.press(preset);
            WindowDriver::wait_for([&] { return desk.session.measuring.times().is_current; });
        }
        desk.click({560, 300});
        desk.point_at({560, 300});
        desk.review();
        QVERIFY(desk.find<QWidget>("timing").isVisible());
        QCOMPARE(desk.canvas.surface()->bytes_through_host() == 0, opengl_is_nvidias(desk));
        if (const QString folder = qEnvironmentVariable("GRIDLENS_PICTURES"); !folder.isEmpty())
            desk.window.grab().save(folder + "/window.png");
    }

    static void an_export_reads_its_cells_from_the_card() {
        WindowDriver desk(EngineChoice::Gpu, "add-1000");
        for (const Qt::Key key : {Qt::Key_B, Qt::Key_R, Qt::Key_A, Qt::Key_V}) {
            desk.key(key);
            desk.await_costs();
            QVERIFY(share_unlike_the_shader(desk) < 0.015);
        }
    }

    static void a_reopened_second_canvas_is_filled_from_the_card_again() {
        QImage on_cpu;
        {
            WindowDriver desk;
            on_cpu = desk.compare_with({{128, 96}, {8, 8}});
        }
        WindowDriver desk(EngineChoice::Gpu);
        for (int opening = 0; opening < 3; ++opening) {
            QCOMPARE(desk.compare_with({{128, 96}, {8, 8}}), on_cpu);
            QCOMPARE(desk.find<ui::Canvas>("Second canvas").surface()->bytes_through_host() == 0,
                     opengl_is_nvidias(desk));
            desk.press("Close the second canvas");
        }
    }

    static void times_appear_and_earlier_shapes_stay() {
        WindowDriver desk(EngineChoice::Gpu);
        const ui::Times& times = desk.session.measuring.times();
        WindowDriver::wait_for([&] { return times.is_current; });
        QVERIFY(desk.text_of("timing sentence").contains("is transfer"));
        desk.press("preset 4x4");
        desk.choose("Host memory", "Pinned");
        WindowDriver::wait_for([&] { return times.is_current; });
        QCOMPARE(times.latest.value().memory, HostMemory::Pinned);
        QCOMPARE(times.recent.size(), 2U);
        QCOMPARE(times.recent.back().launch.block, (Dim3{16, 16}));
        desk.open("unguarded");
        desk.review();
        QVERIFY(!times.latest && !desk.find<QWidget>("timing").isVisible());
    }

    static void every_page_measures_on_this_card() {
        WindowDriver desk(EngineChoice::Gpu);
        const ui::Measuring& measuring = desk.session.measuring;
        desk.show_page(ui::Page::Blocks);
        WindowDriver::wait_for([&] { return desk.session.playback.schedule() != nullptr; });
        QVERIFY(desk.text_of("blocks page").contains("Measured on this") &&
                desk.text_of("blocks page").contains("3,072 blocks ran on"));
        desk.show_page(ui::Page::Timeline);
        WindowDriver::wait_for([&] { return measuring.timeline() != nullptr; });
        desk.show_page(ui::Page::Spaces);
        WindowDriver::wait_for([&] { return measuring.results(Experiment::Latency) != nullptr; });
        desk.show_page(ui::Page::Experiments);
        QVERIFY(measuring.results(Experiment::Pinning) == nullptr);
        desk.press("Pinned memory");
        WindowDriver::wait_for(
            [&] { return desk.text_of("experiments page").contains("An upload from pageable memory takes"); });
        desk.open("unguarded");
        desk.show_page(ui::Page::Shapes);
        desk.press("Sweep");
        desk.await_costs();
        QCOMPARE(desk.session.shapes.rows().size(), 57U);
        for (const ShapeResult& row : desk.session.shapes.rows()) QCOMPARE(row.time.has_value(), !row.has_error());
    }

    static void a_hundred_quick_changes_end_on_the_last_picture() {
        WindowDriver desk(EngineChoice::Gpu);
        check_a_hundred_quick_changes(desk);
    }

    static void the_window_answers_while_a_kernel_runs() {
        WindowDriver desk(EngineChoice::Gpu, "add-16");
        check_window_answers_while_a_kernel_runs(desk);
    }
};

std::unique_ptr<QObject> card_tests() { return std::make_unique<CardTests>(); }

}  // namespace gridlens::test

#include "card_test.moc"
