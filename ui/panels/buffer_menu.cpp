#include "ui/panels/buffer_menu.h"

#include <QFileDialog>

#include "ui/files/buffer_file.h"
#include "ui/style/widgets.h"
#include "ui/wording/errors.h"
#include "ui/wording/quantities.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

AxisSizes following_sizes(const Scenario& scenario, std::uint32_t channels) {
    AxisSizes follows = scenario.sizes;
    if (channels > 1 && !follows[0].empty()) follows[0] += '*' + std::to_string(channels);
    return follows;
}

/// A buffer that follows the data's sizes brings them along to the file's.
void use_data(Scenario& scenario, BufferSpec& spec, BufferSpec loaded) {
    const bool is_tied = spec.follows == following_sizes(scenario, spec.channels) && !scenario.sizes[0].empty();
    Dim3 size = loaded.shape;
    size.x /= std::max(loaded.channels, 1U);
    if (scenario.sizes[1].empty()) size = {static_cast<std::uint32_t>(size.count())};
    const bool fits = is_tied && (size.rank() < 3 || !scenario.sizes[2].empty()) &&
                      (scenario.sizes[0] != scenario.sizes[1] || size.x == size.y);
    if (fits) loaded.follows = following_sizes(scenario, loaded.channels);
    if (fits && scenario.sizes[1].empty()) loaded.shape = {};
    spec = std::move(loaded);
    for (int axis = 0; axis < 3 && fits && !scenario.sizes[axis].empty(); ++axis)
        scenario.set_scalar(scenario.sizes[axis], std::to_string(size[axis]));
}

}  // namespace

BufferMenu::BufferMenu(Workspace& workspace, Parameter pointer, QWidget* parent)
    : QMenu(parent), workspace_(workspace), pointer_(std::move(pointer)) {
    connect(this, &QMenu::aboutToShow, this, &BufferMenu::offer);
}

void BufferMenu::add_choice(const QString& text, bool is_chosen,
                            const std::function<void(Scenario&, BufferSpec&)>& edit) {
    QAction* action = addAction(text, this, [=, this] {
        workspace_.change_scenario([&](Scenario& scenario) {
            if (!scenario.buffers.contains(pointer_.name)) return;
            edit(scenario, scenario.buffers.at(pointer_.name));
            scenario.guesses.arguments.erase(pointer_.name);
        });
    });
    action->setCheckable(true);
    action->setChecked(is_chosen);
}

void BufferMenu::offer() {
    clear();
    if (!workspace_.scenario().buffers.contains(pointer_.name)) return;
    const BufferSpec& now = workspace_.scenario().buffers.at(pointer_.name);
    for (const auto& [fill, text] :
         {std::pair(Fill::Random, tr("Random")), std::pair(Fill::Zeros, tr("Zeros")), std::pair(Fill::Ones, tr("Ones")),
          std::pair(Fill::Iota, tr("0, 1, 2…")), std::pair(Fill::Picture, tr("The picture"))})
        add_choice(text, now.fill == fill, [chosen = fill](Scenario& scenario, BufferSpec& spec) {
            spec = {spec.shape, chosen, chosen == Fill::Picture ? scenario.own_picture() : nullptr, spec.follows,
                    spec.channels};
        });
    addAction(tr("From a file…"), this, &BufferMenu::load);
    addAction(tr("Save the result…"), this, &BufferMenu::save)->setEnabled(workspace_.trace() != nullptr);
    addSeparator();
    const bool is_tied = !now.follows[0].empty();
    if (is_tied || !workspace_.scenario().sizes[0].empty())
        add_choice(tr("Follow the size arguments"), is_tied, [is_tied](Scenario& scenario, BufferSpec& spec) {
            if (!is_tied) spec.shape = {};
            spec.follows = is_tied ? AxisSizes() : following_sizes(scenario, spec.channels);
        });
    if (pointer_.type.bytes != 1) return;
    addSeparator();
    for (const auto& [count, text] : {std::pair(0U, tr("Show as numbers")), std::pair(1U, tr("Show as grey")),
                                      std::pair(3U, tr("Show as 3 channels")), std::pair(4U, tr("Show as 4 channels"))})
        add_choice(text, now.channels == count, [channels = count](Scenario& scenario, BufferSpec& spec) {
            if (spec.follows == following_sizes(scenario, spec.channels))
                spec.follows = following_sizes(scenario, channels);
            spec.channels = channels;
        });
}

void BufferMenu::load() {
    // The form, and this menu with it, may be made anew while the dialog is open.
    Workspace& workspace = workspace_;
    const Parameter pointer = pointer_;
    QWidget* owner = parentWidget()->window();
    const QString path = QFileDialog::getOpenFileName(owner, tr("Data for %1").arg(wording::text(pointer.name)), {},
                                                      tr("Data (*.npy *.png *.jpg *.jpeg)"));
    if (path.isEmpty() || !workspace.scenario().buffers.contains(pointer.name)) return;
    try {
        const BufferSpec loaded =
            files::read_buffer(path, pointer, workspace.scenario().buffers.at(pointer.name).channels);
        workspace.change_scenario([&](Scenario& scenario) {
            use_data(scenario, scenario.buffers.at(pointer.name), loaded);
            scenario.guesses.arguments.erase(pointer.name);
        });
    } catch (const std::exception&) {
        show_message(owner, tr("Cannot open the file"), wording::describe(current_error()));
    }
}

void BufferMenu::save() {
    const std::vector<BufferTrace>& buffers = workspace_.trace()->buffers;
    const auto found =
        std::ranges::find(buffers, pointer_.name, [](const BufferTrace& each) { return each.buffer.name; });
    if (found == buffers.end()) return;
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a run may replace the trace while the dialog is open
    const BufferTrace traced = *found;
    QWidget* owner = parentWidget()->window();
    const bool is_picture = traced.buffer.type.is_colour() || traced.buffer.channels != 0;
    const QString path = QFileDialog::getSaveFileName(
        owner, tr("Save the result"), wording::text(traced.buffer.name + (is_picture ? ".png" : ".npy")),
        tr("Data (*.npy *.png *.jpg *.jpeg)"));
    try {
        if (!path.isEmpty()) files::save_buffer(workspace_.scenario(), traced, path);
    } catch (const std::exception&) {
        show_message(owner, tr("Cannot save"), wording::describe(current_error()));
    }
}

}  // namespace gridlens::ui
