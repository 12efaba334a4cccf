#include "ui/views/course/course_panel.h"

#include <QEvent>
#include <QScrollArea>

#include "ui/course/grading.h"
#include "ui/paint/colours.h"
#include "ui/session/course.h"
#include "ui/widgets/basics.h"
#include "ui/wording/markup.h"
#include "ui/wording/verdicts.h"

namespace gridlens::ui {
namespace {

QString labelled(const QString& label, const QString& html, const char* between) {
    if (html.isEmpty()) return {};
    return QStringLiteral("<span style=\"color:%1\">%2</span>%3%4")
        .arg(Colours::current().muted.name(), label, QLatin1String(between), html);
}

}  // namespace

CoursePanel::CoursePanel(Course& course, QWidget* parent)
    : QWidget(parent),
      course_(course),
      title_(make_label({}, "number")),
      place_(make_label({}, "muted")),
      asked_(make_paragraph({}, "asked")),
      text_(make_paragraph({}, "lesson")),
      aside_(make_paragraph()),
      reset_(make_tool({})),
      minor_(make_tool({})),
      main_(make_tool({}, "fix")),
      close_(make_tool(QStringLiteral("✕"))) {
    setObjectName("course");
    set_role(this, "course");
    setAttribute(Qt::WA_StyledBackground);
    place_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    reset_->setObjectName("reset");
    minor_->setObjectName("back or hint");
    main_->setObjectName("next or check");
    close_->setAccessibleName(tr("Close"));
    for (QLabel* words : {asked_, text_, aside_}) {
        words->setTextFormat(Qt::RichText);
        words->setAlignment(Qt::AlignTop);
    }
    aside_->setMargin(5);
    aside_->setIndent(4);
    QWidget* heading = boxed("panel", QBoxLayout::LeftToRight, {title_, place_, reset_, minor_, main_, close_}, 8);
    static_cast<QBoxLayout*>(heading->layout())->setStretchFactor(place_, 1);
    QWidget* answer = boxed("panel", QBoxLayout::TopToBottom, {asked_, text_}, 2);
    static_cast<QBoxLayout*>(answer->layout())->addStretch(1);
    QWidget* both = boxed("panel", QBoxLayout::LeftToRight, {answer, aside_}, 16);
    static_cast<QBoxLayout*>(both->layout())->setStretch(0, 69);
    static_cast<QBoxLayout*>(both->layout())->setStretch(1, 31);
    words_ = static_cast<QScrollArea*>(scrolling(both));
    words_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 4, 8, 8);
    column->setSpacing(3);
    column->addWidget(heading);
    column->addWidget(words_);

    connect(reset_, &QPushButton::clicked, this, [&course] { course.reset(); });
    connect(close_, &QPushButton::clicked, this, [&course] { course.close(); });
    connect(minor_, &QPushButton::clicked, this,
            [this, &course] { course.exercise() != nullptr ? course.show_hint() : Q_EMIT move_requested(false); });
    connect(main_, &QPushButton::clicked, this, [this, &course] {
        course.exercise() != nullptr && !(course.has_passed() && course.following()) ? course.check()
                                                                                     : Q_EMIT move_requested(true);
    });
    connect(&course, &Course::changed, this, &CoursePanel::refresh);
    connect(&course, &Course::facts_changed, this, &CoursePanel::refresh);
    refresh();
}

bool CoursePanel::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show) fit_words();
    if (event->type() == QEvent::StyleChange)
        QMetaObject::invokeMethod(this, &CoursePanel::refresh, Qt::QueuedConnection);
    return QWidget::event(event);
}

/// Words that would leave the picture no room get a scroll bar.
void CoursePanel::fit_words() {
    const QMargins margins = layout()->contentsMargins();
    // Layouts and widgets both remember the heights of the previous step's words until the next event.
    for (QLayout* each : words_->findChildren<QLayout*>()) each->invalidate();
    for (QWidget* each : words_->widget()->findChildren<QWidget*>()) each->updateGeometry();
    const int wanted = words_->widget()->heightForWidth(width() - margins.left() - margins.right());
    const int most = window()->height() * 2 / 5;
    words_->setVerticalScrollBarPolicy(wanted > most ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    words_->setFixedHeight(std::min(wanted, most));
}

void CoursePanel::refresh() {
    setVisible(course_.lesson() != nullptr || course_.exercise() != nullptr);
    if (isHidden()) return;
    title_->setText(title_->fontMetrics().elidedText(course_.title(), Qt::ElideRight, em(this, 30)));
    course_.lesson() != nullptr ? show_lesson() : show_exercise();
    for (QLabel* words : {asked_, aside_}) words->setVisible(!words->text().isEmpty());
    fit_words();
}

QString CoursePanel::name_of_following() const {
    const std::optional<course::CourseItem> following = course_.following();
    main_->setToolTip(following ? following->title.toHtmlEscaped() : QString());
    return !following ? QString() : following->is_exercise ? tr("Next exercise") : tr("Next lesson");
}

void CoursePanel::show_lesson() {
    const course::Lesson& lesson = *course_.lesson();
    const course::LessonStep& step = lesson.steps[course_.step()];
    const auto filled = [&](const course::LocalizedText& words) {
        return wording::lesson_html(course_.with_facts(wording::in_language(words)));
    };
    const QString place = tr("Step %1 of %2").arg(course_.step() + 1).arg(lesson.steps.size());
    place_->setText(
        course_.differs_from_step() ? tr("%1, changed: the numbers update, but the text does not").arg(place) : place);
    asked_->setText(labelled(tr("The question was:"), wording::lesson_html(course_.asked()), " "));
    text_->setText(filled(step.text));
    const bool sums_up = course_.is_at_last_step() && !lesson.summary.empty();
    QStringList aside{labelled(tr("Think first:"), filled(step.question), " "),
                      labelled(tr("Remember:"), sums_up ? filled(lesson.summary) : QString(), " ")};
    aside.removeAll(QString());
    aside_->setText(aside.join(QStringLiteral("<br>")));
    set_role(aside_, sums_up ? "summary" : "question");
    reset_->setText(tr("Reset"));
    minor_->setText(tr("Back"));
    minor_->setEnabled(course_.step() != 0);
    main_->setToolTip({});
    main_->setText(course_.is_at_last_step() ? name_of_following() : step.question.empty() ? tr("Next") : tr("Reveal"));
    main_->setVisible(!main_->text().isEmpty());
}

void CoursePanel::show_exercise() {
    const course::Exercise& exercise = *course_.exercise();
    QStringList lines{wording::lesson_html(wording::in_language(exercise.task))};
    for (std::size_t index = 0; index < course_.hints_shown(); ++index)
        lines << labelled(tr("Hint %1:").arg(index + 1),
                          wording::lesson_html(wording::in_language(exercise.hints[index])), " ");
    asked_->clear();
    text_->setText(lines.join(QStringLiteral("<br>")));
    place_->setText(course_.student().isEmpty() ? tr("Exercise") : tr("The answer of %1").arg(course_.student()));
    const std::optional<Verdict>& verdict = course_.verdict();
    aside_->setText(verdict
                        ? course::sign_of(verdict->kind) + ' ' + wording::describe(*verdict).left(400).toHtmlEscaped()
                        : QString());
    set_role(aside_, course_.has_passed() ? "passed" : "failed");
    reset_->setText(tr("Start over"));
    minor_->setText(tr("Hint"));
    minor_->setEnabled(course_.hints_shown() < exercise.hints.size());
    main_->setToolTip({});
    const QString following = course_.has_passed() ? name_of_following() : QString();
    main_->setText(!following.isEmpty() ? following : course_.is_checking() ? tr("Checking…") : tr("Check"));
    main_->show();
}

}  // namespace gridlens::ui
