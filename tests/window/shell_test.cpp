#include <QDropEvent>
#include <QLabel>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

#include "tests/window/responsiveness.h"
#include "tests/window/suites.h"
#include "ui/course/examples.h"
#include "ui/session/measuring.h"
#include "ui/shell/file_commands.h"

namespace gridlens::test {
namespace {

void drop(WindowDriver& desk, const QString& path) {
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(path)});
    // Qt 6.4 takes only whole points, which later versions deprecate.
    constexpr bool takes_fractions = std::is_constructible_v<QDragEnterEvent, QPointF, Qt::DropActions, QMimeData*,
                                                             Qt::MouseButtons, Qt::KeyboardModifiers>;
    const std::conditional_t<takes_fractions, QPointF, QPoint> place(400, 300);
    QDragEnterEvent enter(place, Qt::CopyAction, &files, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&desk.window, &enter);
    QDropEvent dropped(place, Qt::CopyAction, &files, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&desk.window, &dropped);
    QCoreApplication::processEvents();
    desk.settle();
}

}  // namespace

class ShellTests : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void every_example_opens_with_its_source_in_view() {
        WindowDriver desk;
        for (const course::Example& example : course::examples()) {
            desk.open(example.id);
            QVERIFY2(desk.session.run.trace() != nullptr, qPrintable(example.id));
            QVERIFY2(desk.session.run.outcome()->findings.empty() == (example.id != "unguarded"),
                     qPrintable(example.id));
            auto& source = desk.find<QPlainTextEdit>("kernel source");
            QVERIFY(source.toPlainText().contains("__global__ void " +
                                                  QString::fromStdString(example.scenario.kernel).section('<', 0, 0)));
            QVERIFY2(source.horizontalScrollBar()->maximum() == 0, qPrintable(example.id));
        }
    }

    static void a_long_file_opens_at_its_kernel() {
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        desk.open_source(std::string(40, '\n') + "__global__ void k() {}" + std::string(40, '\n'), {1}, {1}, {});
        desk.settle();
        QCOMPARE(desk.find<QPlainTextEdit>("kernel source").verticalScrollBar()->value(), 39);
    }

    static void a_dropped_picture_replaces_the_built_in_one() {
        const QTemporaryDir folder;
        QImage image(37, 23, QImage::Format_RGB32);
        image.fill(qRgb(10, 20, 30));
        QVERIFY(image.save(folder.filePath("图 1.png")));
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        drop(desk, folder.filePath("图 1.png"));
        QCOMPARE(desk.session.run.trace()->launch, (Launch{{3, 2}, {16, 16}}));
        desk.key(Qt::Key_R);
        QCOMPARE(desk.colour_of({36, 22}), qRgb(245, 235, 225));
        desk.open("by-column");
        QCOMPARE(desk.session.run.trace()->launch.grid, (Dim3{1, 5}));
    }

    static void a_broken_picture_is_named_and_changes_nothing() {
        const QTemporaryDir folder;
        QFile file(folder.filePath("<b>broken.png"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write("not a picture") > 0 && file.flush());
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        drop(desk, file.fileName());
        const auto* box = desk.window.findChild<QMessageBox*>();
        QVERIFY(box != nullptr && box->textFormat() == Qt::PlainText);
        QVERIFY(box->text().contains("<b>broken.png cannot be opened as a PNG or JPEG picture"));
        QCOMPARE(desk.session.scenario.current().kernel, "add");
    }

    static void a_finding_leads_to_its_example() {
        WindowDriver desk(EngineChoice::Cpu, "unguarded");
        desk.review();
        for (QLabel* title : desk.find<QWidget>("findings").findChildren<QLabel*>())
            if (title->text().contains("Write out of bounds")) QTest::mouseClick(title->parentWidget(), Qt::LeftButton);
        desk.settle();
        QVERIFY(desk.text_of("inspector").startsWith("out[786432]\nPast the end"));
        QVERIFY(desk.canvas.viewport().visible_cells().contains(0, 768) &&
                desk.canvas.viewport().cell_size().width() > 20);
    }

    static void without_a_card_no_time_is_invented() {
        WindowDriver desk;
        QVERIFY(desk.text_of("timing").startsWith("Stored: NVIDIA"));
        desk.session.scenario.set_block({17, 15});
        desk.settle();
        QVERIFY(!desk.session.measuring.times().latest);
        QVERIFY(!desk.find<QWidget>("timing").isVisible());
        QVERIFY(desk.find<QPlainTextEdit>("kernel source").width() > 900);
        QVERIFY(desk.find<QAbstractButton>("engine").text().startsWith("CPU engine"));
    }

    static void one_key_enlarges_all_type_and_the_window_still_fits() {
        WindowDriver desk;
        desk.window.resize(1024, 768);
        desk.settle();
        std::map<const QWidget*, int> sizes;
        for (const QWidget* widget : desk.window.findChildren<QWidget*>())
            if (widget->isVisible()) sizes[widget] = QFontInfo(widget->font()).pixelSize();
        desk.key(Qt::Key_F2);
        for (const auto& [widget, size] : sizes)
            QVERIFY2(QFontInfo(widget->font()).pixelSize() > size, widget->metaObject()->className());
        QCOMPARE(desk.window.size(), QSize(1024, 768));
        for (const QScrollArea* panel : desk.window.findChildren<QScrollArea*>())
            QCOMPARE(panel->horizontalScrollBar()->maximum(), 0);
        QCOMPARE(ui::Theme::load().type_percent, ui::Theme::large_type);
    }

    static void the_window_answers_while_a_kernel_runs() {
        WindowDriver desk(EngineChoice::Cpu, "add-16");
        check_window_answers_while_a_kernel_runs(desk);
    }
};

std::unique_ptr<QObject> shell_tests() { return std::make_unique<ShellTests>(); }

}  // namespace gridlens::test

#include "shell_test.moc"
