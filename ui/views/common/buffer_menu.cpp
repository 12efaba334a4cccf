#include "ui/views/common/buffer_menu.h"

#include <QFileDialog>
#include <QInputDialog>

#include "gpu/run/struct_of_arrays.h"
#include "ui/files/buffer_file.h"
#include "ui/files/typed_data.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/widgets/basics.h"
#include "ui/wording/errors.h"
#include "ui/wording/quantities.h"

namespace gridlens::ui {

BufferMenu::BufferMenu(const Models& models, Parameter pointer, QWidget* parent)
    : QMenu(parent), models_(models), pointer_(std::move(pointer)) {
    connect(this, &QMenu::aboutToShow, this, &BufferMenu::offer);
}

void BufferMenu::add_choice(const QString& text, bool is_chosen,
                            const std::function<void(Scenario&, BufferSpec&)>& edit) {
    QAction* action = addAction(text, this, [=, this] {
        models_.scenario.change([&](Scenario& scenario) {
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
    if (!models_.scenario.current().buffers.contains(pointer_.name)) return;
    const BufferSpec& now = models_.scenario.current().buffers.at(pointer_.name);
    for (const auto& [fill, text] :
         {std::pair(Fill::Random, tr("Random")), std::pair(Fill::Small, tr("Small whole numbers")),
          std::pair(Fill::Zeros, tr("Zeros")), std::pair(Fill::Ones, tr("Ones")), std::pair(Fill::Iota, tr("0, 1, 2…")),
          std::pair(Fill::Picture, tr("The picture"))})
        add_choice(text, now.fill == fill, [chosen = fill](Scenario& scenario, BufferSpec& spec) {
            spec = {spec.shape, chosen, chosen == Fill::Picture ? scenario.own_picture() : nullptr, spec.follows,
                    spec.channels};
        });
    addAction(tr("Type the values…"), this, &BufferMenu::ask_for_values);
    addAction(tr("From a file…"), this, &BufferMenu::load);
    addAction(tr("Save the result…"), this, &BufferMenu::save)->setEnabled(models_.run.trace() != nullptr);
    addSeparator();
    const bool is_tied = !now.follows[0].empty();
    if (is_tied || !models_.scenario.current().sizes[0].empty())
        add_choice(tr("Follow the size arguments"), is_tied, [is_tied](Scenario& scenario, BufferSpec& spec) {
            if (!is_tied) spec.shape = {};
            spec.follows = is_tied ? AxisSizes() : files::following_sizes(scenario, spec.channels);
        });
    if (pointer_.type.bytes != 1) return;
    addSeparator();
    for (const auto& [count, text] : {std::pair(0U, tr("Show as numbers")), std::pair(1U, tr("Show as grey")),
                                      std::pair(3U, tr("Show as 3 channels")), std::pair(4U, tr("Show as 4 channels"))})
        add_choice(text, now.channels == count, [channels = count](Scenario& scenario, BufferSpec& spec) {
            if (spec.follows == files::following_sizes(scenario, spec.channels))
                spec.follows = files::following_sizes(scenario, channels);
            spec.channels = channels;
        });
}

void BufferMenu::ask_for_values() {
    QWidget* owner = parentWidget()->window();
    auto* dialog = new QInputDialog(owner);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Data for %1").arg(wording::text(pointer_.name)));
    dialog->setLabelText(tr("Numbers such as 3, 1, 7, rows such as [[1,2],[3,4]], or \"text\":"));
    connect(dialog, &QInputDialog::textValueSelected, owner,
            [owner, &model = models_.scenario, pointer = pointer_](const QString& typed) {
                const std::string text = typed.toStdString();
                try {
                    const BufferSpec values =
                        files::parse_typed_data(files::is_typed_data(text) ? text : '[' + text + ']', pointer);
                    model.change([&](Scenario& scenario) {
                        if (scenario.buffers.contains(pointer.name)) files::use_data(scenario, pointer.name, values);
                    });
                } catch (const Error& error) {
                    show_message(owner, tr("These values cannot be used"), wording::describe(error));
                }
            });
    dialog->open();
}

void BufferMenu::load() {
    // The form, and this menu with it, may be rebuilt while the dialog is open, so `this` cannot be used afterwards.
    const Models& models = models_;
    const Parameter pointer = pointer_;
    QWidget* owner = parentWidget()->window();
    const QString path = QFileDialog::getOpenFileName(owner, tr("Data for %1").arg(wording::text(pointer.name)), {},
                                                      tr("Data (*.npy *.png *.jpg *.jpeg)"));
    if (path.isEmpty() || !models.scenario.current().buffers.contains(pointer.name)) return;
    try {
        const BufferSpec loaded =
            files::read_buffer(path, pointer, models.scenario.current().buffers.at(pointer.name).channels);
        models.scenario.change([&](Scenario& scenario) { files::use_data(scenario, pointer.name, loaded); });
    } catch (const std::exception&) {
        show_message(owner, tr("Cannot open the file"), wording::describe(current_error()));
    }
}

void BufferMenu::save() {
    // This is a copy, because a run may replace the trace while the dialog is open.
    const std::optional<BufferTrace> result = whole_result(*models_.run.trace(), pointer_);
    if (!result) return;
    const BufferTrace& traced = *result;
    QWidget* owner = parentWidget()->window();
    const bool is_picture = traced.buffer.type.is_colour() || traced.buffer.channels != 0;
    const QString path = QFileDialog::getSaveFileName(
        owner, tr("Save the result"), wording::text(traced.buffer.name + (is_picture ? ".png" : ".npy")),
        tr("Data (*.npy *.png *.jpg *.jpeg)"));
    try {
        if (!path.isEmpty()) files::save_buffer(models_.scenario.current(), traced, path);
    } catch (const std::exception&) {
        show_message(owner, tr("Cannot save"), wording::describe(current_error()));
    }
}

}  // namespace gridlens::ui
