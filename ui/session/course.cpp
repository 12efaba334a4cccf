#include "ui/session/course.h"

#include <QFileInfo>
#include <QScopedValueRollback>
#include <utility>

#include "ui/session/facts.h"
#include "ui/session/progress.h"
#include "ui/session/session.h"

namespace gridlens::ui {

Course::Course(Session& session) : session_(session) {
    connect(&session.scenario, &ScenarioModel::opened, this, [this] {
        if (!is_opening_) close();
    });
    connect(&session.scenario, &ScenarioModel::draft_changed, this, [this] {
        if (exercise() == nullptr) return;
        remember("answer", QByteArray::fromStdString(session_.scenario.draft().text));
        verdict_.reset();
        Q_EMIT changed();
    });
    // Any new run cancels a check.
    connect(&session.run, &RunModel::started, this, [this] {
        if (std::exchange(is_checking_, false)) Q_EMIT changed();
    });
    connect(&session.run, &RunModel::outcome_changed, this, &Course::facts_changed);
    connect(&session.selection, &SelectionModel::changed, this, &Course::facts_changed);
    connect(&session.review, &Review::changed, this, &Course::facts_changed);
    connect(&session.profiling, &Profiling::profile_changed, this, &Course::facts_changed);
    connect(&session.measuring, &Measuring::times_changed, this, &Course::facts_changed);
    connect(&session.measuring, &Measuring::recordings_changed, this, &Course::facts_changed);
    connect(&session.playback, &Playback::changed, this, &Course::facts_changed);
    connect(&session.program, &ProgramModel::changed, this, &Course::facts_changed);
    connect(&session.stepping, &Stepping::recording_changed, this, &Course::facts_changed);
}

bool Course::open(const QString& path) {
    auto found = course::read_any(path);
    if (std::holds_alternative<Scenario>(found)) return false;
    start(std::move(found), course::is_built_in(path) ? path : QFileInfo(path).absoluteFilePath());
    progress::note_own_path(path_);
    if (const QString folder = progress::folder_of(path_); !folder.isEmpty())
        own_syllabus_ = course::read_syllabus(folder);
    if (lesson() != nullptr) {
        show_step(0);
        return true;
    }
    hints_shown_ = std::min<std::size_t>(progress::recall(path_, "hints").toUInt(), exercise()->hints.size());
    const QVariant answer = progress::recall(path_, "answer");
    show({exercise()->start, {}, {}, {}});
    if (answer.isValid()) {
        Source source = exercise()->start.source;
        source.text = answer.toByteArray().toStdString();
        session_.scenario.edit_source(source);
    }
    return true;
}

void Course::open_answer(const course::Exercise& exercise, const QString& student, const Source& answer,
                         const Verdict& verdict) {
    start(exercise, {});
    student_ = student;
    Scenario scenario = verdict.failing.value_or(exercise.start);
    scenario.source = answer;
    show({scenario, {}, {}, {}});
    take(verdict);
}

void Course::start(std::variant<Scenario, course::Lesson, course::Exercise> contents, const QString& path) {
    open_ = std::move(contents);
    path_ = path;
    student_.clear();
    own_syllabus_.reset();
    verdict_.reset();
    comparison_.reset();
    asked_.clear();
    step_ = hints_shown_ = 0;
    is_checking_ = false;
    session_.worker.cancel(JobKind::Judge);
    session_.review.set_offers_remedies(exercise() == nullptr);
    session_.document.set_backed_up(exercise() == nullptr);
}

void Course::close() {
    start(Scenario(), {});
    session_.scenario.set_title_is_fixed(false);
    Q_EMIT changed();
}

std::optional<course::CourseItem> Course::following() const {
    if (course::is_built_in(path_)) return course::built_in_syllabus().after(path_);
    return own_syllabus_ ? own_syllabus_->after(path_) : std::nullopt;
}

void Course::remember(const char* what, const QVariant& value) const {
    if (!path_.isEmpty()) progress::remember(path_, what, value);
}

QString Course::title() const {
    return lesson() != nullptr     ? wording::in_language(lesson()->title)
           : exercise() != nullptr ? wording::in_language(exercise()->title)
                                   : QString();
}

QString Course::with_facts(const QString& text) const { return ui::with_facts(session_, text); }

void Course::show(const course::LessonStep& step) {
    const QScopedValueRollback opening(is_opening_, true);
    session_.step_display.show(step, title(), course::is_built_in(path_));
    session_.scenario.set_title_is_fixed(true);
    Q_EMIT changed();
}

void Course::show_step(std::size_t step) {
    if (lesson() == nullptr || step >= lesson()->steps.size()) return;
    if (step == step_ + 1)
        for (const auto& [language, question] : lesson()->steps[step_].question)
            asked_[QString::fromStdString(question)] = with_facts(QString::fromStdString(question));
    step_ = step;
    if (is_at_last_step()) remember("done", true);
    show(lesson()->steps[step]);
}

QString Course::asked() const {
    if (lesson() == nullptr || step_ == 0) return {};
    const QString question = wording::in_language(lesson()->steps[step_ - 1].question);
    return asked_.contains(question) ? asked_.at(question) : with_facts(question);
}

bool Course::differs_from_step() const {
    if (lesson() == nullptr) return false;
    const Scenario& written = lesson()->steps[step_].scenario;
    const Scenario& now = session_.scenario.current();
    return session_.scenario.draft().text != written.source.text ||
           (!session_.run.busy() && !now.recorded && !lesson()->steps[step_].runs_program &&
            (now.launch != written.launch || now.scalars != written.scalars));
}

bool Course::hides_results() const {
    return lesson() != nullptr && lesson()->steps[step_].lesson_view.hides_results && !differs_from_step() &&
           !session_.run.failure();
}

void Course::reset() {
    if (lesson() != nullptr) show_step(step_);
    if (exercise() == nullptr) return;
    // The text is restored as an edit, so that the user can undo it.
    session_.scenario.edit_source(exercise()->start.source);
}

void Course::show_hint() {
    if (exercise() == nullptr || hints_shown_ == exercise()->hints.size()) return;
    remember("hints", static_cast<uint>(++hints_shown_));
    Q_EMIT changed();
}

void Course::dismiss_comparison() {
    comparison_.reset();
    Q_EMIT changed();
}

void Course::check() {
    if (exercise() == nullptr) return;
    // A run that is waiting for a pause in the typing would cancel the check when it starts, so it starts now.
    if (session_.run.busy()) session_.run.rerun();
    is_checking_ = true;
    session_.worker.submit(
        JobKind::Judge, [this, start = exercise()->start, goal = exercise()->goal, answer = session_.scenario.draft()](
                            Runner& runner, const std::stop_token& stop) {
            Verdict verdict;
            try {
                verdict = Judge(runner, start, goal).judge(answer, stop);
            } catch (const Error& error) {
                verdict = {Verdict::CannotRun, 0, {}, error};
            }
            return [this, verdict] { take(verdict); };
        });
    Q_EMIT changed();
}

void Course::take(const Verdict& verdict) {
    is_checking_ = false;
    if (verdict.kind == Verdict::Passed) remember("done", true);
    if (verdict.failing) session_.scenario.adopt(*verdict.failing);
    if (verdict.kind == Verdict::TooManySectors || verdict.kind == Verdict::TooManyWavefronts)
        session_.presentation.show_page(Page::Warp);
    if (verdict.result) {
        session_.presentation.show_view(MainView::Owners);
        session_.view.change([](View& view) { view.highlights_differences = true; });
    }
    comparison_ = verdict.result;
    verdict_ = verdict;
    Q_EMIT changed();
}

}  // namespace gridlens::ui
