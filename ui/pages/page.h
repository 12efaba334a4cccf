#pragma once

#include <QBoxLayout>
#include <QPushButton>

#include "ui/style/widgets.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

/// One of the views behind the tabs. It follows the workspace only while it is in sight.
class PageWidget : public QWidget {
protected:
    PageWidget(Workspace& workspace, const char* name, std::initializer_list<void (Workspace::*)()> changes);

    virtual void refresh() = 0;
    void showEvent(QShowEvent* event) override;

    /// Adds a row to the page. A null widget is a stretch.
    QHBoxLayout* add_row(std::initializer_list<QWidget*> parts);
    void add(std::initializer_list<QWidget*> parts);
    /// Why there is no profile to show.
    [[nodiscard]] QString why_no_profile() const;
    [[nodiscard]] Workspace& workspace() const { return workspace_; }

    static QPushButton* make_button(const QString& text, const QString& name = {});
    /// Hides a label that has nothing to say.
    static void tell(QLabel* label, const QString& text);

private:
    Workspace& workspace_;
    QVBoxLayout* column_;
};

QWidget* make_warp_page(Workspace& workspace);
QWidget* make_spaces_page(Workspace& workspace);
QWidget* make_occupancy_page(Workspace& workspace);
QWidget* make_blocks_page(Workspace& workspace);
QWidget* make_shapes_page(Workspace& workspace);
QWidget* make_timeline_page(Workspace& workspace);
QWidget* make_experiments_page(Workspace& workspace);

}  // namespace gridlens::ui
