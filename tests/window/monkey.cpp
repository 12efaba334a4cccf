#include "tests/window/monkey.h"

#include <QAbstractSlider>
#include <QApplication>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QTest>
#include <QWheelEvent>

#include "ui/course/examples.h"
#include "ui/paint/default_picture.h"
#include "ui/views/steps/caption_view.h"
#include "ui/views/steps/stage_view.h"

namespace gridlens::test {

Monkey::Monkey(WindowDriver& desk, unsigned seed) : desk_(desk), random_(seed) {
    // Menus and dialogs wait in event loops of their own.
    dismissal_.callOnTimeout([] {
        for (QWidget* open : {QApplication::activePopupWidget(), QApplication::activeModalWidget()})
            if (open != nullptr) open->close();
    });
    dismissal_.start(5);
}

void Monkey::act() {
    const int kind = below(100);
    if (kind < 32)
        use_canvas();
    else if (kind < 57)
        press_key();
    else if (kind < 80)
        use_control();
    else if (kind < 93)
        change_shape();
    else if (kind < 96)
        edit();
    else
        open_example();
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    if (below(8) == 0) QTest::qWait(below(40));
}

template <class Widget>
Widget* Monkey::any() {
    QList<Widget*> all = desk_.window.findChildren<Widget*>();
    all.removeIf([](const Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
    return all.isEmpty() ? nullptr : all[below(all.size())];
}

void Monkey::use_canvas() {
    QWidget* canvas = any<ui::Canvas>();
    if (canvas == nullptr)
        canvas = below(4) == 0 ? static_cast<QWidget*>(any<ui::CaptionView>()) : any<ui::StageView>();
    if (canvas == nullptr) return;
    const auto point = [&] { return QPoint(1 + below(canvas->width() - 1), 1 + below(canvas->height() - 1)); };
    const QPoint at = point();
    const auto move = [&](QPoint to, Qt::MouseButtons held) {
        QMouseEvent event(QEvent::MouseMove, to, canvas->mapToGlobal(to), Qt::NoButton, held, {});
        QCoreApplication::sendEvent(canvas, &event);
    };
    switch (below(5)) {
    case 0: return QTest::mouseClick(canvas, Qt::LeftButton, {}, at);
    case 1: return QTest::mouseDClick(canvas, Qt::LeftButton, {}, at);
    case 2: return move(at, Qt::NoButton);
    case 3:
        QTest::mousePress(canvas, Qt::LeftButton, {}, at);
        move(point(), Qt::LeftButton);
        return QTest::mouseRelease(canvas, Qt::LeftButton, {}, at);
    default:
        QWheelEvent wheel(at, canvas->mapToGlobal(at), {}, {0, 120 * (below(21) - 8)}, Qt::NoButton, {},
                          Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(canvas, &wheel);
    }
}

void Monkey::press_key() {
    constexpr std::array keys{Qt::Key_V,     Qt::Key_B,    Qt::Key_T,      Qt::Key_W,     Qt::Key_C,      Qt::Key_R,
                              Qt::Key_A,     Qt::Key_F,    Qt::Key_Plus,   Qt::Key_Minus, Qt::Key_Escape, Qt::Key_Left,
                              Qt::Key_Right, Qt::Key_Down, Qt::Key_Return, Qt::Key_1,     Qt::Key_2,      Qt::Key_3,
                              Qt::Key_4,     Qt::Key_5,    Qt::Key_6,      Qt::Key_7,     Qt::Key_8,      Qt::Key_S,
                              Qt::Key_P,     Qt::Key_Home, Qt::Key_F5,     Qt::Key_F9,    Qt::Key_F7,     Qt::Key_F8,
                              Qt::Key_F4,    Qt::Key_M,    Qt::Key_Space,  Qt::Key_PageUp};
    // A dialog may have taken the keys away.
    desk_.window.activateWindow();
    QWidget* picture = any<ui::StageView>();
    if (picture == nullptr) picture = &desk_.canvas;
    picture->setFocus();
    if (below(7) == 0) return QTest::keyClick(picture, Qt::Key_2, Qt::ControlModifier);
    QTest::keyClick(picture, keys[below(keys.size())]);
}

void Monkey::use_control() {
    const int kind = below(6);
    if (auto* box = kind == 0 ? any<QComboBox>() : nullptr) {
        QTest::keyClick(box, below(2) == 0 ? Qt::Key_Down : Qt::Key_Up);
    } else if (auto* slider = kind == 1 ? any<QAbstractSlider>() : nullptr) {
        slider->setValue(slider->minimum() + below(qsizetype{slider->maximum()} - slider->minimum() + 1));
    } else if (auto* button = any<QAbstractButton>()) {
        button->click();
    }
}

void Monkey::change_shape() {
    const auto side = [&](int most) { return static_cast<std::uint32_t>(1 + below(most)); };
    switch (below(4)) {
    case 0: return desk_.session.scenario.set_grid({side(40), side(8), side(2)});
    case 1: return desk_.session.scenario.set_block({side(1100)});
    default: desk_.session.scenario.set_block({side(36), side(33), below(4) == 0 ? side(3) : 1});
    }
}

void Monkey::edit() {
    auto& editor = desk_.find<QPlainTextEdit>("kernel source");
    if (below(3) == 0) return editor.undo();
    QTextCursor cursor = editor.textCursor();
    cursor.setPosition(below(editor.document()->characterCount()));
    constexpr std::array typed{" ", "\n", "// 注释\n", "；", "(", "\""};
    cursor.insertText(typed[below(typed.size())]);
}

void Monkey::open_example() {
    const std::vector<course::Example> all = course::examples();
    course::Example example = all[below(static_cast<qsizetype>(all.size()))];
    // Small pictures let more runs end between two actions.
    if (example.scenario.takes_picture() && below(4) != 0) {
        const auto width = static_cast<std::uint32_t>(1 + below(200));
        const auto height = static_cast<std::uint32_t>(1 + below(150));
        example.scenario.use_picture(std::make_shared<Picture>(ui::draw_default_picture(width, height)));
    }
    desk_.session.scenario.open(example.scenario, example.title);
}

}  // namespace gridlens::test
