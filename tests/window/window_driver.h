#pragma once

#include <QAbstractButton>
#include <QImage>
#include <QTemporaryDir>

#include "ui/session/inspection.h"
#include "ui/session/session.h"
#include "ui/shell/main_window.h"
#include "ui/views/owners/canvas/canvas.h"
#include "ui/views/owners/canvas/opengl_surface.h"

namespace gridlens::test {

/// Starts Qt with settings of its own, so that a test neither reads nor changes the user's.
class Application {
public:
    Application();
    ~Application();
    Application(const Application&) = delete;
    Application& operator=(const Application&) = delete;

private:
    QTemporaryDir settings_;
    std::unique_ptr<QObject> application_;
};

/// The real window at 1280 x 720, and a user's hands and eyes.
class WindowDriver {
public:
    explicit WindowDriver(EngineChoice engine = EngineChoice::Cpu, const QString& example = QStringLiteral("invert"));

    /// Empty where there is a card.
    static QString why_no_card();

    void open(const QString& example);
    void open_source(const std::string& source, Dim3 grid, Dim3 block, const std::vector<std::string>& arguments);
    /// Waits until the last change, and the run for the selection, are on the screen.
    void settle();
    /// Waits for the causes and the other slow checks too.
    void review();
    /// Opens a page by its key, and waits for what the launch costs.
    void show_page(ui::Page page);
    void await_costs();
    /// Opens the Steps view by its key, and waits for the recording.
    void show_steps();
    /// By its text, in a combo box.
    void pick(const QString& box, const QString& item);
    /// By the start of its text, in the Course menu or one of its submenus. It handles events until any dialog that the
    /// command waits for is closed.
    void run_course_command(const QString& text);
    /// Gives that path to the next file dialog, and accepts the dialog after it, such as the one for a picture's scale.
    void choose_next_file(const QString& path);
    /// Presses Check, and waits for the verdict and its review.
    void check_answer();
    /// Over the whole source, with the key.
    void paste(const QString& text);
    /// Handles events until `done`, and throws if that takes half a minute.
    static void wait_for(const std::function<bool()>& done);

    /// Throws if there is none.
    template <class Widget>
    Widget& find(const QString& name) {
        for (Widget* widget : window.findChildren<Widget*>())
            if (widget->objectName() == name || widget->accessibleName() == name) return *widget;
        throw std::runtime_error("no widget named " + name.toStdString());
    }
    void press(const QString& button);
    /// In a row of buttons, or by the end of its text in a combo box.
    void choose(const QString& control, const QString& choice);
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// The visible labels inside a widget, a line each.
    QString text_of(const QString& name);

    [[nodiscard]] QPoint point_of(QPoint cell) const;
    void point_at(QPoint cell);
    void click(QPoint cell);
    void scroll(QWidget& widget, QPointF at, int notches);
    /// Zooms with the wheel until that cell is large.
    void zoom_to(QPoint cell);
    /// With `GRIDLENS_PICTURES` set to a folder, saves the window or one of its parts there, to be looked at.
    void keep_picture(const QString& name, QWidget* part = nullptr);
    /// The cells as OpenGL drew them, without labels.
    QImage picture();
    /// Opens the second canvas on that launch, and gives its cells.
    QImage compare_with(const Launch& second_shape);
    QRgb colour_of(QPoint cell);
    /// Whether any pixel of the picture has exactly this colour.
    bool shows(QRgb colour);

    ui::Session session;
    ui::MainWindow window{session};
    ui::Canvas& canvas = window.canvas();
};

}  // namespace gridlens::test
