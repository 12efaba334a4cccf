#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "ui/paint/fonts.h"

// Widgets get a role, and `resources/styles/theme.qss` says how each role looks.
namespace gridlens::ui {

void set_role(QWidget* widget, const char* role);

/// Shows its text as it is: names and output from a user's file never become markup.
QLabel* make_label(const QString& text = {}, const char* role = "");
QLabel* make_paragraph(const QString& text = {}, const char* role = "");

/// A button that takes the focus only from the Tab key, so that a click leaves the keys with the picture.
QPushButton* make_tool(const QString& text, const char* role = "tool");

/// A widget that only holds `parts`, with no margins.
QWidget* boxed(const char* role, QBoxLayout::Direction direction, std::initializer_list<QWidget*> parts,
               int spacing = 0);

/// Moves `part` to that place in a widget made by `boxed`. A part that has hidden itself stays hidden.
void move_into(QWidget* box, QWidget* part, int index = 0);

/// Wraps `contents` in a scroll area, so that a large font never pushes the window past the edge of a small screen.
QWidget* scrolling(QWidget* contents);

/// Opens a dialog and returns at once.
void show_message(QWidget* parent, const QString& title, const QString& text);

/// `count` times the size of the widget's font, in pixels. Spacing is given in this unit, so that it grows with the
/// font.
int em(const QWidget* widget, double count = 1);

}  // namespace gridlens::ui
