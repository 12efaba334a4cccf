#include "ui/shell/canvas_pair.h"

#include <QBoxLayout>
#include <QPushButton>

#include "ui/canvas/canvas.h"
#include "ui/style/widgets.h"
#include "ui/wording/costs.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/shape_table.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

QString caption(const Launch& launch, const ShapeResult* result) {
    QStringList parts{wording::shape(launch.block)};
    if (result != nullptr && result->time) parts << wording::duration(result->time->median);
    if (result != nullptr && result->traffic)
        parts << wording::transfers(rules::GlobalSpace,
                                    static_cast<double>(result->total(rules::GlobalSpace).transfers));
    return parts.join(QStringLiteral(" · "));
}

QWidget* under_caption(Canvas* canvas, QLabel* caption, QWidget* button) {
    caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    caption->setIndent(12);
    canvas->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    auto* heading = new QHBoxLayout;
    heading->addWidget(caption, 1);
    if (button != nullptr) heading->addWidget(button);
    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(heading);
    column->addWidget(canvas, 1);
    return side;
}

}  // namespace

CanvasPair::CanvasPair(Workspace& workspace, Canvas* open)
    : workspace_(workspace),
      both_(new QBoxLayout(QBoxLayout::LeftToRight, this)),
      open_caption_(make_label({}, "cause")),
      rival_caption_(make_label({}, "heading")) {
    setObjectName("canvases");
    auto* rival = new Canvas(workspace, Side::Rival);
    open->link(*rival);
    auto* close = new QPushButton(tr("Close") + QStringLiteral("  "));
    set_role(close, "link");
    close->setAccessibleName(tr("Close the second canvas"));
    close->setFocusPolicy(Qt::TabFocus);
    both_->setContentsMargins({});
    both_->setSpacing(0);
    both_->addWidget(under_caption(open, open_caption_, nullptr), 1);
    both_->addWidget(rival_side_ = under_caption(rival, rival_caption_, close), 1);
    connect(close, &QPushButton::clicked, this, [this] { workspace_.shapes().set_rival(std::nullopt); });
    for (const auto changed : {&Workspace::rival_changed, &Workspace::shapes_changed, &Workspace::outcome_changed})
        connect(&workspace, changed, this, &CanvasPair::refresh);
    refresh();
}

void CanvasPair::refresh() {
    const ShapeTable& shapes = workspace_.shapes();
    open_caption_->setVisible(shapes.has_rival());
    rival_side_->setVisible(shapes.has_rival());
    if (!shapes.has_rival()) return;
    const Launch& open = workspace_.scenario().launch;
    open_caption_->setText(caption(open, shapes.row(open)));
    const ShapeTable::Rival* rival = shapes.rival();
    rival_caption_->setText(rival != nullptr
                                ? caption(rival->outcome.scenario.launch, shapes.row(rival->outcome.scenario.launch))
                                : QString());
}

/// Whichever way gives two wide pictures more room.
void CanvasPair::resizeEvent(QResizeEvent* /*event*/) {
    both_->setDirection(3 * width() > 4 * height() ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

}  // namespace gridlens::ui
