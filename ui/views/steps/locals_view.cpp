#include "ui/views/steps/locals_view.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

#include "gpu/steps/locals.h"
#include "ui/paint/colours.h"
#include "ui/session/debugger.h"
#include "ui/session/stepping.h"
#include "ui/widgets/basics.h"
#include "ui/wording/quantities.h"
#include "ui/wording/steps.h"

namespace gridlens::ui {
namespace {

constexpr double chip_height = 1.6, chip_gap = 0.3;

}  // namespace

LocalsView::LocalsView(Stepping& stepping, Debugger& debugger, QWidget* parent)
    : QWidget(parent), stepping_(stepping), debugger_(debugger) {
    setAccessibleName(tr("Variables"));
    setToolTip(tr("Click a variable to see it in all lanes of the warp"));
    connect(&stepping, &Stepping::moved, this, &LocalsView::refresh);
}

bool LocalsView::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show || event->type() == QEvent::StyleChange)
        refresh();
    return QWidget::event(event);
}

void LocalsView::refresh() {
    figure_ = {};
    items_.clear();
    next_ = {};
    update();
    const std::optional<StageScene> scene = stepping_.scene();
    if (!scene || !isVisible()) return;
    const steps::BlockRun& run = scene->recording.run;
    std::optional<std::uint32_t> chosen;
    for (const steps::Local& local : steps::locals_at(run, scene->thread, scene->step.end)) {
        const std::string& name = run.arrays[local.array].name;
        if (!local.write) {
            add_local_array(local.array);
            continue;
        }
        if (name == chosen_) chosen = local.array;
        add_chip(
            wording::as_written(wording::text(name)) + QStringLiteral(" = ") + wording::access_value(run, *local.write),
            run.accesses[*local.write].line >= scene->step.begin && !run.arrays[local.array].is_parameter,
            name == chosen_, [this, name] {
                chosen_ = name == chosen_ ? std::string() : name;
                refresh();
            });
    }
    next_ = {0, next_.y() + em(this, chip_height + chip_gap)};
    if (chosen) add_lanes(*chosen);
    setMinimumHeight(qRound(next_.y()));
}

void LocalsView::add_chip(const QString& text, bool is_changed, bool is_chosen, std::function<void()> action) {
    const Colours& colours = Colours::current();
    Figure::Text label{{}, text, colours.text, 0.92 * em(this), Qt::AlignCenter, false, true};
    label.text = QFontMetrics(font_of(label, font())).elidedText(text, Qt::ElideRight, width() - em(this));
    const double chip_width = width_of(label, font()) + em(this, 0.8);
    if (next_.x() > 0 && next_.x() + chip_width > width()) next_ = {0, next_.y() + em(this, chip_height + chip_gap)};
    label.rect = {next_ + QPointF(1, 1), QSizeF(chip_width, em(this, chip_height))};
    figure_.add(Figure::Box{label.rect, is_changed ? StageColours().written : colours.raised,
                            is_chosen ? colours.accent : QColor(), 1.5, 4});
    items_.push_back({label.rect, text, std::move(action)});
    next_.rx() += chip_width + em(this, chip_gap);
    figure_.add(std::move(label));
}

void LocalsView::add_local_array(std::uint32_t array) {
    constexpr std::int64_t most_shown = 64;
    const StageScene scene = stepping_.scene().value();
    const steps::BlockRun& run = scene.recording.run;
    const auto count = static_cast<std::int64_t>(run.arrays[array].shape.count());
    for (std::int64_t index = 0; index < std::min(count, most_shown); ++index) {
        const steps::Cell cell{array, scene.thread * count + index};
        const std::optional<Bytes> value = run.value_at(cell, scene.step.end);
        const auto writes = run.writes_to(cell, run.accesses_before(scene.step.end));
        std::function<void()> go_to_write;
        if (!writes.empty()) go_to_write = [this, write = writes.back()] { debugger_.go_to_write(write); };
        add_chip(wording::cell_name(run, cell) + QStringLiteral(" = ") +
                     (value ? wording::value(run.arrays[array].type, value->data()) : QStringLiteral("?")),
                 !writes.empty() && run.accesses[writes.back()].line >= scene.step.begin, false, go_to_write);
    }
    if (count > most_shown) add_chip(QStringLiteral("…"), false, false, {});
}

void LocalsView::add_lanes(std::uint32_t array) {
    constexpr std::uint32_t columns = 8;
    const Colours& colours = Colours::current();
    const StageScene scene = stepping_.scene().value();
    const steps::BlockRun& run = scene.recording.run;
    const double unit = em(this);
    const auto write_in = [&](std::uint32_t thread) {
        const std::vector<steps::Local> locals = steps::locals_at(run, thread, scene.step.end);
        const auto found = std::ranges::find(locals, array, &steps::Local::array);
        return found != locals.end() ? found->write : std::nullopt;
    };
    const QRectF heading(0, next_.y(), width() - 2, 1.6 * unit);
    const steps::AccessIndex own = write_in(scene.thread).value();
    figure_.add(Figure::Text{heading, tr("In warp %1:").arg(scene.thread / warp_size), colours.muted, 0.92 * unit,
                             Qt::AlignLeft});
    const Figure::Text link{heading,
                            tr("Go to where it was written (line %1)").arg(run.where(run.accesses[own].line).line),
                            colours.accent, 0.92 * unit, Qt::AlignRight};
    items_.push_back({heading.adjusted(heading.width() - width_of(link, font()), 0, 0, 0), link.text,
                      [this, own] { debugger_.go_to_write(own); }});
    figure_.add(link);

    const ThreadRange warp = run.launch.warp_around(scene.thread);
    const QSizeF cell((width() - 2.0) / columns, 1.4 * unit);
    for (std::uint32_t lane = 0; lane < warp.count; ++lane) {
        const std::uint32_t thread = warp.first + lane;
        const std::uint32_t row = lane / columns;
        const QRectF rect =
            QRectF(heading.bottomLeft() + QPointF(1 + lane % columns * cell.width(), row * cell.height()), cell)
                .adjusted(0, 0, -2, -2);
        const std::optional<steps::AccessIndex> write = write_in(thread);
        const bool is_changed = write && run.accesses[*write].line >= scene.step.begin;
        Figure::Text value{rect, write ? wording::access_value(run, *write) : QStringLiteral("–"),
                           write ? colours.text : colours.muted, 0.88 * unit};
        value.size = std::min(value.size, rect.width() / (0.64 * static_cast<double>(value.text.size())));
        figure_.add(Figure::Box{rect, is_changed ? StageColours().written : colours.raised,
                                thread == scene.thread ? colours.text : QColor(), 1.5, 2});
        items_.push_back({rect, value.text, [this, thread] { stepping_.choose_thread(thread); }});
        figure_.add(std::move(value));
        next_.setY(rect.bottom() + 3);
    }
}

void LocalsView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    figure_.paint(painter, font());
}

void LocalsView::mousePressEvent(QMouseEvent* event) {
    const auto item =
        std::ranges::find_if(items_, [&](const Item& each) { return each.rect.contains(event->position()); });
    // The action makes new items, so it is copied first.
    if (item != items_.end() && item->action) std::function(item->action)();
}

}  // namespace gridlens::ui
