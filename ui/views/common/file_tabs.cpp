#include "ui/views/common/file_tabs.h"

#include <QFileInfo>
#include <QScopedValueRollback>

#include "ui/session/document.h"
#include "ui/session/program_model.h"
#include "ui/session/project_model.h"

namespace gridlens::ui {

FileTabs::FileTabs(const Models& models, QWidget* parent) : QTabBar(parent), models_(models) {
    setObjectName("files");
    setAccessibleName(tr("The program's files"));
    setDrawBase(false);
    setExpanding(false);
    setFocusPolicy(Qt::TabFocus);
    // Queued, because showing a file may ask a question, and puts the tabs right again afterwards.
    connect(this, &QTabBar::currentChanged, this, [this](int index) {
        if (is_refreshing_) return;
        QMetaObject::invokeMethod(
            this, [this, path = models_.project.file_paths().value(index)] { models_.program.show_file(path); },
            Qt::QueuedConnection);
    });
    connect(&models.project, &ProjectModel::changed, this, &FileTabs::refresh);
    connect(&models.document, &Document::changed, this, &FileTabs::refresh);
    refresh();
}

void FileTabs::refresh() {
    const QScopedValueRollback refreshing(is_refreshing_, true);
    const QStringList& paths = models_.project.file_paths();
    setVisible(!paths.isEmpty());
    while (count() > paths.size()) removeTab(0);
    while (count() < paths.size()) addTab({});
    for (int index = 0; index < count(); ++index) {
        const bool is_shown = paths[index] == models_.document.path();
        // A single ampersand would mark a shortcut.
        setTabText(index,
                   (is_shown ? models_.document.title() : QFileInfo(paths[index]).fileName()).replace('&', "&&"));
        setTabToolTip(index, "<p style='white-space:pre'>" + paths[index].toHtmlEscaped() + "</p>");
        if (is_shown) setCurrentIndex(index);
    }
}

}  // namespace gridlens::ui
