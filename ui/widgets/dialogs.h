#pragma once

#include <QStringList>
#include <functional>

class QWidget;

namespace gridlens::ui {

/// Each filter ends as in `(*.png)`, and the chosen one gives the extension of a name that has none. Returns an empty
/// string if the user cancels.
QString ask_where_to_save(QWidget* parent, const QString& title, const QString& name, const QStringList& filters);
QString ask_for_folder(QWidget* parent, const QString& title);

/// Shows a message if `work` throws. Returns whether it ran to its end.
bool attempt(QWidget* parent, const QString& title, const std::function<void()>& work);

/// Reports the share that is done, and returns false once the user has cancelled.
using ProgressReport = std::function<bool(double)>;
/// As `attempt`, for work that handles events while it runs. The window takes no input meanwhile.
bool attempt_with_progress(QWidget* parent, const QString& label,
                           const std::function<void(const ProgressReport&)>& work);

}  // namespace gridlens::ui
