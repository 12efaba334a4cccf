#include <gmock/gmock.h>

#include <cstring>

#include "gpu/model/buffer.h"

namespace gridlens {
namespace {

using testing::ElementsAre;

std::optional<LaunchLimit> limit_of(const Launch& launch) {
    const std::optional<BrokenLimit> broken = find_broken_limit(launch);
    return broken ? std::optional(broken->limit) : std::nullopt;
}

TEST(LaunchLimits, HoldExactlyAtTheirEdges) {
    EXPECT_EQ(limit_of({{0x7fffffff, 65535, 65535}, {1024}, 49152}), std::nullopt);
    EXPECT_EQ(limit_of({{1}, {1, 16, 64}}), std::nullopt);
    EXPECT_EQ(limit_of({{1}, {32, 33}}), LaunchLimit::BlockThreads);
    EXPECT_EQ(limit_of({{1}, {1U << 31, 1U << 31, 4}}), LaunchLimit::BlockThreads);
    EXPECT_EQ(limit_of({{1}, {1, 1, 65}}), LaunchLimit::BlockAxis);
    EXPECT_EQ(limit_of({{1U << 31}, {1}}), LaunchLimit::GridAxis);
    EXPECT_EQ(limit_of({{1, 65536}, {1}}), LaunchLimit::GridAxis);
    EXPECT_EQ(limit_of({{1}, {1}, 49153}), LaunchLimit::SharedBytes);
    EXPECT_EQ(limit_of({{1, 1, 0}, {1}}), LaunchLimit::EmptyGrid);
    EXPECT_EQ(limit_of({{1}, {0}}), LaunchLimit::EmptyBlock);
}

TEST(ThreadNumbers, RunThroughABlockBeforeTheNext) {
    const Launch launch{{52, 39}, {20, 20}};
    const ThreadId id{{2, 1}, {19, 19}};
    EXPECT_EQ(launch.number_of(id), 54 * 400 + 399U);
    EXPECT_EQ(launch.id_of(54 * 400 + 399), id);
    EXPECT_EQ(launch.warp_around(launch.number_of(id)), (ThreadRange{54 * 400 + 384, 16}));
}

TEST(Numbers, MustFitTheirType) {
    const Field small{NumberKind::Signed, 1};
    EXPECT_THAT(parse_number(small, "-128").value(), ElementsAre(std::byte{0x80}));
    for (const char* text : {"128", "1.5", "", "1 ", "x"}) EXPECT_FALSE(parse_number(small, text)) << text;
    EXPECT_FALSE(parse_number({NumberKind::Unsigned, 4}, "-1"));
    const Field real{NumberKind::Float, 4};
    EXPECT_EQ(format_number(real, parse_number(real, "2.5f").value().data()), "2.5");
}

Bytes fill_500(Fill fill, Field field, FillSettings settings) {
    return fill_buffer("a", {{500}, fill}, {"T", field.bytes, {field}}, settings);
}

template <class T>
std::vector<T> filled(Fill fill, NumberKind kind, FillSettings settings = {}) {
    const Bytes data = fill_500(fill, Field{kind, sizeof(T)}, settings);
    std::vector<T> values(500);
    std::memcpy(values.data(), data.data(), data.size());
    return values;
}

TEST(Fills, AreSeededAndSafeAsIndices) {
    const std::vector<int> indices = filled<int>(Fill::Random, NumberKind::Signed, {1, 7});
    EXPECT_THAT(indices, testing::Each(testing::AllOf(testing::Ge(0), testing::Lt(7))));
    EXPECT_EQ(indices, filled<int>(Fill::Random, NumberKind::Signed, {1, 7}));
    EXPECT_NE(indices, filled<int>(Fill::Random, NumberKind::Signed, {2, 7}));
    EXPECT_THAT(filled<float>(Fill::Random, NumberKind::Float),
                testing::Each(testing::AllOf(testing::Ge(0), testing::Lt(1))));
    EXPECT_EQ(filled<double>(Fill::Iota, NumberKind::Float)[499], 499);
}

}  // namespace
}  // namespace gridlens
