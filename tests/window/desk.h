#pragma once

#include <QAbstractButton>
#include <QImage>
#include <QTemporaryDir>

#include "ui/canvas/canvas.h"
#include "ui/shell/main_window.h"
#include "ui/workspace/inspection.h"
#include "ui/workspace/workspace.h"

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
class Desk {
public:
    explicit Desk(EngineChoice engine = EngineChoice::Cpu, const QString& example = QStringLiteral("invert"));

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
    /// By its text, in a combo box.
    void pick(const QString& box, const QString& item);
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
    void choose(const QString& control, const QString& choice);
    void key(Qt::Key key);
    /// The visible labels inside a widget, a line each.
    QString text_of(const QString& name);

    [[nodiscard]] QPoint point_of(QPoint cell) const;
    void point_at(QPoint cell);
    void click(QPoint cell);
    void scroll(QWidget& widget, QPointF at, int notches);
    /// Zooms with the wheel until that cell is large.
    void zoom_to(QPoint cell);
    /// The cells as OpenGL drew them, without labels.
    QImage picture();
    /// Opens the second canvas on that launch, and gives its cells.
    QImage compare_with(const Launch& rival);
    QRgb colour_of(QPoint cell);
    /// Whether any pixel of the picture has exactly this colour.
    bool shows(QRgb colour);

    ui::Workspace workspace;
    ui::MainWindow window{workspace};
    ui::Canvas& canvas = window.canvas();
};

}  // namespace gridlens::test
