#include <gtest/gtest.h>

#include "gpu/model/host_storage.h"

namespace gridlens::test {
namespace {

TEST(HostStorage, IsCopiedBeforeAWriteOnlyIfItIsShared) {
    for (const std::size_t size : {16, 2 << 20}) {
        StoragePtr storage = zeros_on_host(size);
        make_writable(storage).back() = std::byte{1};
        EXPECT_FALSE(storage->is_zeros());

        const std::byte* address = storage->address();
        const std::weak_ptr<const Storage> version = storage;
        make_writable(storage).back() = std::byte{2};
        EXPECT_EQ(storage->address(), address);
        EXPECT_TRUE(version.expired());

        const StoragePtr snapshot = storage;
        make_writable(storage).front() = std::byte{3};
        EXPECT_EQ(snapshot->bytes().front(), std::byte{0});
        EXPECT_EQ(storage->bytes().back(), std::byte{2});
    }
}

TEST(HostStorage, ReusesPagesButNeverForZeros) {
    constexpr std::size_t size = 3 << 20;
    const std::byte* first = nullptr;
    {
        const StoragePtr used = allocate_to_overwrite(size);
        std::fill_n(used->address(), size, std::byte{7});
        first = used->address();
    }
    EXPECT_EQ(copy_to_host(*zeros_on_host(size))->to_vector(), std::vector<std::byte>(size));
    EXPECT_EQ(allocate_to_overwrite(size)->address(), first);
}

}  // namespace
}  // namespace gridlens::test
