#pragma once

#include <QWidget>
#include <array>

#include "ui/session/view.h"

class QComboBox;
class QLabel;

namespace gridlens::ui {

class HierarchyView;
class SegmentedControl;
class HistoryPanel;
class Inspection;
class Review;
class RunModel;
class SelectionModel;

/// Who handles the element under the cursor or the selected one, and what a picked thread touched.
class InspectorPanel : public QWidget {
    Q_OBJECT

public:
    struct Models {
        RunModel& run;
        SelectionModel& selection;
        Inspection& inspection;
        Review& review;
    };

    explicit InspectorPanel(const Models& models, QWidget* parent = nullptr);

private:
    void refresh();
    void show_pick(const Trace& trace, const Pick& pick, bool is_selected);
    void list_accesses(bool is_selected);
    void show_thread(const Trace& trace, std::optional<ThreadNumber> thread);
    [[nodiscard]] QString describe_element(const Trace& trace, ElementRef element) const;
    [[nodiscard]] QString describe_owners(const Trace& trace, const Pick& pick) const;
    [[nodiscard]] QString describe_thread(const Trace& trace, ThreadNumber thread) const;
    [[nodiscard]] QStringList describe_detail() const;

    Models models_;
    QLabel *title_, *facts_, *relation_, *flow_, *more_;
    QWidget *identity_, *lighting_;
    std::array<QLabel*, 4> numbers_{};  ///< Block, thread, warp and lane.
    HierarchyView* hierarchy_;
    SegmentedControl* scope_;
    QComboBox* accesses_;
    HistoryPanel* history_;
};

}  // namespace gridlens::ui
