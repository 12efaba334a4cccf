#include <QProgressBar>
#include <QSignalSpy>
#include <QTest>
#include <set>

#include "tests/window/desk.h"
#include "tests/window/suites.h"
#include "ui/canvas/overlay.h"

namespace gridlens::test {
namespace {

/// Checks the picture at the far end of `out`, whose last element alone is not written.
void check_far_end(Desk& desk, std::int64_t last) {
    desk.settle();
    desk.picture();
    QCOMPARE(desk.canvas.overlay().message(), QString());
    QCOMPARE(desk.workspace.trace()->buffers[0].writes.touched.count, last);
    desk.workspace.change_view([](ui::View& view) { view.colour_by(ui::Colouring::Result); });
    desk.workspace.reveal({ElementRef{0, last - 2}});
    desk.workspace.select({});
    desk.settle();
    const auto cell = [&](std::int64_t index) { return ui::Scene::of(desk.workspace)->data()->cell_of(index).value(); };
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
        Desk desk(EngineChoice::Auto, "add-16");
        desk.open_source(all_but_the_last, {129'600}, {256}, {"out=7680x4320:zeros", "n=33177600"});
        check_far_end(desk, 33'177'599);
    }

    static void fifty_million_elements_are_shown_to_the_last() {
        Desk desk(EngineChoice::Auto, "add-16");
        desk.open_source(all_but_the_last, {195'313}, {256}, {"out=50000000:zeros", "n=50000000"});
        check_far_end(desk, 49'999'999);
    }

    static void a_picture_wider_than_any_texture_is_shown() {
        Desk desk(EngineChoice::Auto, "add-16");
        desk.open_source(all_but_the_last, {3125}, {256}, {"out=100000x8:zeros", "n=800000"});
        check_far_end(desk, 799'999);
    }

    static void blocks_finer_than_a_pixel_show_no_false_stripes() {
        Desk desk(EngineChoice::Auto, "add-16");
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
        Desk desk(EngineChoice::Auto);
        desk.review();
        const QSignalSpy runs(&desk.workspace, &ui::Workspace::scenario_changed);
        const QSignalSpy replays(&desk.workspace, &ui::Workspace::detail_changed);
        const ui::Inspection& inspection = desk.workspace.inspection();
        for (const Qt::Key key : {Qt::Key_T, Qt::Key_W, Qt::Key_C, Qt::Key_R, Qt::Key_Plus, Qt::Key_B}) {
            const QImage before = desk.picture();
            QTest::keyClick(&desk.window, key);
            desk.point_at({500 + key, 400});
            QTest::mousePress(&desk.canvas, Qt::LeftButton, {}, {200, 200});
            QTest::mouseMove(&desk.canvas, {230, 210});
            QTest::mouseRelease(&desk.canvas, Qt::LeftButton, {}, {230, 210});
            QVERIFY(!desk.workspace.busy() && !inspection.is_busy());
            QVERIFY(desk.picture() != before);
        }
        desk.settle();
        QCOMPARE(runs.size() + replays.size(), 0);
    }

    static void a_long_run_shows_its_progress_and_can_be_stopped() {
        Desk desk(EngineChoice::Cpu, "add-16");
        desk.open_source(
            "__global__ void k(volatile int* out, int n) { for (int i = 0; i < n; ++i) out[blockIdx.x] = i; }",
            {20'000}, {1}, {"out=20000", "n=20000"});
        const auto& bar = desk.find<QProgressBar>("Progress of the run");
        Desk::wait_for([&] { return bar.isVisible() && bar.value() > 0; });
        QVERIFY(bar.value() < 100);
        desk.press("Stop the run");
        QVERIFY(!bar.isVisible() && desk.canvas.overlay().message().contains("You stopped the run"));
        desk.workspace.set_grid({1});
        desk.settle();
        QCOMPARE(desk.workspace.trace()->buffers[0].writes.touched.count, 1U);
    }
};

std::unique_ptr<QObject> size_tests() { return std::make_unique<SizeTests>(); }

}  // namespace gridlens::test

#include "size_test.moc"
