// The files and the machine around a run: nothing of the user's is lost, and a failure names its own cause.
#include <gmock/gmock.h>

#include <QDeadlineTimer>
#include <QDir>
#include <QProcess>
#include <QThread>
#include <csignal>

#include "tests/support/checking.h"
#include "ui/files/whole_file.h"

namespace gridlens::test {
namespace {

using Surroundings = Checking;

constexpr const char* numbering = "__global__ void k(int* out) { out[threadIdx.x] = threadIdx.x; }\n";

/// The answer is that of the last look. Asking once more could miss a state that passes, such as a short-lived process.
bool comes_true_within(std::chrono::seconds limit, const std::function<bool()>& condition) {
    for (const QDeadlineTimer deadline(limit); !condition(); QThread::msleep(10))
        if (deadline.hasExpired()) return false;
    return true;
}

TEST_F(Surroundings, NoOutputReplacesAnInput) {
    const QString header = scratch.write("a.h", "// mine\n");
    const QString source = scratch.write("a.cu", "#include \"a.h\"\n" + QByteArray(numbering));
    const QString data = scratch.path("data.npy");
    check_file(source, {"--arg", "out=4", "--block", "4", "--save", "out=" + data});
    QFile::link(source, scratch.path("link.png"));
    for (const QStringList& outputs : std::initializer_list<QStringList>{
             {"--png", source},
             {"--png", header},
             {"--png", scratch.path("link.png")},
             {"--save", "out=" + scratch.path("./data.npy")},
             {"--png", scratch.path("b.png"), "--save", "out=" + scratch.path("b.png")}}) {
        const QByteArray before = files::read_file(source, 1) + files::read_file(header, 1) + files::read_file(data, 1);
        check_file(source, QStringList{"--arg", "out=@" + data, "--block", "2"} + outputs);
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.errors, testing::HasSubstr("so gridlens will not overwrite it"));
        EXPECT_EQ(files::read_file(source, 1) + files::read_file(header, 1) + files::read_file(data, 1), before);
    }
}

TEST_F(Surroundings, AReportThatCannotBeWrittenFailsTheRun) {
    const QString source = scratch.write("a.cu", numbering);
    for (const QStringList& command : {QStringList{"check", source, "--json"}, QStringList{"grade", "--list"}}) {
        finished = run_program("sh", QStringList{"-c", "\"$0\" \"$@\" > /dev/full", gridlens_path()} + command);
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.errors, testing::HasSubstr("Cannot write the report"));
    }
}

TEST_F(Surroundings, AnInterruptLeavesNoFolderAndNoCompiler) {
    const QString source = scratch.write("slow.cu", R"(
        template <int N> __device__ __forceinline__ void twice(volatile int* a) { twice<N - 1>(a); twice<N - 1>(a + 1); }
        template <> __device__ __forceinline__ void twice<0>(volatile int* a) { *a += 1; }
        __global__ void k(int* a) { twice<40>(a); }
        int main() {})");
    const QDir temporary(scratch.path("temporary"));
    temporary.mkpath(".");
    const auto tools = [&] {
        return std::ranges::count_if(QDir("/proc").entryList(QDir::Dirs), [&](const QString& process) {
            return QFile::symLinkTarget("/proc/" + process + "/cwd").startsWith(temporary.path());
        });
    };
    for (const char* command : {"check", "record"}) {
        QProcess process;
        process.start("env", {"TMPDIR=" + temporary.path(), gridlens_path(), command, source});
        ASSERT_TRUE(comes_true_within(std::chrono::seconds(30), [&] { return tools() >= 2; })) << command;
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        ASSERT_TRUE(process.waitForFinished(5000));
        EXPECT_TRUE(comes_true_within(std::chrono::seconds(1), [&] { return tools() == 0; })) << command;
        EXPECT_TRUE(temporary.isEmpty()) << command;
    }
}

TEST_F(Surroundings, ARelativeXdgFolderIsIgnored) {
    const QString source = scratch.write("work/a.cu", "int main() {}");
    finished = run_program(
        "env", {"-C", scratch.path("work"), gridlens_path(), "record", source},
        {"HOME=" + scratch.path("home"), "XDG_CACHE_HOME=cache", "XDG_CONFIG_HOME=config", "XDG_DATA_HOME=data"});
    EXPECT_EQ(finished.status, 0) << finished.errors;
    EXPECT_EQ(QDir(scratch.path("work")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList{"a.cu"});
    EXPECT_FALSE(QDir(scratch.path("home/.cache/gridlens")).isEmpty());
}

TEST_F(Surroundings, AMissingHostCompilerIsNamed) {
    const QString source = scratch.write("a.cu", numbering + QByteArray("int main() {}"));
    finished = run_gridlens({"record", source}, {"PATH=" + scratch.path("nothing")});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.errors, testing::HasSubstr("Install g++"));
    finished = run_gridlens({"check", source}, {"PATH=" + scratch.path("nothing")});
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.output, testing::HasSubstr("Install g++"));
}

TEST_F(Surroundings, AFullOrNoexecTemporaryFolderIsNamed) {
    const QString source = scratch.write("a.cu", numbering + QByteArray("int main() {}"));
    QDir(scratch.path("mount")).mkpath(".");
    const auto with_mount = [&](const QString& options, const QStringList& command) {
        return run_program("unshare",
                           QStringList{"--map-root-user", "--mount", "sh", "-c",
                                       "mount -t tmpfs -o " + options + " none \"$TMPDIR\" && \"$0\" \"$@\""} +
                               command,
                           {"TMPDIR=" + scratch.path("mount")});
    };
    if (with_mount("noexec", {"true"}).status != 0)
        GTEST_SKIP() << "This machine lets no test mount a folder of its own.";
    EXPECT_THAT(with_mount("noexec", {gridlens_path(), "record", source}).errors,
                testing::HasSubstr("mounted with noexec"));
    for (const char* size : {"size=4k", "size=64k", "size=1m"})
        EXPECT_THAT(with_mount(size, {gridlens_path(), "record", source}).errors, testing::HasSubstr("is full"))
            << size;
}

TEST_F(Surroundings, DataOfAnotherKindIsNamedAsThat) {
    for (const auto& [name, contents] : {std::pair("a.csv", "1,2\n3,4\n"), std::pair("a.npz", "PK\3\4")}) {
        check(numbering, {"--arg", "out=@" + scratch.write(name, contents)});
        EXPECT_THAT(finished.errors, testing::HasSubstr("numpy.save"));
    }
}

TEST_F(Surroundings, PrintfIgnoresTheUsersLocale) {
    if (run_program("localedef", {"-i", "de_DE", "-f", "UTF-8", scratch.path("de_DE.UTF-8")}).status != 0)
        GTEST_SKIP() << "This machine cannot make a German locale.";
    const QStringList german{"LOCPATH=" + scratch.path(""), "LC_ALL=de_DE.UTF-8"};
    ASSERT_EQ(run_program("locale", {"decimal_point"}, german).output, ",\n");
    finished = run_gridlens(
        {"check", scratch.write("a.cu", "__global__ void k() { printf(\"%g\", 1.5); }"), "--block", "1", "--json"},
        german);
    EXPECT_EQ(json::parse(finished.output)["printed"], "1.5");
}

}  // namespace
}  // namespace gridlens::test
