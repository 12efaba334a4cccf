#pragma once

#include <QWidget>
#include <optional>

class QButtonGroup;
class QLabel;
class QSplitter;
class QStackedWidget;

namespace gridlens::ui {

class SourcePanel;
class StageView;
struct Session;

/// Arranges the Steps view, and takes its keys.
///
///     | source                     | stage bar |
///     |                            | stage     |
///     | debugger, findings, launch | caption   |
///     | time bar                               |
class StepsBench : public QWidget {
    Q_OBJECT

public:
    explicit StepsBench(Session& session, QWidget* parent = nullptr);

    /// Takes in the panels that all views share, while this one is shown.
    void borrow(SourcePanel* source, QWidget* findings, QWidget* launch);
    [[nodiscard]] StageView& stage() const { return *stage_; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum Tab { DebuggerTab, FindingsTab, LaunchTab };

    QWidget* make_tabs();
    void show_tab(std::optional<Tab> tab);
    void follow_findings();
    void share_room();

    Session& session_;
    StageView* stage_;
    QWidget *figure_, *source_slot_, *lower_ = nullptr;
    QWidget *findings_slot_, *launch_slot_;
    QLabel* no_findings_;
    SourcePanel* source_ = nullptr;
    QSplitter *columns_, *left_;
    QButtonGroup* tabs_;
    QStackedWidget* pages_;
    std::optional<Tab> tab_ = DebuggerTab;
    bool is_arranged_by_user_ = false, had_findings_ = false;
};

}  // namespace gridlens::ui
