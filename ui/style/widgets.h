#pragma once

#include <QLabel>

// Widgets get a role, and `theme.cpp` says how each role looks.
namespace gridlens::ui {

void set_role(QWidget* widget, const char* role);

/// Shows its text as it is: names and output from a user's file never become markup.
QLabel* make_label(const QString& text = {}, const char* role = "");
QLabel* make_paragraph(const QString& text = {}, const char* role = "");

/// Scrolls, so that large type never pushes the window past the edge of a small screen.
QWidget* scrolling(QWidget* contents);

/// Opens a dialog and returns at once.
void show_message(QWidget* parent, const QString& title, const QString& text);

/// The size of the widget's font, which all spacing is a multiple of.
int em(const QWidget* widget, double count = 1);

/// `base`, larger or smaller by `factor`.
QFont scaled(QFont base, double factor, bool bold = false);

}  // namespace gridlens::ui
