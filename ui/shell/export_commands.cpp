#include "ui/shell/export_commands.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QInputDialog>
#include <QMessageBox>

#include "gpu/run/runner.h"
#include "ui/export/exporting.h"
#include "ui/export/view_drawings.h"
#include "ui/files/whole_file.h"
#include "ui/paint/default_picture.h"
#include "ui/session/session.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/dialogs.h"

namespace gridlens::ui {
namespace {

struct ExportCommands {
    Q_DECLARE_TR_FUNCTIONS(ExportCommands)
};

void run_export(QWidget* window, ExportOptions options, const std::function<QStringList(const ExportOptions&)>& work) {
    QStringList notes;
    attempt_with_progress(window, ExportCommands::tr("Exporting"), [&](const ProgressReport& report) {
        options.on_progress = report;
        notes = work(options);
    });
    if (!notes.isEmpty()) show_message(window, ExportCommands::tr("Exported"), notes.join(QStringLiteral("\n\n")));
}

}  // namespace

void copy_view(Session& session, QWidget* window) {
    constexpr double scale = 2;
    session.selection.hover({});
    attempt(window, ExportCommands::tr("Cannot copy the view"),
            [&] { QGuiApplication::clipboard()->setImage(to_image(draw_view(session, true), scale)); });
}

void export_open_view(Session& session, QWidget* window) {
    const QString path = ask_where_to_save(
        window, ExportCommands::tr("Export the view"), QStringLiteral("figure"),
        {ExportCommands::tr("A picture (*.png)"), ExportCommands::tr("A figure for slides and the web (*.svg)"),
         ExportCommands::tr("A figure for print (*.pdf)"), ExportCommands::tr("The steps in motion (*.gif)"),
         ExportCommands::tr("A web page to step through (*.html)")});
    if (path.isEmpty()) return;
    ExportOptions options;
    bool is_accepted = true;
    if (files::has_suffix(path, {"png"}))
        options.scale = QInputDialog::getDouble(window, ExportCommands::tr("Export the view"),
                                                ExportCommands::tr("Pixels for each of the window's:"), 2, 0.1, 100, 1,
                                                &is_accepted);
    if (is_accepted)
        run_export(window, options, [&](const ExportOptions& chosen) { return export_view(session, path, chosen); });
}

void export_whole_lesson(Session& session, QWidget* window) {
    const course::Lesson lesson =
        *(session.lesson_draft.lesson() != nullptr ? session.lesson_draft.lesson() : session.course.lesson());
    const QString path = ask_where_to_save(
        window, ExportCommands::tr("Export the lesson"), QStringLiteral("lesson"),
        {ExportCommands::tr("A deck for phones and browsers (*.html)"), ExportCommands::tr("A handout (*.pdf)")});
    if (path.isEmpty()) return;
    ExportOptions options;
    options.runs_programs =
        has_foreign_programs(lesson) &&
        QMessageBox::question(window, ExportCommands::tr("Export the lesson"),
                              ExportCommands::tr("Some steps run a whole program, which can do anything on this "
                                                 "computer. Do you trust the lesson, and want to run them?"),
                              QMessageBox::Yes | QMessageBox::No, QMessageBox::No) == QMessageBox::Yes;
    run_export(window, options, [&](const ExportOptions& chosen) {
        Session spare(std::make_unique<Runner>(session.worker.engine_choice(), draw_default_picture),
                      session.worker.thorough_options());
        return export_lesson(spare, lesson, path, chosen);
    });
}

}  // namespace gridlens::ui
