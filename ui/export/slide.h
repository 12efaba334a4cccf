#pragma once

#include <QStringList>
#include <set>

namespace gridlens::ui {

struct Session;

/// The words that go with a figure, in a page or a handout.
struct Slide {
    struct Note {
        QString title, body;
        bool is_fault = false;
    };

    /// These four are as a lesson has them, with its markup. `asked` is the question that `text` answers.
    QString asked{}, text{}, question{}, summary{};
    QString verdict{};  ///< Plain text, for a page of feedback.
    QString code{};
    std::set<int> marked_lines{};
    int focus_line = 0;  ///< Where to crop code that is too long.
    std::vector<Note> notes{};
};

/// The code, the findings and the printed output that the window shows now.
Slide slide_of(Session& session);

}  // namespace gridlens::ui
