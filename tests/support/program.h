#pragma once

#include <QStringList>
#include <QTemporaryDir>
#include <string>

namespace gridlens::test {

struct Finished {
    int status = -1;  ///< Negative after a crash.
    std::string output, errors;
};

/// Runs a program to its end. `settings` are `NAME=VALUE`, or a bare `NAME` to unset.
Finished run_program(const QString& program, const QStringList& arguments, const QStringList& settings = {});

/// The `gridlens` beside this test program.
QString gridlens_path();
Finished run_gridlens(const QStringList& arguments, const QStringList& settings = {});

/// A folder that goes away with the test.
class Scratch {
public:
    [[nodiscard]] QString path(const QString& name) const { return folder_.filePath(name); }
    /// Returns the file's path.
    QString write(const QString& name, const QByteArray& contents) const;

private:
    QTemporaryDir folder_;
};

}  // namespace gridlens::test
