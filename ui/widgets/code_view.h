#pragma once

#include <QPlainTextEdit>
#include <map>
#include <optional>

class QSyntaxHighlighter;

namespace gridlens::ui {

/// CUDA source, read-only at first, with highlighting, and optionally line numbers and marked lines.
class CodeView : public QPlainTextEdit {
    Q_OBJECT

public:
    /// A line's costs, which are shown in the margin before its number.
    struct Note {
        double lanes = 0;  ///< How many of a warp's 32 lanes are active, on average.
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
    /// What a debugger shows in the margin.
    struct DebugMarks {
        std::map<int, QString> breakpoints;  ///< By line, with their conditions.
        int current_line = 0;

        bool operator==(const DebugMarks&) const = default;
    };
    /// With nothing, the margin has no room for them.
    void set_debug_marks(std::optional<DebugMarks> marks);
    /// Scrolls to that line, and leaves the text cursor where it is.
    void show_line(int line);
    /// The height that shows every line.
    [[nodiscard]] int full_height() const;

Q_SIGNALS:
    void note_clicked(int line);
    /// These two come only while there are debug marks.
    void margin_clicked(int line);
    void margin_right_clicked(int line);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place_gutter();
    void paint_gutter();
    void paint_note(QPainter& painter, const Note& note, double top) const;
    void paint_debug_marks(QPainter& painter, int line, double top) const;
    [[nodiscard]] int notes_width() const;

    QSyntaxHighlighter* highlighter_;
    QWidget* gutter_ = nullptr;
    std::map<int, Note> notes_;
    std::optional<DebugMarks> debug_marks_;
};

}  // namespace gridlens::ui
