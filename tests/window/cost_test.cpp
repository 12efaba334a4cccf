#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QScrollArea>
#include <QSettings>
#include <QSlider>
#include <QTest>
#include <QTreeWidget>

#include "tests/window/suites.h"
#include "tests/window/window_driver.h"
#include "ui/files/measurement_file.h"
#include "ui/paint/charts/heat_map.h"
#include "ui/paint/charts/warp_diagram.h"
#include "ui/paint/owner_palette.h"
#include "ui/session/measuring.h"
#include "ui/session/playback.h"
#include "ui/session/profiling.h"
#include "ui/session/shape_table.h"
#include "ui/widgets/chart_widget.h"
#include "ui/widgets/code_view.h"

// The pages behind the tabs, with no card.
namespace gridlens::test {
namespace {

using ui::Page;

double kernel_time(WindowDriver& desk) { return desk.session.measuring.times().latest.value().kernel.median; }

template <class SomeChart>
ui::ChartWidget<SomeChart>& find_chart(WindowDriver& desk, const QString& name) {
    return dynamic_cast<ui::ChartWidget<SomeChart>&>(desk.find<ui::ChartView>(name));
}

auto& diagram(WindowDriver& desk) { return find_chart<ui::WarpDiagram>(desk, "Lanes and memory"); }

QTreeWidgetItem& row_of(WindowDriver& desk, const QString& block) {
    return *desk.find<QTreeWidget>("Shapes").findItems(block, Qt::MatchExactly, 1).at(0);
}

}  // namespace

class CostTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void the_window_shows_why_by_column_is_slow() {
        WindowDriver desk;
        QVERIFY(desk.find<ui::CodeView>("kernel source").notes().empty());
        desk.show_page(Page::Warp);
        desk.key(Qt::Key_A);
        QCOMPARE(diagram(desk).chart().columns_in_use(), 4U);
        const double by_row = kernel_time(desk);
        const QColor frugal = desk.colour_of({500, 100});
        QVERIFY(frugal.blue() > frugal.red());

        desk.open("by-column");
        desk.await_costs();
        QVERIFY(kernel_time(desk) > 3 * by_row);
        QCOMPARE(diagram(desk).chart().columns_in_use(), 32U);
        QVERIFY(desk.text_of("warp page").contains("32 of 32 lanes · 32 sectors · 128 of 1,024 bytes used"));
        const QColor wasteful = desk.colour_of({500, 100});
        QVERIFY(wasteful.red() > 2 * wasteful.blue());
        const ui::CodeView::Note note = desk.find<ui::CodeView>("kernel source").notes().at(7);
        QVERIFY(note.traffic == "32 sectors" && note.lanes == 32 && note.is_costly);
    }

    static void the_window_shows_why_small_blocks_are_slow() {
        WindowDriver desk;
        desk.press("preset 4x4");
        desk.await_costs();
        desk.press("hints");
        desk.await_costs();
        QVERIFY(desk.text_of("warp page").contains("16 of 32 lanes") &&
                desk.text_of("warp page").contains("49,152 blocks"));
        desk.press("tab SMs");
        QVERIFY(desk.text_of("occupancy page").contains("50% occupancy") &&
                desk.text_of("occupancy page").contains("Block slots are the limit"));
        desk.pick("Compute capability", "8.6");
        QVERIFY(desk.text_of("occupancy page").contains("16 of 48 warps"));
        desk.choose("Page", "Blocks on SMs");
        QVERIFY(desk.text_of("blocks page").contains("finish faster than the GPU can start new ones"));
        desk.press("preset 16x16");
        QVERIFY(desk.text_of("blocks page").contains("3,072 blocks ran") &&
                !desk.text_of("blocks page").contains("finish faster"));
    }

    static void the_window_shows_what_padding_does() {
        WindowDriver desk(EngineChoice::Cpu, "transpose");
        desk.show_page(Page::Warp);
        const double plain = kernel_time(desk);
        QVERIFY(desk.text_of("warp page").contains("32 of 32 lanes · 32 wavefronts"));
        QCOMPARE(diagram(desk).chart().columns_in_use(), 1U);
        desk.open("transpose-padded");
        desk.await_costs();
        QVERIFY(desk.text_of("warp page").contains("32 of 32 lanes · 1 wavefront\n"));
        QCOMPARE(diagram(desk).chart().columns_in_use(), 32U);
        QVERIFY(kernel_time(desk) < 0.8 * plain);
    }

    static void pages_share_the_selection() {
        WindowDriver desk;
        desk.session.selection.select({{ElementRef{1, 21 * 1024 + 37}}});
        desk.show_page(Page::Warp);
        QVERIFY(desk.text_of("warp page").startsWith("Warp 2 of block (2, 1)"));
        desk.pick("Line", "Line 7");
        desk.press("Next warp");
        desk.await_costs();
        QVERIFY(desk.text_of("warp page").startsWith("Warp 3 of block (2, 1)"));
        QTest::mouseClick(&diagram(desk), Qt::LeftButton, {}, diagram(desk).chart().lane_box(17).center().toPoint());
        desk.await_costs();
        QCOMPARE(desk.session.selection.current().pick.element, (ElementRef{0, 23 * 1024 + 33}));
        desk.show_page(Page::Blocks);
        QVERIFY(desk.text_of("blocks page").contains("Block (2, 1) runs on SM"));
    }

    static void a_cap_causes_a_spill_and_shows_its_cost() {
        WindowDriver desk(EngineChoice::Cpu, "spread");
        desk.show_page(Page::Spaces);
        QVERIFY(desk.text_of("spaces page").contains("weights: 16 bytes") &&
                desk.text_of("spaces page").contains("Nothing spills"));
        QVERIFY(desk.find<QWidget>("Latency").accessibleDescription().contains("Global, in DRAM"));
        desk.pick("Register cap", "24");
        QVERIFY(desk.text_of("spaces page").contains("With 24 registers, each thread's code spills"));
        QVERIFY(desk.session.profiling.capped_time().value().median > 1.5 * kernel_time(desk));
        QVERIFY(desk.find<QWidget>("Cost of the cap").accessibleDescription().contains("Capped at 24"));
        desk.open("invert");
        QCOMPARE(desk.session.profiling.target().register_cap, 0);
    }

    static void blocks_replay_over_the_canvas() {
        WindowDriver desk(EngineChoice::Cpu, "2x2");
        desk.key(Qt::Key_V);
        desk.show_page(Page::Blocks);
        desk.choose("Schedule", "Model");
        desk.pick("SMs", "2 SMs");
        QVERIFY(desk.text_of("blocks page").contains("This is a model, not a measurement"));
        desk.find<QSlider>("Moment").setValue(0);
        desk.settle();
        QCOMPARE(desk.colour_of({24, 8}), ui::owner_palette[1]);
        QCOMPARE(desk.colour_of({8, 24}), ui::marks::waiting);
        desk.pick("Order", "Backwards");
        QCOMPARE(desk.colour_of({8, 24}), ui::owner_palette[1]);
        desk.press("Play or pause");
        WindowDriver::wait_for([&] { return !desk.session.playback.is_playing(); });
        desk.settle();
        QVERIFY(desk.text_of("blocks page").contains("At turn 2: 0 running, 4 ended"));
        QCOMPARE(desk.colour_of({8, 8}), ui::marks::ended);
        desk.show_page(Page::Thread);
        QCOMPARE(desk.colour_of({8, 8}), ui::owner_palette[0]);
    }

    static void a_sweep_fills_the_table_and_can_be_cancelled() {
        WindowDriver desk;
        const ui::ShapeTable& shapes = desk.session.shapes;
        desk.show_page(Page::Shapes);
        desk.press("Sweep");
        WindowDriver::wait_for([&] { return shapes.progress().first >= 2; });
        QVERIFY(desk.find<QWidget>("Sweep progress").isVisible());
        desk.press("Sweep");
        const std::size_t reached = shapes.rows().size();
        QTest::qWait(400);
        QVERIFY(!shapes.is_sweeping() && shapes.rows().size() == reached && reached < 56);

        desk.press("Sweep");
        desk.press("preset 32x33");
        desk.await_costs();
        QCOMPARE(shapes.rows().size(), 57U);
        QVERIFY(shapes.rows().back().has_error() && !shapes.rows().back().time);
        QVERIFY(desk.text_of("shapes page").contains("tie with it") &&
                desk.text_of("shapes page").contains("Stored: "));
        auto& map = find_chart<ui::HeatMap>(desk, "Heat map");
        QTest::mouseClick(&map, Qt::LeftButton, {}, map.chart().box_of({2, 64}).center().toPoint());
        desk.await_costs();
        QCOMPARE(desk.session.run.trace()->launch, (Launch{{512, 12}, {2, 64}}));
        QVERIFY(row_of(desk, "2×64").isSelected() && desk.session.scenario.current().grid_fits);
    }

    static void pinned_shapes_run_again_after_an_edit() {
        WindowDriver desk(EngineChoice::Cpu, "add-1000");
        desk.show_page(Page::Shapes);
        for (const char* preset : {"preset 32", "preset 100", "preset 512"}) {
            desk.press(preset);
            desk.await_costs();
        }
        row_of(desk, "100").setCheckState(0, Qt::Checked);
        Source source = desk.session.scenario.draft();
        source.text += "// edited\n";
        desk.session.scenario.edit_source(source);
        desk.await_costs();
        QCOMPARE(desk.session.shapes.rows().size(), 2U);
        for (const ShapeResult& row : desk.session.shapes.rows()) QVERIFY(!row.time);
        auto& table = desk.find<QTreeWidget>("Shapes");
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualItemRect(&row_of(desk, "100")).center());
        QCOMPARE(desk.session.scenario.current().launch.block, Dim3{100});
    }

    static void two_shapes_stand_side_by_side_with_one_zoom() {
        WindowDriver desk;
        desk.show_page(Page::Shapes);
        desk.press("Side by side");
        desk.press("preset 8x8");
        WindowDriver::wait_for([&] { return desk.session.shapes.second_shape() != nullptr; });
        desk.await_costs();
        QVERIFY(desk.text_of("canvases").startsWith("8 × 8 · ") && desk.text_of("canvases").contains("\n16 × 16 · "));
        auto& second = desk.find<ui::Canvas>("Second canvas");
        desk.scroll(second, second.viewport().area().center(), 12);
        desk.settle();
        QVERIFY(second.viewport().cell_size().width() > 4);
        QCOMPARE(desk.canvas.viewport().cell_size(), second.viewport().cell_size());
        QCOMPARE(desk.canvas.viewport().to_cells(desk.canvas.viewport().area().center()),
                 second.viewport().to_cells(second.viewport().area().center()));
        desk.press("Close the second canvas");
        QVERIFY(!second.isVisible());
    }

    static void a_closed_second_canvas_gives_its_textures_back() {
        WindowDriver desk;
        auto& second = desk.find<ui::Canvas>("Second canvas");
        const Launch second_shape{{128, 96}, {8, 8}};
        const auto textures = [&] {
            second.surface()->makeCurrent();
            int count = 0;
            for (GLuint name = 1; name < 1000; ++name)
                count += second.surface()->context()->functions()->glIsTexture(name);
            return count;
        };
        const QImage picture = desk.compare_with(second_shape);
        const int while_open = textures();
        desk.press("Close the second canvas");
        // Owners, lit owners, values, active threads, sectors and block runs.
        QVERIFY(textures() <= while_open - 6);
        QCOMPARE(desk.compare_with(second_shape), picture);
    }

    static void the_timeline_and_experiments_say_whose_they_are() {
        WindowDriver desk;
        desk.show_page(Page::Timeline);
        QVERIFY(desk.text_of("timeline page").contains("before the kernel ends") &&
                desk.text_of("timeline page").contains("Stored: NVIDIA"));
        desk.show_page(Page::Experiments);
        for (const auto& [button, words] : {std::pair("Row by row", "Each copy costs"),
                                            {"Pinned memory", "upload from pageable memory takes"},
                                            {"Every frame", "Copy once"},
                                            {"Streams", "run at the same time"},
                                            {"CPU: light work", "the GPU is faster from"},
                                            {"CPU: heavy work", "With upload and download, the GPU is faster"}}) {
            desk.press(button);
            QVERIFY2(desk.text_of("experiments page").contains(words), button);
        }
    }

    static void a_teachers_file_replaces_the_built_in_one_until_it_is_gone() {
        const QTemporaryDir folder;
        files::MeasurementSheet sheet = *files::built_in_measurements();
        sheet.card = "<b>Classroom</b> card";
        files::write_measurements(sheet, folder.filePath("class.gridtimes"));
        const auto heading = [] { return WindowDriver(EngineChoice::Cpu, "add-16").text_of("timing"); };
        WindowDriver(EngineChoice::Cpu, "add-16").session.measuring.choose_sheet(folder.filePath("class.gridtimes"));
        QVERIFY(heading().startsWith("Stored: <b>Classroom</b> card"));
        QFile::remove(folder.filePath("class.gridtimes"));
        QVERIFY(heading().startsWith("Stored: NVIDIA"));
        QSettings().clear();
    }

    static void every_page_copes_with_every_kind_of_launch_and_fits_a_projector() {
        WindowDriver desk(EngineChoice::Cpu, "hello");
        desk.window.resize(1024, 768);
        const auto visit_all = [&] {
            for (int page = 0; page <= static_cast<int>(Page::Experiments); ++page) {
                desk.show_page(static_cast<Page>(page));
                desk.window.grab();
                QCOMPARE(desk.window.size(), QSize(1024, 768));
                for (const QScrollArea* area : desk.window.findChildren<QScrollArea*>())
                    QVERIFY2(!area->isVisible() || area->widget()->width() <= area->viewport()->width(),
                             qPrintable(area->widget()->objectName()));
            }
        };
        visit_all();
        desk.press("preset 1025");
        visit_all();
        desk.open("volume");
        visit_all();
        desk.open_source("__global__ void k(volatile int* flag) { while (*flag == 0) continue; }", {1}, {1},
                         {"flag=1:zeros"});
        visit_all();
        desk.open_source(
            "__global__ void k(double2* out, int n) { __shared__ double2 s[40]; double kept[9] = {}; kept[n] = 1; "
            "s[threadIdx.x] = {kept[threadIdx.x % 9], 0}; __syncthreads(); out[threadIdx.x] = s[39 - threadIdx.x]; }",
            {1}, {40}, {"out=30", "n=2"});
        visit_all();
        desk.paste("__global__ void broken(");
        visit_all();
    }
};

std::unique_ptr<QObject> cost_tests() { return std::make_unique<CostTests>(); }

}  // namespace gridlens::test

#include "cost_test.moc"
