#include "ui/session/lesson_draft.h"

#include <QFile>
#include <algorithm>

#include "ui/files/scenario_file.h"
#include "ui/session/progress.h"
#include "ui/session/step_display.h"

namespace gridlens::ui {
namespace {

template <class Lesson>
auto& words_in(Lesson& lesson, std::size_t step, LessonDraft::Field field) {
    using enum LessonDraft::Field;
    return field == Title     ? lesson.title
           : field == Summary ? lesson.summary
           : field == Text    ? lesson.steps[step].text
                              : lesson.steps[step].question;
}

}  // namespace

/// Holds the whole lesson before and after. That is cheap, since steps share their pictures and arrays.
class LessonDraft::Change : public QUndoCommand {
public:
    Change(LessonDraft& draft, State after, QString typed_field)
        : draft_(draft), before_(draft.state_), after_(std::move(after)), typed_field_(std::move(typed_field)) {}

    void undo() override { draft_.take(before_); }
    void redo() override { draft_.take(after_); }
    [[nodiscard]] int id() const override { return typed_field_.isEmpty() ? -1 : 0; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& later = static_cast<const Change&>(*other);
        if (later.typed_field_ != typed_field_) return false;
        after_ = later.after_;
        return true;
    }

private:
    LessonDraft& draft_;
    State before_, after_;
    QString typed_field_;
};

LessonDraft::LessonDraft(StepDisplay& display)
    : display_(display), backup_(QStringLiteral("unsaved-lessons"), [this](const std::optional<Error>& failure) {
          QMetaObject::invokeMethod(
              this,
              [this, failure] {
                  if (std::exchange(why_no_backup_, failure).has_value() != failure.has_value()) Q_EMIT changed();
              },
              Qt::QueuedConnection);
      }) {
    abandoned_ = backup_.find_abandoned();
}

void LessonDraft::start() {
    close();
    state_ = {{{}, {display_.capture()}}};
    Q_EMIT changed();
}

void LessonDraft::open(course::Lesson lesson, const QString& path, std::size_t step) {
    close();
    state_ = {std::move(lesson), step};
    path_ = path;
    choose_step(step);
}

void LessonDraft::save(const QString& path) {
    if (!files::is_scenario_file(path)) throw Error(ErrorKind::NotForCourses, {path.toStdString()});
    course::write_lesson(state_.lesson, path);
    path_ = path;
    progress::note_own_path(path);
    history_.setClean();
    backup_.drop();
    Q_EMIT changed();
}

void LessonDraft::close() {
    state_ = {};
    history_.clear();
    path_.clear();
    backup_.drop();
    Q_EMIT changed();
}

bool LessonDraft::holds(const Source& source) const {
    return std::ranges::any_of(
        state_.lesson.steps, [&](const course::LessonStep& each) { return each.scenario.source.text == source.text; });
}

QString LessonDraft::words(Field field, const std::string& language) const {
    const course::LocalizedText& all = words_in(state_.lesson, state_.step, field);
    return all.contains(language) ? QString::fromStdString(all.at(language)) : QString();
}

void LessonDraft::show_step() {
    display_.show(state_.lesson.steps[state_.step], wording::in_language(state_.lesson.title), false);
}

void LessonDraft::choose_step(std::size_t step) {
    if (step >= state_.lesson.steps.size()) return;
    state_.step = step;
    show_step();
    Q_EMIT changed();
}

void LessonDraft::edit(const std::function<void(State&)>& change, const QString& typed_field) {
    if (lesson() == nullptr) return;
    State after = state_;
    change(after);
    if (after.lesson == state_.lesson) return;
    history_.push(new Change(*this, std::move(after), typed_field));
    Q_EMIT changed();
}

void LessonDraft::take(State state) {
    state_ = std::move(state);
    backup_.keep([lesson = state_.lesson](const QString& copy) { course::write_lesson(lesson, copy); });
    Q_EMIT changed();
}

void LessonDraft::add_step() {
    edit([&](State& state) {
        state.lesson.steps.insert(state.lesson.steps.begin() + static_cast<std::ptrdiff_t>(++state.step),
                                  display_.capture());
    });
}

void LessonDraft::update_step() {
    edit([&](State& state) {
        course::LessonStep& step = state.lesson.steps[state.step];
        const course::LessonStep shown = display_.capture();
        // The editor does not run a step's program by itself, which must not count as the author's choice.
        step.runs_program = shown.runs_program || (step.runs_program && step.scenario.source == shown.scenario.source);
        if (step.scenario != shown.scenario) step.claims.clear();
        step.scenario = shown.scenario;
        const bool hides_results = step.lesson_view.hides_results;
        step.lesson_view = shown.lesson_view;
        step.lesson_view.hides_results = hides_results;
    });
}

void LessonDraft::hide_results(bool hides) {
    edit([&](State& state) { state.lesson.steps[state.step].lesson_view.hides_results = hides; });
}

void LessonDraft::move_step(bool is_later) {
    edit([&](State& state) {
        const std::size_t other = is_later ? state.step + 1 : state.step - 1;
        if (other >= state.lesson.steps.size()) return;
        std::swap(state.lesson.steps[state.step], state.lesson.steps[other]);
        state.step = other;
    });
}

void LessonDraft::delete_step() {
    if (state_.lesson.steps.size() < 2) return;
    edit([](State& state) {
        state.lesson.steps.erase(state.lesson.steps.begin() + static_cast<std::ptrdiff_t>(state.step));
        state.step = std::min(state.step, state.lesson.steps.size() - 1);
    });
}

void LessonDraft::set_words(Field field, const std::string& language, const QString& text) {
    edit(
        [&](State& state) {
            course::LocalizedText& all = words_in(state.lesson, state.step, field);
            all[language] = text.toStdString();
            // A language with no words falls back on the other.
            if (text.isEmpty()) all.erase(language);
        },
        QStringLiteral("%1 %2 %3").arg(static_cast<int>(field)).arg(state_.step).arg(QString::fromStdString(language)));
}

void LessonDraft::restore_abandoned() {
    auto found = course::read_any(abandoned_.value());
    if (!std::holds_alternative<course::Lesson>(found)) return discard_abandoned();
    open(std::get<course::Lesson>(std::move(found)), {}, 0);
    history_.resetClean();
    backup_.adopt(*abandoned_);
    abandoned_ = backup_.find_abandoned();
    Q_EMIT changed();
}

void LessonDraft::discard_abandoned() {
    QFile::remove(abandoned_.value());
    abandoned_ = backup_.find_abandoned();
    Q_EMIT changed();
}

}  // namespace gridlens::ui
