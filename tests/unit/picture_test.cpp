#include <QBuffer>
#include <set>

#include "tests/support/engines.h"
#include "tests/support/program.h"
#include "ui/files/default_picture.h"
#include "ui/files/owner_palette.h"
#include "ui/files/picture_file.h"

namespace gridlens::test {
namespace {

QByteArray encoded(const char* format) {
    const Picture picture = files::draw_default_picture(90, 61);
    QBuffer buffer;
    QImage(reinterpret_cast<const uchar*>(picture.rgba.data()), 90, 61, QImage::Format_RGBA8888).save(&buffer, format);
    return buffer.data();
}

TEST(Pictures, OpenByTheirContentsAtAnySize) {
    const Scratch scratch;
    EXPECT_EQ(files::read_picture(scratch.write("really png.jpg", encoded("PNG")))->rgba,
              files::draw_default_picture(90, 61).rgba);
    EXPECT_EQ(files::read_picture(scratch.write("照片.JPG", encoded("JPEG")))->height, 61U);
}

TEST(Pictures, ThatAreCutShortAreRefused) {
    const Scratch scratch;
    for (const char* format : {"PNG", "JPEG"}) {
        const QByteArray whole = encoded(format);
        for (const qsizetype length : {qsizetype{0}, qsizetype{20}, whole.size() * 3 / 4})
            EXPECT_EQ(error_of([&] { files::read_picture(scratch.write("cut", whole.left(length))); }).problem(),
                      Problem::BrokenImage)
                << format << ' ' << length;
    }
}

TEST(Pictures, TheBuiltInOneHasAnySize) {
    EXPECT_EQ(files::draw_default_picture(1, 1).rgba.size(), 4U);
    EXPECT_EQ(files::draw_default_picture(40'000, 2).width, 40'000U);
}

TEST(OwnerPalette, TellsTouchingBlocksApart) {
    const Dim3 grid{9, 9, 9};
    for (std::uint32_t flat = 0; flat < 8 * 8 * 8; ++flat) {
        const auto [x, y, z] = Dim3{8, 8, 8}.unflatten(flat);
        const auto colour = [&](Index3 block) { return files::block_colour(block, grid); };
        EXPECT_EQ((std::set{colour({x, y, z}), colour({x + 1, y, z}), colour({x, y + 1, z}), colour({x + 1, y + 1, z})})
                      .size(),
                  4U);
        EXPECT_NE(colour({x, y, z}), colour({x, y, z + 1}));
        EXPECT_NE(files::block_colour({flat}, {999}), files::block_colour({flat + 64}, {999}));
    }
}

}  // namespace
}  // namespace gridlens::test
