// Data files arrive whole: every bit of a picture, upright, and each field of a record in its own member.
#include <gmock/gmock.h>

#include <QBuffer>
#include <QImage>
#include <QtEndian>

#include "tests/support/checking.h"
#include "tests/support/engines.h"
#include "ui/files/buffer_file.h"
#include "ui/files/npy_file.h"
#include "ui/files/picture_file.h"
#include "ui/files/scenario_file.h"

namespace gridlens::test {
namespace {

using DeepData = Checking;

TEST_F(DeepData, SixteenBitPicturesKeepTheirBits) {
    QImage image(2, 1, QImage::Format_Grayscale16);
    const std::array<quint16, 2> levels{0x1234, 0xfffe};
    std::ranges::copy(levels, reinterpret_cast<quint16*>(image.bits()));
    image.save(scratch.path("deep.png"));
    const std::string file = "=@" + scratch.path("deep.png").toStdString();
    const Outcome outcome = run(EngineKind::Cpu, "__global__ void k(unsigned short* a, float* b, unsigned char* c) {}",
                                {{1}, {1}, {'a' + file, 'b' + file, 'c' + file}});
    files::write_scenario(outcome.scenario, scratch.path("a.gridlens"));
    for (const Outcome& each :
         {outcome, runner(EngineKind::Cpu).run(files::read_scenario(scratch.path("a.gridlens")))}) {
        EXPECT_THAT(result<quint16>(each, "a"), testing::ElementsAreArray(levels));
        EXPECT_EQ(result<float>(each, "b")[0], static_cast<float>(0x1234 / 65535.0));
        EXPECT_THAT(result<quint8>(each, "c"), testing::ElementsAre(0x12, 0xff));
    }
    for (const char* name : {"a", "b"}) {
        files::save_buffer(outcome.scenario, buffer(outcome, name), scratch.path("saved.png"));
        EXPECT_EQ(QImage(scratch.path("saved.png")), image) << name;
    }
    EXPECT_THAT(
        check("__global__ void k(unsigned char* c) {}", {"--arg", "c=@" + scratch.path("deep.png")})["notes"].dump(),
        testing::HasSubstr("so they were rounded"));
    EXPECT_EQ(error_of([&] {
                  run(EngineKind::Cpu, "__global__ void k(short* a) {}", {{1}, {1}, {'a' + file}});
              }).kind(),
              ErrorKind::NumberDoesNotFit);
}

TEST_F(DeepData, APngIsTurnedAsItsExifSays) {
    QImage image(3, 2, QImage::Format_Grayscale8);
    for (int index = 0; index < 6; ++index) image.scanLine(index / 3)[index % 3] = index;
    QBuffer png;
    image.save(&png, "PNG");
    // By the EXIF standard: the stored pixels of the upright picture's first row, for each orientation.
    const std::vector<std::vector<int>> first_rows{{0, 1, 2}, {2, 1, 0}, {5, 4, 3}, {3, 4, 5},
                                                   {0, 3},    {3, 0},    {5, 2},    {2, 5}};
    for (char orientation = 1; orientation <= 8; ++orientation) {
        const QByteArray chunk = "eXIf" + QByteArray::fromHex("4d4d002a00000008 0001 0112 0003 00000001 00") +
                                 orientation + QByteArray(6, 0);
        quint32 crc = ~0U;
        for (const quint8 byte : chunk) {
            crc ^= byte;
            for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (0xedb88320 * (crc & 1));
        }
        crc = qToBigEndian(~crc);
        constexpr qsizetype after_header = 33;
        const QByteArray file = QByteArray(png.data())
                                    .insert(after_header, QByteArray::fromHex("0000001a") + chunk +
                                                              QByteArray(reinterpret_cast<char*>(&crc), 4));
        const auto picture = files::read_picture(scratch.write("turned.png", file));
        std::vector<int> row(picture->width);
        for (std::size_t x = 0; x < row.size(); ++x) row[x] = static_cast<int>(picture->rgba[4 * x]);
        EXPECT_EQ(row, first_rows[orientation - 1]) << int{orientation};
    }
}

TEST_F(DeepData, RecordsAreMatchedByNameAndRoundingIsNoted) {
    const auto printed = [&](const std::vector<std::string>& names) {
        NumberArray array{{"", 0, {}}, {1}, Bytes(8 * names.size())};
        for (const std::string& name : names) {
            array.item.fields.push_back({NumberKind::Float, 8, array.item.bytes, name});
            store_number(array.item.fields.back(), static_cast<double>(array.item.fields.size()), array.bytes.data());
            array.item.bytes += 8;
        }
        return check(
            "struct P { float x, y; };\n__global__ void k(const P* p) { printf(\"%g %g\", p->x, p->y); }",
            {"--block", "1", "--grid", "1", "--arg", "p=@" + scratch.write("p.npy", files::encode_npy(array))});
    };
    EXPECT_EQ(printed({"y", "x"})["printed"], "2 1");
    EXPECT_EQ(printed({"id", "x", "y"})["printed"], "2 3");
    const json by_position = printed({"f0", "f1"});
    EXPECT_EQ(by_position["printed"], "1 2");
    EXPECT_THAT(by_position["notes"].dump(), testing::HasSubstr("so they were rounded"));
    printed({"Y", "X"});
    EXPECT_THAT(finished.errors, testing::HasSubstr("have the fields Y, X, but P has x, y"));
    printed({"y", "z"});
    EXPECT_THAT(finished.errors, testing::HasSubstr("have the fields y, z, but P has x, y"));
}

}  // namespace
}  // namespace gridlens::test
