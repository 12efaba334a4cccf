#pragma once

#include <QBoxLayout>
#include <QPushButton>

#include "ui/session/run_model.h"
#include "ui/widgets/basics.h"

namespace gridlens::ui {

/// One of the views behind the tabs. It updates from its models only while it is visible.
class PageWidget : public QWidget {
protected:
    explicit PageWidget(const char* name);

    /// Calls `refresh` when that signal is emitted, if the page is visible.
    template <class Model>
    void follow(const Model& model, void (Model::*changed)()) {
        connect(&model, changed, this, [this] {
            if (isVisible()) refresh();
        });
    }

    virtual void refresh() = 0;
    void showEvent(QShowEvent* event) override;

    /// Adds a row to the page. A null widget is a stretch.
    QHBoxLayout* add_row(std::initializer_list<QWidget*> parts);
    void add(std::initializer_list<QWidget*> parts);
    /// Why there is no profile to show.
    [[nodiscard]] static QString why_no_profile(const RunModel& run);

    static QPushButton* make_button(const QString& text, const QString& name = {});
    /// Sets the label's text, and hides the label if the text is empty.
    static void tell(QLabel* label, const QString& text);

private:
    QVBoxLayout* column_;
};

}  // namespace gridlens::ui
