#pragma once

#include "ui/widgets/code_view.h"

namespace gridlens::ui {

/// A `CodeView` to type in, which writes the compiler's errors beside their lines.
class CodeEditor : public CodeView {
    Q_OBJECT

public:
    explicit CodeEditor(QWidget* parent = nullptr);

    /// Replaces the text in one step that can be undone. Only the part that differs is touched, so the cursor stays.
    void replace_code(const QString& code);
    void set_errors(std::map<int, QString> errors);
    /// Selects the next match, going round at the end. False if there is none.
    bool find_next(const QString& text, bool backwards);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void shift_lines(bool outwards);

    std::map<int, QString> errors_;
};

}  // namespace gridlens::ui
