#include "ui/export/web_page.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <map>

#include "ui/export/svg.h"
#include "ui/files/whole_file.h"
#include "ui/paint/code_listing.h"
#include "ui/paint/colours.h"
#include "ui/wording/language.h"
#include "ui/wording/markup.h"

namespace gridlens::ui {
namespace {

struct PageWords {
    Q_DECLARE_TR_FUNCTIONS(PageWords)
};

QString paragraph(const char* role, const QString& label, const QString& text) {
    if (text.isEmpty()) return {};
    const QString heading = label.isEmpty() ? label : "<small>" + label.toHtmlEscaped() + "</small>";
    return QStringLiteral("<p class=\"%1\">%2%3</p>").arg(QLatin1String(role), heading, wording::lesson_html(text));
}

}  // namespace

WebPage::Frame WebPage::make_frame(const Drawing& drawing, std::set<int> marked_lines) {
    return {to_svg(drawing, {1.5, QStringLiteral("f%1-").arg(frames_made_++), true}), std::move(marked_lines)};
}

void WebPage::add(const Slide& slide, const std::vector<Frame>& frames) {
    constexpr int most_listed_lines = 200;
    slides_ += "<section><div class=\"words\"><div>" +
               paragraph("asked", PageWords::tr("The question was"), slide.asked) + paragraph("text", {}, slide.text) +
               "</div>" + paragraph("question", PageWords::tr("Think first"), slide.question) +
               paragraph("summary", PageWords::tr("Remember"), slide.summary) + "</div>";
    if (!slide.verdict.isEmpty()) slides_ += "<p class=\"verdict\">" + slide.verdict.toHtmlEscaped() + "</p>";
    slides_ += "<div class=\"view\"><div>";
    for (const Frame& frame : frames) {
        QStringList lines;
        for (const int line : frame.marked_lines) lines << QString::number(line);
        slides_ += "<figure data-lines=\"" + lines.join(' ') + "\">" + QString::fromUtf8(frame.svg) + "</figure>";
    }
    slides_ += "</div><div>";
    const CodeListing listing(slide.code, slide.focus_line, most_listed_lines);
    if (!slide.code.isEmpty()) slides_ += "<pre>" + listing.html() + "</pre>";
    if (listing.is_cropped())
        slides_ += "<aside>" + PageWords::tr("Only a part of the code is shown.").toHtmlEscaped() + "</aside>";
    for (const Slide::Note& note : slide.notes)
        slides_ += QStringLiteral("<aside class=\"%1\"><b>%2</b>%3</aside>")
                       .arg(note.is_fault ? "fault" : "", note.title.toHtmlEscaped(), note.body.toHtmlEscaped());
    slides_ += "</div></div></section>\n";
}

QByteArray WebPage::finish() const {
    const Colours& colours = Colours::current();
    const std::map<QString, QString> values{{"language", wording::language() == "zh" ? "zh-CN" : "en"},
                                            {"title", title_.toHtmlEscaped()},
                                            {"slides", slides_},
                                            {"back", PageWords::tr("Back").toHtmlEscaped()},
                                            {"next", PageWords::tr("Next").toHtmlEscaped()},
                                            {"reveal", PageWords::tr("Reveal").toHtmlEscaped()},
                                            {"panel", colours.panel.name()},
                                            {"window", colours.window.name()},
                                            {"border", colours.border.name()},
                                            {"text", colours.text.name()},
                                            {"muted", colours.muted.name()},
                                            {"accent", colours.accent.name()},
                                            {"on_accent", colours.on_accent.name()},
                                            {"good", colours.good.name()},
                                            {"marked", mix(colours.panel, colours.accent, 0.18).name()},
                                            {"error", colours.error.name()}};
    // The template is filled in one pass, so that a dollar sign in a user's text is never taken for a name.
    static const QRegularExpression name(R"(\$(\w+))");
    const QString pattern = QString::fromUtf8(files::read_file(QStringLiteral(":/export/page.html"), 1));
    QString page;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : name.globalMatch(pattern)) {
        page += pattern.mid(done, match.capturedStart() - done) + values.at(match.captured(1));
        done = match.capturedEnd();
    }
    return (page + pattern.mid(done)).toUtf8();
}

}  // namespace gridlens::ui
