#include "ui/files/course_file.h"

#include <QDir>

#include "ui/files/scenario_json.h"

namespace gridlens::files {
namespace {

Words read_words(const Json& json, const char* key) { return json.value(key, Json::object()).get<Words>(); }

Sight read_sight(const Json& json) {
    const Sight usual;
    Sight sight{json.value("mode", usual.mode),   json.value("colouring", usual.colouring),
                json.value("page", usual.page),   json.value("lit", usual.lit),
                json.value("panel", usual.panel), json.value("buffer", ""),
                json.value("experiment", ""),     json.value("reads", false),
                json.value("zoom", false)};
    if (json.contains("element")) sight.element = json["element"].get<std::int64_t>();
    if (json.contains("thread")) sight.thread = read_count(json["thread"]);
    sight.register_cap = static_cast<int>(read_count(json.value("max_registers", Json(0U))));
    sight.sms = read_count(json.value("sms", Json(0U)));
    require(sight.sms <= 1024 && sight.register_cap >= 0 && sight.register_cap <= 255, "view");
    return sight;
}

Json sight_json(const Sight& sight) {
    Json json{{"mode", sight.mode},
              {"colouring", sight.colouring},
              {"page", sight.page},
              {"lit", sight.lit},
              {"panel", sight.panel},
              {"buffer", sight.buffer},
              {"experiment", sight.experiment},
              {"reads", sight.reads},
              {"zoom", sight.zooms},
              {"max_registers", sight.register_cap},
              {"sms", sight.sms}};
    if (sight.element) json["element"] = *sight.element;
    if (sight.thread) json["thread"] = *sight.thread;
    return json;
}

Lesson read_lesson(const Json& whole, const DataReader& data) {
    const Json& json = whole["lesson"];
    Lesson lesson{read_words(json, "title"), {}};
    Json scenario = whole;
    scenario.erase("lesson");
    for (const Json& step : json.at("steps")) {
        scenario.update(step.value("changes", Json::object()));
        lesson.steps.push_back({read_scenario_json(scenario, data), read_sight(step.value("view", Json::object())),
                                read_words(step, "text"), read_words(step, "question"), step.value("run", false),
                                read_words(step, "claims")});
    }
    require(!lesson.steps.empty(), "steps");
    return lesson;
}

Exercise read_exercise_json(const Json& json, Scenario start) {
    Exercise exercise{std::move(start),
                      read_words(json, "title"),
                      read_words(json, "task"),
                      json.at("hints"),
                      {json.at("solution"), json.at("cases"), json.at("traffic_limit")}};
    require(!exercise.goal.cases.empty() && exercise.goal.traffic_limit >= 0, "cases");
    for (const auto& each : exercise.goal.cases)
        for (const auto& [name, value] : each) require(exercise.start.scalars.contains(name), "cases");
    return exercise;
}

QStringList files_in(const QString& folder) {
    QStringList paths;
    for (const QString& name : QDir(folder).entryList(QDir::Files, QDir::Name)) paths << folder + '/' + name;
    return paths;
}

}  // namespace

std::variant<Scenario, Lesson, Exercise> read_any(const QString& path) {
    std::variant<Scenario, Lesson, Exercise> found;
    read_gridlens(path, [&](const Json& json) {
        const DataReader data(json.at("data"), path.toStdString());
        if (json.contains("lesson"))
            found = read_lesson(json, data);
        else if (json.contains("exercise"))
            found = read_exercise_json(json["exercise"], read_scenario_json(json, data));
        else
            found = read_scenario_json(json, data);
    });
    return found;
}

Exercise read_exercise(const QString& path_or_name) {
    QString path = path_or_name;
    for (const QString& own : built_in_exercises())
        if (short_name(own) == path_or_name) path = own;
    if (!path.endsWith(QStringLiteral(".gridlens"), Qt::CaseInsensitive))
        throw Error(Problem::NotAnExercise, {path.toStdString()});
    auto found = read_any(path);
    if (!std::holds_alternative<Exercise>(found)) throw Error(Problem::NotAnExercise, {path.toStdString()});
    return std::get<Exercise>(std::move(found));
}

void write_lesson(const Lesson& lesson, const QString& path) {
    DataWriter writer;
    Json whole = scenario_json(lesson.steps.at(0).scenario, writer);
    Json before = whole;
    Json steps = Json::array();
    for (const LessonStep& step : lesson.steps) {
        Json now = scenario_json(step.scenario, writer);
        if (before.contains("recorded") && !now.contains("recorded")) now["recorded"] = nullptr;
        Json changes = Json::object();
        for (const auto& [key, value] : now.items())
            if (before[key] != value) changes[key] = value;
        steps.push_back({{"changes", changes},
                         {"view", sight_json(step.sight)},
                         {"text", step.text},
                         {"question", step.question},
                         {"run", step.runs_program},
                         {"claims", step.claims}});
        before = std::move(now);
    }
    whole["lesson"] = {{"title", lesson.title}, {"steps", steps}};
    write_gridlens(std::move(whole), writer, path);
}

void write_exercise(const Exercise& exercise, const QString& path) {
    DataWriter writer;
    Json whole = scenario_json(exercise.start, writer);
    whole["exercise"] = {{"title", exercise.title},      {"task", exercise.task},
                         {"hints", exercise.hints},      {"solution", exercise.goal.solution},
                         {"cases", exercise.goal.cases}, {"traffic_limit", exercise.goal.traffic_limit}};
    write_gridlens(std::move(whole), writer, path);
}

QStringList built_in_lessons() { return files_in(QStringLiteral(":/lessons")); }
QStringList built_in_exercises() { return files_in(QStringLiteral(":/exercises")); }

QString short_name(const QString& built_in_path) { return QFileInfo(built_in_path).baseName().section('-', 1); }

}  // namespace gridlens::files
