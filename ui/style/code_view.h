#pragma once

#include <QPlainTextEdit>
#include <map>

class QSyntaxHighlighter;

namespace gridlens::ui {

/// CUDA source, read-only at first, with highlighting, and optionally line numbers and marked lines.
class CodeView : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit CodeView(bool numbers_lines, QWidget* parent = nullptr);

    /// Keeps the scroll position if the text is the same.
    void set_code(const QString& code);
    /// Line numbers start at 1.
    void mark_lines(const std::map<int, QColor>& lines);
    /// Scrolls to it, and leaves the text cursor where it is.
    void show_line(int line);
    /// The height that shows every line.
    [[nodiscard]] int full_height() const;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place_gutter();
    void paint_gutter();

    QSyntaxHighlighter* highlighter_;
    QWidget* gutter_ = nullptr;
};

}  // namespace gridlens::ui
