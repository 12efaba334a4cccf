#include <benchmark/benchmark.h>

#include <QCoreApplication>
#include <QEventLoop>
#include <QPlainTextEdit>
#include <algorithm>
#include <chrono>

#include "gpu/run/runner.h"
#include "tests/window/desk.h"
#include "ui/files/default_picture.h"
#include "ui/files/examples.h"
#include "ui/files/grading.h"
#include "ui/files/whole_file.h"
#include "ui/workspace/shape_table.h"

// What a change of block shape, an edit and a sweep cost on the 1024 x 768 picture, and grading a class.
namespace gridlens::test {
namespace {

constexpr std::array<Dim3, 6> shapes{{{32, 8}, {20, 20}, {8, 8}, {256}, {32, 32}, {16, 16}}};
constexpr int changes = 120;

/// Times `change` with each shape in turn, and adds the median and the slowest to the mean that is always reported.
void time_changes(benchmark::State& state, const std::function<void(Dim3)>& change) {
    for (const Dim3 block : shapes) change(block);
    std::vector<double> milliseconds;
    while (state.KeepRunning()) {
        const auto start = std::chrono::steady_clock::now();
        change(shapes[milliseconds.size() % shapes.size()]);
        milliseconds.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(milliseconds);
    state.counters["median_ms"] = milliseconds[milliseconds.size() / 2];
    state.counters["slowest_ms"] = milliseconds.back();
}

void trace(benchmark::State& state, EngineChoice engine, const char* example) {
    Runner runner(engine, files::draw_default_picture);
    Scenario scenario = files::example(example).scenario;
    time_changes(state, [&](Dim3 block) {
        scenario.launch.block = block;
        scenario.settle();
        benchmark::DoNotOptimize(runner.run(scenario));
    });
}

/// From the change until the window's buffers have been swapped with the new trace drawn in them.
void to_screen(benchmark::State& state, EngineChoice engine) {
    Desk desk(engine);
    QEventLoop loop;
    QObject::connect(&desk.canvas, &QOpenGLWidget::frameSwapped, &loop, [&] {
        if (!desk.workspace.busy()) loop.quit();
    });
    time_changes(state, [&](Dim3 block) {
        desk.workspace.set_block(block);
        loop.exec();
    });
    state.SetLabel(desk.find<QAbstractButton>("engine").text().toStdString());
}

/// From a keystroke in the editor to the swap. Each edit makes new code, so that no cache can answer.
void edit_to_screen(benchmark::State& state, EngineChoice engine) {
    Desk desk(engine);
    auto& editor = desk.find<QPlainTextEdit>("kernel source");
    QEventLoop loop;
    QObject::connect(&desk.canvas, &QOpenGLWidget::frameSwapped, &loop, [&] {
        if (!desk.workspace.busy()) loop.quit();
    });
    editor.moveCursor(QTextCursor::Start);
    editor.find(QStringLiteral("y >= height"));
    editor.insertPlainText(QStringLiteral("y >= height || x * y == 1000000"));
    int edits = 0;
    time_changes(state, [&](Dim3) {
        editor.moveCursor(QTextCursor::PreviousWord, QTextCursor::KeepAnchor);
        editor.insertPlainText(
            QString::number(1'000'000 + QCoreApplication::applicationPid() % 10'000 * 1000 + ++edits));
        loop.exec();
    });
    if (desk.workspace.draft_error() || !desk.workspace.outcome()->findings.empty())
        state.SkipWithError("the edit broke the kernel");
}

/// From the click in a fresh window until the last row is in the table, with its traffic, occupancy and time.
void sweep(benchmark::State& state, EngineChoice engine) {
    while (state.KeepRunning()) {
        Desk desk(engine);
        desk.show_page(ui::Page::Shapes);
        QEventLoop loop;
        QObject::connect(&desk.workspace, &ui::Workspace::shapes_changed, &loop, [&] {
            if (!desk.workspace.shapes().is_sweeping()) loop.quit();
        });
        const auto start = std::chrono::steady_clock::now();
        desk.find<QAbstractButton>("Sweep").click();
        loop.exec();
        state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        state.counters["timed_shapes"] = static_cast<double>(std::ranges::count_if(
            desk.workspace.shapes().rows(), [](const ShapeResult& row) { return row.time.has_value(); }));
    }
}

template <class... Arguments>
void add(const std::string& name, Arguments... arguments) {
    benchmark::RegisterBenchmark(name.c_str(), arguments...)
        ->Iterations(changes)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

/// A class's answers to the hardest exercise: half are whole programs, and a tenth each hang or do not compile.
void grade_a_class(benchmark::State& state) {
    const files::Exercise exercise = files::read_exercise("transpose");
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
            std::ranges::count(files::grade(exercise, {folder.path()}), Verdict::Passed, &files::Grade::kind));
}

void add_all(const std::string& name, EngineChoice engine) {
    add("trace/invert/" + name, trace, engine, "invert");
    add("trace/blur/" + name, trace, engine, "blur");
    add("to_screen/invert/" + name, to_screen, engine);
    add("edit_to_screen/invert/" + name, edit_to_screen, engine);
    benchmark::RegisterBenchmark(("sweep/invert/" + name).c_str(), sweep, engine)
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
    if (const QString reason = test::Desk::why_no_card(); reason.isEmpty())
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
