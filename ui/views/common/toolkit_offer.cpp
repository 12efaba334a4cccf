#include "ui/views/common/toolkit_offer.h"

#include <QApplication>
#include <QProgressDialog>

#include "ui/files/toolkit_fetch.h"
#include "ui/session/run_model.h"
#include "ui/widgets/basics.h"
#include "ui/wording/errors.h"

namespace gridlens::ui {
namespace {

struct ToolkitOffer {
    Q_DECLARE_TR_FUNCTIONS(ToolkitOffer)
};

}  // namespace

void fetch_toolkit(RunModel& run) {
    QWidget* window = QApplication::activeWindow();
    auto* dialog = new QProgressDialog(ToolkitOffer::tr("Fetching NVIDIA's compiler, under NVIDIA's licence…"),
                                       ToolkitOffer::tr("Cancel"), 0, 0, window);
    auto* process = new QProcess(dialog);
    QObject::connect(dialog, &QProgressDialog::canceled, process, &QProcess::kill);
    QObject::connect(process, &QProcess::finished, dialog, [=, &run] {
        dialog->deleteLater();
        try {
            if (dialog->wasCanceled()) return;
            files::require_fetched(*process);
            run.rerun();
        } catch (const Error& error) {
            show_message(window, ToolkitOffer::tr("That did not work"), wording::describe(error));
        }
    });
    files::start_fetching_toolkit(*process);
    dialog->open();
}

}  // namespace gridlens::ui
