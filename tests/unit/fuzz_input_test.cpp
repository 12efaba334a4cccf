#include <gtest/gtest.h>

#include <QDir>

#include "tests/fuzz/targets.h"
#include "ui/files/whole_file.h"

namespace gridlens::test {
namespace {

/// A file's name says what must come of it: `refused-…` is a clear error, and any other is accepted.
TEST(FuzzInputs, EachIsAcceptedOrRefusedAsItsNameSays) {
    for (const auto& [name, target] : fuzz_targets()) {
        const QFileInfoList inputs = QDir(":/fuzz/" + QString::fromStdString(name)).entryInfoList();
        EXPECT_FALSE(inputs.isEmpty()) << name;
        for (const QFileInfo& input : inputs)
            EXPECT_EQ(is_accepted(target, files::read_file(input.filePath(), 1).toStdString()),
                      !input.fileName().startsWith("refused-"))
                << input.filePath().toStdString();
    }
}

}  // namespace
}  // namespace gridlens::test
