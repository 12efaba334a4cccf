#include "ui/widgets/code_view.h"

#include <QHelpEvent>
#include <QPainter>

#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <QTextBlock>
#include <QToolTip>
#include <QtMath>

#include "ui/paint/code_listing.h"
#include "ui/paint/colours.h"
#include "ui/widgets/basics.h"

namespace gridlens::ui {
namespace {

class CudaHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override {
        bool is_in_comment = previousBlockState() == 1;
        for (const CodeSpan& span : highlight_line(text, is_in_comment))
            setFormat(static_cast<int>(span.start), static_cast<int>(span.length), span.colour);
        setCurrentBlockState(is_in_comment ? 1 : 0);
    }
};

}  // namespace

CodeView::CodeView(bool numbers_lines, QWidget* parent)
    : QPlainTextEdit(parent), highlighter_(new CudaHighlighter(document())) {
    set_role(this, "code");
    setReadOnly(true);
    setLineWrapMode(NoWrap);
    // Qt would turn a whole line of code around if its first letter is Hebrew or Arabic, as in a comment.
    QTextOption left_to_right = document()->defaultTextOption();
    left_to_right.setTextDirection(Qt::LeftToRight);
    document()->setDefaultTextOption(left_to_right);
    setFrameShape(NoFrame);
    if (!numbers_lines) return;
    gutter_ = new QWidget(this);
    gutter_->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeView::place_gutter);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
}

void CodeView::set_code(const QString& code) {
    if (code == toPlainText()) return;
    setPlainText(code);
    place_gutter();
}

void CodeView::take_over(CodeView& old) {
    old.document()->setParent(this);
    // Otherwise the layout would go on measuring text with the old view, which is about to be destroyed.
    old.document()->documentLayout()->setPaintDevice(viewport());
    highlighter_ = old.highlighter_;
    setDocument(old.document());
    setTextCursor(old.textCursor());
    place_gutter();
}

void CodeView::mark_lines(const std::map<int, QColor>& lines) {
    QList<QTextEdit::ExtraSelection> marks;
    for (const auto& [line, colour] : lines) {
        const QTextBlock block = document()->findBlockByNumber(line - 1);
        if (!block.isValid()) continue;
        QTextEdit::ExtraSelection mark{QTextCursor(block), {}};
        mark.format.setBackground(with_alpha(colour, 0.18));
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks << mark;
    }
    if (marks.isEmpty() && extraSelections().isEmpty()) return;
    setExtraSelections(marks);
}

void CodeView::set_notes(std::map<int, Note> notes) {
    if (notes == notes_) return;
    notes_ = std::move(notes);
    place_gutter();
    gutter_->update();
}

void CodeView::set_debug_marks(std::optional<DebugMarks> marks) {
    if (marks == debug_marks_) return;
    debug_marks_ = std::move(marks);
    gutter_->setCursor(debug_marks_ ? Qt::PointingHandCursor : Qt::ArrowCursor);
    place_gutter();
    gutter_->update();
}

void CodeView::show_line(int line) {
    const QTextBlock block = document()->findBlockByNumber(line - 1);
    if (!block.isValid()) return;
    // The bar counts lines on the screen, of which a wrapped line has several.
    QScrollBar& bar = *verticalScrollBar();
    const int first = block.firstLineNumber();
    if (first < bar.value() || first + block.lineCount() > bar.value() + bar.pageStep())
        bar.setValue(first - bar.pageStep() / 2);
}

int CodeView::full_height() const {
    const int scroll_bar = horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0;
    const double line = document()->documentLayout()->blockBoundingRect(document()->firstBlock()).height();
    return qCeil(line * blockCount() + 2 * document()->documentMargin()) + 2 * frameWidth() + scroll_bar + 1;
}

void CodeView::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    place_gutter();
}

void CodeView::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() != QEvent::FontChange && event->type() != QEvent::StyleChange) return;
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    highlighter_->rehighlight();
    place_gutter();
}

void CodeView::place_gutter() {
    if (gutter_ == nullptr) return;
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10))) +
                      em(this, debug_marks_ ? 2 : 0.8) + notes_width();
    if (viewportMargins().left() != width) setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(contentsRect().left(), contentsRect().top(), width, viewport()->height());
}

bool CodeView::eventFilter(QObject* watched, QEvent* event) {
    if (watched != gutter_) return QPlainTextEdit::eventFilter(watched, event);
    const auto line_at = [this](int y) { return cursorForPosition({0, y}).blockNumber() + 1; };
    if (event->type() == QEvent::Paint) {
        paint_gutter();
    } else if (event->type() == QEvent::MouseButtonPress && debug_marks_) {
        const auto* press = static_cast<QMouseEvent*>(event);
        if (press->button() == Qt::LeftButton) Q_EMIT margin_clicked(line_at(press->pos().y()));
        return true;
    } else if (event->type() == QEvent::ContextMenu && debug_marks_) {
        Q_EMIT margin_right_clicked(line_at(static_cast<QContextMenuEvent*>(event)->y()));
        return true;
    } else if (event->type() == QEvent::ToolTip && debug_marks_) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const auto found = debug_marks_->breakpoints.find(line_at(help->y()));
        const bool has_condition = found != debug_marks_->breakpoints.end() && !found->second.isEmpty();
        QToolTip::showText(help->globalPos(),
                           has_condition ? Qt::convertFromPlainText(tr("Stops if %1").arg(found->second))
                                         : tr("Click for a breakpoint, and right-click for one with a condition"),
                           gutter_);
        return true;
    } else if (event->type() == QEvent::MouseButtonPress) {
        const int line = line_at(static_cast<QMouseEvent*>(event)->pos().y());
        if (notes_.contains(line) && !notes_.at(line).traffic.isEmpty()) Q_EMIT note_clicked(line);
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const auto note = notes_.find(line_at(help->y()));
        QToolTip::showText(help->globalPos(),
                           note != notes_.end() ? Qt::convertFromPlainText(note->second.detail) : QString(), gutter_);
        return true;
    }
    return event->type() == QEvent::Paint;
}

int CodeView::notes_width() const {
    int widest = 0;
    for (const auto& [line, note] : notes_) widest = std::max(widest, fontMetrics().horizontalAdvance(note.traffic));
    return notes_.empty() ? 0 : widest + em(this, 4);
}

void CodeView::paint_note(QPainter& painter, const Note& note, double top) const {
    const Colours& colours = Colours::current();
    const QRectF lanes(0, top + 1, em(this, 3), fontMetrics().height() - 2);
    painter.fillRect(lanes, colours.raised);
    painter.fillRect(QRectF(lanes.topLeft(), QSizeF(lanes.width() * note.lanes / 32, lanes.height())),
                     mix(colours.panel, colours.transfer, 0.4));
    painter.setPen(colours.text);
    painter.setFont(scaled(font(), 0.85));
    painter.drawText(lanes, Qt::AlignCenter | Qt::TextDontClip,
                     QStringLiteral("%1/32").arg(std::max(qRound(note.lanes), 1)));
    painter.setFont(font());
    painter.setPen(note.is_costly ? colours.warning : colours.muted);
    painter.drawText(QPointF(em(this, 3.5), top + fontMetrics().ascent()), note.traffic);
}

/// A breakpoint is a dot, or a ring if it has a condition. The current line has an arrowhead.
void CodeView::paint_debug_marks(QPainter& painter, int line, double top) const {
    const Colours& colours = Colours::current();
    const double size = em(this, 0.36);
    const QPointF middle(em(this, 0.6), top + fontMetrics().height() / 2.0);
    painter.setRenderHint(QPainter::Antialiasing);
    if (const auto found = debug_marks_->breakpoints.find(line); found != debug_marks_->breakpoints.end()) {
        painter.setPen(QPen(colours.error, 2));
        painter.setBrush(found->second.isEmpty() ? colours.error : colours.panel);
        painter.drawEllipse(middle, size, size);
    }
    if (line != debug_marks_->current_line) return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours.accent);
    painter.drawPolygon(
        QPolygonF{{{0, -size - 1}, {1.8 * size, 0}, {0, size + 1}}}.translated(middle + QPointF(0.6 * size, 0)));
}

void CodeView::paint_gutter() {
    QPainter painter(gutter_);
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > gutter_->height()) break;
        if (const auto note = notes_.find(block.blockNumber() + 1); note != notes_.end())
            paint_note(painter, note->second, top);
        if (debug_marks_) paint_debug_marks(painter, block.blockNumber() + 1, top);
        painter.setPen(with_alpha(Colours::current().muted, 0.75));
        painter.drawText(QRectF(0, top, gutter_->width() - 4, fontMetrics().height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
}

}  // namespace gridlens::ui
