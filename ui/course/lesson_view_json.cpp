#include "ui/course/lesson_view_json.h"

#include <cmath>

namespace gridlens::course {
namespace {

using files::Json;

/// The one list of keys, for reading and for writing. `visit` gets each key, its value in `view`, and its value in
/// `usual`.
template <class Visit>
void for_each_key(LessonView& view, LessonView& usual, Visit visit) {
    const auto key = [&](const char* name, auto member) { visit(name, view.*member, usual.*member); };
    const auto steps_key = [&](const char* name, auto member) { visit(name, view.steps.*member, usual.steps.*member); };
    key("/mode", &LessonView::mode);
    key("/colouring", &LessonView::colouring);
    key("/page", &LessonView::page);
    key("/lit", &LessonView::highlight);
    key("/panel", &LessonView::panel);
    key("/hide_results", &LessonView::hides_results);
    key("/buffer", &LessonView::buffer);
    key("/variable", &LessonView::variable);
    key("/reads", &LessonView::reads);
    key("/before", &LessonView::before);
    key("/picture", &LessonView::shows_picture);
    key("/differences", &LessonView::shows_differences);
    key("/spotlight", &LessonView::has_spotlight);
    key("/slice", &LessonView::slice);
    key("/shared_block", &LessonView::shared_block);
    key("/barriers", &LessonView::barriers);
    key("/element", &LessonView::element);
    key("/thread", &LessonView::thread);
    key("/zoom", &LessonView::zooms);
    key("/cells", &LessonView::cells);
    key("/first_line", &LessonView::first_line);
    key("/last_line", &LessonView::last_line);
    key("/breakpoints", &LessonView::breakpoints);
    key("/experiment", &LessonView::experiment);
    key("/block_order", &LessonView::block_order);
    key("/max_registers", &LessonView::register_cap);
    key("/architecture", &LessonView::architecture);
    key("/pinned", &LessonView::is_pinned);
    key("/sms", &LessonView::sms);
    key("/tick", &LessonView::tick);
    key("/request", &LessonView::request);
    key("/second_block", &LessonView::second_block);
    key("/arguments", &LessonView::program_arguments);
    key("/input", &LessonView::program_input);
    steps_key("/steps/block", &StepsPlace::block);
    steps_key("/steps/step", &StepsPlace::step);
    steps_key("/steps/thread", &StepsPlace::thread);
    steps_key("/steps/grain", &StepsPlace::grain);
    steps_key("/steps/rows", &StepsPlace::rows);
    steps_key("/steps/array", &StepsPlace::array);
    steps_key("/steps/element", &StepsPlace::element);
    steps_key("/steps/time", &StepsPlace::time);
    steps_key("/steps/window", &StepsPlace::window);
}

template <class Value>
void read_value(const Json& json, Value& value) {
    json.get_to(value);
}

void read_value(const Json& json, std::uint32_t& value) { value = files::read_count(json); }
void read_value(const Json& json, Dim3& value) { value = files::read_dim3(json); }

void read_value(const Json& json, QRectF& value) {
    const auto numbers = json.get<std::array<double, 4>>();
    files::require(std::ranges::all_of(numbers, [](double each) { return std::abs(each) < 1e10; }), "view");
    value = {numbers[0], numbers[1], numbers[2], numbers[3]};
    files::require(value.isValid(), "view");
}

template <class Value>
void read_value(const Json& json, std::optional<Value>& value) {
    read_value(json, value.emplace());
}

template <class Value>
Json value_json(const Value& value) {
    return value;
}

Json value_json(Dim3 value) { return files::write_dim3(value); }
Json value_json(const QRectF& value) { return {value.x(), value.y(), value.width(), value.height()}; }

template <class Value>
Json value_json(const std::optional<Value>& value) {
    return value_json(value.value());
}

}  // namespace

LessonView read_lesson_view(const Json& json) {
    LessonView view;
    for_each_key(view, view, [&](const char* key, auto& value, const auto& /*usual*/) {
        if (const Json::json_pointer path(key); json.contains(path)) read_value(json.at(path), value);
    });
    files::require(view.sms <= 1024 && view.register_cap >= 0 && view.register_cap <= 255 && view.architecture >= 0 &&
                       view.first_line >= 0,
                   "view");
    return view;
}

Json lesson_view_json(const LessonView& view) {
    Json json = Json::object();
    LessonView copy = view;
    LessonView usual;
    for_each_key(copy, usual, [&](const char* key, const auto& value, const auto& usual_value) {
        if (value != usual_value) json[Json::json_pointer(key)] = value_json(value);
    });
    return json;
}

}  // namespace gridlens::course
