#pragma once

#include "ui/course/lesson_view.h"
#include "ui/files/stored_json.h"

namespace gridlens::course {

LessonView read_lesson_view(const files::Json& json);
/// Leaves out what has its usual value.
files::Json lesson_view_json(const LessonView& view);

}  // namespace gridlens::course
