#pragma once

#include <sys/resource.h>

#include <QDir>
#include <csignal>

namespace gridlens::test {

/// The folder of `driver.cpp`'s library, beside this test program.
inline QString faulty_driver_folder() {
    return QFileInfo(QFileInfo("/proc/self/exe").canonicalFilePath()).dir().filePath("faulty-driver");
}

/// While it lives, no file of this process or its children grows past `room` bytes.
class FullDisk {
public:
    explicit FullDisk(rlim_t room) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{room, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    void (*handler_)(int);
    rlimit before_{};
};

}  // namespace gridlens::test
