#include <QOpenGLContext>
#include <iostream>

#include "app/commands.h"
#include "gpu/platform/system.h"
#include "gpu/run/runner.h"
#include "ui/course/examples.h"
#include "ui/paint/default_picture.h"
#include "ui/shell/display.h"
#include "ui/views/owners/canvas/uploader.h"
#include "ui/wording/errors.h"
#include "ui/wording/quantities.h"

namespace gridlens::app {
namespace {

using wording::text;

class Doctor {
    Q_DECLARE_TR_FUNCTIONS(Doctor)

public:
    /// Only a missing compiler or a failed trial is an error: gridlens works without the rest.
    int run() {
        const bool compiles = examine(tr("Toolkit"), [&] { return toolkit(); });
        examine(tr("Driver"), [&] { return driver(); });
        examine(tr("GPU"), [&] { return card(); });
        const bool runs = compiles && examine(tr("Engine"), [&] { return trial(); });
        const bool draws = examine(tr("OpenGL"), [&] {
            application_ = ui::start_application();
            return ui::require_opengl();
        });
        if (draws && runner_.engines().status().card)
            examine(tr("Interop"), [&] { return interop(); });
        else
            say(false, tr("Interop"), tr("Not tried: it needs both a GPU and OpenGL."));
        return runs ? exit_clean : exit_found_error;
    }

private:
    static void say(bool good, const QString& topic, const QString& words) {
        std::cout << (good ? "✓ " : "✕ ") << (topic.leftJustified(8) + ' ' + words).toStdString() << '\n' << std::flush;
    }

    static bool examine(const QString& topic, const std::function<QString()>& look) {
        try {
            say(true, topic, look());
            return true;
        } catch (const Error& error) {
            say(false, topic, wording::describe(error));
            return false;
        }
    }

    QString toolkit() {
        const compile::Toolkit& found = runner_.compiler().toolkit();
        return tr("NVRTC %1, from %2").arg(text(compile::format_cuda_version(found.version)), text(found.library)) +
               QStringLiteral("; ") +
               (!found.builds_programs() ? tr("no nvcc, so host code is skipped and only kernels are compiled")
                : found.nvcc.empty()     ? tr("host code is built by clang, in %1").arg(text(found.zig))
                                         : tr("nvcc is %1").arg(text(found.nvcc)));
    }

    QString driver() {
        const EngineStatus& status = runner_.engines().status();
        if (!status.info || status.why_no_card.value_or(Error(ErrorKind::Internal)).kind() == ErrorKind::DriverTooOld)
            throw status.why_no_card.value_or(Error(ErrorKind::NoDriver));
        return tr("Supports CUDA up to %1").arg(text(compile::format_cuda_version(status.info->driver_version)));
    }

    QString card() {
        const EngineStatus& status = runner_.engines().status();
        if (!status.info) throw Error(ErrorKind::NoCardInUse);
        if (status.why_no_card && status.why_no_card->kind() != ErrorKind::DriverTooOld)
            throw Error(*status.why_no_card);
        const CardInfo& info = *status.info;
        return tr("%1, compute capability %2.%3, %4 SMs, %5")
            .arg(text(info.name), QString::number(info.architecture / 10), QString::number(info.architecture % 10),
                 QString::number(info.multiprocessors), wording::bytes(info.memory_bytes));
    }

    QString trial() {
        const Outcome outcome = runner_.run(course::example(QStringLiteral("add-1000")).scenario);
        if (!outcome.trace || !outcome.findings.empty()) throw Error(ErrorKind::Internal, {outcome.kernel_name});
        const QString threads = wording::threads(outcome.trace->launch.threads());
        if (outcome.engine == EngineKind::Gpu) return tr("The GPU engine traced a trial launch of %1.").arg(threads);
        return tr("The CPU engine traced a trial launch of %1, and can use %2 cores.")
            .arg(threads, QString::number(platform::available_cores()));
    }

    QString interop() {
        ui::require_opengl([&] {
            ui::Uploader uploader(*QOpenGLContext::currentContext()->extraFunctions());
            uploader.use_card(runner_.engines().status().card);
            if (const auto& why = uploader.why_no_interop()) throw Error(*why);
        });
        return tr("Pictures go from CUDA straight to OpenGL.");
    }

    std::unique_ptr<QApplication> application_;
    Runner runner_{EngineChoice::Auto, ui::draw_default_picture};
};

}  // namespace

int doctor() { return Doctor().run(); }

}  // namespace gridlens::app
