#include "ui/shell/canvas_pair.h"

#include <QBoxLayout>
#include <QPushButton>

#include "ui/session/session.h"
#include "ui/views/owners/canvas/canvas.h"
#include "ui/widgets/basics.h"
#include "ui/wording/costs.h"
#include "ui/wording/quantities.h"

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

CanvasPair::CanvasPair(Session& session, Canvas* open)
    : session_(session),
      both_(new QBoxLayout(QBoxLayout::LeftToRight, this)),
      open_caption_(make_label({}, "cause")),
      second_shape_caption_(make_label({}, "heading")) {
    setObjectName("canvases");
    auto* second_shape = new Canvas(CanvasModels::of(session), CanvasSide::SecondShape);
    open->link(*second_shape);
    auto* close = new QPushButton(tr("Close") + QStringLiteral("  "));
    set_role(close, "link");
    close->setAccessibleName(tr("Close the second canvas"));
    close->setFocusPolicy(Qt::TabFocus);
    both_->setContentsMargins({});
    both_->setSpacing(0);
    both_->addWidget(under_caption(open, open_caption_, nullptr), 1);
    both_->addWidget(second_shape_side_ = under_caption(second_shape, second_shape_caption_, close), 1);
    connect(close, &QPushButton::clicked, this, [this] { session_.shapes.set_second_shape(std::nullopt); });
    connect(&session.shapes, &ShapeTable::second_shape_changed, this, &CanvasPair::refresh);
    connect(&session.shapes, &ShapeTable::changed, this, &CanvasPair::refresh);
    connect(&session.run, &RunModel::outcome_changed, this, &CanvasPair::refresh);
    refresh();
}

void CanvasPair::refresh() {
    const ShapeTable& shapes = session_.shapes;
    open_caption_->setVisible(shapes.has_second_shape());
    second_shape_side_->setVisible(shapes.has_second_shape());
    if (!shapes.has_second_shape()) return;
    const Launch& open = session_.scenario.current().launch;
    open_caption_->setText(caption(open, shapes.row(open)));
    const ShapeTable::SecondShape* second_shape = shapes.second_shape();
    second_shape_caption_->setText(second_shape != nullptr ? caption(second_shape->outcome.scenario.launch,
                                                                     shapes.row(second_shape->outcome.scenario.launch))
                                                           : QString());
}

/// Stacks the canvases side by side or one above the other, whichever gives two wide pictures more room.
void CanvasPair::resizeEvent(QResizeEvent* /*event*/) {
    both_->setDirection(3 * width() > 4 * height() ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

}  // namespace gridlens::ui
