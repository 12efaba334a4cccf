#include "tests/window/desk.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QSettings>
#include <QTest>
#include <QWheelEvent>
#include <QtMath>
#include <algorithm>

#include "gpu/run/runner.h"
#include "ui/files/default_picture.h"
#include "ui/files/launch_request.h"
#include "ui/shell/display.h"
#include "ui/wording/errors.h"
#include "ui/workspace/profiling.h"
#include "ui/workspace/review.h"
#include "ui/workspace/shape_table.h"

namespace gridlens::test {

Application::Application() : application_(ui::start_application()) {
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings_.path());
    qputenv("XDG_DATA_HOME", settings_.path().toUtf8());
    QLocale::setDefault(QLocale::English);
    ui::require_opengl();
}

Application::~Application() = default;

Desk::Desk(EngineChoice engine, const QString& example)
    : workspace(std::make_unique<Runner>(engine, files::draw_default_picture), {BuildChoice::Both}) {
    window.set_theme({});
    window.resize(1280, 720);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window)) throw std::runtime_error("the window did not open");
    open(example);
}

QString Desk::why_no_card() {
    Runner runner(EngineChoice::Auto, files::draw_default_picture);
    const std::optional<Error>& why = runner.status().why_no_card;
    return why ? wording::describe(*why) : QString();
}

void Desk::open(const QString& example) {
    window.findChild<QAction*>("example " + example)->trigger();
    settle();
}

void Desk::open_source(const std::string& source, Dim3 grid, Dim3 block, const std::vector<std::string>& arguments) {
    Runner runner(EngineChoice::Cpu, files::draw_default_picture);
    workspace.open(files::build_scenario(runner, {{"test.cu", source}, {}, {grid, block}, arguments}), "test.cu");
}

void Desk::wait_for(const std::function<bool()>& done) {
    if (!QTest::qWaitFor(done, 30'000)) throw std::runtime_error("timed out");
}

void Desk::settle() {
    wait_for([&] { return !workspace.busy() && !workspace.inspection().is_busy(); });
    // Layouts settle over a few rounds of events.
    for (int round = 0; round < 4; ++round) QCoreApplication::processEvents();
}

void Desk::review() {
    wait_for([&] { return !workspace.busy() && workspace.review().is_done(); });
    settle();
}

void Desk::paste(const QString& text) {
    QGuiApplication::clipboard()->setText(text);
    canvas.setFocus();
    QTest::keySequence(&window, QKeySequence::Paste);
    settle();
}

void Desk::show_page(ui::Page page) {
    key(static_cast<Qt::Key>(Qt::Key_1 + static_cast<int>(page)));
    await_costs();
}

void Desk::await_costs() {
    wait_for(
        [&] { return !workspace.busy() && !workspace.profiling().is_busy() && !workspace.shapes().is_sweeping(); });
    settle();
}

void Desk::pick(const QString& box, const QString& item) {
    auto& found = find<QComboBox>(box);
    const int index = found.findText(item, Qt::MatchStartsWith);
    if (index < 0) throw std::runtime_error("no item " + item.toStdString());
    found.setCurrentIndex(index);
    Q_EMIT found.activated(index);
    await_costs();
}

void Desk::press(const QString& button) {
    auto& found = find<QAbstractButton>(button);
    QTest::mouseClick(&found, Qt::LeftButton, {}, {8, found.height() / 2});
    settle();
}

void Desk::choose(const QString& control, const QString& choice) {
    for (QAbstractButton* button : find<QWidget>(control).findChildren<QAbstractButton*>()) {
        if (button->text() != choice || !button->isVisible()) continue;
        QTest::mouseClick(button, Qt::LeftButton);
        return settle();
    }
    throw std::runtime_error("no choice " + choice.toStdString());
}

void Desk::key(Qt::Key key) {
    canvas.setFocus();
    QTest::keyClick(&canvas, key);
    settle();
}

QString Desk::text_of(const QString& name) {
    auto& widget = find<QWidget>(name);
    if (const auto* label = qobject_cast<QLabel*>(&widget)) return label->text();
    QStringList lines;
    for (const QLabel* label : widget.findChildren<QLabel*>())
        if (label->isVisible()) lines << label->text();
    return lines.join('\n');
}

QPoint Desk::point_of(QPoint cell) const {
    const QPointF middle = canvas.viewport().to_pixels(QPointF(cell) + QPointF(0.5, 0.5));
    return {static_cast<int>(middle.x()), static_cast<int>(middle.y())};
}

void Desk::point_at(QPoint cell) {
    QMouseEvent move(QEvent::MouseMove, point_of(cell), canvas.mapToGlobal(point_of(cell)), Qt::NoButton, Qt::NoButton,
                     {});
    QCoreApplication::sendEvent(&canvas, &move);
}

void Desk::click(QPoint cell) {
    QTest::mouseClick(&canvas, Qt::LeftButton, {}, point_of(cell));
    settle();
}

void Desk::scroll(QWidget& widget, QPointF at, int notches) {
    QWheelEvent wheel(at, widget.mapToGlobal(at), {}, {0, 120 * notches}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&widget, &wheel);
    settle();
}

void Desk::zoom_to(QPoint cell) {
    const int notches = qCeil(std::log(9 / canvas.viewport().cell_size().width()) / std::log(1.3));
    if (notches > 0) scroll(canvas, canvas.viewport().to_pixels(QPointF(cell) + QPointF(0.5, 0.5)), notches);
}

QImage Desk::picture() { return canvas.grabFramebuffer().convertToFormat(QImage::Format_RGB32); }

QImage Desk::compare_with(const Launch& rival) {
    workspace.shapes().set_rival(rival);
    wait_for([&] { return workspace.shapes().rival() != nullptr; });
    settle();
    return find<ui::Canvas>("Second canvas").grabFramebuffer();
}

QRgb Desk::colour_of(QPoint cell) { return picture().pixel(point_of(cell) * canvas.devicePixelRatio()); }

bool Desk::shows(QRgb colour) {
    const QImage image = picture();
    const auto* first = reinterpret_cast<const QRgb*>(image.constBits());
    return std::count(first, first + image.sizeInBytes() / 4, colour) != 0;
}

}  // namespace gridlens::test
