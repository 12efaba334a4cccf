// Exports from the window, and the canvas as it is drawn for them.
#include <QTest>

#include "tests/window/cell_images.h"
#include "tests/window/suites.h"
#include "ui/export/svg.h"
#include "ui/export/view_drawings.h"
#include "ui/files/whole_file.h"

namespace gridlens::test {

class FigureTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void cells_without_opengl_are_the_shaders() {
        WindowDriver desk(EngineChoice::Cpu, "add-1000");
        const auto compare_each_colouring = [&](const char* what) {
            for (const Qt::Key key : {Qt::Key_T, Qt::Key_W, Qt::Key_C, Qt::Key_R, Qt::Key_A, Qt::Key_I, Qt::Key_B}) {
                desk.key(key);
                desk.await_costs();
                const double share = share_unlike_the_shader(desk);
                QVERIFY2(share < 0.015,
                         qPrintable(QStringLiteral("%1, key %2: %3").arg(what).arg(QChar(key)).arg(share)));
            }
        };
        compare_each_colouring("a vector with idle threads");
        desk.key(Qt::Key_V);
        compare_each_colouring("threads");
        desk.open("unguarded");
        desk.zoom_to({1010, 760});
        compare_each_colouring("faults in a picture");
        desk.open("blur");
        desk.session.view.show_buffer(0);
        desk.zoom_to({300, 300});
        compare_each_colouring("several readers");
        desk.open("volume");
        desk.session.selection.select({{ElementRef{0, 30'109}}, ui::Highlight::Warp});
        compare_each_colouring("a highlight");
        desk.session.playback.set_model({4});
        desk.show_page(ui::Page::Blocks);
        compare_each_colouring("a schedule");
    }

    static void atomics_do_not_look_like_a_race() {
        WindowDriver desk(EngineChoice::Cpu, "histogram");
        QVERIFY(!desk.shows(ui::marks::contested) && share_unlike_the_shader(desk) < 0.015);
        desk.paste(QString::fromStdString(desk.session.scenario.draft().text)
                       .replace("atomicAdd(&bins[in[i] % 10], 1)", "++bins[in[i] % 10]"));
        QVERIFY(desk.shows(ui::marks::contested) && share_unlike_the_shader(desk) < 0.015);
    }

    static void one_wrong_element_shows_in_a_picture_that_is_zoomed_out() {
        WindowDriver desk;
        desk.open_source(
            "__global__ void k(int* p) { int i = blockIdx.x * 256 + threadIdx.x; if (i != 777777) p[i] = i; }", {4096},
            {256}, {"p=1048576"});
        desk.settle();
        const QImage image =
            ui::draw_cells(*ui::Scene::of(ui::CanvasModels::of(desk.session)), desk.canvas.viewport(), 1, Qt::white);
        const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
        QVERIFY(std::count(pixels, pixels + image.sizeInBytes() / 4, ui::marks::unwritten) > 0);
    }

    static void every_view_has_its_words_as_text_and_no_controls() {
        WindowDriver desk;
        desk.click({37, 21});
        const std::array words{">Written by:<", "32 of 32 lanes", "Latency",         "resource has room",
                               "blocks ran on", ">16×16<",        "A whole program", "A copy per row"};
        for (int page = 0; page < std::ssize(words); ++page) {
            desk.show_page(static_cast<ui::Page>(page));
            const QByteArray svg = ui::to_svg(ui::draw_view(desk.session, true), {});
            QVERIFY2(svg.contains(words[page]), words[page]);
            for (const char* control : {">Play<", ">Sweep<", ">Clear<", ">Off<", "◀", ">Pinned memory<", "Scroll to"})
                QVERIFY2(!svg.contains(control), control);
        }
    }

    static void each_form_is_exported_from_the_window() {
        const QTemporaryDir folder;
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        for (const auto& [name, start] : {std::pair("a.png", "\x89PNG"),
                                          {"a.svg", "<?xml"},
                                          {"a.pdf", "%PDF"},
                                          {"a.gif", "GIF89a"},
                                          {"a.html", "<!DOCTYPE html>"}}) {
            desk.choose_next_file(folder.filePath(name));
            desk.window.activateWindow();
            QVERIFY(QTest::qWaitForWindowActive(&desk.window));
            desk.key(Qt::Key_E, Qt::ControlModifier);
            QVERIFY2(files::read_file(folder.filePath(name), 5).startsWith(start), name);
        }
        QCOMPARE(desk.session.presentation.view(), ui::MainView::Steps);
    }
};

std::unique_ptr<QObject> figure_tests() { return std::make_unique<FigureTests>(); }

}  // namespace gridlens::test

#include "figure_test.moc"
