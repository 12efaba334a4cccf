#include "tests/window/window_driver.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>
#include <QTest>
#include <QWheelEvent>
#include <QtMath>
#include <algorithm>

#include "gpu/run/runner.h"
#include "tests/support/required_card.h"
#include "ui/files/launch_request.h"
#include "ui/paint/default_picture.h"
#include "ui/session/profiling.h"
#include "ui/session/review.h"
#include "ui/session/shape_table.h"
#include "ui/shell/display.h"
#include "ui/wording/errors.h"

namespace gridlens::test {

Application::Application() : application_(ui::start_application()) {
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings_.path());
    qputenv("XDG_DATA_HOME", settings_.path().toUtf8());
    QLocale::setDefault(QLocale::English);
    ui::require_opengl();
}

Application::~Application() = default;

WindowDriver::WindowDriver(EngineChoice engine, const QString& example)
    : session(std::make_unique<Runner>(engine, ui::draw_default_picture), {BuildChoice::Both}) {
    window.set_theme({});
    window.setWindowState({});
    window.resize(1280, 720);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window)) throw std::runtime_error("the window did not open");
    open(example);
}

QString WindowDriver::why_no_card() {
    Runner runner(EngineChoice::Auto, ui::draw_default_picture);
    const std::optional<Error>& why = runner.engines().status().why_no_card;
    return why ? QString::fromStdString(unless_card_is_required(wording::describe(*why).toStdString())) : QString();
}

void WindowDriver::open(const QString& example) {
    window.findChild<QAction*>("example " + example)->trigger();
    settle();
}

void WindowDriver::open_source(const std::string& source, Dim3 grid, Dim3 block,
                               const std::vector<std::string>& arguments) {
    Runner runner(EngineChoice::Cpu, ui::draw_default_picture);
    session.scenario.open(guess_scenario(runner, files::as_draft({{"test.cu", source}, {}, {grid, block}, arguments})),
                          "test.cu");
}

void WindowDriver::wait_for(const std::function<bool()>& done) {
    if (!QTest::qWaitFor(done, 30'000)) throw std::runtime_error("timed out");
}

void WindowDriver::settle() {
    wait_for([&] {
        return !session.run.busy() && !session.inspection.is_busy() && !session.stepping.is_busy() &&
               !session.shrinking.is_busy();
    });
    // Layouts settle over a few rounds of events.
    for (int round = 0; round < 4; ++round) QCoreApplication::processEvents();
}

void WindowDriver::review() {
    wait_for([&] { return !session.run.busy() && session.review.is_done(); });
    settle();
}

void WindowDriver::run_course_command(const QString& text) {
    auto& menu = find<QMenu>("course menu");
    Q_EMIT menu.aboutToShow();
    const QList<QAction*> actions = menu.findChildren<QAction*>();
    const auto found = std::ranges::find_if(
        actions, [&](const QAction* each) { return each->isEnabled() && each->text().startsWith(text); });
    if (found == actions.end()) throw std::runtime_error("no command " + text.toStdString());
    (*found)->trigger();
    QCoreApplication::processEvents();
    settle();
}

void WindowDriver::choose_next_file(const QString& path) {
    auto* watcher = new QTimer(&window);
    QObject::connect(watcher, &QTimer::timeout, watcher, [watcher, path] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        const bool asks_for_scale = qobject_cast<QInputDialog*>(dialog) != nullptr;
        if (!asks_for_scale && qobject_cast<QFileDialog*>(dialog) == nullptr) return;
        if (!asks_for_scale) dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
        if (asks_for_scale || !path.endsWith(".png")) watcher->stop();
        dialog->accept();
    });
    watcher->start(10);
}

void WindowDriver::check_answer() {
    press("next or check");
    wait_for([&] { return !session.course.is_checking(); });
    review();
}

void WindowDriver::paste(const QString& text) {
    QGuiApplication::clipboard()->setText(text);
    canvas.isVisible() ? canvas.setFocus() : window.setFocus();
    QTest::keySequence(&window, QKeySequence::Paste);
    settle();
}

void WindowDriver::show_page(ui::Page page) {
    key(static_cast<Qt::Key>(Qt::Key_1 + static_cast<int>(page)));
    await_costs();
}

void WindowDriver::await_costs() {
    wait_for([&] { return !session.run.busy() && !session.profiling.is_busy() && !session.shapes.is_sweeping(); });
    settle();
}

void WindowDriver::pick(const QString& box, const QString& item) {
    auto& found = find<QComboBox>(box);
    const int index = found.findText(item, Qt::MatchStartsWith);
    if (index < 0) throw std::runtime_error("no item " + item.toStdString());
    found.setCurrentIndex(index);
    Q_EMIT found.activated(index);
    await_costs();
}

void WindowDriver::press(const QString& button) {
    auto& found = find<QAbstractButton>(button);
    QTest::mouseClick(&found, Qt::LeftButton, {}, {8, found.height() / 2});
    settle();
}

void WindowDriver::choose(const QString& control, const QString& choice) {
    if (auto* box = qobject_cast<QComboBox*>(&find<QWidget>(control))) {
        const int index = box->findText(choice, Qt::MatchEndsWith);
        if (index < 0 || !box->isVisible()) throw std::runtime_error("no choice " + choice.toStdString());
        box->setCurrentIndex(index);
        Q_EMIT box->activated(index);
        return settle();
    }
    for (QAbstractButton* button : find<QWidget>(control).findChildren<QAbstractButton*>()) {
        if (button->text() != choice || !button->isVisible()) continue;
        QTest::mouseClick(button, Qt::LeftButton);
        return settle();
    }
    throw std::runtime_error("no choice " + choice.toStdString());
}

void WindowDriver::show_steps() { key(Qt::Key_2, Qt::ControlModifier); }

void WindowDriver::key(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QWidget& picture =
        canvas.isVisible() ? canvas : find<QWidget>(QCoreApplication::translate("gridlens::ui::StageView", "Stage"));
    picture.setFocus();
    QTest::keyClick(&picture, key, modifiers);
    settle();
}

QString WindowDriver::text_of(const QString& name) {
    auto& widget = find<QWidget>(name);
    if (const auto* label = qobject_cast<QLabel*>(&widget)) return label->text();
    QStringList lines;
    for (const QLabel* label : widget.findChildren<QLabel*>())
        if (label->isVisible()) lines << label->text();
    return lines.join('\n');
}

QPoint WindowDriver::point_of(QPoint cell) const {
    const QPointF middle = canvas.viewport().to_pixels(QPointF(cell) + QPointF(0.5, 0.5));
    return {static_cast<int>(middle.x()), static_cast<int>(middle.y())};
}

void WindowDriver::point_at(QPoint cell) {
    QMouseEvent move(QEvent::MouseMove, point_of(cell), canvas.mapToGlobal(point_of(cell)), Qt::NoButton, Qt::NoButton,
                     {});
    QCoreApplication::sendEvent(&canvas, &move);
}

void WindowDriver::click(QPoint cell) {
    QTest::mouseClick(&canvas, Qt::LeftButton, {}, point_of(cell));
    settle();
}

void WindowDriver::scroll(QWidget& widget, QPointF at, int notches) {
    QWheelEvent wheel(at, widget.mapToGlobal(at), {}, {0, 120 * notches}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&widget, &wheel);
    settle();
}

void WindowDriver::zoom_to(QPoint cell) {
    const int notches = qCeil(std::log(9 / canvas.viewport().cell_size().width()) / std::log(1.3));
    if (notches > 0) scroll(canvas, canvas.viewport().to_pixels(QPointF(cell) + QPointF(0.5, 0.5)), notches);
}

void WindowDriver::keep_picture(const QString& name, QWidget* part) {
    const QString folder = qEnvironmentVariable("GRIDLENS_PICTURES");
    if (folder.isEmpty()) return;
    review();
    if (!(part != nullptr ? *part : window).grab().save(folder + '/' + name + ".png"))
        throw std::runtime_error("cannot save a picture in " + folder.toStdString());
}

QImage WindowDriver::picture() {
    wait_for([&] { return !canvas.is_moving(); });
    return canvas.surface()->grabFramebuffer().convertToFormat(QImage::Format_RGB32);
}

QImage WindowDriver::compare_with(const Launch& second_shape) {
    session.shapes.set_second_shape(second_shape);
    wait_for([&] { return session.shapes.second_shape() != nullptr; });
    settle();
    return find<ui::Canvas>("Second canvas").surface()->grabFramebuffer();
}

QRgb WindowDriver::colour_of(QPoint cell) { return picture().pixel(point_of(cell) * canvas.devicePixelRatio()); }

bool WindowDriver::shows(QRgb colour) {
    const QImage image = picture();
    const auto* first = reinterpret_cast<const QRgb*>(image.constBits());
    return std::count(first, first + image.sizeInBytes() / 4, colour) != 0;
}

}  // namespace gridlens::test
