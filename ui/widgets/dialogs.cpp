#include "ui/widgets/dialogs.h"

#include <QFileDialog>
#include <QProgressDialog>

#include "ui/widgets/basics.h"
#include "ui/wording/errors.h"

namespace gridlens::ui {

QString ask_where_to_save(QWidget* parent, const QString& title, const QString& name, const QStringList& filters) {
    QFileDialog dialog(parent, title, name, filters.join(QStringLiteral(";;")));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    const auto follow_filter = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section('.', -1).chopped(1));
    };
    follow_filter(filters.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, follow_filter);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front() : QString();
}

QString ask_for_folder(QWidget* parent, const QString& title) {
    QFileDialog dialog(parent, title);
    dialog.setFileMode(QFileDialog::Directory);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front() : QString();
}

bool attempt(QWidget* parent, const QString& title, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const Cancelled&) {
        return false;
    } catch (const std::exception&) {
        show_message(parent, title, wording::describe(current_error()));
        return false;
    }
}

bool attempt_with_progress(QWidget* parent, const QString& label,
                           const std::function<void(const ProgressReport&)>& work) {
    return attempt(parent, label, [&] {
        constexpr int parts = 1000;
        QProgressDialog progress(parent);
        progress.setLabelText(label);
        progress.setRange(0, parts);
        progress.setWindowModality(Qt::ApplicationModal);
        progress.show();
        work([&](double share) {
            progress.setValue(static_cast<int>(share * parts));
            return !progress.wasCanceled();
        });
    });
}

}  // namespace gridlens::ui
