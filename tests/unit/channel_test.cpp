#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "gpu/compile/helper_process.h"

namespace gridlens::test {
namespace {

TEST(Channel, AMessageInterruptedAtAnyByteArrivesWhole) {
    std::array<int, 2> sockets{};
    ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()), 0);
    compile::Channel channel(sockets[0]);
    const auto soon = [] { return std::chrono::steady_clock::now() + std::chrono::milliseconds(30); };
    const compile::Message wire{3, 0, 0, 0, 0, 0, 0, 0, 7, 8, 9};
    for (std::size_t cut = 1; cut < wire.size(); ++cut) {
        ASSERT_EQ(write(sockets[1], wire.data(), cut), cut);
        EXPECT_FALSE(channel.receive(soon()));
        ASSERT_EQ(write(sockets[1], &wire[cut], wire.size() - cut), wire.size() - cut);
        EXPECT_EQ(channel.receive(soon() + std::chrono::seconds(5)), compile::Message({7, 8, 9})) << cut;
    }
    for (const int socket : sockets) close(socket);
}

}  // namespace
}  // namespace gridlens::test
