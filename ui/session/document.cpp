#include "ui/session/document.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>

#include "gpu/source/whole_file.h"
#include "ui/files/scenario_file.h"
#include "ui/files/source_file.h"
#include "ui/session/scenario_model.h"

namespace gridlens::ui {
namespace {

/// Returns an empty hash while the file is missing, as it is for a moment when an editor replaces it.
QByteArray digest_of(const QString& path) {
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha1);
    return !path.isEmpty() && file.open(QIODevice::ReadOnly) && hash.addData(&file) ? hash.result() : QByteArray();
}

QString encoding_key(const QString& path) {
    return "encodings/" +
           QCryptographicHash::hash(QFileInfo(path).absoluteFilePath().toUtf8(), QCryptographicHash::Sha1).toHex();
}

/// Chooses what to back up. The data of a recorded launch can be huge, and running the program brings it back. So only
/// the source text is kept, unless the file is a `.gridlens` file, whose data is part of the user's work.
Scenario worth_keeping(Scenario scenario, const QString& path) {
    if (!scenario.recorded || files::is_scenario_file(path)) return scenario;
    Scenario text;
    text.source = std::move(scenario.source);
    return text;
}

}  // namespace

Document::Document(ScenarioModel& scenario_model)
    : scenario_model_(scenario_model), backup_(QStringLiteral("unsaved"), [this](const std::optional<Error>& failure) {
          QMetaObject::invokeMethod(
              &backup_delay_, [this, failure] { note_backup(failure); }, Qt::QueuedConnection);
      }) {
    abandoned_ = backup_.find_abandoned();
    for (QTimer* delay : {&disk_delay_, &backup_delay_}) delay->setSingleShot(true);
    disk_delay_.setInterval(std::chrono::milliseconds(60));
    backup_delay_.setInterval(std::chrono::milliseconds(300));
    connect(&disk_delay_, &QTimer::timeout, this, &Document::check_disk);
    connect(&backup_delay_, &QTimer::timeout, this, [this] {
        if (!is_modified() || !is_backed_up_) return backup_.drop();
        backup_.keep([scenario = worth_keeping(contents(), path_)](const QString& copy) {
            files::write_scenario(scenario, copy);
        });
    });
    // The folder is watched too, because editors often replace a file, which ends the watch on the file itself.
    for (const auto changed : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(&watcher_, changed, this, [this] {
            if (!disk_delay_.isActive()) disk_delay_.start();
        });
    connect(&scenario_model, &ScenarioModel::opened, this, [this] { attach({}); });
    connect(&scenario_model, &ScenarioModel::draft_changed, this, &Document::note_change);
    connect(&scenario_model, &ScenarioModel::changed, this, &Document::note_change);
}

void Document::open(const QString& path) {
    Scenario scenario;
    if (files::is_scenario_file(path))
        scenario = files::read_scenario(path);
    else
        scenario.source = files::read_source(path, encoding_of(path));
    scenario_model_.open(std::move(scenario), QFileInfo(path).fileName());
    attach(path);
}

void Document::attach(const QString& path) {
    path_ = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
        watcher_.removePaths(watched);
    if (!path_.isEmpty()) watcher_.addPaths({path_, QFileInfo(path_).path()});
    mark_saved();
}

void Document::mark_saved() {
    saved_ = contents();
    keep_edits();
    note_change();
}

void Document::save(const QString& path) {
    if (files::is_scenario_file(path))
        files::write_scenario(contents(), path);
    else
        files::write_source(scenario_model_.draft(), path);
    attach(path);
    backup_.drop();
}

void Document::reload() {
    if (files::is_scenario_file(path_)) return open(QString(path_));
    const Source& source = scenario_model_.draft();
    const std::string chosen = encoding_of(path_);
    Source fresh = files::read_any_source(path_, chosen.empty() ? source.encoding : chosen);
    // The copies of the other files that it needs come from the project, and not from this file.
    if (source::is_in_project(source)) fresh.headers.insert(source.headers.begin(), source.headers.end());
    for (const std::string& folder : source.include_folders)
        if (std::ranges::count(fresh.include_folders, folder) == 0)
            files::add_include_folder(fresh, QString::fromStdString(folder));
    fresh.macros = source.macros;
    fresh.formula = source.formula;
    scenario_model_.edit_source(std::move(fresh));
    mark_saved();
}

std::string Document::encoding_of(const QString& path) {
    return QSettings().value(encoding_key(path)).toString().toStdString();
}

void Document::choose_encoding(const std::string& encoding) {
    if (!is_source_file()) return;
    QSettings().setValue(encoding_key(path_), QString::fromStdString(encoding));
    if (!is_modified()) return reload();
    has_conflict_ = true;
    Q_EMIT changed();
}

bool Document::is_source_file() const { return files::is_source_file(path_); }

void Document::keep_edits() {
    digest_ = digest_of(path_);
    has_conflict_ = false;
    Q_EMIT changed();
}

void Document::check_disk() {
    const QByteArray now = digest_of(path_);
    if (now.isEmpty()) return;
    if (watcher_.files().isEmpty()) watcher_.addPath(path_);
    if (now == digest_) return;
    has_conflict_ = true;
    try {
        if (!is_modified()) reload();
    } catch (const Error&) {
        // The file may be half written. The conflict stays until it can be read, and a manual reload shows the error.
    }
    Q_EMIT changed();
}

void Document::restore_abandoned() {
    Scenario scenario = files::read_scenario(abandoned_.value());
    const QString name = QString::fromStdString(scenario.source.name);
    scenario_model_.open(std::move(scenario), name);
    saved_ = {};
    backup_.adopt(*abandoned_);
    abandoned_ = backup_.find_abandoned();
    note_change();
}

void Document::discard_abandoned() {
    QFile::remove(abandoned_.value());
    abandoned_ = backup_.find_abandoned();
    Q_EMIT changed();
}

QString Document::title() const {
    return (path_.isEmpty() ? scenario_model_.title() : QFileInfo(path_).fileName()) +
           (is_modified() ? QStringLiteral(" •") : QString());
}

bool Document::can_save_in_place() const {
    const QByteArray text = QByteArray::fromStdString(saved_.source.text);
    return !path_.isEmpty() && QString::fromUtf8(text).toUtf8() == text;
}

bool Document::is_modified() const {
    return files::is_scenario_file(path_) ? contents() != saved_ : scenario_model_.draft().text != saved_.source.text;
}

Scenario Document::contents() const {
    Scenario scenario = scenario_model_.current();
    scenario.source = scenario_model_.draft();
    return scenario;
}

void Document::note_backup(const std::optional<Error>& failure) {
    if (std::exchange(why_no_backup_, failure).has_value() != failure.has_value()) Q_EMIT changed();
}

void Document::note_change() {
    // A running timer is not restarted, or nothing would be backed up while the user keeps typing.
    if (!backup_delay_.isActive()) backup_delay_.start();
    if (const bool is_now = is_modified(); std::exchange(was_modified_, is_now) != is_now) Q_EMIT changed();
}

}  // namespace gridlens::ui
