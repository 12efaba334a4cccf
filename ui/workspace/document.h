#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include "ui/workspace/backup.h"

namespace gridlens::ui {

class Workspace;

/// The file behind the open scenario: saving it, following it on disk, and keeping unsaved work safe.
/// Its functions throw an `Error` for a bad file, and then change nothing.
class Document {
public:
    explicit Document(Workspace& workspace);

    /// A `.cu` or `.gridlens` file.
    void open(const QString& path);
    /// Ties what has just been opened to that file.
    void attach(const QString& path);
    /// A `.cu` file takes the text, and a `.gridlens` file all.
    void save(const QString& path);
    /// Drops the edits.
    void reload();
    /// Reads the file in that encoding from now on, also when it is next opened. Edits are kept until they are
    /// reloaded.
    void choose_encoding(const std::string& encoding);
    /// Empty for UTF-8.
    static std::string encoding_of(const QString& path);
    /// Ignores what has changed on disk so far.
    void keep_edits();
    /// The user has given the unsaved work up.
    void discard() {
        backup_delay_.stop();
        backup_.drop();
    }
    void restore_abandoned();
    void discard_abandoned();

    [[nodiscard]] const QString& path() const { return path_; }
    /// With a mark while there are unsaved edits.
    [[nodiscard]] QString title() const;
    [[nodiscard]] bool is_source_file() const;
    /// Whether saving in place would keep all that the file held.
    [[nodiscard]] bool can_save_in_place() const;
    [[nodiscard]] bool is_modified() const;
    /// The file has changed on disk, and reloading would lose edits.
    [[nodiscard]] bool has_conflict() const { return has_conflict_; }
    [[nodiscard]] const std::optional<QString>& abandoned() const { return abandoned_; }
    [[nodiscard]] const std::optional<Error>& why_no_backup() const { return why_no_backup_; }

private:
    [[nodiscard]] Scenario work() const;
    void note_change();
    void look_at_disk();
    void mark_saved();
    void note_backup(const std::optional<Error>& failure);

    Workspace& workspace_;
    QString path_;
    QByteArray digest_;  ///< Of the file as it was last read or written.
    Scenario saved_;
    bool has_conflict_ = false, was_modified_ = false;
    std::optional<QString> abandoned_;
    std::optional<Error> why_no_backup_;
    QFileSystemWatcher watcher_;
    QTimer disk_delay_, backup_delay_;
    Backup backup_;
};

}  // namespace gridlens::ui
