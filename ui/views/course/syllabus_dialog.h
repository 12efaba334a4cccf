#pragma once

#include <QDialog>

#include "ui/course/syllabus.h"

namespace gridlens::ui {

/// A course's chapters, with how much of each is done. A click on a lesson or an exercise opens it.
class SyllabusDialog : public QDialog {
    Q_OBJECT

public:
    SyllabusDialog(const course::Syllabus& syllabus, QWidget* window);

    /// An item's title, with its kind and a tick if it is done.
    static QString label_of(const course::CourseItem& item);

Q_SIGNALS:
    void chosen(const QString& path);

private:
    QWidget* make_chapter(const course::Chapter& chapter);
    void choose(const QString& path);
};

}  // namespace gridlens::ui
