#include "ui/shell/slide.h"

#include <QFontDatabase>
#include <QPainter>

#include "ui/style/colours.h"
#include "ui/style/widgets.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

QString as_code(Dim3 size) {
    QStringList axes;
    for (int axis = 0; axis < size.rank(); ++axis) axes << QString::number(size[axis]);
    return axes.size() == 1 ? axes.front() : QStringLiteral("dim3(%1)").arg(axes.join(QStringLiteral(", ")));
}

}  // namespace

QImage make_slide(const Workspace& workspace, const QList<QWidget*>& parts) {
    const QWidget* first = parts.front();
    QRect caption(0, first->height(), 0, em(first, 2.6));
    for (const QWidget* part : parts) caption.setWidth(caption.width() + part->width());
    QImage slide(QSize(caption.width(), caption.bottom() + 1) * first->devicePixelRatio(), QImage::Format_RGB32);
    slide.setDevicePixelRatio(first->devicePixelRatio());
    slide.fill(Colours::current().panel);
    QPainter painter(&slide);
    for (int left = 0; QWidget * part : parts) {
        painter.drawPixmap(left, 0, part->grab());
        left += part->width();
    }
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPixelSize(em(first, 1.2));
    painter.setFont(font);
    painter.setPen(Colours::current().text);
    const Scenario& scenario = workspace.outcome() != nullptr ? workspace.outcome()->scenario : workspace.scenario();
    const Launch& launch = scenario.launch;
    const QString shared = launch.shared_bytes != 0 ? QStringLiteral(", %1").arg(launch.shared_bytes) : QString();
    painter.drawText(caption, Qt::AlignCenter,
                     QStringLiteral("%1<<<%2, %3%4>>>")
                         .arg(wording::text(scenario.kernel), as_code(launch.grid), as_code(launch.block), shared));
    return slide;
}

}  // namespace gridlens::ui
