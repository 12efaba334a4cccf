#include "gpu/record/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <utility>

namespace gridlens::record {
namespace {

using protocol::Task;

constexpr int poll_milliseconds = 20;

void require(bool succeeded) {
    if (!succeeded) throw Error(Problem::ProgramNotStarted, {std::strerror(errno)});
}

void open_pipe(Descriptor& near, Descriptor& far) {
    std::array<int, 2> ends{};
    require(pipe2(ends.data(), O_CLOEXEC) == 0);
    near.reset(ends[0]);
    far.reset(ends[1]);
    fcntl(near.get(), F_SETFL, O_NONBLOCK);
}

}  // namespace

void Descriptor::reset(int number) {
    if (const int old = std::exchange(number_, number); old >= 0) close(old);
}

Process::Process(const Executable& executable, const Invocation& invocation, Transcript& transcript,
                 std::stop_token stop, std::function<void()> while_waiting)
    : transcript_(transcript),
      stop_(std::move(stop)),
      while_waiting_(std::move(while_waiting)),
      // Outside the terminal's own group, reading from the terminal would suspend it.
      has_own_group_(invocation.input.has_value()) {
    std::array<int, 2> sockets{};
    require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) == 0);
    Descriptor far_socket;
    socket_.reset(sockets[0]);
    far_socket.reset(sockets[1]);
    memory_.reset(memfd_create("gridlens", MFD_CLOEXEC));
    require(memory_.get() >= 0);
    start(executable, invocation, far_socket.get());
}

void Process::start(const Executable& executable, const Invocation& invocation, int far_socket) {
    Descriptor far_output;
    Descriptor far_error_output;
    if (invocation.output != OutputChoice::Terminal) open_pipe(output_, far_output);
    if (invocation.output == OutputChoice::Apart) open_pipe(error_output_, far_error_output);
    const std::string input_path = executable.folder().path() / "input.txt";
    if (invocation.input) executable.folder().write(input_path, *invocation.input);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (invocation.input) posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input_path.c_str(), O_RDONLY, 0);
    if (invocation.output != OutputChoice::Terminal) {
        posix_spawn_file_actions_adddup2(&actions, far_output.get(), STDOUT_FILENO);
        const Descriptor& errors = invocation.output == OutputChoice::Apart ? far_error_output : far_output;
        posix_spawn_file_actions_adddup2(&actions, errors.get(), STDERR_FILENO);
    }
    posix_spawn_file_actions_adddup2(&actions, far_socket, protocol::socket_descriptor);
    posix_spawn_file_actions_adddup2(&actions, memory_.get(), protocol::memory_descriptor);
    if (!invocation.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, invocation.folder.c_str());
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (has_own_group_) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    std::vector<std::string> words = invocation.arguments;
    words.insert(words.begin(), "./" + std::filesystem::path(transcript_.source.name).stem().string());
    errno = posix_spawn(&process_, executable.path().c_str(), &actions, &attributes,
                        compile::as_arguments(words).data(), environ);
    const bool is_started = errno == 0;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    require(is_started);
}

Process::~Process() {
    if (has_own_group_) kill(-process_, SIGKILL);
    if (status_) return;
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
}

bool Process::drain(Descriptor& pipe, std::string& text) {
    std::array<char, 1 << 16> chunk;
    const ssize_t bytes = pipe.get() < 0 ? -1 : ::read(pipe.get(), chunk.data(), chunk.size());
    if (bytes == 0) pipe.reset();
    if (bytes <= 0) return false;
    const std::size_t kept = std::min<std::size_t>(bytes, Transcript::most_output_bytes - text.size());
    transcript_.output_is_cut |= kept < static_cast<std::size_t>(bytes);
    text.append(chunk.data(), kept);
    return kept != 0;
}

bool Process::poll_once(int milliseconds) {
    std::array<pollfd, 3> waiting{
        {{socket_.get(), POLLIN, 0}, {output_.get(), POLLIN, 0}, {error_output_.get(), POLLIN, 0}}};
    poll(waiting.data(), waiting.size(), milliseconds);
    if (waiting[1].revents != 0) drain(output_, transcript_.output);
    if (waiting[2].revents != 0) drain(error_output_, transcript_.error_output);
    return waiting[0].revents != 0;
}

bool Process::has_exited() {
    if (int status = 0; !status_ && waitpid(process_, &status, WNOHANG) == process_) status_ = status;
    return status_.has_value();
}

void Process::receive(std::span<std::byte> into) {
    while (!into.empty()) {
        throw_if_stopped(stop_);
        if (!poll_once(poll_milliseconds)) {
            // A child that it has forked may keep the socket open.
            if (has_exited()) throw Ended();
            while_waiting_();
            continue;
        }
        const ssize_t bytes = recv(socket_.get(), into.data(), into.size(), 0);
        if (bytes == 0 || (bytes < 0 && errno != EINTR)) throw Ended();
        if (bytes > 0) into = into.subspan(bytes);
    }
}

protocol::Request Process::next_request() {
    protocol::Request request;
    receive(std::as_writable_bytes(std::span(&request, 1)));
    return request;
}

void Process::answer(const protocol::Order& order) {
    if (send(socket_.get(), &order, sizeof order, MSG_NOSIGNAL) != sizeof order) throw Ended();
}

bool Process::order(const protocol::Order& order) {
    answer(order);
    Word is_done = 0;
    receive(std::as_writable_bytes(std::span(&is_done, 1)));
    return is_done != 0;
}

template <class Move>
bool Process::in_pieces(Word address, std::size_t bytes, Word rows, Word pitch, Move move) {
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

bool Process::read(Word address, std::span<std::byte> into, Word rows, Word pitch) {
    return in_pieces(address, into.size(), rows, pitch, [&](const std::array<Word, 4>& piece, std::size_t start) {
        return order({Task::Read, 0, 0, piece}) &&
               pread(memory_.get(), &into[start], piece[1] * piece[2], protocol::data_offset) > 0;
    });
}

bool Process::write(Word address, std::span<const std::byte> from, Word rows, Word pitch) {
    return in_pieces(address, from.size(), rows, pitch, [&](const std::array<Word, 4>& piece, std::size_t start) {
        return pwrite(memory_.get(), &from[start], piece[1] * piece[2], protocol::data_offset) > 0 &&
               order({Task::Write, 0, 0, piece});
    });
}

void Process::print(std::string_view text, bool is_error) {
    for (std::size_t start = 0; start < text.size(); start += protocol::data_bytes) {
        const std::string_view piece = text.substr(start, protocol::data_bytes);
        if (pwrite(memory_.get(), piece.data(), piece.size(), protocol::data_offset) > 0)
            order({Task::Print, 0, 0, {piece.size(), is_error ? 1U : 0U}});
    }
}

Process::Ending Process::wait_for_end() {
    socket_.reset();
    while (!has_exited()) {
        if (stop_.stop_requested()) kill(process_, SIGKILL);
        poll_once(1);
    }
    while (drain(output_, transcript_.output) || drain(error_output_, transcript_.error_output)) continue;
    Ending ending{WEXITSTATUS(*status_), WIFSIGNALED(*status_) ? WTERMSIG(*status_) : 0};
    if (pread(memory_.get(), &ending.last_words, sizeof ending.last_words, 0) != sizeof ending.last_words)
        ending.last_words = {};
    return ending;
}

Process::Ending Process::terminate() {
    constexpr std::chrono::milliseconds grace(100);
    if (!has_exited()) kill(process_, SIGTERM);
    for (const auto end = std::chrono::steady_clock::now() + grace;
         !has_exited() && std::chrono::steady_clock::now() < end;)
        poll_once(1);
    if (!has_exited()) kill(process_, SIGKILL);
    return wait_for_end();
}

}  // namespace gridlens::record
