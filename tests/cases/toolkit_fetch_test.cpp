// Fetching the compiler. A table of files stands in for the network.
#include "ui/files/toolkit_fetch.h"

#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>

#include <QCryptographicHash>
#include <QDir>

#include "tests/support/engines.h"
#include "tests/support/program.h"
#include "ui/files/whole_file.h"

namespace gridlens::test {
namespace {

QString chosen_version(int driver, int architecture, const char* system = "linux-x86_64") {
    CardInfo card;
    card.driver_version = driver;
    card.architecture = architecture;
    return files::choose_packages(system, card, false).front().set;
}

TEST(ToolkitChoice, SuitsTheDriverAndTheCard) {
    EXPECT_EQ(files::choose_packages("linux-x86_64", {}, false).back().set, "13.0");
    EXPECT_EQ(files::choose_packages("linux-x86_64", {}, true).back().set, "gcc");
    EXPECT_EQ(files::choose_packages("windows-x86_64", {}, true).back().set, "13.0");
    EXPECT_EQ(chosen_version(13010, 86), "13.0");
    EXPECT_EQ(chosen_version(13000, 61), "12.9");
    EXPECT_EQ(chosen_version(12070, 86), "12.6");
    EXPECT_EQ(chosen_version(12020, 86), "12.0");
    EXPECT_EQ(chosen_version(12050, 87, "linux-aarch64"), "12.4");
    EXPECT_EQ(chosen_version(11080, 86), "13.0");
    EXPECT_EQ(error_of([] { chosen_version(13000, 86, "linux-riscv64"); }).kind(), ErrorKind::NoToolkitToFetch);
}

QByteArray archive_of(const std::map<std::string, QByteArray>& contents, const char* file_name) {
    QByteArray packed(1 << 16, '\0');
    std::size_t used = 0;
    archive* writer = archive_write_new();
    archive_write_set_format_filter_by_ext(writer, file_name);
    archive_write_set_bytes_in_last_block(writer, 1);
    archive_write_open_memory(writer, packed.data(), packed.size(), &used);
    for (const auto& [name, data] : contents) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, data.size());
        archive_write_header(writer, entry);
        archive_write_data(writer, data.data(), data.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return packed.first(static_cast<qsizetype>(used));
}

class ToolkitFetch : public testing::Test {
protected:
    ToolkitFetch() {
        const auto hash = [](const QByteArray& data) {
            return QCryptographicHash::hash(data, QCryptographicHash::Sha256).toHex();
        };
        served["part.whl"] =
            archive_of({{"nvidia/cu13/bin/ptxas", "assembler"}, {"part.dist-info/RECORD", ""}}, "a.zip");
        served["part.conda"] = archive_of(
            {{"pkg-part.tar", archive_of({{"targets/x86_64-linux/include/cuda.h", "header"}}, "a.tar")}}, "a.zip");
        served["/part/"] =
            R"(<a href="other.whl#sha256=0"><a href="../../files/part.whl#sha256=)" + hash(served["part.whl"]) + "\">";
        packages = {{"13.0", hash(served["part.whl"]), "part==1.0"},
                    {"13.0", hash(served["part.conda"]), "noarch/part.conda"}};
        scratch.write("我的 home/cuda/earlier", "kept");
    }

    void fetch(const std::stop_token& stop = {}) {
        const auto download = [&](const std::string& url, const std::function<bool(std::string_view)>& take) {
            const auto file = std::ranges::find_if(served, [&](const auto& each) { return url.ends_with(each.first); });
            if (file == served.end()) throw std::runtime_error("the network is down");
            take(file->second.toStdString());
        };
        files::fetch_packages(packages, scratch.path("我的 home/cuda").toStdString(), {.download = download}, stop);
    }

    [[nodiscard]] QStringList listed(const QString& folder) const {
        return QDir(scratch.path("我的 home/" + folder)).entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
    }

    // NOLINTBEGIN(*-non-private-member-variables-in-classes)
    Scratch scratch;
    std::map<std::string, QByteArray> served;
    std::vector<files::ToolkitPackage> packages;
    // NOLINTEND(*-non-private-member-variables-in-classes)
};

TEST_F(ToolkitFetch, MergesThePackagesIntoOneToolkit) {
    fetch();
    EXPECT_EQ(files::read_file(scratch.path("我的 home/cuda/bin/ptxas"), 1), "assembler");
    EXPECT_EQ(files::read_file(scratch.path("我的 home/cuda/include/cuda.h"), 1), "header");
    EXPECT_FALSE(listed("cuda").contains("earlier") || listed("cuda").contains("part.dist-info"));
    EXPECT_EQ(listed(""), QStringList{"cuda"});
}

TEST_F(ToolkitFetch, ThatFailsOrIsStoppedChangesNothing) {
    const std::stop_source stopped;
    stopped.request_stop();
    EXPECT_THROW(fetch(stopped.get_token()), Cancelled);
    served["part.conda"] += "changed";
    EXPECT_THAT(error_of([&] { fetch(); }).values()[0], testing::HasSubstr("part.conda: SHA-256"));
    served.erase("part.conda");
    EXPECT_THAT(error_of([&] { fetch(); }).values()[0], testing::HasSubstr("the network is down"));
    EXPECT_EQ(listed("cuda"), QStringList{"earlier"});
    EXPECT_EQ(listed(""), QStringList{"cuda"});
}

}  // namespace
}  // namespace gridlens::test
