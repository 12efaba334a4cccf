#include <gtest/gtest.h>

#include "gpu/compile/helper_process.h"

namespace gridlens::test {
namespace {

TEST(Channel, AMessageInterruptedAtAnyByteArrivesWhole) {
    auto [receiver, sender] = platform::File::socket_pair();
    compile::Channel channel(std::move(receiver));
    const auto soon = [] { return std::chrono::steady_clock::now() + std::chrono::milliseconds(30); };
    const compile::Message wire{3, 0, 0, 0, 0, 0, 0, 0, 7, 8, 9};
    for (std::size_t cut = 1; cut < wire.size(); ++cut) {
        ASSERT_TRUE(sender.send_all(std::as_bytes(std::span(wire).first(cut))));
        EXPECT_FALSE(channel.receive(soon()));
        ASSERT_TRUE(sender.send_all(std::as_bytes(std::span(wire).subspan(cut))));
        EXPECT_EQ(channel.receive(soon() + std::chrono::seconds(5)), compile::Message({7, 8, 9})) << cut;
    }
}

}  // namespace
}  // namespace gridlens::test
