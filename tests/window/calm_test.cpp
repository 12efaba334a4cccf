// What keeps the window calm and whole: a picture that reads as one, the lens, and nothing stale or cut off.
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollBar>

#include <QTest>

#include "tests/window/suites.h"
#include "tests/window/window_driver.h"
#include "ui/files/whole_file.h"
#include "ui/paint/owner_palette.h"

#include "ui/views/owners/canvas/lens.h"
#include "ui/views/owners/canvas/overlay.h"

namespace gridlens::test {
namespace {

/// The texts of all labels, fields and lists that can be seen.
QStringList visible_words(const WindowDriver& desk) {
    QStringList words;
    for (const QWidget* widget : desk.window.findChildren<QWidget*>()) {
        if (!widget->isVisible()) continue;
        if (const auto* label = qobject_cast<const QLabel*>(widget)) words << label->text();
        if (const auto* field = qobject_cast<const QLineEdit*>(widget)) words << field->accessibleName();
        if (const auto* box = qobject_cast<const QComboBox*>(widget))
            for (int index = 0; index < box->count(); ++index) words << box->itemText(index);
    }
    return words;
}

}  // namespace

class CalmTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void the_first_screen_has_few_controls() {
        const WindowDriver desk;
        const auto count = std::ranges::count_if(desk.window.findChildren<QWidget*>(), [](const QWidget* widget) {
            return widget->isVisible() && (widget->inherits("QAbstractButton") || widget->inherits("QComboBox") ||
                                           widget->inherits("QSpinBox"));
        });
        QVERIFY2(count <= 30, qPrintable(QString::number(count)));
    }

    static void a_picture_keeps_its_colours_until_it_is_zoomed() {
        WindowDriver desk;
        const QPoint in_the_sky(904, 104);
        const QRgb at_first = desk.colour_of(in_the_sky);
        desk.key(Qt::Key_R);
        QCOMPARE(at_first, desk.colour_of(in_the_sky));
        desk.key(Qt::Key_I);
        desk.zoom_to(in_the_sky);
        const QRgb zoomed = desk.colour_of(in_the_sky);
        desk.key(Qt::Key_B);
        QCOMPARE(zoomed, desk.colour_of(in_the_sky));
        QVERIFY(zoomed != at_first);
    }

    static void the_lens_shows_where_two_blocks_meet() {
        WindowDriver desk;
        desk.session.scenario.set_block({2, 2});
        desk.settle();
        desk.point_at({300, 200});
        const ui::Scene scene = ui::Scene::of(ui::CanvasModels::of(desk.session)).value();
        const QPoint cell = desk.canvas.overlay().magnified_cell(scene).value();
        const QImage lens =
            desk.canvas.grab(ui::lens_rect(desk.canvas.viewport(), cell, desk.canvas.rect(), desk.canvas.font()))
                .toImage();
        const auto* first = reinterpret_cast<const QRgb*>(lens.constBits());
        for (const QRgb colour : std::span(ui::owner_palette).first(4))
            QVERIFY(std::count(first, first + lens.sizeInBytes() / 4, colour) > 500);
        desk.scroll(desk.canvas, desk.point_of({300, 200}), 14);
        QVERIFY(!desk.canvas.overlay().magnified_cell(scene));
    }

    static void a_halo_is_striped() {
        WindowDriver desk;
        desk.open_source(R"(__global__ void k(const int* in, int* out) {
            int i = blockIdx.x * blockDim.x + threadIdx.x;
            out[i] = in[i] + in[i + 1];
        })",
                         {2}, {4}, {"in=9", "out=8"});
        desk.settle();
        desk.choose("Buffer", "in");
        const QImage picture = desk.picture();
        const auto colours_in = [&](int element) {
            std::set<QRgb> colours;
            for (int x = -10; x < 10; ++x) colours.insert(picture.pixel(desk.point_of({element, 0}) + QPoint(x, 0)));
            return colours;
        };
        QCOMPARE(colours_in(3), std::set{ui::owner_palette[0]});
        QCOMPARE(colours_in(5), std::set{ui::owner_palette[1]});
        QVERIFY(colours_in(4).size() > 1 && colours_in(4).contains(ui::owner_palette[0]));
    }

    static void the_last_verdict_goes_during_a_slow_run() {
        WindowDriver desk(EngineChoice::Cpu, "blur");
        QVERIFY(desk.text_of("verdict").contains("No findings"));
        desk.session.scenario.change([](Scenario& scenario) { scenario.set_scalar("width", "16384"); });
        QTRY_COMPARE(desk.text_of("verdict"), "Checking…");
        QVERIFY(desk.session.run.busy());
    }

    static void nothing_of_an_exercise_stays_in_another_file() {
        const QTemporaryDir folder;
        WindowDriver desk;
        for (const char* text :
             {"__global__ void other(int* only) { only[threadIdx.x] = 1; }", "__global__ void other() { broken",
              "__global__ void other() {}\nint main() { other<<<1, 1>>>(); }"}) {
            QVERIFY(desk.session.course.open(":/exercises/10-histogram.gridlens"));
            desk.review();
            const std::map<std::string, BufferSpec> buffers = desk.session.scenario.current().buffers;
            QVERIFY(visible_words(desk).contains(QString::fromStdString(buffers.begin()->first)));
            files::write_file(folder.filePath("other.cu"), text);
            desk.session.document.open(folder.filePath("other.cu"));
            for (const auto& [name, spec] : buffers)
                QVERIFY2(!visible_words(desk).contains(QString::fromStdString(name)), text);
            desk.review();
            for (const auto& [name, spec] : buffers)
                QVERIFY2(!visible_words(desk).contains(QString::fromStdString(name)), text);
        }
    }

    static void presented_code_is_never_cut_off() {
        WindowDriver desk;
        desk.key(Qt::Key_F9);
        for (const char* example : {"invert", "blur", "transpose"}) {
            desk.open(example);
            const auto& code = desk.find<QPlainTextEdit>("kernel source");
            QVERIFY2(code.isVisible() && code.horizontalScrollBar()->maximum() == 0, example);
        }
    }

    static void leaving_the_steps_view_during_a_run_leaves_nothing_waiting() {
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.show_steps();
        desk.session.scenario.set_block({8});
        desk.session.presentation.show_view(ui::MainView::Owners);
        QTRY_VERIFY(!desk.session.run.busy());
        QVERIFY(!desk.session.stepping.is_busy());
        desk.show_steps();
        QCOMPARE(desk.session.stepping.recording()->run.threads(), 8U);
    }
};

std::unique_ptr<QObject> calm_tests() { return std::make_unique<CalmTests>(); }

}  // namespace gridlens::test

#include "calm_test.moc"
