#include "ui/views/common/toolkit_offer.h"

#include <QApplication>
#include <QProgressDialog>
#include <QTimer>
#include <atomic>
#include <future>

#include "ui/files/toolkit_fetch.h"
#include "ui/widgets/basics.h"
#include "ui/wording/errors.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {
namespace {

struct ToolkitOffer {
    Q_DECLARE_TR_FUNCTIONS(ToolkitOffer)
};

/// A download on a thread of its own. Destruction stops it.
struct RunningFetch {
    RunningFetch() {
        std::packaged_task<void(std::stop_token)> task([this](const std::stop_token& stop) {
            files::fetch_toolkit({.on_progress = [this](std::uint64_t so_far) { bytes = so_far; }}, stop);
        });
        result = task.get_future();
        thread = std::jthread(std::move(task));
    }

    std::atomic<std::uint64_t> bytes = 0;
    std::future<void> result;
    std::jthread thread;
};

}  // namespace

void fetch_toolkit(const std::function<void()>& then) {
    QWidget* window = QApplication::activeWindow();
    const QString doing = ToolkitOffer::tr("Fetching NVIDIA's compiler, under NVIDIA's licence…");
    auto* dialog = new QProgressDialog(doing + '\n', ToolkitOffer::tr("Cancel"), 0, 0, window);
    const auto fetch = std::make_shared<RunningFetch>();
    auto* timer = new QTimer(dialog);
    QObject::connect(dialog, &QProgressDialog::canceled, [fetch] { fetch->thread.request_stop(); });
    QObject::connect(timer, &QTimer::timeout, [=] {
        dialog->setLabelText(doing + '\n' + wording::bytes(fetch->bytes));
        if (fetch->result.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        timer->stop();
        dialog->hide();
        try {
            fetch->result.get();
            then();
        } catch (const Cancelled&) {
            // The user knows.
        } catch (const std::exception&) {
            show_message(window, ToolkitOffer::tr("That did not work"), wording::describe(current_error()));
        }
        dialog->deleteLater();
    });
    timer->start(std::chrono::milliseconds(100));
    dialog->open();
}

}  // namespace gridlens::ui
