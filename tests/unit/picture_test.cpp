#include <QBuffer>
#include <set>

#include "tests/support/engines.h"
#include "tests/support/program.h"
#include "ui/files/picture_file.h"
#include "ui/paint/default_picture.h"
#include "ui/paint/owner_palette.h"

namespace gridlens::test {
namespace {

QByteArray encoded(const char* format) {
    const Picture picture = ui::draw_default_picture(90, 61);
    QBuffer buffer;
    QImage(reinterpret_cast<const uchar*>(picture.rgba.data()), 90, 61, QImage::Format_RGBA8888).save(&buffer, format);
    return buffer.data();
}

TEST(Pictures, OpenByTheirContentsAtAnySize) {
    const Scratch scratch;
    EXPECT_EQ(files::read_picture(scratch.write("really png.jpg", encoded("PNG")))->rgba,
              ui::draw_default_picture(90, 61).rgba);
    EXPECT_EQ(files::read_picture(scratch.write("照片.JPG", encoded("JPEG")))->height, 61U);
}

/// Its red, green, blue and alpha.
std::vector<int> pixel_of(const QByteArray& file, std::size_t index) {
    const Scratch scratch;
    const Bytes rgba = files::read_picture(scratch.write("picture", file))->rgba;
    const auto* first = reinterpret_cast<const uchar*>(&rgba.at(4 * index));
    return {first, first + 4};
}

TEST(Pictures, OfEveryKindGiveTheirColours) {
    const auto as_png = [](QImage::Format format, const QColor& colour) {
        QImage image(2, 2, QImage::Format_RGBA64);
        image.fill(colour);
        QBuffer buffer;
        (format == QImage::Format_Indexed8 ? image.convertToFormat(format, QList{colour.rgba()})
                                           : image.convertToFormat(format))
            .save(&buffer, "PNG");
        return buffer.data();
    };
    for (const auto format : {QImage::Format_Grayscale8, QImage::Format_Grayscale16})
        EXPECT_EQ(pixel_of(as_png(format, {90, 90, 90}), 3), (std::vector{90, 90, 90, 255}));
    for (const auto format : {QImage::Format_Indexed8, QImage::Format_RGBX64})
        EXPECT_EQ(pixel_of(as_png(format, {200, 40, 10}), 3), (std::vector{200, 40, 10, 255}));
    for (const auto format : {QImage::Format_ARGB32, QImage::Format_RGBA64})
        EXPECT_EQ(pixel_of(as_png(format, {200, 40, 10, 7}), 3), (std::vector{200, 40, 10, 7}));

    // 32 x 16 in CMYK: red (200, 40, 10) on the left, and blue (10, 90, 250) on the right.
    const QByteArray cmyk = QByteArray::fromBase64(
        "/9j/7gAOQWRvYmUAZAAAAAAC/9sAQwACAQEBAQECAQEBAgICAgIEAwICAgIFBAQDBAYFBgYGBQYGBgcJCAYHCQcGBggLCAkKCgoK"
        "CgYICwwLCgwJCgoK/9sAQwECAgICAgIFAwMFCgcGBwoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoKCgoK"
        "CgoKCgoK/8AAFAgAEAAgBAERAAIRAQMRAQQRAP/EABcAAQEBAQAAAAAAAAAAAAAAAAAHCAn/xAAUEAEAAAAAAAAAAAAAAAAAAAAA"
        "/8QAFwEBAQEBAAAAAAAAAAAAAAAAAAoICf/EABQRAQAAAAAAAAAAAAAAAAAAAAD/2gAOBAEAAhEDEQQAAD8Apjaji26QACsJr1Pj"
        "ZAAk6lBMGxuAKwmvU+NkAD//2Q==");
    // An EXIF segment with one entry: to be turned a quarter clockwise.
    const QByteArray turned = QByteArray(cmyk).insert(
        2, QByteArray::fromHex("ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000"));
    const auto expect_near = [](const std::vector<int>& found, const std::vector<int>& expected) {
        for (std::size_t channel = 0; channel < expected.size(); ++channel)
            EXPECT_NEAR(found[channel], expected[channel], 6);
    };
    expect_near(pixel_of(cmyk, 0), {200, 40, 10});
    expect_near(pixel_of(cmyk, 31), {10, 90, 250});
    expect_near(pixel_of(turned, 31), {200, 40, 10});
    expect_near(pixel_of(turned, std::size_t{16} * 31), {10, 90, 250});
}

TEST(Pictures, ThatAreCutShortAreRefused) {
    const Scratch scratch;
    for (const char* format : {"PNG", "JPEG"}) {
        const QByteArray whole = encoded(format);
        for (const qsizetype length : {qsizetype{0}, qsizetype{20}, whole.size() * 3 / 4})
            EXPECT_EQ(error_of([&] {
                          files::read_picture(scratch.write(QString("cut.") + format, whole.left(length)));
                      }).kind(),
                      ErrorKind::BrokenImage)
                << format << ' ' << length;
    }
}

TEST(Pictures, TheBuiltInOneHasAnySize) {
    EXPECT_EQ(ui::draw_default_picture(1, 1).rgba.size(), 4U);
    EXPECT_EQ(ui::draw_default_picture(40'000, 2).width, 40'000U);
}

TEST(OwnerPalette, TellsTouchingBlocksApart) {
    const Dim3 grid{9, 9, 9};
    for (std::uint32_t flat = 0; flat < 8 * 8 * 8; ++flat) {
        const auto [x, y, z] = Dim3{8, 8, 8}.unflatten(flat);
        const auto colour = [&](Index3 block) { return ui::block_colour(block, grid); };
        EXPECT_EQ((std::set{colour({x, y, z}), colour({x + 1, y, z}), colour({x, y + 1, z}), colour({x + 1, y + 1, z})})
                      .size(),
                  4U);
        EXPECT_NE(colour({x, y, z}), colour({x, y, z + 1}));
        EXPECT_NE(ui::block_colour({flat}, {999}), ui::block_colour({flat + 64}, {999}));
    }
}

}  // namespace
}  // namespace gridlens::test
