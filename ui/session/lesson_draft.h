#pragma once

#include <QObject>
#include <QUndoStack>

#include "ui/course/course_file.h"
#include "ui/session/backup.h"

namespace gridlens::ui {

class StepDisplay;

/// The lesson that is being edited. It stays open while the author opens other kernels to make steps of.
class LessonDraft : public QObject {
    Q_OBJECT

public:
    enum class Field { Title, Text, Question, Summary };

    explicit LessonDraft(StepDisplay& display);

    /// Starts a lesson whose first step is what the window shows.
    void start();
    /// `path` is where it will be saved. Empty means that the author has yet to choose.
    void open(course::Lesson lesson, const QString& path, std::size_t step);
    void save(const QString& path);
    /// Drops any unsaved changes.
    void close();

    /// Null while no lesson is being edited.
    [[nodiscard]] const course::Lesson* lesson() const {
        return state_.lesson.steps.empty() ? nullptr : &state_.lesson;
    }
    [[nodiscard]] std::size_t step() const { return state_.step; }
    [[nodiscard]] const QString& path() const { return path_; }
    [[nodiscard]] bool is_modified() const { return lesson() != nullptr && !history_.isClean(); }
    /// Whether some step has that source, so that leaving it loses nothing.
    [[nodiscard]] bool holds(const Source& source) const;
    [[nodiscard]] QString words(Field field, const std::string& language) const;
    [[nodiscard]] QUndoStack& history() { return history_; }

    /// Also puts the step on the screen.
    void choose_step(std::size_t step);
    /// Adds what the window shows, after the chosen step.
    void add_step();
    /// Gives the chosen step what the window shows, and keeps its words.
    void update_step();
    void hide_results(bool hides);
    void move_step(bool is_later);
    void delete_step();
    /// Successive changes to the same field are undone together.
    void set_words(Field field, const std::string& language, const QString& text);

    /// A lesson that was left unsaved by a crash, and that the user has not yet restored or discarded.
    [[nodiscard]] const std::optional<QString>& abandoned() const { return abandoned_; }
    void restore_abandoned();
    void discard_abandoned();
    [[nodiscard]] const std::optional<Error>& why_no_backup() const { return why_no_backup_; }

    /// Brings a window that has just been made up to date.
    void announce() { Q_EMIT changed(); }

Q_SIGNALS:
    void changed();

private:
    struct State {
        course::Lesson lesson;
        std::size_t step = 0;
    };
    class Change;

    void edit(const std::function<void(State&)>& change, const QString& typed_field = {});
    void take(State state);
    void show_step();

    StepDisplay& display_;
    State state_;
    QString path_;
    std::optional<QString> abandoned_;
    std::optional<Error> why_no_backup_;
    QUndoStack history_;
    Backup backup_;
};

}  // namespace gridlens::ui
