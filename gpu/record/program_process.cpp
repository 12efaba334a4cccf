#include "gpu/record/program_process.h"

#include <algorithm>
#include <system_error>
#include <utility>

namespace gridlens::record {
namespace {

using platform::File;

constexpr std::chrono::milliseconds stop_check_interval(20), exit_check_interval(1);

/// Splits a transfer into pieces that fit the shared file. `move` gets the rows of each piece, and its offset among the
/// `bytes` of the whole.
template <class Move>
bool in_pieces(Address address, std::size_t bytes, Word rows, Word pitch, Move move) {
    if (bytes == 0) return true;
    if (pitch == bytes / rows) rows = 1;
    const Word row_bytes = bytes / rows;
    const Word rows_at_once = std::max<Word>(protocol::data_bytes / row_bytes, 1);
    for (Word row = 0; row < rows; row += rows_at_once)
        for (Word start = 0; start < row_bytes; start += protocol::data_bytes)
            if (!move({address + row * pitch + start, std::min(row_bytes - start, protocol::data_bytes),
                       std::min(rows - row, rows_at_once), pitch},
                      row * row_bytes + start))
                return false;
    return true;
}

}  // namespace

ProgramProcess::ProgramProcess(const Executable& executable, const Invocation& invocation, Transcript& transcript,
                               std::stop_token stop, std::function<void()> while_waiting)
    : transcript_(transcript), stop_(std::move(stop)), while_waiting_(std::move(while_waiting)) {
    try {
        start(executable, invocation);
    } catch (const std::system_error& failure) {
        throw Error(ErrorKind::ProgramNotStarted, {failure.code().message()});
    }
}

void ProgramProcess::start(const Executable& executable, const Invocation& invocation) {
    // The program's ends of these are closed here once it has started.
    File socket;
    File input;
    File output;
    File error_output;
    std::tie(socket_, socket) = File::socket_pair();
    shared_file_ = File::shared_memory();
    platform::ProcessSetup setup{
        .program = executable.path(),
        .arguments = invocation.arguments,
        .files = {{protocol::socket_descriptor, &socket}, {protocol::shared_file_descriptor, &shared_file_}},
        .folder = invocation.folder,
        // A program that has no input of its own may read from the terminal.
        .has_own_group = invocation.input.has_value()};
    const Project& project = transcript_.project;
    setup.arguments.insert(setup.arguments.begin(), "./" + (project.built_program.empty()
                                                                ? std::filesystem::path(project.main_file().name).stem()
                                                                : project.built_program.filename())
                                                               .string());
    if (invocation.input) {
        executable.folder().write("input.txt", *invocation.input);
        input = File::open_to_read(executable.folder().path() / "input.txt");
        setup.files[platform::standard_input] = &input;
    }
    if (invocation.output != OutputChoice::Terminal) {
        std::tie(output_, output) = File::pipe();
        setup.files[platform::standard_output] = setup.files[platform::standard_error] = &output;
    }
    if (invocation.output == OutputChoice::Apart) {
        std::tie(error_output_, error_output) = File::pipe();
        setup.files[platform::standard_error] = &error_output;
    }
    process_.emplace(std::move(setup));
}

bool ProgramProcess::drain(File& pipe, std::string& text) {
    std::array<char, 1 << 16> chunk;
    const std::optional<std::size_t> bytes = pipe.read_some(std::as_writable_bytes(std::span(chunk)));
    if (!bytes) {
        pipe.close();
        return false;
    }
    const std::size_t kept = std::min(*bytes, Transcript::most_output_bytes - text.size());
    transcript_.output_is_cut |= kept < *bytes;
    text.append(chunk.data(), kept);
    return kept != 0;
}

bool ProgramProcess::poll_once(std::chrono::milliseconds limit) {
    const std::vector<bool> readable = platform::wait_until_readable({&socket_, &output_, &error_output_}, limit);
    if (readable[1]) drain(output_, transcript_.output);
    if (readable[2]) drain(error_output_, transcript_.error_output);
    return readable[0];
}

void ProgramProcess::receive(std::span<std::byte> into) {
    while (!into.empty()) {
        throw_if_stopped(stop_);
        if (!poll_once(stop_check_interval)) {
            // A child that it has forked may keep the socket open.
            if (process_->exit_status()) throw Ended();
            while_waiting_();
            continue;
        }
        const std::optional<std::size_t> bytes = socket_.read_some(into);
        if (!bytes) throw Ended();
        into = into.subspan(*bytes);
    }
}

protocol::RequestPacket ProgramProcess::next_request() {
    protocol::RequestPacket packet;
    receive(std::as_writable_bytes(std::span(&packet, 1)));
    return packet;
}

void ProgramProcess::send(const protocol::AnyCommand& command) {
    if (!socket_.send_all(std::as_bytes(std::span(&command, 1)))) throw Ended();
}

bool ProgramProcess::execute(const protocol::AnyCommand& command) {
    send(command);
    protocol::CommandReply reply;
    receive(std::as_writable_bytes(std::span(&reply, 1)));
    return reply.succeeded;
}

bool ProgramProcess::read(Address address, std::span<std::byte> into, Word rows, Word pitch) {
    return in_pieces(address, into.size(), rows, pitch, [&](const protocol::HostRows& piece, std::size_t start) {
        return execute(protocol::ReadMemory{piece}) &&
               shared_file_.read_at(protocol::data_offset, into.subspan(start, piece.row_bytes * piece.count)) > 0;
    });
}

bool ProgramProcess::write(Address address, std::span<const std::byte> from, Word rows, Word pitch) {
    return in_pieces(address, from.size(), rows, pitch, [&](const protocol::HostRows& piece, std::size_t start) {
        return shared_file_.write_at(protocol::data_offset, from.subspan(start, piece.row_bytes * piece.count)) > 0 &&
               execute(protocol::WriteMemory{piece});
    });
}

void ProgramProcess::print(std::string_view text, bool is_error) {
    for (std::size_t start = 0; start < text.size(); start += protocol::data_bytes) {
        const std::string_view piece = text.substr(start, protocol::data_bytes);
        if (shared_file_.write_at(protocol::data_offset, std::as_bytes(std::span(piece))) > 0)
            execute(protocol::PrintText{piece.size(), is_error});
    }
}

ProgramProcess::ExitInfo ProgramProcess::wait_for_end() {
    socket_.close();
    std::optional<platform::ExitStatus> status;
    while (!(status = process_->exit_status())) {
        if (stop_.stop_requested()) process_->kill();
        poll_once(exit_check_interval);
    }
    while (drain(output_, transcript_.output) || drain(error_output_, transcript_.error_output)) continue;
    ExitInfo info{status->code, status->signal};
    if (shared_file_.read_at(0, std::as_writable_bytes(std::span(&info.crash_report, 1))) != sizeof info.crash_report)
        info.crash_report = {};
    return info;
}

ProgramProcess::ExitInfo ProgramProcess::terminate() {
    constexpr std::chrono::milliseconds grace(100);
    process_->ask_to_end();
    for (const auto end = std::chrono::steady_clock::now() + grace;
         !process_->exit_status() && std::chrono::steady_clock::now() < end;)
        poll_once(exit_check_interval);
    process_->kill();
    return wait_for_end();
}

}  // namespace gridlens::record
