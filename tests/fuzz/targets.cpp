#include "tests/fuzz/targets.h"

#include <QFile>
#include <QTemporaryDir>
#include <cstring>

#include "gpu/compile/build.h"
#include "gpu/compile/names.h"
#include "gpu/compile/signature.h"
#include "gpu/device/instrumenter.h"
#include "gpu/lower/debug_info.h"
#include "gpu/lower/lowering.h"
#include "gpu/record/server.h"
#include "gpu/source/device_code.h"
#include "gpu/source/formula.h"
#include "gpu/source/host_lines.h"
#include "gpu/source/limits.h"
#include "gpu/source/paste_errors.h"
#include "gpu/source/reached_code.h"
#include "gpu/source/whole_file.h"
#include "ui/course/course_file.h"
#include "ui/files/npy_file.h"
#include "ui/files/scenario_file.h"
#include "ui/paint/default_picture.h"

namespace gridlens::test {
namespace {

const RunOptions brief{BuildChoice::Optimised, {100}};
constexpr std::uint64_t most_elements = 1 << 16;

Runner& own_runner() {
    static Runner runner(EngineChoice::Cpu, ui::draw_default_picture);
    return runner;
}

/// Parsed, lowered, rewritten for the card, and run on the CPU.
void ptx_file(const std::string& input) {
    if (!source::is_ptx(input)) throw Error(ErrorKind::NoKernel, {"input"});
    Scenario scenario;
    scenario.source = {"input.ptx", input};
    scenario.launch = {{2}, {40}, 256};
    const auto kernel = own_runner().kernels().compile(scenario.source, {});
    device::instrument(*kernel->optimised, device::Probes::Counting);
    for (const KernelVariable& variable : kernel->optimised->globals)
        if (variable.bytes > most_elements) return;
    for (const KernelFunction& function : kernel->optimised->functions)
        if (function.frame_bytes > 1024 || function.code.registers.size() > 1024) return;
    for (const Parameter& parameter : kernel->signature) {
        if (parameter.type.bytes > 1024) return;
        if (parameter.is_pointer)
            scenario.buffers[parameter.name] = {{512}};
        else
            scenario.scalars[parameter.name] = "3";
    }
    own_runner().run(scenario, brief);
}

constexpr const char* sample_source = R"(
struct Pair { float weights[2]; const int* far; };
enum Mode { Quiet, Loud };
__device__ int total = 5;
__managed__ float level;
__constant__ short table[2][3];
__global__ void k(int* out, const Pair pair, Mode mode) {
    __shared__ int tile[8];
    for (int i = threadIdx.x; i < 2; ++i) out[i] = tile[i] = total + table[1][i] + pair.weights[i];
    if (mode == Loud) printf("%d", tile[0]);
})";

const compile::Build& sample_debug_build() {
    static const compile::Build build = [] {
        compile::Compiler compiler;
        const Source source{"sample.cu", sample_source};
        return compile::build_debug(compiler, source, compile::build_optimised(compiler, source, "k", 75, {}), "k", {});
    }();
    return build;
}

/// The input is the three sections, with `|||` between them.
ptx::Module with_debug_sections(const std::string& input) {
    ptx::Module module = sample_debug_build().module;
    std::size_t start = 0;
    for (const char* name : {".debug_abbrev", ".debug_loc", ".debug_info"}) {
        const std::size_t end = std::min(input.find("|||", start), input.size());
        const auto bytes = std::as_bytes(std::span(input)).subspan(start, end - start);
        module.sections[name].assign(bytes.begin(), bytes.end());
        start = std::min(end + 3, input.size());
    }
    return module;
}

void dwarf(const std::string& input) {
    const ptx::Module module = with_debug_sections(input);
    const compile::dwarf::Entries entries = compile::dwarf::read_entries(module);
    Kernel kernel = lower(module, sample_debug_build().kernel(), [](const std::string&) { return true; });
    describe_arrays(module, entries, kernel);
    describe_variables(module, entries, kernel);
}

void signature(const std::string& input) {
    const compile::dwarf::Entries entries = compile::dwarf::read_entries(with_debug_sections(input));
    for (const auto& [offset, entry] : entries) {
        const std::string& name = entry[compile::dwarf::Attribute::MipsLinkageName].bytes;
        compile::function_name(name);
        compile::variable_name(name);
    }
    for (const Parameter& parameter : compile::read_signature(entries, sample_debug_build().kernel()))
        if (parameter.type.bytes <= most_elements) fill_buffer("a", {{2}}, parameter.type, {});
}

/// All that is read from a text before a compiler sees it.
void pasted_text(const std::string& input) {
    const Source text{"input.cu", input};
    source::require_within_limits(text);
    source::is_program(input);
    source::without_paste_errors(input);
    source::with_missing_axes(input);
    source::with_kernel_kept(sample_source, input);
    source::guess_instance(text, {});
    source::read_constants(text);
    source::read_host_launch(text, "k", {{"n", {"int", 4, {{NumberKind::Signed, 4}}}}});
    source::device_code(text);
    source::with_only_reached_code(text, "");
}

void scenario(const std::string& input) {
    static const QTemporaryDir folder;
    QFile file(folder.filePath("input.gridlens"));
    if (!file.open(QIODevice::WriteOnly)) throw std::runtime_error("no scratch file");
    file.write(QByteArray::fromStdString(input));
    file.close();
    auto read = course::read_any(file.fileName());
    Scenario* opened = std::get_if<Scenario>(&read);
    if (opened == nullptr) return;
    opened->settle();
    ArgumentBinder binder(ui::draw_default_picture);
    for (const auto& [name, spec] : opened->buffers)
        if (spec.shape.count() <= most_elements && (spec.fill != Fill::Picture || spec.picture))
            binder.fill({name, {"float", 4, {{NumberKind::Float, 4}}}}, spec, {});
}

void npy(const std::string& input) {
    const NumberArray array = files::decode_npy(QByteArray::fromStdString(input), "input.npy");
    files::encode_npy(array);
    for (const DataType& type : {array.item, DataType{"int", 4, {{NumberKind::Signed, 4}}}}) {
        Bytes data(array.shape_as(type, "a").count() * type.bytes);
        array.convert(type, data, "a");
    }
}

/// A program whose memory is the input over and over, but for the sample's names at their own addresses.
class Impostor : public record::HostProgram {
public:
    explicit Impostor(const std::string& memory) : memory_(memory) {}

    bool read(record::Word address, std::span<std::byte> into, record::Word /*rows*/, record::Word /*pitch*/) override {
        if (into.size() > 1024) return false;
        const std::array<std::string, 2> names{sample_debug_build().entry, "total"};
        const std::string& text = address < names.size() ? names[address] : memory_;
        if (address < names.size()) address = 0;
        for (std::byte& byte : into) byte = static_cast<std::byte>(text[address++ % text.size()]);
        return address >> 63 == 0;
    }
    bool write(record::Word address, std::span<const std::byte> /*from*/, record::Word /*rows*/,
               record::Word /*pitch*/) override {
        return address >> 63 == 0;
    }
    bool map(record::Word /*address*/, record::Word /*bytes*/) override { return true; }
    void unmap(record::Word /*address*/, record::Word /*bytes*/) override {}
    void protect(record::Word /*address*/, record::Word /*bytes*/, protocol::PageProtection /*protection*/) override {}
    void print(std::string_view /*text*/, bool /*is_error*/) override {}

private:
    const std::string& memory_;
};

protocol::AnyRequest with_small_launch(const protocol::AnyRequest& request) {
    if (!request.holds<protocol::LaunchKernel>()) return request;
    auto launch = request.get<protocol::LaunchKernel>();
    for (protocol::LaunchDimensions* size : {&launch.grid, &launch.block})
        *size = {size->x % 4, size->y % 4, size->z % 4};
    return launch;
}

/// The input is a run of requests as they go over the socket, but without their call stacks.
void messages(const std::string& input) {
    Impostor program(input);
    record::Transcript transcript;
    transcript.project.files = {{"sample.cu", sample_source}};
    record::Server server(
        program, transcript, own_runner(),
        record::DeviceProfile({}, own_runner().target().limits_of(default_architecture), most_elements),
        {std::make_shared<record::ProgramModule>(transcript.project.files[0], sample_debug_build().module)},
        {.run = brief}, {});
    protocol::Address crash_address = 0;
    protocol::AnyRequest request;
    for (std::size_t start = 0; start + sizeof request <= input.size(); start += sizeof request) {
        std::memcpy(static_cast<void*>(&request), &input[start], sizeof request);
        // The first word after the last tag also serves as the address of a crash.
        std::memcpy(&crash_address, &input[start + sizeof(protocol::Word)], sizeof crash_address);
        server.serve(with_small_launch(request), {"sample.cu", 1});
    }
    server.report_crash(11, crash_address, {});
    server.report_exit(0);
    server.settle();
}

}  // namespace

const std::map<std::string, FuzzTarget>& fuzz_targets() {
    static const std::map<std::string, FuzzTarget> all{
        {"ptx", ptx_file}, {"dwarf", dwarf},       {"signature", signature}, {"text", pasted_text},
        {"npy", npy},      {"scenario", scenario}, {"messages", messages}};
    return all;
}

bool is_accepted(FuzzTarget target, const std::string& input) {
    try {
        target(input);
        return true;
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::Internal) throw;
        return false;
    }
}

}  // namespace gridlens::test
