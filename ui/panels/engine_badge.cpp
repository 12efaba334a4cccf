#include "ui/panels/engine_badge.h"

#include "ui/style/widgets.h"
#include "ui/wording/errors.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {

EngineBadge::EngineBadge(Workspace& workspace, QWidget* parent) : QPushButton(parent), workspace_(workspace) {
    setObjectName("engine");
    set_role(this, "link");
    connect(this, &QPushButton::clicked, this, [this] { show_message(this, text(), explanation_); });
    connect(&workspace, &Workspace::engine_changed, this, &EngineBadge::refresh);
    connect(&workspace, &Workspace::outcome_changed, this, &EngineBadge::refresh);
}

void EngineBadge::refresh() {
    const std::optional<EngineStatus>& engine = workspace_.engine();
    if (!engine) return;
    const Outcome* outcome = workspace_.outcome();
    if (!engine->card || !engine->info) {
        const bool was_lost = engine->info && engine->why_no_card;
        setText(was_lost ? tr("CPU engine · the card cannot be used") : tr("CPU engine · drawn from host memory"));
        explanation_ =
            tr("The kernel's compiled code is interpreted on the CPU. The pictures are the same as on a card.");
        if (engine->why_no_card) explanation_ += QStringLiteral("\n\n") + wording::describe(*engine->why_no_card);
        return;
    }
    const QString card = wording::text(engine->info->name);
    if (outcome != nullptr && outcome->engine == EngineKind::Cpu) {
        setText(tr("CPU engine for this launch · %1").arg(card));
        explanation_ =
            tr("This launch did not go to the card, because it could hang there or does not fit its memory.");
    } else if (const auto& why = workspace_.why_no_interop()) {
        setText(tr("GPU engine · %1 · copied through the host").arg(card));
        explanation_ = wording::describe(*why);
    } else {
        setText(workspace_.display_path() == DisplayPath::Interop
                    ? tr("GPU engine · %1 · CUDA-OpenGL interop").arg(card)
                    : tr("GPU engine · %1").arg(card));
        explanation_ =
            tr("The kernel runs on the card, and its owner maps and results go from there straight to OpenGL.");
    }
}

}  // namespace gridlens::ui
