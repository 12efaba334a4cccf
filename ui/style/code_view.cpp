#include "ui/style/code_view.h"

#include <QHelpEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <QTextBlock>
#include <QToolTip>
#include <QtMath>

#include "ui/style/colours.h"
#include "ui/style/widgets.h"

namespace gridlens::ui {
namespace {

class CudaHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override {
        // One expression, so that what comes first wins: a keyword inside a comment is a comment.
        static const QRegularExpression token(
            R"((//.*|/\*.*?\*/)|(/\*.*)|("(?:\\.|[^"])*"|\b\d[\w.]*))"
            R"(|(\b(?:threadIdx|blockIdx|blockDim|gridDim|warpSize)\b(?:\.[xyz])?|<<<|>>>))"
            R"(|(\b(?:__\w+__|auto|bool|break|case|const|constexpr|continue|dim3|do|else|extern|for|if|return|size_t)"
            R"(|struct|switch|template|typename|unsigned|void|volatile|while|u?(?:char|short|int|long|float|double)[1-4]?)\b|^\s*#\w+))");
        constexpr int in_comment = 1;
        const Colours& colours = Colours::current();
        qsizetype start = 0;
        setCurrentBlockState(0);
        if (previousBlockState() == in_comment) {
            const qsizetype end = text.indexOf(u"*/");
            if (end < 0) setCurrentBlockState(in_comment);
            start = end < 0 ? text.size() : end + 2;
            setFormat(0, static_cast<int>(start), colours.muted);
        }
        const std::array by_group{colours.muted, colours.muted, colours.literal, colours.built_in, colours.keyword};
        for (const QRegularExpressionMatch& match : token.globalMatch(text, start)) {
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      by_group[match.lastCapturedIndex() - 1]);
            if (match.lastCapturedIndex() == 2) setCurrentBlockState(in_comment);
        }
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
    // The layout would go on measuring text with the old view.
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

void CodeView::show_line(int line) {
    QScrollBar& bar = *verticalScrollBar();
    if (line >= 1 && (line <= bar.value() || line > bar.value() + bar.pageStep()))
        bar.setValue(line - 1 - bar.pageStep() / 2);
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
    const int width =
        fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10))) + em(this, 0.8) + notes_width();
    if (viewportMargins().left() != width) setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(contentsRect().left(), contentsRect().top(), width, viewport()->height());
}

bool CodeView::eventFilter(QObject* watched, QEvent* event) {
    if (watched != gutter_) return QPlainTextEdit::eventFilter(watched, event);
    const auto line_at = [this](int y) { return cursorForPosition({0, y}).blockNumber() + 1; };
    if (event->type() == QEvent::Paint) {
        paint_gutter();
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

void CodeView::paint_gutter() {
    QPainter painter(gutter_);
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > gutter_->height()) break;
        if (const auto note = notes_.find(block.blockNumber() + 1); note != notes_.end())
            paint_note(painter, note->second, top);
        painter.setPen(with_alpha(Colours::current().muted, 0.75));
        painter.drawText(QRectF(0, top, gutter_->width() - 4, fontMetrics().height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
}

}  // namespace gridlens::ui
