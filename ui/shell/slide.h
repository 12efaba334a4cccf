#pragma once

#include <QImage>

class QWidget;

namespace gridlens::ui {

class Workspace;

/// What those widgets show, side by side, above the line that launches the open kernel.
QImage make_slide(const Workspace& workspace, const QList<QWidget*>& parts);

}  // namespace gridlens::ui
