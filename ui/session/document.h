#pragma once

#include <QFileSystemWatcher>
#include <QObject>
#include <QTimer>

#include "ui/session/backup.h"

namespace gridlens::ui {

class ScenarioModel;

/// The file behind the open scenario: saving it, following it on disk, and keeping unsaved work safe.
/// Its functions throw an `Error` for a bad file, and then change nothing.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(ScenarioModel& scenario_model);

    /// Opens a `.cu` or `.gridlens` file.
    void open(const QString& path);
    /// Treats the open scenario as the saved contents of that file, and starts watching the file.
    void attach(const QString& path);
    /// Writes only the source text to a `.cu` file, and the whole scenario to a `.gridlens` file.
    void save(const QString& path);
    /// Reads the file again, which drops the edits.
    void reload();
    /// Reads the file in that encoding from now on, also when it is next opened. If there are unsaved edits, they stay,
    /// and `has_conflict` becomes true.
    void choose_encoding(const std::string& encoding);
    /// The encoding that the user has chosen for that file. Empty means UTF-8.
    static std::string encoding_of(const QString& path);
    /// Resolves a conflict in favour of the edits, by ignoring what has changed on disk so far.
    void keep_edits();
    /// Deletes the backup, because the user has chosen not to save.
    void discard() {
        backup_delay_.stop();
        backup_.drop();
    }
    /// `Course` turns backups off for an exercise, because it stores the answer itself.
    void set_backed_up(bool is_backed_up) { is_backed_up_ = is_backed_up; }
    void restore_abandoned();
    void discard_abandoned();

    [[nodiscard]] const QString& path() const { return path_; }
    /// The name to show, followed by a dot while there are unsaved edits.
    [[nodiscard]] QString title() const;
    [[nodiscard]] bool is_source_file() const;
    /// False if there is no file, or if it was not valid UTF-8, since the editor cannot preserve such bytes.
    [[nodiscard]] bool can_save_in_place() const;
    [[nodiscard]] bool is_modified() const;
    /// Whether the file has changed on disk while there are edits that reloading would lose.
    [[nodiscard]] bool has_conflict() const { return has_conflict_; }
    /// The path of a backup that was left by a crash, and that the user has not yet restored or discarded.
    [[nodiscard]] const std::optional<QString>& abandoned() const { return abandoned_; }
    [[nodiscard]] const std::optional<Error>& why_no_backup() const { return why_no_backup_; }

    /// Brings a window that has just been made up to date.
    void announce() { Q_EMIT changed(); }

Q_SIGNALS:
    void changed();

private:
    /// What saving would write: the scenario, with the editor's text as its source.
    [[nodiscard]] Scenario contents() const;
    void note_change();
    void check_disk();
    void mark_saved();
    void note_backup(const std::optional<Error>& failure);

    ScenarioModel& scenario_model_;
    QString path_;
    QByteArray digest_;  ///< The hash of the file as it was last read or written.
    Scenario saved_;
    bool has_conflict_ = false, was_modified_ = false, is_backed_up_ = true;
    std::optional<QString> abandoned_;
    std::optional<Error> why_no_backup_;
    QFileSystemWatcher watcher_;
    QTimer disk_delay_, backup_delay_;
    Backup backup_;
};

}  // namespace gridlens::ui
