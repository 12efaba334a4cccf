#include <dlfcn.h>

#include <QMessageBox>
#include <QOpenGLContext>
#include <QPlainTextEdit>
#include <QProcess>
#include <QStatusBar>
#include <QTest>

#include "gpu/run/runner.h"
#include "tests/faults/faults.h"
#include "tests/window/suites.h"
#include "tests/window/window_driver.h"
#include "ui/course/examples.h"
#include "ui/files/whole_file.h"
#include "ui/paint/default_picture.h"
#include "ui/paint/owner_palette.h"
#include "ui/session/document.h"
#include "ui/shell/shell.h"
#include "ui/views/owners/canvas/overlay.h"

namespace gridlens::test {
namespace {

const QString kernel = QStringLiteral("__global__ void k(int* out) { out[threadIdx.x] = 1; }\n");
constexpr const char* fault_variable = "GRIDLENS_TEST_FAULT";

QString badge(WindowDriver& desk) { return desk.find<QAbstractButton>("engine").text(); }

QString take_message(WindowDriver& desk) {
    auto* box = desk.window.findChild<QMessageBox*>();
    if (box == nullptr) return {};
    QString text = box->text();
    box->close();
    return text;
}

}  // namespace

class FaultTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() {  // NOLINT(readability-identifier-naming): Qt Test looks for this name
        // Once loaded, it is the one that the program gets by its bare name.
        QVERIFY(dlopen(qPrintable(faulty_driver_folder() + "/libcuda.so.1"), RTLD_NOW) != nullptr);
    }

    static void a_card_that_cannot_be_used_is_explained() {
        for (const auto& [fault, reason] : {std::pair("no-card", "found no usable GPU"),
                                            {"old", "Update the driver"},
                                            {"full", "does not fit in the GPU's memory"}}) {
            qputenv(fault_variable, fault);
            WindowDriver desk(EngineChoice::Auto, "add-16");
            QCOMPARE(desk.session.run.trace()->buffers[2].writes.touched.count, 16U);
            QVERIFY2(badge(desk).startsWith("CPU engine"), qPrintable(badge(desk)));
            desk.press("engine");
            QVERIFY2(take_message(desk).contains(reason), fault);
        }
    }

    static void a_card_lost_while_editing_leaves_the_work_and_the_picture_to_the_cpu() {
        const auto edit = [](WindowDriver& desk) {
            desk.paste(kernel);
            desk.press("preset 10");
            return desk.picture();
        };
        QImage expected;
        {
            WindowDriver desk(EngineChoice::Cpu, "add-16");
            expected = edit(desk);
        }
        WindowDriver desk(EngineChoice::Auto, "add-16");
        desk.review();
        desk.await_costs();
        QVERIFY2(badge(desk).startsWith("GPU engine · Test card"), qPrintable(badge(desk)));
        qputenv(fault_variable, "lost");
        QCOMPARE(edit(desk), expected);
        QCOMPARE(desk.session.scenario.draft().text, kernel.toStdString());
        QCOMPARE(badge(desk), "CPU engine · the GPU cannot be used");
        desk.press("engine");
        QVERIFY(take_message(desk).contains("The GPU reported the error CUDA_ERROR_LAUNCH_FAILED"));
    }

    static void a_lost_opengl_context_is_replaced_once_and_then_explained() {
        ui::Session session(std::make_unique<Runner>(EngineChoice::Cpu, ui::draw_default_picture));
        ui::Shell shell(session);
        session.scenario.open(course::example("add-16").scenario, "add");
        session.scenario.edit_source({"mine.cu", kernel.toStdString()});
        shell.show();
        const auto picture = [&] {
            WindowDriver::wait_for([&] { return !session.run.busy() && shell.window().canvas().surface()->isValid(); });
            QTest::qWait(200);
            return shell.window().canvas().surface()->grabFramebuffer();
        };
        const QImage before = picture();
        // A context that is made anew has lost all of its objects, as after a reset.
        shell.window().canvas().surface()->context()->create();
        WindowDriver::wait_for([&] { return shell.window().statusBar()->currentMessage().contains("reset OpenGL"); });
        QCOMPARE(picture(), before);
        auto* editor = shell.window().findChild<QPlainTextEdit*>("kernel source");
        QCOMPARE(editor->toPlainText(), kernel);
        QVERIFY(session.document.is_modified());
        editor->undo();
        QCOMPARE(session.scenario.draft().text, course::example("add-16").scenario.source.text);
        editor->redo();

        shell.window().canvas().surface()->context()->create();
        WindowDriver::wait_for([&] { return shell.window().canvas().overlay().message().contains("Save your work"); });
    }

    static void without_opengl_the_cpu_draws_the_canvas() {
        ui::Session session(std::make_unique<Runner>(EngineChoice::Cpu, ui::draw_default_picture));
        session.display.do_without_opengl();
        ui::Shell shell(session);
        session.scenario.open(course::example("add-16").scenario, "add");
        shell.show();
        ui::Canvas& canvas = shell.window().canvas();
        QVERIFY(canvas.surface() == nullptr);
        const auto colour_of = [&](int element) {
            // The cell's label covers its middle.
            const QPointF point = canvas.viewport().to_pixels(QPointF(element + 0.1, 0.5)) * canvas.devicePixelRatio();
            return canvas.grab().toImage().pixel(point.toPoint());
        };
        WindowDriver::wait_for([&] { return !session.run.busy() && colour_of(1) == ui::owner_palette[0]; });
        QCOMPARE(colour_of(5), ui::owner_palette[1]);
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, canvas.viewport().to_pixels(QPointF(13.5, 0.5)).toPoint());
        QVERIFY(!session.selection.current().pick.empty());
        session.view.change([](ui::View& view) { view.colouring = ui::Colouring::Result; });
        WindowDriver::wait_for([&] { return colour_of(5) != ui::owner_palette[1]; });
    }

    static void a_full_disk_is_named_and_costs_neither_the_file_nor_the_edits() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.cu");
        files::write_file(path, kernel.toUtf8());
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.session.document.open(path);
        desk.settle();
        {
            const FullDisk disk(20);
            desk.paste("// more\n" + kernel);
            WindowDriver::wait_for([&] { return desk.text_of("findings").contains("Your edits have no backup"); });
            QTest::keySequence(&desk.window, QKeySequence::Save);
        }
        QVERIFY(take_message(desk).startsWith("Cannot write " + path));
        QCOMPARE(files::read_file(path, 1), kernel.toUtf8());
        QVERIFY(desk.session.document.is_modified());
        desk.session.document.save(path);
        QCOMPARE(files::read_file(path, 1), "// more\n" + kernel.toUtf8());
    }

    /// The next test starts this one in a process of its own.
    static void edits_and_is_killed() {
        if (!qEnvironmentVariableIsSet("GRIDLENS_TEST_DATA")) return;
        qputenv("XDG_DATA_HOME", qgetenv("GRIDLENS_TEST_DATA"));
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.paste("// half done\n" + kernel + "{");
        QTest::qWait(1000);
        std::raise(SIGKILL);
    }

    static void edits_outlive_a_kill() {
        QProcess victim;
        victim.setEnvironment(QProcess::systemEnvironment()
                              << "GRIDLENS_TEST_DATA=" + qEnvironmentVariable("XDG_DATA_HOME"));
        victim.start("/proc/self/exe", {"faults", "edits_and_is_killed"});
        QVERIFY(victim.waitForFinished() && victim.exitStatus() == QProcess::CrashExit);
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.press("Restore");
        QCOMPARE(desk.find<QPlainTextEdit>("kernel source").toPlainText(), "// half done\n" + kernel + "{");
    }

    static void cleanup() {
        qunsetenv(fault_variable);
        QDir(qEnvironmentVariable("XDG_DATA_HOME") + "/gridlens").removeRecursively();
    }
};

std::unique_ptr<QObject> fault_tests() { return std::make_unique<FaultTests>(); }

}  // namespace gridlens::test

#include "fault_test.moc"
