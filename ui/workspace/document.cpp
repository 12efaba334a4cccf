#include "ui/workspace/document.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>

#include "ui/files/scenario_file.h"
#include "ui/files/source_file.h"
#include "ui/workspace/course.h"
#include "ui/workspace/workspace.h"

namespace gridlens::ui {
namespace {

/// Empty while the file is not there, as between an editor's removing it and writing it anew.
QByteArray digest_of(const QString& path) {
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha1);
    return !path.isEmpty() && file.open(QIODevice::ReadOnly) && hash.addData(&file) ? hash.result() : QByteArray();
}

QString encoding_key(const QString& path) {
    return "encodings/" +
           QCryptographicHash::hash(QFileInfo(path).absoluteFilePath().toUtf8(), QCryptographicHash::Sha1).toHex();
}

/// A program's data can be huge, and comes again when it runs. In a `.cu` file only the text is the user's work.
Scenario worth_keeping(Scenario work, const QString& path) {
    if (!work.recorded || files::is_scenario_file(path)) return work;
    Scenario text;
    text.source = std::move(work.source);
    return text;
}

}  // namespace

Document::Document(Workspace& workspace)
    : workspace_(workspace), backup_([this](const std::optional<Error>& failure) {
          QMetaObject::invokeMethod(
              &backup_delay_, [this, failure] { note_backup(failure); }, Qt::QueuedConnection);
      }) {
    abandoned_ = backup_.find_abandoned();
    for (QTimer* delay : {&disk_delay_, &backup_delay_}) delay->setSingleShot(true);
    disk_delay_.setInterval(std::chrono::milliseconds(60));
    backup_delay_.setInterval(std::chrono::milliseconds(300));
    QObject::connect(&disk_delay_, &QTimer::timeout, [this] { look_at_disk(); });
    QObject::connect(&backup_delay_, &QTimer::timeout, [this] {
        is_modified() && workspace_.course().exercise() == nullptr ? backup_.keep(worth_keeping(work(), path_))
                                                                   : backup_.drop();
    });
    // Editors often replace a file, which ends a watch on the file itself.
    for (const auto changed : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        QObject::connect(&watcher_, changed, [this] {
            if (!disk_delay_.isActive()) disk_delay_.start();
        });
    QObject::connect(&workspace, &Workspace::opened, [this] { attach({}); });
    for (const auto changed : {&Workspace::draft_changed, &Workspace::scenario_changed})
        QObject::connect(&workspace, changed, [this] { note_change(); });
}

void Document::open(const QString& path) {
    Scenario scenario;
    if (files::is_scenario_file(path))
        scenario = files::read_scenario(path);
    else
        scenario.source = files::read_source(path, encoding_of(path));
    workspace_.open(std::move(scenario), QFileInfo(path).fileName());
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
    saved_ = work();
    keep_edits();
    note_change();
}

void Document::save(const QString& path) {
    if (files::is_scenario_file(path))
        files::write_scenario(work(), path);
    else
        files::write_source(workspace_.draft(), path);
    attach(path);
    backup_.drop();
}

void Document::reload() {
    if (files::is_scenario_file(path_)) return open(QString(path_));
    const Source& source = workspace_.draft();
    const std::string chosen = encoding_of(path_);
    Source fresh = files::read_source(path_, chosen.empty() ? source.encoding : chosen);
    for (const std::string& folder : source.include_folders)
        if (std::ranges::count(fresh.include_folders, folder) == 0)
            files::add_include_folder(fresh, QString::fromStdString(folder));
    fresh.macros = source.macros;
    fresh.formula = source.formula;
    workspace_.edit_source(std::move(fresh));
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
    Q_EMIT workspace_.document_changed();
}

bool Document::is_source_file() const { return files::is_source_file(path_); }

void Document::keep_edits() {
    digest_ = digest_of(path_);
    has_conflict_ = false;
    Q_EMIT workspace_.document_changed();
}

void Document::look_at_disk() {
    const QByteArray now = digest_of(path_);
    if (now.isEmpty()) return;
    if (watcher_.files().isEmpty()) watcher_.addPath(path_);
    if (now == digest_) return;
    has_conflict_ = true;
    try {
        if (!is_modified()) reload();
    } catch (const Error&) {
        // It may be half written. The conflict stands until it can be read, and reloading by hand gives the reason.
    }
    Q_EMIT workspace_.document_changed();
}

void Document::restore_abandoned() {
    Scenario scenario = files::read_scenario(abandoned_.value());
    const QString name = QString::fromStdString(scenario.source.name);
    workspace_.open(std::move(scenario), name);
    saved_ = {};
    backup_.adopt(*abandoned_);
    abandoned_ = backup_.find_abandoned();
    note_change();
}

void Document::discard_abandoned() {
    QFile::remove(abandoned_.value());
    abandoned_ = backup_.find_abandoned();
    Q_EMIT workspace_.document_changed();
}

QString Document::title() const {
    return (path_.isEmpty() ? workspace_.title() : QFileInfo(path_).fileName()) +
           (is_modified() ? QStringLiteral(" •") : QString());
}

bool Document::can_save_in_place() const {
    const QByteArray text = QByteArray::fromStdString(saved_.source.text);
    return !path_.isEmpty() && QString::fromUtf8(text).toUtf8() == text;
}

bool Document::is_modified() const {
    return files::is_scenario_file(path_) ? work() != saved_ : workspace_.draft().text != saved_.source.text;
}

Scenario Document::work() const {
    Scenario scenario = workspace_.scenario();
    scenario.source = workspace_.draft();
    return scenario;
}

void Document::note_backup(const std::optional<Error>& failure) {
    if (std::exchange(why_no_backup_, failure).has_value() != failure.has_value()) Q_EMIT workspace_.document_changed();
}

void Document::note_change() {
    // It is not started anew, so that steady typing is backed up too.
    if (!backup_delay_.isActive()) backup_delay_.start();
    if (const bool is_now = is_modified(); std::exchange(was_modified_, is_now) != is_now)
        Q_EMIT workspace_.document_changed();
}

}  // namespace gridlens::ui
