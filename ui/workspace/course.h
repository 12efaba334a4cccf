#pragma once

#include <QObject>

#include "ui/files/course_file.h"
#include "ui/workspace/view.h"

namespace gridlens::ui {

class Workspace;

/// The open lesson or exercise. `Workspace::course_changed` announces each change. Opening anything else closes it.
class Course : public QObject {
public:
    explicit Course(Workspace& workspace);

    /// False, and nothing changes, for a plain scenario. `further` are the lessons that follow it in a track.
    bool open(const QString& path, const QStringList& further = {});
    void close();
    /// The step or the exercise as it was written.
    void reset();

    [[nodiscard]] const files::Lesson* lesson() const { return std::get_if<files::Lesson>(&open_); }
    [[nodiscard]] std::size_t step() const { return step_; }
    [[nodiscard]] bool has_next() const {
        return lesson() != nullptr && (step_ + 1 < lesson()->steps.size() || !further_.isEmpty());
    }
    /// Whether the user has changed the launch or the text, so that the words may no longer fit.
    [[nodiscard]] bool has_strayed() const;
    void next();
    void back();

    [[nodiscard]] const files::Exercise* exercise() const { return std::get_if<files::Exercise>(&open_); }
    /// Opens the smallest case that fails.
    void check();
    void show_hint();
    [[nodiscard]] bool is_checking() const { return is_checking_; }
    [[nodiscard]] const std::optional<Verdict>& verdict() const { return verdict_; }
    [[nodiscard]] std::size_t hints_shown() const;
    /// An exercise that has been solved, or a lesson that has been seen to its end.
    [[nodiscard]] static bool is_done(const QString& path);

    [[nodiscard]] QString title() const;

private:
    void show(Scenario scenario, ViewMode mode);
    void show_step(std::size_t step);
    void follow_run();
    void take(const Verdict& verdict);

    Workspace& workspace_;
    std::variant<Scenario, files::Lesson, files::Exercise> open_;
    QString path_;
    QStringList further_;
    std::size_t step_ = 0;
    bool is_opening_ = false, awaits_trace_ = false, is_checking_ = false;
    std::optional<Verdict> verdict_;
};

}  // namespace gridlens::ui
