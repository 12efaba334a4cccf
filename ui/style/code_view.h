#pragma once

#include <QPlainTextEdit>
#include <map>

class QSyntaxHighlighter;

namespace gridlens::ui {

/// CUDA source, read-only at first, with highlighting, and optionally line numbers and marked lines.
class CodeView : public QPlainTextEdit {
    Q_OBJECT

public:
    /// Stands in the margin, before a line's number.
    struct Note {
        double lanes = 0;  ///< Of 32.
        QString traffic{};
        bool is_costly = false;
        QString detail{};

        bool operator==(const Note&) const = default;
    };

    explicit CodeView(bool numbers_lines, QWidget* parent = nullptr);

    /// Keeps the scroll position if the text is the same.
    void set_code(const QString& code);
    /// Takes the text, its undo history and the cursor from a view that is about to be destroyed.
    void take_over(CodeView& old);
    /// Line numbers start at 1.
    void mark_lines(const std::map<int, QColor>& lines);
    void set_notes(std::map<int, Note> notes);
    [[nodiscard]] const std::map<int, Note>& notes() const { return notes_; }
    /// Scrolls to it, and leaves the text cursor where it is.
    void show_line(int line);
    /// The height that shows every line.
    [[nodiscard]] int full_height() const;

Q_SIGNALS:
    void note_clicked(int line);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place_gutter();
    void paint_gutter();
    void paint_note(QPainter& painter, const Note& note, double top) const;
    [[nodiscard]] int notes_width() const;

    QSyntaxHighlighter* highlighter_;
    QWidget* gutter_ = nullptr;
    std::map<int, Note> notes_;
};

}  // namespace gridlens::ui
