#include "ui/wording/markup.h"

#include <QRegularExpression>

namespace gridlens::wording {

QString lesson_html(const QString& text) {
    // One expression for both, so that asterisks in code stay asterisks. A term starts and ends with a letter.
    static const QRegularExpression marked(R"(`([^`]+)`|(?<![A-Za-z0-9*])\*\*(\p{L}(?:[^*`\n]*\p{L})?)\*\*)");
    const QString plain = text.toHtmlEscaped();
    QString html;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : marked.globalMatch(plain)) {
        html += plain.mid(done, match.capturedStart() - done);
        html += match.lastCapturedIndex() == 1 ? "<code>" + match.captured(1) + "</code>"
                                               : "<b>" + match.captured(2) + "</b>";
        done = match.capturedEnd();
    }
    return html.append(plain.mid(done)).replace('\n', QStringLiteral("<br>"));
}

}  // namespace gridlens::wording
