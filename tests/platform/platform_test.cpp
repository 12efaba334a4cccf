// The same tests for each system's platform layer. Where they need a second process, this program plays that too.
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <fstream>
#include <iostream>
#include <thread>

#include "gpu/platform/folders.h"
#include "gpu/platform/library.h"
#include "gpu/platform/memory.h"
#include "gpu/platform/process.h"
#include "gpu/platform/system.h"
#include "gpu/platform/text.h"

namespace gridlens::platform {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// `words[1]` says what to do.
int play_child(const std::vector<std::string>& words) {
    prepare_standard_streams();
    if (words[1] == "print") {
        for (std::size_t index = 2; index < words.size(); ++index) std::cout << words[index] << '\n';
        const char* setting = std::getenv("GRIDLENS_SAMPLE");
        std::cout << (setting != nullptr ? setting : "unset") << ' ' << fs::current_path().filename().string();
    } else if (words[1] == "echo") {
        const File socket = File::standard_input();
        std::array<std::byte, 1000> piece{};
        while (const auto bytes = socket.read_some(piece))
            if (!socket.send_all(std::span(piece).first(*bytes))) return 1;
    } else if (words[1] == "sleep") {
        std::cout << "asleep" << std::flush;
        std::this_thread::sleep_for(60s);
    } else if (words[1] == "spawn") {
        Process({own_program(), {"child", "sleep"}}).wait();
    }
    return 7;
}

/// Until the other end is closed, or so many bytes have come.
std::string read_text(const File& pipe, std::size_t most = std::string::npos) {
    std::string text;
    for (std::array<char, 4096> piece{}; text.size() < most;) {
        if (!wait_until_readable({&pipe}, 20s).front()) return text + " and nothing more for a long time";
        const std::optional<std::size_t> bytes = pipe.read_some(std::as_writable_bytes(std::span(piece)));
        if (!bytes) break;
        text.append(piece.data(), *bytes);
    }
    return text;
}

TEST(Threads, StillHaveTheirOwnVariablesWhenThoseAreDestroyed) {
    static thread_local volatile int value = 0;
    static int seen = 0;
    struct Watcher {
        ~Watcher() { seen = value; }
    };
    std::thread([] {
        value = 7;
        static thread_local const Watcher watcher;
    }).join();
    EXPECT_EQ(seen, 7);
}

TEST(Processes, GetTheirArgumentsSettingsAndFolderUnchanged) {
    const fs::path folder = make_private_folder("gridlens-") / "作业 一";
    fs::create_directory(folder);
    auto [ours, theirs] = File::pipe();
    Process child({.program = own_program(),
                   .arguments = {"child", "print", "two words", "", R"(a"b\"c)", R"(ends\)", "%PATH% $HOME & 线程"},
                   .files = {{standard_output, &theirs}},
                   .folder = folder,
                   .environment = {{"GRIDLENS_SAMPLE", "块"}}});
    theirs.close();
    EXPECT_EQ(read_text(ours), "two words\n\na\"b\\\"c\nends\\\n%PATH% $HOME & 线程\n块 作业 一");
    EXPECT_EQ(child.wait().code, 7);
    fs::remove_all(folder.parent_path());
}

TEST(Processes, ThatCannotStartThrow) {
    EXPECT_THROW(Process({"no-such-program", {"no-such-program"}}), std::system_error);
}

TEST(Processes, DieWithAllThatTheyHaveStarted) {
    auto [ours, theirs] = File::pipe();
    {
        Process child({.program = own_program(),
                       .arguments = {"child", "spawn"},
                       .files = {{standard_output, &theirs}},
                       .has_own_group = true});
        theirs.close();
        ASSERT_EQ(read_text(ours, 6), "asleep");
        EXPECT_FALSE(child.exit_status());
    }
    // The pipe closes only once the grandchild has died too.
    EXPECT_EQ(read_text(ours), "");
}

TEST(Processes, ThatAreKilledSaySo) {
    auto [ours, theirs] = File::pipe();
    Process child({own_program(), {"child", "sleep"}, {{standard_output, &theirs}}});
    child.kill();
    EXPECT_NE(child.wait().signal, 0);
}

TEST(Sockets, CarryMoreThanTheirBuffersHoldInBothDirections) {
    auto [ours, theirs] = File::socket_pair();
    Process child({own_program(), {"child", "echo"}, {{standard_input, &theirs}}});
    theirs.close();
    EXPECT_FALSE(wait_until_readable({&ours}, 10ms).front());
    std::string message(1 << 20, '\0');
    for (std::size_t index = 0; index < message.size(); ++index) message[index] = static_cast<char>(index % 251);
    std::jthread sender(
        [&socket = ours, &message] { EXPECT_TRUE(socket.send_all(std::as_bytes(std::span(message)))); });
    EXPECT_TRUE(read_text(ours, message.size()) == message);
    sender.join();
    ours.close();
    EXPECT_EQ(child.wait().code, 7);
}

TEST(Files, InSharedMemoryAreReadAndWrittenAtOffsets) {
    const File shared = File::shared_memory();
    std::array<char, 4> word{'w', 'a', 'r', 'p'};
    EXPECT_EQ(shared.write_at(5000, std::as_bytes(std::span(word))), 4);
    EXPECT_EQ(shared.read_at(4999, std::as_writable_bytes(std::span(word))), 4);
    EXPECT_EQ(word, (std::array{'\0', 'w', 'a', 'r'}));
}

TEST(Files, MayHaveLongChinesePaths) {
    const fs::path top = make_private_folder("gridlens-");
    fs::path folder = top;
    for (int depth = 0; depth < 8; ++depth) folder /= "第一次 作业 " + std::string(30, 'x');
    fs::create_directories(folder);
    std::ofstream(folder / "核.cu") << "kernel";
    EXPECT_EQ(read_text(File::open_to_read(folder / "核.cu")), "kernel");
    EXPECT_THROW(File::open_to_read(folder / "none"), std::system_error);
    for (fs::path last = folder / "核.cu"; last != top.parent_path(); last = last.parent_path()) fs::remove(last);
}

TEST(Text, IsConvertedWholeOrNotAtAll) {
    EXPECT_EQ(convert_text("\xcf\xdf\xb3\xcc", "GB18030", "UTF-8"), "线程");
    EXPECT_EQ(convert_text("线程", "UTF-8", "gbk"), "\xcf\xdf\xb3\xcc");
    EXPECT_EQ(convert_text("\x80", "windows-1252", "UTF-8"), "€");
    EXPECT_EQ(convert_text("线😀", "UTF-8", "UTF-16BE"), std::string("\x7e\xbf\xd8\x3d\xde\0", 6));
    EXPECT_EQ(convert_text(std::string("\0\xf6\1\0", 4), "UTF-32LE", "UTF-8"), "😀");
    EXPECT_EQ(convert_text("😀", "UTF-8", "UTF-32LE"), std::string("\0\xf6\1\0", 4));
    EXPECT_EQ(convert_text("", "UTF-8", "GBK"), "");
    EXPECT_EQ(convert_text("\xcf\xdf", "UTF-8", "UTF-8"), std::nullopt);
    EXPECT_EQ(convert_text("ā", "UTF-8", "ISO-8859-1"), std::nullopt);
    EXPECT_THROW(convert_text("a", "no such encoding", "UTF-8"), std::system_error);
}

TEST(Memory, ComesZeroedAndIsCounted) {
    EXPECT_EQ(map_pages(5 << 20).get()[(5 << 20) - 1], std::byte{});
    EXPECT_THROW(map_pages(std::size_t{1} << 60), std::bad_alloc);
    EXPECT_GE(installed_memory(), free_memory());
    EXPECT_GE(available_cores(), 1);
}

TEST(Libraries, ThatAreMissingGiveTheReason) {
    const Library missing("no-such-library");
    EXPECT_FALSE(missing.is_loaded());
    EXPECT_NE(missing.failure().find("no-such-library"), std::string::npos);
}

TEST(Maths, FmaRoundsOnce) {
    // The product is 1 - 2^-104, and its last term is lost if it is rounded by itself.
    const volatile double step = 0x1p-52;
    EXPECT_EQ(std::fma(1 + step, 1 - step, -1.0), -0x1p-104);
    // Rounding this sum to a double first would give a tie, which then goes the wrong way.
    const volatile float factor = 0x1.000002p0F;
    EXPECT_EQ(std::fma(factor * 0x1p-24F, 2 - factor, factor), factor);
}

}  // namespace
}  // namespace gridlens::platform

int main(int argc, char** argv) {
    if (argc > 1 && argv[1][0] != '-') return gridlens::platform::play_child({argv, argv + argc});
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
