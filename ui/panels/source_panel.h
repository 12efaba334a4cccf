#pragma once

#include <QWidget>

namespace gridlens::ui {

class CodeView;
class Workspace;

/// The kernel's source, with the lines of findings and of the selected element's accesses marked.
class SourcePanel : public QWidget {
    Q_OBJECT

public:
    explicit SourcePanel(Workspace& workspace, QWidget* parent = nullptr);

protected:
    void changeEvent(QEvent* event) override;

private:
    void show_source();
    void mark_lines();

    Workspace& workspace_;
    CodeView* code_;
};

}  // namespace gridlens::ui
