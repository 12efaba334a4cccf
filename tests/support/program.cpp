#include "tests/support/program.h"

#include <QDir>
#include <QFileInfo>
#include <QProcess>
#include <stdexcept>

#include "gpu/platform/conventions.h"
#include "gpu/platform/process.h"

namespace gridlens::test {

Finished run_program(const QString& program, const QStringList& arguments, const QStringList& settings) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("LC_ALL", "C.UTF-8");
    for (const QString& setting : settings) {
        if (setting.contains('='))
            environment.insert(setting.section('=', 0, 0), setting.section('=', 1));
        else
            environment.remove(setting);
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

QString gridlens_path() {
    return QString::fromStdString(
        (platform::own_folder() / ("gridlens" + platform::conventions().program_suffix)).string());
}

Finished run_gridlens(const QStringList& arguments, const QStringList& settings) {
    return run_program(gridlens_path(), arguments, settings);
}

QString Scratch::write(const QString& name, const QByteArray& contents) const {
    QDir().mkpath(QFileInfo(path(name)).path());
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
        throw std::runtime_error("cannot write " + name.toStdString());
    return path(name);
}

}  // namespace gridlens::test
