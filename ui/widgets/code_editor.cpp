#include "ui/widgets/code_editor.h"

#include <QPainter>
#include <QPainterPath>
#include <QTextBlock>
#include <algorithm>

#include "ui/paint/colours.h"

namespace gridlens::ui {
namespace {

constexpr int indent_width = 4;

qsizetype indent_of(const QString& line) {
    return std::find_if_not(line.begin(), line.end(), [](QChar c) { return c.isSpace(); }) - line.begin();
}

}  // namespace

CodeEditor::CodeEditor(QWidget* parent) : CodeView(true, parent) { setReadOnly(false); }

void CodeEditor::replace_code(const QString& code) {
    const QString old = toPlainText();
    if (old == code) return;
    const qsizetype tail = std::mismatch(old.rbegin(), old.rend(), code.rbegin(), code.rend()).first - old.rbegin();
    const qsizetype head =
        std::mismatch(old.begin(), old.end() - tail, code.begin(), code.end() - tail).first - old.begin();
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(head));
    cursor.setPosition(static_cast<int>(old.size() - tail), QTextCursor::KeepAnchor);
    cursor.beginEditBlock();
    cursor.insertText(code.mid(head, code.size() - tail - head));
    cursor.endEditBlock();
}

void CodeEditor::set_errors(std::map<int, QString> errors) {
    if (errors == errors_) return;
    errors_ = std::move(errors);
    viewport()->update();
}

bool CodeEditor::find_next(const QString& text, bool backwards) {
    const QTextDocument::FindFlags flags = backwards ? QTextDocument::FindBackward : QTextDocument::FindFlags();
    QTextCursor found = document()->find(text, textCursor(), flags);
    if (found.isNull()) found = document()->find(text, backwards ? document()->characterCount() - 1 : 0, flags);
    if (!found.isNull()) setTextCursor(found);
    return !found.isNull();
}

void CodeEditor::shift_lines(bool outwards) {
    QTextCursor cursor = textCursor();
    const int end = std::max(cursor.selectionEnd() - 1, cursor.selectionStart());
    const int last = document()->findBlock(end).blockNumber();
    cursor.beginEditBlock();
    for (QTextBlock block = document()->findBlock(cursor.selectionStart());
         block.isValid() && block.blockNumber() <= last; block = block.next()) {
        QTextCursor start(block);
        if (outwards)
            start.movePosition(QTextCursor::Right, QTextCursor::KeepAnchor,
                               static_cast<int>(std::min<qsizetype>(indent_of(block.text()), indent_width)));
        start.insertText(QString(outwards ? 0 : indent_width, ' '));
    }
    cursor.endEditBlock();
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    const QString before = textCursor().block().text().left(textCursor().positionInBlock());
    if (event->key() == Qt::Key_Backtab || (event->key() == Qt::Key_Tab && textCursor().hasSelection()))
        return shift_lines(event->key() == Qt::Key_Backtab);
    if (event->key() == Qt::Key_Tab) return insertPlainText(QString(indent_width - before.size() % indent_width, ' '));
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        insertPlainText('\n' + before.left(indent_of(before)) +
                        QString(before.trimmed().endsWith('{') ? indent_width : 0, ' '));
        return ensureCursorVisible();
    }
    if (event->text() == u"}" && !before.isEmpty() && indent_of(before) == before.size()) shift_lines(true);
    CodeView::keyPressEvent(event);
}

void CodeEditor::paintEvent(QPaintEvent* event) {
    CodeView::paintEvent(event);
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Colours::current().error);
    for (const auto& [line, message] : errors_) {
        const QTextBlock block = document()->findBlockByNumber(std::min(line, blockCount()) - 1);
        const QRectF box = blockBoundingGeometry(block).translated(contentOffset());
        if (!block.isValid() || !box.intersects(viewport()->rect()) || block.layout()->lineCount() == 0) continue;
        const QTextLine text = block.layout()->lineAt(0);
        const double left = box.left() + text.cursorToX(static_cast<int>(indent_of(block.text())));
        const double right = box.left() + text.cursorToX(block.length() - 1);
        const double base = box.top() + text.height() - 1;
        QPainterPath wave({left, base});
        for (int step = 1; left + 2 * step < right; ++step) wave.lineTo(left + 2 * step, base - 1.5 * (step % 2));
        painter.drawPath(wave);
        const QRectF beside(QPointF(right + 14, box.top()), QPointF(viewport()->width() - 4, base + 1));
        painter.drawText(
            beside, Qt::AlignVCenter,
            fontMetrics().elidedText(QStringLiteral("◀ ") + message, Qt::ElideRight, static_cast<int>(beside.width())));
    }
}

}  // namespace gridlens::ui
