#pragma once

#include <QWidget>
#include <optional>

#include "gpu/model/launch.h"

namespace gridlens::ui {

/// One thread's place, drawn as grid ▸ block ▸ warp.
class HierarchyView : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    void show_thread(const Launch& launch, std::optional<ThreadNumber> thread);
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Launch launch_;
    std::optional<ThreadNumber> thread_;
};

}  // namespace gridlens::ui
