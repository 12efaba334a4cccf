#include <QProgressBar>
#include <QSignalSpy>
#include <QTest>
#include <set>

#include "tests/window/suites.h"
#include "tests/window/window_driver.h"
#include "ui/views/owners/canvas/overlay.h"

namespace gridlens::test {
namespace {

/// Checks the picture at the far end of `out`, whose last element alone is not written.
void check_far_end(WindowDriver& desk, std::int64_t last) {
    desk.settle();
    desk.picture();
    QCOMPARE(desk.canvas.overlay().message(), QString());
    QCOMPARE(desk.session.run.trace()->buffers[0].writes.touched.count, last);
    desk.session.view.change([](ui::View& view) { view.colour_by(ui::Colouring::Result); });
    desk.session.view.reveal({ElementRef{0, last - 2}});
    desk.session.selection.select({});
    desk.settle();
    const auto cell = [&](std::int64_t index) {
        return ui::Scene::of(ui::CanvasModels::of(desk.session))->data()->cell_of(index).value();
    };
    QCOMPARE(desk.colour_of(cell(last - 3)), qRgb((last - 3) & 255, (last - 3) >> 8 & 255, (last - 3) >> 20));
    desk.key(Qt::Key_B);
    const auto is_grey = [&](std::int64_t index) { return QColor(desk.colour_of(cell(index))).hsvSaturation() < 50; };
    QVERIFY(is_grey(last) && !is_grey(last - 1));
    desk.point_at(cell(last - 1));
    QVERIFY2(desk.text_of("inspector").contains(QString::number(last - 1)), qPrintable(desk.text_of("inspector")));
}

constexpr const char* all_but_the_last = R"(__global__ void k(uchar4* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n - 1) out[i] = make_uchar4(i, i >> 8, i >> 20, 255);
})";

}  // namespace

/// They use the card where there is one.
class SizeTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void an_8k_picture_is_shown_to_its_last_pixel() {
        WindowDriver desk(EngineChoice::Auto, "add-16");
        desk.open_source(all_but_the_last, {129'600}, {256}, {"out=7680x4320:zeros", "n=33177600"});
        check_far_end(desk, 33'177'599);
    }

    static void fifty_million_elements_are_shown_to_the_last() {
        WindowDriver desk(EngineChoice::Auto, "add-16");
        desk.open_source(all_but_the_last, {195'313}, {256}, {"out=50000000:zeros", "n=50000000"});
        check_far_end(desk, 49'999'999);
    }

    static void a_picture_wider_than_any_texture_is_shown() {
        WindowDriver desk(EngineChoice::Auto, "add-16");
        desk.open_source(all_but_the_last, {3125}, {256}, {"out=100000x8:zeros", "n=800000"});
        check_far_end(desk, 799'999);
    }

    static void blocks_finer_than_a_pixel_show_no_false_stripes() {
        WindowDriver desk(EngineChoice::Auto, "add-16");
        desk.open_source(R"(__global__ void k(int* out) {
            out[(blockIdx.y * blockDim.y + threadIdx.y) * 4096 + blockIdx.x * blockDim.x + threadIdx.x] = 1;
        })",
                         {1024, 1024}, {4, 4}, {"out=4096x4096:zeros"});
        desk.settle();
        const QImage middle = desk.picture().copy({desk.point_of({1024, 1024}), desk.point_of({3072, 3072})});
        // Every row and column of pixels covers the four colours alike. Unblended, their reds lie 150 apart.
        for (const QSize lines : {QSize(middle.width(), 1), QSize(1, middle.height())}) {
            const QImage means = middle.scaled(lines, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
            std::set<int> reds;
            for (int i = 0; i < lines.width() * lines.height(); ++i)
                reds.insert(qRed(means.pixel(i % lines.width(), i / lines.width())));
            QVERIFY2(*reds.rbegin() - *reds.begin() < 50, qPrintable(QString::number(*reds.rbegin() - *reds.begin())));
        }
    }

    static void looking_launches_nothing() {
        WindowDriver desk(EngineChoice::Auto);
        desk.review();
        const QSignalSpy runs(&desk.session.run, &ui::RunModel::started);
        const QSignalSpy replays(&desk.session.inspection, &ui::Inspection::changed);
        const ui::Inspection& inspection = desk.session.inspection;
        for (const Qt::Key key : {Qt::Key_T, Qt::Key_W, Qt::Key_C, Qt::Key_R, Qt::Key_Plus, Qt::Key_B}) {
            const QImage before = desk.picture();
            QTest::keyClick(&desk.window, key);
            desk.point_at({500 + key, 400});
            QTest::mousePress(&desk.canvas, Qt::LeftButton, {}, {200, 200});
            QTest::mouseMove(&desk.canvas, {230, 210});
            QTest::mouseRelease(&desk.canvas, Qt::LeftButton, {}, {230, 210});
            QVERIFY(!desk.session.run.busy() && !inspection.is_busy());
            QVERIFY(desk.picture() != before);
        }
        desk.settle();
        QCOMPARE(runs.size() + replays.size(), 0);
    }

    static void a_long_run_shows_its_progress_and_can_be_stopped() {
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.open_source(
            "__global__ void k(volatile int* out, int n) { for (int i = 0; i < n; ++i) out[blockIdx.x] = i; }",
            {20'000}, {1}, {"out=20000", "n=20000"});
        const auto& bar = desk.find<QProgressBar>("Progress of the run");
        WindowDriver::wait_for([&] { return bar.isVisible() && bar.value() > 0; });
        QVERIFY(bar.value() < 100);
        desk.press("Stop the run");
        QVERIFY(!bar.isVisible() && desk.canvas.overlay().message().contains("You stopped the run"));
        desk.session.scenario.set_grid({1});
        desk.settle();
        QCOMPARE(desk.session.run.trace()->buffers[0].writes.touched.count, 1U);
    }
};

std::unique_ptr<QObject> size_tests() { return std::make_unique<SizeTests>(); }

}  // namespace gridlens::test

#include "size_test.moc"
