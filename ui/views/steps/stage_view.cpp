#include "ui/views/steps/stage_view.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <algorithm>
#include <cmath>
#include <utility>

#include "gpu/lower/kernel.h"
#include "gpu/run/argument_binder.h"
#include "ui/files/typed_data.h"
#include "ui/paint/colours.h"
#include "ui/session/debugger.h"
#include "ui/session/run_model.h"
#include "ui/session/scenario_model.h"
#include "ui/session/stepping.h"
#include "ui/widgets/basics.h"
#include "ui/wording/errors.h"
#include "ui/wording/findings.h"
#include "ui/wording/quantities.h"
#include "ui/wording/steps.h"

namespace gridlens::ui {

StageView::StageView(const Models& models, QWidget* parent)
    : QWidget(parent), models_(models), editor_(new QLineEdit(this)) {
    setAccessibleName(tr("Stage"));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(160, 120);
    editor_->setAccessibleName(tr("Value of the cell"));
    editor_->setAlignment(Qt::AlignCenter);
    editor_->installEventFilter(this);
    editor_->hide();
    connect(editor_, &QLineEdit::textChanged, this, [this](const QString& text) {
        editor_->resize(std::clamp(editor_->fontMetrics().horizontalAdvance(text) + em(this, 2), editor_->width(),
                                   std::max(width() - editor_->x(), editor_->width())),
                        editor_->height());
    });
    connect(editor_, &QLineEdit::returnPressed, this, &StageView::finish_editing);
    connect(&models.stepping, &Stepping::moved, this, &StageView::refresh);
    connect(&models.stepping, &Stepping::window_requested, this, &StageView::follow_window);
    connect(&models.run, &RunModel::outcome_changed, this, &StageView::refresh);
    connect(&models.scenario, &ScenarioModel::changed, this, [this] {
        if (const Recording* shown = models_.stepping.recording();
            shown == nullptr || shown->run.launch != models_.scenario.current().launch)
            fit();
    });
}

void StageView::refresh() {
    stage_.reset();
    editor_->setModified(false);
    if (editor_->hasFocus()) setFocus();
    update();
}

const StageFigure* StageView::stage() const {
    const std::optional<StageScene> scene = models_.stepping.scene();
    if (!scene) return nullptr;
    const double margin = em(this, 0.8);
    if (!stage_)
        stage_.emplace(*scene, QRectF(corner_, size() * zoom_).adjusted(margin, margin / 2, -margin, -margin / 2),
                       rect(), font());
    return &*stage_;
}

QString StageView::message() const {
    if (const std::optional<Error>& failure = models_.stepping.failure()) return wording::describe(*failure);
    if (const std::optional<Error>& failure = models_.run.failure(); failure && !models_.scenario.draft_error())
        return wording::describe(*failure);
    if (const Outcome* outcome = models_.run.outcome(); outcome != nullptr && !outcome->trace)
        return wording::describe(outcome->findings.front(), outcome->scenario.launch);
    if (stage() == nullptr)
        return models_.scenario.draft_error() ? tr("The steps come as soon as the code compiles.")
                                              : tr("Running the block…");
    return stage()->layout.grids.empty() ? tr("This block touches no memory. Its variables are in the debugger.")
                                         : QString();
}

void StageView::paintEvent(QPaintEvent* /*event*/) {
    const Colours& colours = Colours::current();
    QPainter painter(this);
    painter.fillRect(rect(), colours.panel);
    if (const QString text = message(); !text.isEmpty()) {
        painter.setPen(colours.muted);
        painter.drawText(rect().adjusted(em(this, 4), 0, -em(this, 4), 0), Qt::AlignCenter | Qt::TextWordWrap, text);
        return;
    }
    stage()->figure.paint(painter, font());
    // The picture is of the previous run until the new one has been recorded.
    if (models_.stepping.is_busy() || models_.scenario.draft_error())
        painter.fillRect(rect(), with_alpha(colours.panel, 0.55));
}

void StageView::fit() {
    zoom_ = 1;
    pan_to({});
}

void StageView::pan_to(QPointF corner) {
    corner_ = {std::clamp(corner.x(), width() * (1 - zoom_), 0.0), std::clamp(corner.y(), height() * (1 - zoom_), 0.0)};
    models_.stepping.note_window(
        {-corner_.x() / (width() * zoom_), -corner_.y() / (height() * zoom_), 1 / zoom_, 1 / zoom_});
    refresh();
}

void StageView::follow_window() {
    const QRectF window = models_.stepping.window();
    zoom_ = std::clamp(1 / window.width(), 1.0, largest_zoom);
    pan_to({-window.x() * width() * zoom_, -window.y() * height() * zoom_});
}

void StageView::zoom(double factor, std::optional<QPointF> anchor) {
    if (stage() == nullptr) return;
    const steps::Focus* focus = models_.stepping.scene()->focus;
    if (const auto cell = !anchor && focus != nullptr ? stage()->layout.rect_of(focus->cell) : std::nullopt)
        anchor = cell->center();
    const QPointF held = anchor.value_or(rect().center());
    // Headings and gaps keep their size, so the stage does not grow evenly. The nearest grid is kept in place instead.
    const std::vector<CellGrid> grids = stage()->layout.grids;
    const auto nearest = std::ranges::min_element(grids, {}, [&](const CellGrid& grid) {
        const QRectF bounds = grid.bounds();
        return std::hypot(std::max({bounds.left() - held.x(), held.x() - bounds.right(), 0.0}),
                          std::max({bounds.top() - held.y(), held.y() - bounds.bottom(), 0.0}));
    });
    zoom_ = std::clamp(zoom_ * factor, 1.0, largest_zoom);
    stage_.reset();
    if (nearest == grids.end()) return pan_to(corner_);
    const QRectF before = nearest->bounds();
    const QRectF after = stage()->layout.grids[nearest - grids.begin()].bounds();
    const QPointF inside(std::clamp(held.x(), before.left(), before.right()),
                         std::clamp(held.y(), before.top(), before.bottom()));
    const QPointF moved = after.topLeft() + QPointF((inside.x() - before.left()) / before.width() * after.width(),
                                                    (inside.y() - before.top()) / before.height() * after.height());
    pan_to(corner_ + inside - moved);
}

void StageView::wheelEvent(QWheelEvent* event) {
    zoom(std::pow(1.3, event->angleDelta().y() / 120.0), event->position());
}

std::optional<StageLayout::Hit> StageView::hit_at(QPointF point) const {
    return stage() != nullptr ? stage()->layout.cell_at(point) : std::nullopt;
}

void StageView::mousePressEvent(QMouseEvent* event) {
    if (editor_->isModified()) return finish_editing();
    pressed_at_ = event->position();
    is_dragging_ = false;
}

void StageView::mouseMoveEvent(QMouseEvent* event) {
    if (!pressed_at_ ||
        (!is_dragging_ && (event->position() - *pressed_at_).manhattanLength() < QApplication::startDragDistance()))
        return;
    is_dragging_ = true;
    pan_to(corner_ + event->position() - *pressed_at_);
    pressed_at_ = event->position();
}

void StageView::mouseReleaseEvent(QMouseEvent* event) {
    if (!std::exchange(pressed_at_, std::nullopt) || is_dragging_ || event->button() != Qt::LeftButton) return;
    if (const auto hit = hit_at(event->position()))
        models_.stepping.choose_cell(hit->cell, hit->time);
    else
        models_.stepping.clear_choice();
}

void StageView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto hit = hit_at(event->position()); hit && can_edit(hit->cell)) start_editing(*hit);
}

std::optional<steps::AccessIndex> StageView::write_of(const StageLayout::Hit& hit) const {
    const StageScene scene = models_.stepping.scene().value();
    const steps::BlockRun& run = scene.recording.run;
    const auto writes =
        run.writes_to(hit.cell, run.accesses_before(std::min(hit.time.value_or(scene.step.end), scene.step.end)));
    return writes.empty() ? std::nullopt : std::optional(writes.back());
}

QString StageView::describe(const StageLayout::Hit& hit) const {
    const StageScene scene = models_.stepping.scene().value();
    const steps::BlockRun& run = scene.recording.run;
    const std::optional<Bytes> value =
        run.value_at(hit.cell, std::min(hit.time.value_or(scene.step.end), scene.step.end));
    QStringList lines{wording::cell_name(run, hit.cell)};
    if (value) lines.back() += QStringLiteral(" = ") + wording::value(run.arrays[hit.cell.array].type, value->data());
    if (const std::optional<steps::AccessIndex> write = write_of(hit)) {
        const steps::Access& access = run.accesses[*write];
        lines << tr("Written by thread %1 on line %2")
                     .arg(wording::position(run.launch.block.unflatten(access.thread), run.launch.block))
                     .arg(run.where(access.line).line);
    }
    if (can_edit(hit.cell)) lines << tr("Double-click to type another value");
    return lines.join('\n');
}

bool StageView::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::FontChange ||
        event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        follow_window();
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto hit = hit_at(help->pos());
    QToolTip::showText(help->globalPos(),
                       hit ? Qt::convertFromPlainText(describe(*hit), Qt::WhiteSpaceNoWrap) : QString(), this,
                       hit ? hit->rect.toRect() : QRect());
    return true;
}

void StageView::contextMenuEvent(QContextMenuEvent* event) {
    const auto hit = hit_at(event->pos());
    if (!hit) return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    connect(&models_.stepping, &Stepping::recording_changed, menu, &QMenu::close);
    const std::optional<steps::AccessIndex> write = write_of(*hit);
    menu->addAction(tr("Go to where this value was written"), this,
                    [=, this] {
                        models_.stepping.choose_cell(hit->cell, hit->time);
                        models_.debugger.go_to_write(*write);
                    })
        ->setEnabled(write.has_value());
    menu->addAction(tr("Type another value…"), this, [=, this] { start_editing(*hit); })
        ->setEnabled(can_edit(hit->cell));
    menu->popup(event->globalPos());
}

/// Only the values that the launch starts with can be changed.
bool StageView::can_edit(steps::Cell cell) const {
    const Recording& recording = *models_.stepping.recording();
    const steps::Array& array = recording.run.arrays[cell.array];
    if (models_.stepping.is_busy() || models_.run.outcome() == nullptr ||
        !recording.flow.use_of(cell.array)->is_input ||
        static_cast<std::uint64_t>(cell.element) >= array.shape.count() || models_.scenario.current().recorded)
        return false;
    if (array.kind == steps::Array::Buffer) return models_.scenario.current().buffers.contains(array.name);
    return std::ranges::count(settable_variables(*models_.run.outcome()->kernel), array.name, &KernelVariable::name) !=
           0;
}

void StageView::start_editing(const StageLayout::Hit& hit) {
    const Recording& recording = *models_.stepping.recording();
    const steps::Array& array = recording.run.arrays[hit.cell.array];
    edited_ = hit.cell;
    QRect place(0, 0, std::max(static_cast<int>(hit.rect.width()), em(this, 3)),
                std::max(static_cast<int>(hit.rect.height()), em(this, 2)));
    place.moveCenter(hit.rect.center().toPoint());
    place.moveLeft(std::clamp(place.left(), 0, std::max(width() - place.width(), 0)));
    editor_->setGeometry(place);
    editor_->setText(
        recording.looks[hit.cell.array].is_text
            ? recording.text_at(hit.cell, 0)
            : wording::text(scalar_text({array.name, array.type}, recording.run.value_at(hit.cell, 0).value())));
    set_role(editor_, "");
    editor_->show();
    editor_->setFocus();
    editor_->selectAll();
    QToolTip::showText(editor_->mapToGlobal(editor_->rect().bottomLeft()),
                       tr("Type one value, or several for the cells from here on, and press Enter."), editor_);
}

void StageView::finish_editing() {
    editor_->setModified(false);
    if (models_.stepping.recording() == nullptr || !can_edit(edited_)) return;
    const steps::Array array = models_.stepping.recording()->run.arrays[edited_.array];
    const Parameter pointer{array.name, array.type, true};
    const std::string text = editor_->text().trimmed().toStdString();
    const bool is_buffer = array.kind == steps::Array::Buffer;
    try {
        Scenario changed = models_.scenario.current();
        if (files::is_typed_data(text) && is_buffer) {
            files::use_data(changed, array.name, files::parse_typed_data(text, pointer));
        } else if (files::is_typed_data(text)) {
            const BufferSpec& values = changed.variables[array.name] = files::parse_typed_data(text, pointer);
            if (values.shape.count() > array.shape.count())
                throw Error(ErrorKind::TooManyValues,
                            {array.name, std::to_string(values.shape.count()), std::to_string(array.shape.count())});
        } else {
            BufferSpec& spec =
                is_buffer ? changed.buffers.at(array.name) : changed.variables[array.name] = {array.shape};
            // The recording's own initial values may have been changed by a block that ran before it.
            const std::vector<Buffer>& buffers = models_.run.outcome()->arguments.buffers;
            const Storage& values =
                is_buffer ? *std::ranges::find(buffers, array.name, &Buffer::name)->data : *array.initial;
            spec = files::with_elements(spec, pointer, values.to_vector(), edited_.element, text);
            changed.guesses.arguments.erase(array.name);
        }
        QToolTip::hideText();
        setFocus();
        models_.scenario.change([&](Scenario& scenario) { scenario = changed; });
    } catch (const Error& error) {
        set_role(editor_, "invalid");
        QToolTip::showText(editor_->mapToGlobal(editor_->rect().bottomLeft()), wording::describe(error).toHtmlEscaped(),
                           editor_);
    }
}

bool StageView::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut) editor_->hide();
    const bool is_key = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    const int key = is_key ? static_cast<QKeyEvent*>(event)->key() : 0;
    // As in a spreadsheet, Tab goes on to the next cell.
    if (key == Qt::Key_Tab && event->type() == QEvent::KeyPress) {
        editor_->end(false);
        editor_->insert(models_.stepping.recording()->looks[edited_.array].is_text ? QString() : QStringLiteral(", "));
        return true;
    }
    if (key != Qt::Key_Escape) return false;
    event->accept();
    if (event->type() == QEvent::KeyPress) refresh();
    return true;
}

}  // namespace gridlens::ui
