#include "ui/widgets/flow_layout.h"

#include <algorithm>

namespace gridlens::ui {

void FlowLayout::setGeometry(const QRect& rect) {
    QLayout::setGeometry(rect);
    arrange(rect, true);
}

int FlowLayout::arrange(const QRect& rect, bool moves) const {
    const QRect inside = rect.marginsRemoved(contentsMargins());
    int row_height = 0;
    for (const QLayoutItem* item : items_) row_height = std::max(row_height, item->sizeHint().height());
    QPoint next = inside.topLeft();
    for (QLayoutItem* item : items_) {
        if (item->isEmpty()) continue;
        const QSize size = item->sizeHint().boundedTo({inside.width(), row_height});
        if (next.x() > inside.left() && next.x() + size.width() > inside.right() + 1)
            next = {inside.left(), next.y() + row_height + spacing() / 2};
        if (moves) item->setGeometry({next + QPoint(0, (row_height - size.height()) / 2), size});
        next.rx() += size.width() + spacing();
    }
    return next.y() + row_height + contentsMargins().bottom() - rect.top();
}

}  // namespace gridlens::ui
