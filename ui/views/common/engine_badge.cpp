#include "ui/views/common/engine_badge.h"

#include "ui/session/display_model.h"
#include "ui/session/run_model.h"
#include "ui/session/worker.h"
#include "ui/widgets/basics.h"
#include "ui/wording/errors.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

EngineBadge::EngineBadge(const Models& models, QWidget* parent) : QPushButton(parent), models_(models) {
    setObjectName("engine");
    set_role(this, "link");
    connect(this, &QPushButton::clicked, this, [this] { show_message(this, text(), explanation_); });
    connect(&models.worker, &Worker::engine_changed, this, &EngineBadge::refresh);
    connect(&models.display, &DisplayModel::path_changed, this, &EngineBadge::refresh);
    connect(&models.run, &RunModel::outcome_changed, this, &EngineBadge::refresh);
}

void EngineBadge::refresh() {
    const std::optional<EngineStatus>& engine = models_.worker.engine();
    if (!engine) return;
    const Outcome* outcome = models_.run.outcome();
    if (!engine->card || !engine->info) {
        const bool was_lost = engine->info && engine->why_no_card;
        setText(was_lost ? tr("CPU engine · the GPU cannot be used") : tr("CPU engine · drawn from host memory"));
        explanation_ =
            tr("The kernel's compiled code is emulated on the CPU. The pictures are the same as on a GPU, but only a "
               "GPU can measure times.");
        if (engine->why_no_card) explanation_ += QStringLiteral("\n\n") + wording::describe(*engine->why_no_card);
        return;
    }
    const QString card = wording::text(engine->info->name);
    if (outcome != nullptr && outcome->engine == EngineKind::Cpu) {
        setText(tr("CPU engine for this launch · %1").arg(card));
        explanation_ =
            tr("This launch did not run on the GPU, because it could hang there or does not fit in the GPU's memory.");
    } else if (const auto& why = models_.display.why_no_interop()) {
        setText(tr("GPU engine · %1 · copied through the host").arg(card));
        explanation_ = wording::describe(*why);
    } else {
        setText(models_.display.path() == DisplayPath::Interop ? tr("GPU engine · %1 · CUDA-OpenGL interop").arg(card)
                                                               : tr("GPU engine · %1").arg(card));
        explanation_ =
            tr("The kernel runs on the GPU, and its owner maps and results go straight to OpenGL, with no copy to the "
               "host.");
    }
}

}  // namespace gridlens::ui
