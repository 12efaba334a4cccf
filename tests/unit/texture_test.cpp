// Texture and surface parameters of a kernel that is checked by itself. `tests/cases/device_feature_test.cpp` has the
// objects that a program makes.
#include <gmock/gmock.h>

#include "tests/support/assembling.h"
#include "tests/support/engines.h"

namespace gridlens::test {
namespace {

using testing::ElementsAre;

ON_BOTH_ENGINES(Textures);

TEST_P(Textures, AreBuffersWithOwners) {
    const Outcome outcome = launch(R"(__global__ void k(cudaTextureObject_t image, int* out) {
            out[threadIdx.x] = tex2D<unsigned char>(image, threadIdx.x - 1.0F, 1);
        })",
                                   {{1}, {5}, {"image=[[1,2,3],[4,5,6]]", "out=5"}}, {BuildChoice::Both});
    EXPECT_THAT(result<int>(outcome, "out"), ElementsAre(4, 4, 5, 6, 6));
    EXPECT_THAT(kinds(outcome), testing::IsEmpty());
    const BufferTrace& image = outcome.trace->buffers[0];
    EXPECT_EQ(image.buffer.type.bytes, 1);
    EXPECT_EQ(image.reads.touched, (ElementSpan{3, 3, 5}));
    EXPECT_EQ(image.reads.owners(5), (Owners{3, 4, 2}));
    EXPECT_FALSE(outcome.debug_build_skipped);
    expect_assembles(outcome);
}

TEST_P(Textures, TakeTheirSettingsFromTheHostCode) {
    const Outcome outcome = launch(R"(__global__ void k(cudaTextureObject_t curve, float* out) {
            out[threadIdx.x] = tex1D<float>(curve, threadIdx.x / 4.0F);
        }
        void set_up(cudaTextureDesc& how) {
            how.normalizedCoords = 1;
            how.filterMode = cudaFilterModeLinear;
            how.addressMode[0] = cudaAddressModeWrap;
        })",
                                   {{1}, {4}, {"curve=[10,30]", "out=4"}});
    EXPECT_THAT(result<float>(outcome, "out"), ElementsAre(20, 10, 20, 30));
}

TEST_P(Textures, ASurfaceIsCheckedForRacesAndBounds) {
    const auto with = [](const std::string& call) {
        return launch("__global__ void k(cudaSurfaceObject_t image) { " + call + "; }",
                      {{1}, {4}, {"image=4x1:zeros"}});
    };
    const Outcome right = with("surf2Dwrite(threadIdx.x + 0.5F, image, 4 * threadIdx.x, 0)");
    EXPECT_THAT(result<float>(right, "image"), ElementsAre(0.5, 1.5, 2.5, 3.5));
    EXPECT_THAT(kinds(right), testing::IsEmpty());
    expect_assembles(right);
    EXPECT_THAT(kinds(with("surf2Dwrite(threadIdx.x + 0.5F, image, 0, 0)")), testing::Contains("race"));
    const Outcome outside = with("surf2Dwrite(0.5F, image, 4 * threadIdx.x + 4, 0)");
    ASSERT_THAT(kinds(outside), ElementsAre("trap"));
    EXPECT_EQ(outside.trace->trapped->misuse, rules::OutsideSurface);
    EXPECT_EQ(outside.trace->trapped->thread, 3);
}

}  // namespace
}  // namespace gridlens::test
