#include <QElapsedTimer>
#include <QEventLoop>
#include <QPlainTextEdit>
#include <QProcess>
#include <QScreen>
#include <QTest>

#include "gpu/run/runner.h"
#include "tests/bench/samples.h"
#include "tests/window/window_driver.h"
#include "ui/course/examples.h"
#include "ui/course/grading.h"
#include "ui/files/whole_file.h"
#include "ui/paint/default_picture.h"
#include "ui/session/shape_table.h"
#include "ui/shell/display.h"
#include "ui/views/owners/canvas/uploader.h"

// What the user waits for, on the 1024 x 768 picture.
namespace gridlens::test {
namespace {

constexpr std::array<Dim3, 6> shapes{{{32, 8}, {20, 20}, {8, 8}, {256}, {32, 32}, {16, 16}}};
constexpr int changes = 60;

/// Times `change` with each shape in turn.
void time_changes(benchmark::State& state, const std::function<void(Dim3)>& change) {
    std::size_t turn = 0;
    sample(
        state, [&] { change(shapes[turn++ % shapes.size()]); }, shapes.size());
}

/// Until the window's buffers have been swapped, with nothing left to run.
void await_frame(WindowDriver& desk) {
    QEventLoop loop;
    QObject::connect(desk.canvas.surface(), &QOpenGLWidget::frameSwapped, &loop, [&] {
        if (!desk.session.run.busy()) loop.quit();
    });
    loop.exec();
}

/// From the change until OpenGL has finished the textures of the owners and of the result. No widget takes part.
void to_texture(benchmark::State& state, EngineChoice engine) {
    Runner runner(engine, ui::draw_default_picture);
    Scenario scenario = course::example("invert").scenario;
    ui::require_opengl([&] {
        QOpenGLExtraFunctions& gl = *QOpenGLContext::currentContext()->extraFunctions();
        ui::Uploader uploader(gl);
        uploader.use_card(runner.engines().status().card);
        ui::WordTexture owners;
        ui::WordTexture values;
        time_changes(state, [&](Dim3 block) {
            scenario.launch.block = block;
            scenario.settle();
            const Trace trace = runner.run(scenario).trace.value();
            uploader.bind(owners, trace.buffers[1].writes.cells);
            uploader.bind(values, trace.buffers[1].after);
            gl.glFinish();
        });
        if (uploader.path() == ui::DisplayPath::Interop) state.SetLabel("interop");
    });
}

void to_screen(benchmark::State& state, EngineChoice engine) {
    WindowDriver desk(engine);
    time_changes(state, [&](Dim3 block) {
        desk.session.scenario.set_block(block);
        await_frame(desk);
    });
    state.SetLabel(desk.find<QAbstractButton>("engine").text().toStdString());
}

/// Each turn of `gesture` makes one frame.
void frames(benchmark::State& state, EngineChoice engine, void (*gesture)(WindowDriver&, int turn)) {
    WindowDriver desk(engine);
    desk.review();
    int turn = 0;
    const auto frame = [&] {
        gesture(desk, ++turn);
        await_frame(desk);
    };
    state.counters["per_second"] = 1000 / sample(state, frame, 6);
}

void hover(WindowDriver& desk, int turn) { desk.point_at({100 + 7 * turn, 100 + 5 * turn}); }

void zoom(WindowDriver& desk, int turn) { desk.canvas.zoom(turn / 20 % 2 == 0 ? 1.2 : 1 / 1.2); }

void pan(WindowDriver& desk, int turn) {
    if (turn == 1) {
        desk.canvas.zoom(8);
        QTest::mousePress(&desk.canvas, Qt::LeftButton, {}, {50, 50});
    }
    const QPoint to(60 + 3 * turn, 60 + 2 * turn);
    QMouseEvent move(QEvent::MouseMove, to, desk.canvas.mapToGlobal(to), Qt::NoButton, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&desk.canvas, &move);
}

void recolour(WindowDriver& desk, int turn) {
    desk.session.view.change([&](ui::View& view) { view.colour_by(static_cast<ui::Colouring>(turn % 5)); });
}

/// Until the window has painted what has changed, and the X server has shown it.
void await_painting(WindowDriver& desk) {
    QEvent request(QEvent::UpdateRequest);
    QCoreApplication::processEvents();
    QCoreApplication::sendEvent(&desk.window, &request);
    QGuiApplication::sync();
}

/// Moves through a block of 256 threads: a step at a time, there and back, or in jumps across the whole run by line.
void move_in_time(benchmark::State& state, const char* kernel, bool jumps) {
    WindowDriver desk;
    desk.paste(files::read_file(QStringLiteral(":/cases/textbook/%1.cu").arg(kernel), 1));
    ui::Stepping& stepping = desk.session.stepping;
    desk.show_steps();
    desk.review();
    if (stepping.recording()->run.threads() != 256) return state.SkipWithError("the block does not have 256 threads");
    if (jumps) stepping.set_grain(steps::Grain::Line);
    bool forwards = false;
    std::size_t turn = 0;
    sample(
        state,
        [&] {
            if (jumps)
                stepping.go_to_step(++turn * 7919 % stepping.steps().size());
            else if (!stepping.move(forwards))
                stepping.move(forwards = !forwards);
            await_painting(desk);
        },
        6);
    state.counters["steps"] = static_cast<double>(stepping.steps().size());
}

/// Only the picture has long runs of strong colour.
bool screen_shows_picture() {
    const QImage row = QGuiApplication::primaryScreen()->grabWindow(0, 0, 400, -1, 1).toImage();
    int coloured = 0;
    for (int x = 0; x < row.width(); ++x) coloured += row.pixelColor(x, 0).hsvSaturation() > 60 ? 1 : 0;
    return coloured > 250;
}

/// From starting the real program until its picture is on the screen. The first start fills the caches.
void start(benchmark::State& state, EngineChoice engine) {
    for (bool is_first = true; is_first || state.KeepRunning(); is_first = false) {
        WindowDriver::wait_for([] { return !screen_shows_picture(); });
        QElapsedTimer clock;
        clock.start();
        QProcess program;
        program.start(QCoreApplication::applicationDirPath() + "/gridlens",
                      {"--engine", engine == EngineChoice::Gpu ? "gpu" : "cpu"});
        WindowDriver::wait_for(screen_shows_picture);
        if (is_first)
            state.counters["first_ms"] = static_cast<double>(clock.elapsed());
        else
            state.SetIterationTime(static_cast<double>(clock.elapsed()) / 1000);
        program.kill();
        program.waitForFinished();
    }
}

/// From a keystroke in the editor to the swap. Each edit makes new code, so that no cache can answer.
void edit_to_screen(benchmark::State& state, EngineChoice engine) {
    WindowDriver desk(engine);
    auto& editor = desk.find<QPlainTextEdit>("kernel source");
    editor.moveCursor(QTextCursor::Start);
    editor.find(QStringLiteral("y >= height"));
    editor.insertPlainText(QStringLiteral("y >= height || x * y == 1000000"));
    int edits = 0;
    time_changes(state, [&](Dim3) {
        editor.moveCursor(QTextCursor::PreviousWord, QTextCursor::KeepAnchor);
        editor.insertPlainText(
            QString::number(1'000'000 + QCoreApplication::applicationPid() % 10'000 * 1000 + ++edits));
        await_frame(desk);
    });
    if (desk.session.scenario.draft_error() || !desk.session.run.outcome()->findings.empty())
        state.SkipWithError("the edit broke the kernel");
}

/// From the click in a fresh window until the last row is in the table, with its traffic, occupancy and time.
void sweep(benchmark::State& state, EngineChoice engine) {
    while (state.KeepRunning()) {
        WindowDriver desk(engine);
        desk.show_page(ui::Page::Shapes);
        QEventLoop loop;
        QObject::connect(&desk.session.shapes, &ui::ShapeTable::changed, &loop, [&] {
            if (!desk.session.shapes.is_sweeping()) loop.quit();
        });
        const auto start = std::chrono::steady_clock::now();
        desk.find<QAbstractButton>("Sweep").click();
        loop.exec();
        state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        state.counters["timed_shapes"] = static_cast<double>(std::ranges::count_if(
            desk.session.shapes.rows(), [](const ShapeResult& row) { return row.time.has_value(); }));
    }
}

/// A class's answers to the hardest exercise: half are whole programs, and a tenth each hang or do not compile.
void grade_a_class(benchmark::State& state) {
    const course::Exercise exercise = course::read_exercise("transpose");
    const QTemporaryDir folder;
    for (int student = 0; student < 100; ++student) {
        QByteArray text =
            QByteArray::fromStdString(student % 10 == 2 ? exercise.start.source.text : exercise.goal.solution);
        if (student % 10 == 3) text.replace("__syncthreads();", "while (*(volatile float*)in != -1) {}");
        if (student % 10 == 4) text.replace("tile[tx][ty];", "tile[tx][ty]");
        if (student % 2 == 1) text += "int main() { transpose<<<1, dim3(32, 32)>>>(0, 0, 0, 0); }\n";
        files::write_file(folder.filePath(QStringLiteral("%1.cu").arg(student)),
                          text + "// " + QByteArray::number(student));
    }
    while (state.KeepRunning())
        state.counters["passed"] = static_cast<double>(
            std::ranges::count(course::grade(exercise, {folder.path().toStdString()}, ui::draw_default_picture),
                               Verdict::Passed, [](const course::Grade& each) { return each.verdict.kind; }));
}

void add_all(const std::string& name, EngineChoice engine) {
    add_sampled("to_texture/" + name, changes, to_texture, engine);
    add_sampled("to_screen/" + name, changes, to_screen, engine);
    add_sampled("edit_to_screen/" + name, changes, edit_to_screen, engine);
    for (const auto& [what, gesture] :
         {std::pair("hover/", &hover), {"zoom/", &zoom}, {"pan/", &pan}, {"recolour/", &recolour}})
        add_sampled(what + name, changes, frames, engine, gesture);
    for (const auto& [what, work] : {std::pair("start/", &start), {"sweep/", &sweep}})
        benchmark::RegisterBenchmark((what + name).c_str(), work, engine)
            ->Iterations(5)
            ->UseManualTime()
            ->Unit(benchmark::kMillisecond);
}

}  // namespace
}  // namespace gridlens::test

int main(int argc, char** argv) {
    using namespace gridlens;
    compile::serve_if_started_as_compiler(argc, argv);
    benchmark::Initialize(&argc, argv);
    const test::Application application;
    test::add_all("cpu", EngineChoice::Cpu);
    for (const char* kernel : {"tiled_product", "sequential_sum", "blelloch_scan"})
        for (const bool jumps : {false, true})
            test::add_sampled((jumps ? "jump/" : "step/") + std::string(kernel), test::changes, test::move_in_time,
                              kernel, jumps);
    if (const QString reason = test::WindowDriver::why_no_card(); reason.isEmpty())
        test::add_all("gpu", EngineChoice::Gpu);
    else
        benchmark::AddCustomContext("gpu", "skipped: " + reason.toStdString());
    benchmark::RegisterBenchmark("grade/100", test::grade_a_class)
        ->Iterations(1)
        ->UseRealTime()
        ->Unit(benchmark::kSecond);
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
