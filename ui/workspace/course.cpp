#include "ui/workspace/course.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QScopedValueRollback>
#include <QSettings>
#include <utility>

#include "ui/workspace/program.h"
#include "ui/workspace/sights.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

bool is_built_in(const QString& path) { return path.startsWith(':'); }

/// Where progress is remembered.
QString key_of(const QString& path, const char* what) {
    const QString name =
        is_built_in(path)
            ? path.section('/', 1, 1) + '-' + files::short_name(path)
            : QString(QCryptographicHash::hash(QFileInfo(path).absoluteFilePath().toUtf8(), QCryptographicHash::Sha1)
                          .toHex());
    return QStringLiteral("progress/%1/%2").arg(name, QLatin1String(what));
}

}  // namespace

Course::Course(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::opened, this, [this] {
        if (!is_opening_) close();
    });
    // After the canvas has taken the new trace, which resets its zoom.
    connect(&workspace, &Workspace::outcome_changed, this, &Course::follow_run, Qt::QueuedConnection);
    connect(&workspace, &Workspace::draft_changed, this, [this] {
        if (exercise() == nullptr) return;
        QSettings().setValue(key_of(path_, "answer"), QByteArray::fromStdString(workspace_.draft().text));
        verdict_.reset();
        Q_EMIT workspace_.course_changed();
    });
    // Any new run cancels a check.
    connect(&workspace, &Workspace::scenario_changed, this, [this] {
        if (workspace_.busy() && std::exchange(is_checking_, false)) Q_EMIT workspace_.course_changed();
    });
}

bool Course::open(const QString& path, const QStringList& further) {
    auto found = files::read_any(path);
    if (std::holds_alternative<Scenario>(found)) return false;
    open_ = std::move(found);
    further_ = further;
    path_ = path;
    verdict_.reset();
    if (lesson() != nullptr) {
        show_step(0);
        return true;
    }
    Scenario start = exercise()->start;
    const QVariant answer = QSettings().value(key_of(path_, "answer"));
    prepare_sight(workspace_, {});
    show(start, ViewMode::Data);
    if (answer.isValid()) {
        start.source.text = answer.toByteArray().toStdString();
        workspace_.edit_source(start.source);
    }
    return true;
}

void Course::close() {
    open_ = Scenario();
    awaits_trace_ = is_checking_ = false;
    workspace_.cancel(JobKind::Judge);
    Q_EMIT workspace_.course_changed();
}

QString Course::title() const {
    return lesson() != nullptr     ? wording::in_language(lesson()->title)
           : exercise() != nullptr ? wording::in_language(exercise()->title)
                                   : QString();
}

void Course::show(Scenario scenario, ViewMode mode) {
    const QScopedValueRollback opening(is_opening_, true);
    workspace_.open(std::move(scenario), title(), mode);
    Q_EMIT workspace_.course_changed();
}

void Course::show_step(std::size_t step) {
    step_ = step;
    const files::LessonStep& shown = lesson()->steps[step];
    if (step + 1 == lesson()->steps.size()) QSettings().setValue(key_of(path_, "done"), true);
    show(shown.scenario, mode_of(shown.sight));
    prepare_sight(workspace_, shown.sight);
    awaits_trace_ = true;
    // Host code from anyone else's file waits for the user to run it.
    if (shown.runs_program && is_built_in(path_)) workspace_.program().run();
}

void Course::follow_run() {
    if (!awaits_trace_ || workspace_.busy() || workspace_.trace() == nullptr) return;
    awaits_trace_ = false;
    show_sight(workspace_, lesson()->steps[step_].sight);
}

bool Course::has_strayed() const {
    if (lesson() == nullptr || workspace_.busy()) return false;
    const Scenario& written = lesson()->steps[step_].scenario;
    const Scenario& now = workspace_.scenario();
    return workspace_.draft().text != written.source.text ||
           (!now.recorded && !lesson()->steps[step_].runs_program &&
            (now.launch != written.launch || now.scalars != written.scalars));
}

void Course::reset() {
    if (lesson() != nullptr) show_step(step_);
    if (exercise() == nullptr) return;
    // As an edit, so that it can be undone.
    workspace_.edit_source(exercise()->start.source);
}

void Course::next() {
    if (!has_next()) return;
    if (step_ + 1 < lesson()->steps.size()) return show_step(step_ + 1);
    open(QString(further_.front()), further_.mid(1));
}

void Course::back() {
    if (lesson() != nullptr && step_ > 0) show_step(step_ - 1);
}

bool Course::is_done(const QString& path) { return QSettings().value(key_of(path, "done")).toBool(); }

std::size_t Course::hints_shown() const {
    return exercise() == nullptr
               ? 0
               : std::min<std::size_t>(QSettings().value(key_of(path_, "hints")).toUInt(), exercise()->hints.size());
}

void Course::show_hint() {
    QSettings().setValue(key_of(path_, "hints"), static_cast<uint>(hints_shown() + 1));
    Q_EMIT workspace_.course_changed();
}

void Course::check() {
    if (exercise() == nullptr) return;
    // An edit that still waits for a pause in the typing would cancel the check.
    if (workspace_.busy()) workspace_.rerun();
    is_checking_ = true;
    workspace_.in_background(JobKind::Judge,
                             [this, start = exercise()->start, goal = exercise()->goal, answer = workspace_.draft()](
                                 Runner& runner, const std::stop_token& stop) {
                                 Verdict verdict;
                                 try {
                                     verdict = Judge(runner, start, goal).judge(answer, stop);
                                 } catch (const Error& error) {
                                     verdict = {Verdict::CannotRun, 0, {}, error};
                                 }
                                 return [this, verdict] { take(verdict); };
                             });
    Q_EMIT workspace_.course_changed();
}

void Course::take(const Verdict& verdict) {
    is_checking_ = false;
    if (verdict.kind == Verdict::Passed) QSettings().setValue(key_of(path_, "done"), true);
    if (verdict.failing) workspace_.adopt(*verdict.failing);
    if (verdict.kind == Verdict::TooManySectors || verdict.kind == Verdict::TooManyWavefronts)
        workspace_.show_page(Page::Warp);
    if (verdict.kind == Verdict::WrongResult)
        workspace_.change_view([](View& view) { view.lights_differences = true; });
    verdict_ = verdict;
    Q_EMIT workspace_.course_changed();
}

}  // namespace gridlens::ui
