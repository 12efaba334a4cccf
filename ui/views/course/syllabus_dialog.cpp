#include "ui/views/course/syllabus_dialog.h"

#include <QProgressBar>
#include <QScreen>

#include "ui/session/progress.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/flow_layout.h"

namespace gridlens::ui {
namespace {

QString without_mnemonics(QString text) { return text.replace('&', QStringLiteral("&&")); }

QWidget* make_progress_row(const QString& title, const char* role, const std::vector<course::CourseItem>& items) {
    auto* bar = new QProgressBar;
    bar->setAccessibleName(title);
    bar->setRange(0, static_cast<int>(items.size()));
    bar->setValue(static_cast<int>(progress::count_done(items)));
    bar->setFormat(QStringLiteral("%v / %m"));
    bar->setFixedWidth(em(bar, 9));
    set_role(bar, "progress");
    QWidget* row = boxed("panel", QBoxLayout::LeftToRight, {make_paragraph(title, role), bar}, 10);
    static_cast<QBoxLayout*>(row->layout())->setStretch(0, 1);
    return row;
}

}  // namespace

SyllabusDialog::SyllabusDialog(const course::Syllabus& syllabus, QWidget* window) : QDialog(window) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Syllabus"));
    setObjectName("syllabus");
    set_role(this, "panel");
    QWidget* heading = make_progress_row(syllabus.title, "title", syllabus.items());
    if (const std::optional<course::CourseItem> next = progress::next_to_do(syllabus)) {
        QPushButton* go_on =
            make_tool(progress::count_done(syllabus.items()) == 0 ? tr("Start") : tr("Continue"), "fix");
        go_on->setToolTip(next->title.toHtmlEscaped());
        go_on->setDefault(true);
        connect(go_on, &QPushButton::clicked, this, [this, path = next->path] { choose(path); });
        static_cast<QBoxLayout*>(heading->layout())->insertWidget(1, go_on);
    }
    QWidget* chapters = boxed("panel", QBoxLayout::TopToBottom, {}, 10);
    for (const course::Chapter& chapter : syllabus.chapters) chapters->layout()->addWidget(make_chapter(chapter));
    for (const QString& problem : syllabus.problems) chapters->layout()->addWidget(make_paragraph(problem, "warning"));
    static_cast<QBoxLayout*>(chapters->layout())->addStretch(1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 12, 16, 12);
    column->setSpacing(12);
    column->addWidget(heading);
    column->addWidget(scrolling(chapters), 1);
    resize(QSize(em(window, 74), em(window, 50)).boundedTo(screen()->availableSize() - QSize(24, 60)));
}

QString SyllabusDialog::label_of(const course::CourseItem& item) {
    return (progress::is_done(item.path) ? QStringLiteral("✓ ") : QString()) + without_mnemonics(item.title);
}

QWidget* SyllabusDialog::make_chapter(const course::Chapter& chapter) {
    auto* items = new QWidget;
    auto* flow = new FlowLayout(items);
    flow->setContentsMargins({});
    flow->setSpacing(4);
    for (const course::CourseItem& item : chapter.items) {
        QPushButton* button =
            make_tool((item.is_exercise ? QStringLiteral("✎ ") : QString()) + label_of(item), "small-tool");
        button->setObjectName(item.title);
        button->setToolTip(item.is_exercise ? tr("An exercise") : tr("A lesson"));
        button->setProperty("exercise", item.is_exercise);
        button->setProperty("done", progress::is_done(item.path));
        connect(button, &QPushButton::clicked, this, [this, path = item.path] { choose(path); });
        flow->addWidget(button);
    }
    return boxed("panel", QBoxLayout::TopToBottom, {make_progress_row(chapter.title, "heading", chapter.items), items},
                 3);
}

void SyllabusDialog::choose(const QString& path) {
    accept();
    Q_EMIT chosen(path);
}

}  // namespace gridlens::ui
