#include "ui/shell/workbench.h"

#include <QEvent>
#include <QVBoxLayout>
#include <utility>

#include "ui/canvas/canvas.h"
#include "ui/panels/findings_panel.h"
#include "ui/panels/inspector_panel.h"
#include "ui/panels/launch_panel.h"
#include "ui/panels/legend.h"
#include "ui/panels/output_panel.h"
#include "ui/panels/program_panel.h"
#include "ui/panels/shape_panel.h"
#include "ui/panels/source_panel.h"
#include "ui/panels/timing_panel.h"
#include "ui/panels/verdict_panel.h"
#include "ui/panels/view_bar.h"
#include "ui/shell/canvas_pair.h"
#include "ui/shell/page_tabs.h"
#include "ui/shell/slide.h"
#include "ui/style/widgets.h"
#include "ui/workspace/course.h"
#include "ui/workspace/document.h"
#include "ui/workspace/program.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

QWidget* boxed(const char* role, QBoxLayout::Direction direction, std::initializer_list<QWidget*> parts,
               int spacing = 0) {
    auto* box = new QWidget;
    set_role(box, role);
    auto* layout = new QBoxLayout(direction, box);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (QWidget* part : parts) layout->addWidget(part);
    return box;
}

QWidget* side_column(std::initializer_list<QWidget*> parts) {
    QWidget* column = boxed("panel", QBoxLayout::TopToBottom, parts, 12);
    column->layout()->setContentsMargins(12, 10, 12, 8);
    static_cast<QBoxLayout*>(column->layout())->addStretch(1);
    return scrolling(column);
}

}  // namespace

Workbench::Workbench(Workspace& workspace, QWidget* parent)
    : QSplitter(Qt::Vertical, parent),
      workspace_(workspace),
      canvas_(new Canvas(workspace)),
      source_(new SourcePanel(workspace)),
      columns_(new QSplitter),
      rows_(new QSplitter(Qt::Vertical)),
      top_(new QSplitter),
      bottom_(new QSplitter) {
    auto* canvases = new CanvasPair(workspace, canvas_);
    auto* view_bar = new ViewBar(workspace);
    view_bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QWidget* stage = boxed("stage", QBoxLayout::TopToBottom, {view_bar, canvases, new Legend(workspace)});
    static_cast<QBoxLayout*>(stage->layout())->setStretchFactor(canvases, 1);
    top_->addWidget(stage);
    top_->addWidget(new PageTabs(workspace, side_column({new InspectorPanel(workspace)})));
    bottom_->addWidget(new ProgramPanel(workspace));
    bottom_->addWidget(boxed("panel", QBoxLayout::LeftToRight, {source_}));
    QWidget* results = boxed("panel", QBoxLayout::LeftToRight,
                             {new OutputPanel(workspace, OutputPanel::OfKernel), new TimingPanel(workspace)});
    for (const int part : {0, 1}) static_cast<QBoxLayout*>(results->layout())->setStretch(part, 1);
    QWidget* beside_source =
        boxed("panel", QBoxLayout::TopToBottom,
              {new OutputPanel(workspace, OutputPanel::OfProgram), new FindingsPanel(workspace), results});
    static_cast<QBoxLayout*>(beside_source->layout())->setStretch(2, 1);
    bottom_->addWidget(scrolling(beside_source));
    rows_->addWidget(top_);
    rows_->addWidget(bottom_);
    columns_->addWidget(
        side_column({new ShapePanel(workspace), new LaunchPanel(workspace), new VerdictPanel(workspace)}));
    columns_->addWidget(rows_);
    addWidget(columns_);

    stage_ = stage;
    panels_ = {bottom_->widget(1), columns_->widget(0), top_->widget(1), bottom_->widget(2)};

    setStretchFactor(0, 1);
    columns_->setStretchFactor(1, 1);
    rows_->setStretchFactor(0, 1);
    top_->setStretchFactor(0, 1);
    for (QSplitter* splitter : {static_cast<QSplitter*>(this), columns_, rows_, top_, bottom_}) {
        splitter->setHandleWidth(1);
        splitter->setChildrenCollapsible(false);
        connect(splitter, &QSplitter::splitterMoved, this, [this] { arranged_by_user_ = true; });
    }
    follow_workspace();
}

void Workbench::follow_workspace() {
    connect(&workspace_, &Workspace::presenting_changed, this, &Workbench::show_panels);
    connect(&workspace_, &Workspace::course_changed, this, [this] {
        is_editing_ = is_editing_ || workspace_.course().exercise() != nullptr;
        if (!arranged_by_user_) share_room();
    });
    connect(&workspace_, &Workspace::page_changed, this, [this] {
        // A page needs its room even where the user has narrowed the column for the first one.
        if (!arranged_by_user_ || (workspace_.page() != Page::Thread && top_->sizes().back() < em(this, 30)))
            share_room();
    });
    connect(&workspace_, &Workspace::program_changed, this, [this] {
        const bool is_offered = workspace_.program().is_offered();
        if (std::exchange(has_program_, is_offered) != is_offered) share_room();
    });
    connect(&workspace_, &Workspace::opened, this, [this] { is_editing_ = false; });
    connect(&workspace_, &Workspace::document_changed, this, [this, &document = workspace_.document()] {
        is_editing_ = is_editing_ || document.is_modified() || !document.path().isEmpty();
        if (!arranged_by_user_) QMetaObject::invokeMethod(this, &Workbench::share_room, Qt::QueuedConnection);
    });
}

void Workbench::resizeEvent(QResizeEvent* event) {
    QSplitter::resizeEvent(event);
    if (!arranged_by_user_) share_room();
}

void Workbench::changeEvent(QEvent* event) {
    QSplitter::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        QMetaObject::invokeMethod(this, &Workbench::share_room, Qt::QueuedConnection);
}

QImage Workbench::slide() const {
    QWidget* page = panels_[static_cast<int>(Panel::Page)];
    return make_slide(workspace_,
                      workspace_.page() != Page::Thread && page->isVisible() ? QList{stage_, page} : QList{stage_});
}

void Workbench::show_panels() {
    const bool presents = workspace_.is_presenting();
    for (std::size_t index = 0; index < panels_.size(); ++index)
        panels_[index]->setVisible(!presents || index == static_cast<std::size_t>(workspace_.panel()));
    bottom_->setVisible(!presents || workspace_.panel() == Panel::Source || workspace_.panel() == Panel::Results);
    rows_->setOrientation(Qt::Vertical);
    bottom_->setOrientation(presents ? Qt::Vertical : Qt::Horizontal);
    share_room();
}

void Workbench::share_room_with_one_panel() {
    if (bottom_->parentWidget() != rows_) rows_->addWidget(bottom_);
    const int left = std::min(em(this, 22.4), width() / 2);
    const int right = std::min(em(this, workspace_.page() == Page::Thread ? 24 : 44), width() * 56 / 100);
    const int beside = std::min(em(this, workspace_.panel() == Panel::Source ? 38 : 30), width() * 3 / 5);
    columns_->setSizes({left, width() - left});
    // Code stands beside the canvas only if that leaves it half of the room, or the code is long.
    const bool is_below = workspace_.panel() == Panel::Source && !has_program_ && width() < 2 * beside - em(this, 4);
    rows_->setOrientation(is_below ? Qt::Vertical : Qt::Horizontal);
    rows_->setSizes(is_below ? QList{height() - em(this, 11), em(this, 11)} : QList{width() - beside, beside});
    top_->setSizes({width() - right, right});
    bottom_->setSizes({height() * 3 / 10, height() * 7 / 10, height() * 7 / 10});
}

void Workbench::share_room() {
    if (workspace_.is_presenting()) return share_room_with_one_panel();
    const int left = std::min(em(this, 22.4), width() / 3);
    const bool is_deep = workspace_.page() != Page::Thread;
    const int right = is_deep
                          ? std::min(em(this, 44), (width() - left) * 56 / 100)
                          : std::min(std::clamp(width() * 26 / 100, em(this, 19.5), em(this, 26)), width() * 27 / 100);
    const int below = is_editing_ || has_program_
                          ? height() * 2 / 5
                          : std::clamp(height() / 5, std::min(em(this, 12.4), height() * 3 / 10),
                                       std::max(em(this, 16), height() * 3 / 10));
    const int rest = width() - left;
    // On a narrow screen, the source and the times also take the room below the left column.
    const bool is_narrow = rest < em(this, has_program_ ? 110 : 74);
    QSplitter* holder = is_narrow ? this : rows_;
    if (bottom_->parentWidget() != holder) holder->addWidget(bottom_);
    const int program = has_program_ ? std::min(em(this, 27), width() * 3 / 10) : 0;
    const int row = (is_narrow ? width() : rest) - program;
    const int source = is_editing_ || has_program_ ? row * 60 / 100
                       : is_deep                   ? std::min(em(this, 52), row * 56 / 100)
                                                   : std::min(em(this, 40), row / 2);
    holder->setSizes({height() - below, below});
    columns_->setSizes({left, rest});
    top_->setSizes({rest - right, right});
    bottom_->setSizes({program, source, row - source});
}

}  // namespace gridlens::ui
