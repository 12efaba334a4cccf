#include "tests/support/engines.h"

#include <map>

#include "tests/support/required_card.h"
#include "ui/paint/default_picture.h"
#include "ui/wording/errors.h"

namespace gridlens {

void PrintTo(EngineKind engine, std::ostream* out) { *out << (engine == EngineKind::Cpu ? "cpu" : "gpu"); }

}  // namespace gridlens

namespace gridlens::test {
namespace {

std::map<EngineKind, Runner>& runners() {
    static std::map<EngineKind, Runner> all;
    return all;
}

}  // namespace

Runner& runner(EngineKind engine) {
    const EngineChoice choice = engine == EngineKind::Cpu ? EngineChoice::Cpu : EngineChoice::Gpu;
    return runners().try_emplace(engine, choice, ui::draw_default_picture).first->second;
}

void close_runners() { runners().clear(); }

std::string why_no_card() {
    try {
        runner(EngineKind::Gpu).engines().status();
        return {};
    } catch (const Error& error) {
        // Anything else is a card that we fail to use, which must not pass as a skip.
        if (error.kind() != ErrorKind::NoDriver && error.kind() != ErrorKind::NoCard) throw;
        return unless_card_is_required(wording::describe(error).toStdString());
    }
}

files::LaunchRequest request(const std::string& source, const Call& call) {
    return {{"test.cu", source}, {}, {call.grid, call.block, call.shared_bytes}, call.arguments};
}

Outcome run(EngineKind engine, const std::string& source, const Call& call, const RunOptions& options) {
    return runner(engine).run(guess_scenario(runner(engine), files::as_draft(request(source, call))), options);
}

Error error_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error;
    }
    ADD_FAILURE() << "no error was thrown";
    return Error(ErrorKind::Internal, {"none"});
}

std::vector<std::string> kinds(const Outcome& outcome) {
    std::vector<std::string> names;
    names.reserve(outcome.findings.size());
    for (const Finding& finding : outcome.findings) names.emplace_back(name_of(finding.kind()));
    return names;
}

const BufferTrace& buffer(const Outcome& outcome, const std::string& name) {
    for (const BufferTrace& traced : outcome.trace.value().buffers)
        if (traced.buffer.name == name) return traced;
    throw Error(ErrorKind::UnknownBuffer, {name, ""});
}

void OnCard::SetUp() {
    if (const std::string reason = why_no_card(); !reason.empty()) GTEST_SKIP() << reason;
}

void OnBothEngines::SetUp() {
    if (GetParam() == EngineKind::Cpu) return;
    if (const std::string reason = why_no_card(); !reason.empty()) GTEST_SKIP() << reason;
}

}  // namespace gridlens::test
