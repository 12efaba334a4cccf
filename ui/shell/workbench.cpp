#include "ui/shell/workbench.h"

#include <QEvent>
#include <QVBoxLayout>
#include <algorithm>
#include <utility>

#include "ui/session/session.h"
#include "ui/shell/canvas_pair.h"
#include "ui/shell/page_tabs.h"

#include "ui/shell/steps_bench.h"
#include "ui/views/common/findings_panel.h"
#include "ui/views/common/launch_panel.h"
#include "ui/views/common/output_panel.h"
#include "ui/views/common/program_panel.h"
#include "ui/views/common/shape_panel.h"
#include "ui/views/common/source_panel.h"
#include "ui/views/common/verdict_panel.h"
#include "ui/views/course/comparison_panel.h"
#include "ui/views/owners/canvas/canvas.h"
#include "ui/views/owners/inspector_panel.h"
#include "ui/views/owners/legend.h"
#include "ui/views/owners/timing_panel.h"
#include "ui/views/owners/view_bar.h"
#include "ui/views/steps/stage_view.h"
#include "ui/widgets/basics.h"

namespace gridlens::ui {
namespace {

QWidget* side_column(std::initializer_list<QWidget*> parts) {
    QWidget* column = boxed("panel", QBoxLayout::TopToBottom, parts, 12);
    column->layout()->setContentsMargins(12, 10, 12, 8);
    static_cast<QBoxLayout*>(column->layout())->addStretch(1);
    return scrolling(column);
}

}  // namespace

// The splitters nest like this:
//
//   columns_: | shape, launch, verdict | rows_: | top_:    | view bar, canvas, legend | page tabs          |
//             |                        |        | bottom_: | program | source | output, findings, timing   |
//
// A new panel goes into one of the lists of panels below, which moves no splitter's index. The Steps view takes the
// place of all this, and borrows the source, the findings and the left column.
Workbench::Workbench(Session& session, QWidget* parent)
    : QSplitter(Qt::Vertical, parent),
      session_(session),
      canvas_(new Canvas(CanvasModels::of(session))),
      source_(new SourcePanel({session.scenario, session.run, session.selection, session.view, session.presentation,
                               session.inspection, session.profiling, session.program, session.stepping,
                               session.debugger, session.document, session.project})),
      columns_(new QSplitter),
      rows_(new QSplitter(Qt::Vertical)),
      top_(new QSplitter),
      bottom_(new QSplitter) {
    auto* canvases = new CanvasPair(session, canvas_);
    auto* view_bar = new ViewBar({session.run, session.view, session.inspection});
    // Playing a block schedule uses its own colours.
    connect(&session.playback, &Playback::changed, view_bar,
            [=, this] { view_bar->allow_colouring(!session_.playback.schedule()); });
    QWidget* stage =
        boxed("stage", QBoxLayout::TopToBottom,
              {view_bar, canvases,
               new Legend({session.run, session.view, session.inspection, session.profiling, session.playback})});
    static_cast<QBoxLayout*>(stage->layout())->setStretchFactor(canvases, 1);
    top_->addWidget(stage);
    top_->addWidget(new PageTabs(
        session,
        side_column({new InspectorPanel({session.run, session.selection, session.inspection, session.review})})));
    top_->addWidget(comparison_ = new ComparisonPanel({session.course, session.view, session.presentation}));
    comparison_->hide();
    bottom_->addWidget(new ProgramPanel(session.program));
    bottom_->addWidget(source_slot_ = boxed("panel", QBoxLayout::LeftToRight, {source_}));
    findings_ =
        new FindingsPanel({session.scenario, session.run, session.selection, session.view, session.inspection,
                           session.review, session.document, session.program, session.presentation, session.stepping});
    results_ = {new OutputPanel({session.run, session.program}, OutputPanel::OfProgram), findings_,
                new OutputPanel({session.run, session.program}, OutputPanel::OfKernel),
                new TimingPanel({session.worker, session.scenario, session.run, session.measuring})};

    QWidget* side_by_side = boxed("panel", QBoxLayout::LeftToRight, {results_[2], results_[3]});
    for (const int part : {0, 1}) static_cast<QBoxLayout*>(side_by_side->layout())->setStretch(part, 1);
    findings_slot_ = boxed("panel", QBoxLayout::TopToBottom, {findings_});
    QWidget* beside_source = boxed("panel", QBoxLayout::TopToBottom, {results_[0], findings_slot_, side_by_side});
    static_cast<QBoxLayout*>(beside_source->layout())->setStretch(2, 1);
    bottom_->addWidget(scrolling(beside_source));
    rows_->addWidget(top_);
    rows_->addWidget(bottom_);
    shapes_ = new ShapePanel(session.scenario);
    launch_ = side_column({shapes_, new LaunchPanel({session.scenario, session.run, session.document}),
                           new VerdictPanel({session.scenario, session.run, session.view, session.presentation,
                                             session.review, session.profiling, session.document})});
    columns_->addWidget(launch_slot_ = boxed("panel", QBoxLayout::TopToBottom, {launch_}));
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
    follow_session();
    panels_.back()->setVisible(has_results());
    for (QWidget* result : results_) result->installEventFilter(this);
}

void Workbench::follow_session() {
    connect(&session_.presentation, &PresentationModel::presenting_changed, this, &Workbench::show_panels);
    connect(&session_.course, &Course::changed, this, [this] {
        is_editing_ = is_editing_ || session_.course.exercise() != nullptr;
        // A lesson may ask for any of the shapes.
        if (session_.course.lesson() != nullptr) shapes_->show_all_shapes();
        show_comparison();
        if (!arranged_by_user_) share_room();
    });
    for (const auto changed : {&Course::changed, &Course::facts_changed})
        connect(&session_.course, changed, this, [this] {
            if (!session_.presentation.is_presenting() && has_results() == panels_.back()->isHidden()) show_panels();
        });
    connect(&session_.presentation, &PresentationModel::page_changed, this, [this] {
        if (session_.presentation.view() == MainView::Cost) shapes_->show_all_shapes();
        show_view();
        show_comparison();
        // The cost pages need a wide column, even if the user has narrowed it for the Thread page.
        if (!arranged_by_user_ || (session_.presentation.page() != Page::Thread && top_->sizes()[1] < em(this, 30)))
            share_room();
    });
    connect(&session_.program, &ProgramModel::changed, this, [this] {
        const bool is_offered = session_.program.is_offered();
        if (std::exchange(has_program_, is_offered) != is_offered) share_room();
    });
    connect(&session_.scenario, &ScenarioModel::opened, this, [this] { is_editing_ = false; });
    connect(&session_.document, &Document::changed, this, [this, &document = session_.document] {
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

bool Workbench::eventFilter(QObject* watched, QEvent* event) {
    if ((event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent) &&
        std::ranges::count(results_, watched) != 0 && has_results() == panels_.back()->isHidden())
        QMetaObject::invokeMethod(this, &Workbench::show_panels, Qt::QueuedConnection);
    return QSplitter::eventFilter(watched, event);
}

bool Workbench::has_results() const {
    return !session_.course.hides_results() && !std::ranges::all_of(results_, &QWidget::isHidden);
}

bool Workbench::is_stepping() const { return session_.presentation.view() == MainView::Steps; }

void Workbench::show_view() {
    if (is_stepping() == (steps_ != nullptr && !steps_->isHidden())) return;
    if (steps_ == nullptr) addWidget(steps_ = new StepsBench(session_));
    if (is_stepping()) {
        steps_->borrow(source_, findings_, launch_);
    } else {
        move_into(source_slot_, source_);
        move_into(findings_slot_, findings_);
        move_into(launch_slot_, launch_);
    }
    columns_->setVisible(!is_stepping());
    steps_->setVisible(is_stepping());
    show_panels();
    focus_picture();
}

void Workbench::focus_picture() { is_stepping() ? steps_->setFocus() : canvas_->setFocus(); }

void Workbench::zoom_picture(double factor) { is_stepping() ? steps_->stage().zoom(factor) : canvas_->zoom(factor); }

void Workbench::fit_picture() { is_stepping() ? steps_->stage().fit() : canvas_->fit(); }

/// A wrong result beside the expected one takes the place of the canvas and the inspector.
void Workbench::show_comparison() {
    const bool compares = session_.course.comparison() != nullptr && session_.presentation.view() == MainView::Owners;
    if (compares == !comparison_->isHidden()) return;
    comparison_->setVisible(compares);
    show_panels();
}

void Workbench::show_panels() {
    const bool presents = session_.presentation.is_presenting();
    for (std::size_t index = 0; index < panels_.size(); ++index)
        panels_[index]->setVisible(presents ? index == static_cast<std::size_t>(session_.presentation.panel())
                                            : panels_[index] != panels_.back() || has_results());
    stage_->setVisible(comparison_->isHidden());
    if (!comparison_->isHidden()) top_->widget(1)->hide();
    bottom_->setVisible(!is_stepping() && (!presents || session_.presentation.panel() == PresenterPanel::Source ||
                                           session_.presentation.panel() == PresenterPanel::Results));
    rows_->setOrientation(Qt::Vertical);
    bottom_->setOrientation(presents ? Qt::Vertical : Qt::Horizontal);
    share_room();
}

void Workbench::share_room_with_one_panel() {
    if (bottom_->parentWidget() != rows_) rows_->addWidget(bottom_);
    const int left = std::min(em(this, 22.4), width() / 2);
    const int right = std::min(em(this, session_.presentation.page() == Page::Thread ? 24 : 44), width() * 56 / 100);
    const bool shows_source = session_.presentation.panel() == PresenterPanel::Source;
    const int beside = shows_source ? std::min(std::max(source_->code_size().width(), em(this, 24)), width() / 2)
                                    : std::min(em(this, 30), width() * 3 / 5);
    columns_->setSizes({left, width() - left});
    // Short code with long lines goes below the canvas, where it is whole without wrapping.
    const QSize code = source_->code_size();
    const bool is_below = shows_source && !has_program_ && code.width() > beside && code.height() < height() * 2 / 5;
    rows_->setOrientation(is_below ? Qt::Vertical : Qt::Horizontal);
    rows_->setSizes(is_below ? QList{height() - code.height(), code.height()} : QList{width() - beside, beside});
    top_->setSizes({width() - right, right, width()});
    bottom_->setSizes({height() * 3 / 10, height() * 7 / 10, height() * 7 / 10});
}

/// The height of the source and the results.
int Workbench::height_below() const {
    const int usual = std::clamp(height() / 5, std::min(em(this, 12.4), height() * 3 / 10),
                                 std::max(em(this, 16), height() * 3 / 10));
    const int most = height() * 2 / 5;
    if (is_editing_ || has_program_) return most;
    if (session_.course.lesson() == nullptr) return usual;
    // A lesson's code is meant to be read, unless the step is about a page of the Cost view, which needs the room.
    const int least = has_results() ? usual : em(this, 6);
    const bool is_about_page =
        session_.presentation.view() == MainView::Cost && session_.presentation.panel() == PresenterPanel::Page;
    return is_about_page ? least : std::clamp(source_->code_size().height() - em(this), least, std::max(least, most));
}

void Workbench::share_room() {
    if (session_.presentation.is_presenting()) return share_room_with_one_panel();
    const int left = std::min(em(this, 22.4), width() / 3);
    const bool is_deep = session_.presentation.page() != Page::Thread;
    const int right = is_deep
                          ? std::min(em(this, 44), (width() - left) * 56 / 100)
                          : std::min(std::clamp(width() * 26 / 100, em(this, 19.5), em(this, 26)), width() * 27 / 100);
    const int below = height_below();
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
    QList<int> heights(holder->count(), height() - below);
    heights[holder->indexOf(bottom_)] = below;
    holder->setSizes(heights);
    columns_->setSizes({left, rest});
    top_->setSizes({rest - right, right, rest});
    bottom_->setSizes({program, source, row - source});
}

}  // namespace gridlens::ui
