#include "ui/panels/course_panel.h"

#include <QPushButton>
#include <QRegularExpression>
#include <QVBoxLayout>

#include "ui/style/widgets.h"
#include "ui/wording/verdicts.h"
#include "ui/workspace/course.h"
#include "ui/workspace/facts.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

/// Backticks mark code. Nothing else in a file's text becomes markup.
QString with_code(const QString& text) {
    static const QRegularExpression code(QStringLiteral("`([^`]+)`"));
    return text.toHtmlEscaped().replace(code, QStringLiteral("<code>\\1</code>"));
}

}  // namespace

CoursePanel::CoursePanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      title_(make_label({}, "number")),
      place_(make_label({}, "muted")),
      text_(make_paragraph({}, "lesson")),
      question_(make_paragraph()),
      reset_(new QPushButton),
      minor_(new QPushButton),
      main_(new QPushButton),
      close_(new QPushButton(QStringLiteral("✕"))) {
    setObjectName("course");
    set_role(this, "course");
    setAttribute(Qt::WA_StyledBackground);
    place_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    reset_->setObjectName("reset");
    minor_->setObjectName("back or hint");
    main_->setObjectName("next or check");
    close_->setAccessibleName(tr("Close"));
    auto* heading = new QHBoxLayout;
    heading->setSpacing(6);
    heading->addWidget(title_);
    heading->addSpacing(6);
    heading->addWidget(place_, 1);
    for (QPushButton* button : {reset_, minor_, main_, close_}) {
        set_role(button, button == main_ ? "fix" : "tool");
        button->setFocusPolicy(Qt::TabFocus);
        heading->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 4, 8, 7);
    column->setSpacing(2);
    column->addLayout(heading);
    for (QLabel* words : {text_, question_}) {
        words->setTextFormat(Qt::RichText);
        column->addWidget(words);
    }

    Course& course = workspace.course();
    connect(reset_, &QPushButton::clicked, this, [&course] { course.reset(); });
    connect(close_, &QPushButton::clicked, this, [&course] { course.close(); });
    connect(minor_, &QPushButton::clicked, this,
            [this, &course] { course.exercise() != nullptr ? course.show_hint() : Q_EMIT move_requested(false); });
    connect(main_, &QPushButton::clicked, this,
            [this, &course] { course.exercise() != nullptr ? course.check() : Q_EMIT move_requested(true); });
    for (const auto changed :
         {&Workspace::course_changed, &Workspace::outcome_changed, &Workspace::selection_changed,
          &Workspace::review_changed, &Workspace::profile_changed, &Workspace::times_changed,
          &Workspace::recordings_changed, &Workspace::playback_changed, &Workspace::program_changed})
        connect(&workspace, changed, this, &CoursePanel::refresh);
    refresh();
}

void CoursePanel::refresh() {
    const Course& course = workspace_.course();
    setVisible(course.lesson() != nullptr || course.exercise() != nullptr);
    if (isHidden()) return;
    title_->setText(fontMetrics().elidedText(course.title(), Qt::ElideRight, em(this, 28)));
    course.lesson() != nullptr ? show_lesson() : show_exercise();
    question_->setVisible(!question_->text().isEmpty());
}

void CoursePanel::show_lesson() {
    const Course& course = workspace_.course();
    const files::LessonStep& step = course.lesson()->steps[course.step()];
    const auto filled = [&](const files::Words& words) {
        return with_code(with_facts(workspace_, wording::in_language(words)));
    };
    const QString place = tr("Step %1 of %2").arg(course.step() + 1).arg(course.lesson()->steps.size());
    place_->setText(course.has_strayed() ? tr("%1, changed: the numbers follow, but the words may not").arg(place)
                                         : place);
    text_->setText(filled(step.text));
    question_->setText(filled(step.question));
    set_role(question_, "question");
    reset_->setText(tr("Reset"));
    minor_->setText(tr("Back"));
    minor_->setEnabled(course.step() != 0);
    const bool is_last = course.step() + 1 == course.lesson()->steps.size();
    main_->setText(is_last ? tr("Next lesson") : step.question.empty() ? tr("Next") : tr("Reveal"));
    main_->setVisible(course.has_next());
}

void CoursePanel::show_exercise() {
    const Course& course = workspace_.course();
    const files::Exercise& exercise = *course.exercise();
    QStringList lines{with_code(wording::in_language(exercise.task))};
    for (std::size_t index = 0; index < course.hints_shown(); ++index)
        lines << tr("Hint %1: %2")
                     .arg(QString::number(index + 1), with_code(wording::in_language(exercise.hints[index])));
    text_->setText(lines.join(QStringLiteral("<br>")));
    place_->setText(tr("Exercise"));
    const std::optional<Verdict>& verdict = course.verdict();
    const bool has_passed = verdict && verdict->kind == Verdict::Passed;
    question_->setText(verdict ? (has_passed ? QStringLiteral("✓ ") : QStringLiteral("✕ ")) +
                                     wording::describe(*verdict).left(400).toHtmlEscaped()
                               : QString());
    set_role(question_, has_passed ? "good" : "error");
    reset_->setText(tr("Start over"));
    minor_->setText(tr("Hint"));
    minor_->setEnabled(course.hints_shown() < exercise.hints.size());
    main_->setText(course.is_checking() ? tr("Checking…") : tr("Check"));
    main_->show();
}

}  // namespace gridlens::ui
