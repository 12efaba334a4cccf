#include "ui/course/course_file.h"

#include <QDir>
#include <QtEndian>

#include "gpu/source/whole_file.h"
#include "ui/course/lesson_view_json.h"
#include "ui/files/scenario_json.h"

namespace gridlens::course {
namespace {

LocalizedText read_words(const files::Json& json, const char* key) {
    return json.value(key, files::Json::object()).get<LocalizedText>();
}

/// A handout's PTX is compressed, so that nobody reads it by accident.
std::string pack(const std::string& ptx) { return files::to_base64(qCompress(QByteArray::fromStdString(ptx))); }

std::string unpack(const files::Json& json) {
    constexpr quint32 most_bytes = 64U << 20;
    const QByteArray packed = files::from_base64(json);
    files::require(packed.size() > 4 && qFromBigEndian<quint32>(packed.data()) <= most_bytes, "compiled");
    std::string ptx = qUncompress(packed).toStdString();
    files::require(source::is_ptx(ptx), "compiled");
    return ptx;
}

Lesson read_lesson(const files::Json& whole, const files::DataReader& data) {
    const files::Json& json = whole["lesson"];
    Lesson lesson{read_words(json, "title"), {}, read_words(json, "summary")};
    files::Json scenario = whole;
    scenario.erase("lesson");
    for (const files::Json& step : json.at("steps")) {
        scenario.update(step.value("changes", files::Json::object()));
        for (const char* key : {"variables", "seed"})
            if (scenario[key].is_null()) scenario.erase(key);
        lesson.steps.push_back({files::read_scenario_json(scenario, data),
                                read_lesson_view(step.value("view", files::Json::object())), read_words(step, "text"),
                                read_words(step, "question"), step.value("run", false), read_words(step, "claims")});
    }
    files::require(!lesson.steps.empty(), "steps");
    return lesson;
}

Exercise read_exercise_json(const files::Json& json, Scenario start) {
    Exercise exercise{std::move(start),
                      read_words(json, "title"),
                      read_words(json, "task"),
                      json.at("hints"),
                      {{}, json.at("cases"), json.at("traffic_limit")}};
    ExerciseGoal& goal = exercise.goal;
    goal.tolerance = json.value("tolerance", goal.tolerance);
    if (json.contains("compiled")) {
        goal.solution = unpack(json["compiled"].at("optimised"));
        goal.debug_ptx = unpack(json["compiled"].at("debug"));
    } else {
        goal.solution = json.at("solution");
    }
    files::require(!goal.cases.empty() && goal.traffic_limit >= 0 && goal.tolerance >= 0, "cases");
    for (const auto& each : exercise.goal.cases)
        for (const auto& [name, value] : each) files::require(exercise.start.scalars.contains(name), "cases");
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
    files::read_gridlens(path, [&](const files::Json& json) {
        const files::DataReader data(json.at("data"), path.toStdString());
        if (json.contains("lesson"))
            found = read_lesson(json, data);
        else if (json.contains("exercise"))
            found = read_exercise_json(json["exercise"], files::read_scenario_json(json, data));
        else
            found = files::read_scenario_json(json, data);
    });
    return found;
}

Exercise read_exercise(const QString& path_or_name) {
    const QString path = path_among(built_in_exercises(), path_or_name);
    if (!path.endsWith(QStringLiteral(".gridlens"), Qt::CaseInsensitive))
        throw Error(ErrorKind::NotAnExercise, {path.toStdString()});
    auto found = read_any(path);
    if (!std::holds_alternative<Exercise>(found)) throw Error(ErrorKind::NotAnExercise, {path.toStdString()});
    return std::get<Exercise>(std::move(found));
}

void write_lesson(const Lesson& lesson, const QString& path) {
    files::DataWriter writer;
    files::Json whole = files::scenario_json(lesson.steps.at(0).scenario, writer);
    files::Json before = whole;
    files::Json steps = files::Json::array();
    for (const LessonStep& step : lesson.steps) {
        files::Json now = files::scenario_json(step.scenario, writer);
        files::Json changes = files::Json::object();
        for (const auto& [key, value] : before.items())
            if (!now.contains(key)) changes[key] = nullptr;
        for (const auto& [key, value] : now.items())
            if (before[key] != value) changes[key] = value;
        steps.push_back({{"changes", changes},
                         {"view", lesson_view_json(step.lesson_view)},
                         {"text", step.text},
                         {"question", step.question},
                         {"run", step.runs_program},
                         {"claims", step.claims}});
        before = std::move(now);
    }
    whole["lesson"] = {{"title", lesson.title}, {"summary", lesson.summary}, {"steps", steps}};
    files::write_gridlens(std::move(whole), writer, path);
}

void write_exercise(const Exercise& exercise, const QString& path) {
    files::DataWriter writer;
    files::Json whole = files::scenario_json(exercise.start, writer);
    const ExerciseGoal& goal = exercise.goal;
    files::Json& json = whole["exercise"] = {{"title", exercise.title},
                                             {"task", exercise.task},
                                             {"hints", exercise.hints},
                                             {"cases", goal.cases},
                                             {"traffic_limit", goal.traffic_limit},
                                             {"tolerance", goal.tolerance}};
    if (goal.is_compiled())
        json["compiled"] = {{"optimised", pack(goal.solution)}, {"debug", pack(goal.debug_ptx)}};
    else
        json["solution"] = goal.solution;
    files::write_gridlens(std::move(whole), writer, path);
}

QStringList built_in_lessons() { return files_in(QStringLiteral(":/lessons")); }
QStringList built_in_exercises() { return files_in(QStringLiteral(":/exercises")); }

bool is_built_in(const QString& path) { return path.startsWith(':'); }

QString path_among(const QStringList& built_in_paths, const QString& name) {
    const auto found = std::ranges::find(built_in_paths, name, short_name);
    return found != built_in_paths.end() ? *found : name;
}

QString short_name(const QString& built_in_path) { return QFileInfo(built_in_path).baseName().section('-', 1); }

}  // namespace gridlens::course
