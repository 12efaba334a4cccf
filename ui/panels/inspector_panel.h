#pragma once

#include <QWidget>
#include <array>

#include "ui/workspace/view.h"

class QComboBox;
class QLabel;

namespace gridlens::ui {

class HierarchyView;
class SegmentedControl;
class StoryPanel;
class Workspace;

/// Who handles the element under the cursor or the selected one, and what a picked thread touched.
class InspectorPanel : public QWidget {
    Q_OBJECT

public:
    explicit InspectorPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    void refresh();
    void show_spot(const Trace& trace, const Spot& spot, bool is_selected);
    void list_accesses(bool is_selected);
    void show_thread(const Trace& trace, std::optional<ThreadNumber> thread);
    [[nodiscard]] QString describe_element(const Trace& trace, ElementRef element) const;
    [[nodiscard]] QString describe_owners(const Trace& trace, const Spot& spot) const;
    [[nodiscard]] QString describe_thread(const Trace& trace, ThreadNumber thread) const;
    [[nodiscard]] QStringList describe_detail() const;

    Workspace& workspace_;
    QLabel *title_, *facts_, *relation_, *more_;
    QWidget *identity_, *lighting_;
    std::array<QLabel*, 4> numbers_{};  ///< Block, thread, warp and lane.
    HierarchyView* hierarchy_;
    SegmentedControl* scope_;
    QComboBox* accesses_;
    StoryPanel* story_;
};

}  // namespace gridlens::ui
