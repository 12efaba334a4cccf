#include "ui/views/course/comparison_panel.h"

#include <QPainter>

#include "ui/paint/colours.h"
#include "ui/paint/comparison_figure.h"
#include "ui/session/course.h"
#include "ui/session/presentation_model.h"
#include "ui/session/view_model.h"
#include "ui/widgets/basics.h"
#include "ui/wording/verdicts.h"

namespace gridlens::ui {

ComparisonPanel::ComparisonPanel(const Models& models, QWidget* parent)
    : QWidget(parent),
      models_(models),
      figure_(new QWidget),
      words_(make_paragraph()),
      stale_(make_label(tr("From the last check"), "warning")) {
    setObjectName("comparison");
    setMinimumSize(1, 1);
    QPushButton* owner = make_tool(tr("Who wrote it?"));
    QPushButton* steps = make_tool(tr("Step through it"));
    QPushButton* close = make_tool(QStringLiteral("✕"));
    close->setAccessibleName(tr("Close the comparison"));
    actions_ = boxed("panel", QBoxLayout::LeftToRight, {owner, steps}, 6);
    auto* below = new QHBoxLayout;
    below->addWidget(words_, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{stale_, actions_, close})
        below->addWidget(part, 0, Qt::AlignBottom);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 12, 6);
    column->addWidget(figure_, 1);
    column->addLayout(below);

    connect(owner, &QPushButton::clicked, this, [this] {
        select_first_wrong();
        models_.course.dismiss_comparison();
    });
    connect(steps, &QPushButton::clicked, this, [this] {
        select_first_wrong();
        models_.presentation.show_view(MainView::Steps);
    });
    connect(close, &QPushButton::clicked, this, [this] { models_.course.dismiss_comparison(); });
    connect(&models.course, &Course::changed, this, &ComparisonPanel::refresh);
    refresh();
}

void ComparisonPanel::refresh() {
    const ResultComparison* result = models_.course.comparison();
    if (result == nullptr) return;
    words_->setText(wording::describe(*result).join('\n'));
    // After an edit, the canvas and the steps belong to other code.
    actions_->setVisible(models_.course.verdict().has_value());
    stale_->setVisible(!models_.course.verdict());
    update();
}

void ComparisonPanel::select_first_wrong() {
    const ResultComparison& result = *models_.course.comparison();
    models_.view.reveal({ElementRef{result.difference.buffer, result.wrong().first}});
}

void ComparisonPanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), Colours::current().panel);
    if (const ResultComparison* result = models_.course.comparison())
        comparison_figure(*result, figure_->geometry(), font()).paint(painter, font());
}

}  // namespace gridlens::ui
