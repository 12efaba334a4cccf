#include "ui/files/scenario_file.h"

#include "gpu/model/error.h"
#include "ui/files/scenario_json.h"
#include "ui/files/source_file.h"
#include "ui/files/whole_file.h"

namespace gridlens::files {
namespace {

/// In the order of `Reference::Kind`.
const std::array<std::string, 3> reference_kinds{"function", "kernel", "file"};

/// JSON holds only UTF-8, and a source in another encoding must come back byte for byte.
Json write_text(const std::string& text) {
    const QByteArray bytes = QByteArray::fromStdString(text);
    return QString::fromUtf8(bytes).toUtf8() == bytes ? Json(text) : Json{{"base64", to_base64(bytes)}};
}

std::string read_text(const Json& json) {
    return json.is_object() ? from_base64(json.at("base64")).toStdString() : json.get<std::string>();
}

Json write_source(const Source& source) {
    Json json{
        {"name", source.name},
        {"text", write_text(source.text)},
        {"headers", Json::object()},
        {"macros", source.macros},
        {"formula",
         {{"index", source.formula.index}, {"form", source.formula.form}, {"guarded", source.formula.is_guarded}}}};
    for (const auto& [name, text] : source.headers) json["headers"][name] = write_text(text);
    return json;
}

Source read_source_json(const Json& json) {
    Source source{json.at("name"), read_text(json.at("text")), {}, json.at("macros")};
    for (const auto& [name, text] : json.at("headers").items()) source.headers[name] = read_text(text);
    const Json& formula = json.at("formula");
    source.formula = {formula.at("index"), read_count(formula.at("form")), formula.at("guarded")};
    return source;
}

}  // namespace

// Each format version only adds keys to the previous one, so one reader handles them all.
Scenario read_scenario_json(const Json& json, const DataReader& data) {
    Scenario scenario;
    scenario.source = read_source_json(json.at("source"));
    scenario.kernel = json.at("kernel");
    const Json& launch = json.at("launch");
    scenario.launch = {read_dim3(launch.at("grid")), read_dim3(launch.at("block")), read_count(launch.at("shared"))};
    scenario.grid_fits = launch.at("grid_fits");
    scenario.grid_covers = launch.at("grid_covers");
    scenario.grid_formula = launch.at("grid_formula");
    scenario.shared_formula = launch.at("shared_formula");
    scenario.work_size = read_dim3(launch.at("work_size"));
    json.at("scalars").get_to(scenario.scalars);
    json.at("ties").get_to(scenario.scalar_formulas);
    scenario.sizes = json.at("sizes");
    for (const auto& [buffer, spec] : json.at("buffers").items()) scenario.buffers[buffer] = data.read_buffer(spec);
    if (json.contains("variables"))
        for (const auto& [name, spec] : json["variables"].items()) scenario.variables[name] = data.read_buffer(spec);
    if (json.contains("recorded") && !json["recorded"].is_null())
        scenario.recorded = data.read_call(json["recorded"], scenario.buffers);
    scenario.seed = json.value("seed", std::uint64_t{0});
    const Json& guessed = json.at("guessed");
    scenario.guesses = {guessed.at("arguments"), guessed.at("block"), guessed.at("grid"), guessed.at("shared"),
                        guessed.at("template_arguments")};
    for (const std::string& argument : scenario.guesses.arguments)
        require(scenario.scalars.contains(argument) || scenario.buffers.contains(argument), "guessed");
    if (const Json& reference = json.at("reference"); !reference.is_null()) {
        const auto kind =
            std::ranges::find(reference_kinds, reference.at("kind").get<std::string>()) - reference_kinds.begin();
        require(kind < 3, "reference");
        scenario.reference = {static_cast<Reference::Kind>(kind), reference.at("name"), reference.at("buffer"),
                              data.read_buffer(reference.at("data")), reference.at("tolerance")};
    }
    return scenario;
}

bool is_scenario_file(const QString& path) { return has_suffix(path, {"gridlens"}); }

void read_gridlens(const QString& path, const std::function<void(const Json&)>& read) {
    read_stored(path, {"gridlens", scenario_format, 2048, ErrorKind::BrokenScenario, ErrorKind::NewerScenario}, read);
}

Scenario read_scenario(const QString& path) {
    Scenario scenario;
    read_gridlens(path, [&](const Json& json) {
        scenario = read_scenario_json(json, DataReader(json.at("data"), path.toStdString()));
    });
    return scenario;
}

Json scenario_json(const Scenario& scenario, DataWriter& writer) {
    const Guesses& guesses = scenario.guesses;
    Json json{{"source", write_source(with_own_headers(scenario.source))},
              {"kernel", scenario.kernel},
              {"launch",
               {{"grid", write_dim3(scenario.launch.grid)},
                {"block", write_dim3(scenario.launch.block)},
                {"shared", scenario.launch.shared_bytes},
                {"grid_fits", scenario.grid_fits},
                {"grid_covers", scenario.grid_covers},
                {"grid_formula", scenario.grid_formula},
                {"shared_formula", scenario.shared_formula},
                {"work_size", write_dim3(scenario.work_size)}}},
              {"scalars", scenario.scalars},
              {"ties", scenario.scalar_formulas},
              {"sizes", scenario.sizes},
              {"buffers", Json::object()},
              {"guessed",
               {{"arguments", guesses.arguments},
                {"block", guesses.block},
                {"grid", guesses.grid},
                {"shared", guesses.shared},
                {"template_arguments", guesses.template_arguments}}},
              {"reference", nullptr}};
    for (const auto& [name, spec] : scenario.buffers) json["buffers"][name] = writer.write(spec);
    for (const auto& [name, spec] : scenario.variables) json["variables"][name] = writer.write(spec);
    if (const std::optional<Reference>& reference = scenario.reference)
        json["reference"] = {{"kind", reference_kinds[reference->kind]},
                             {"name", reference->name},
                             {"buffer", reference->buffer},
                             {"data", writer.write(reference->data)},
                             {"tolerance", reference->tolerance}};
    if (scenario.seed != 0) json["seed"] = scenario.seed;
    if (scenario.recorded) json["recorded"] = writer.write(*scenario.recorded);
    return json;
}

void write_scenario(const Scenario& scenario, const QString& path) {
    DataWriter writer;
    write_gridlens(scenario_json(scenario, writer), writer, path);
}

void write_gridlens(Json json, DataWriter& writer, const QString& path) {
    json["gridlens"] = scenario_format;
    json["data"] = std::move(writer.data);
    write_file(path, QByteArray::fromStdString(json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n'));
}

}  // namespace gridlens::files
