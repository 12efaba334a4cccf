#include "ui/files/toolkit_fetch.h"

#include "gpu/compile/nvrtc.h"
#include "gpu/model/error.h"
#include "ui/files/whole_file.h"

namespace gridlens::files {

void start_fetching_toolkit(QProcess& process) {
    const QString script = QString::fromUtf8(read_file(QStringLiteral(":/fetch-toolkit"), 1));
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(QStringLiteral("bash"), {QStringLiteral("-c"), script, QStringLiteral("fetch-toolkit"),
                                           QString::fromStdString(compile::own_toolkit_folder())});
}

void require_fetched(QProcess& process) {
    if (process.error() != QProcess::UnknownError || process.exitCode() != 0)
        throw Error(ErrorKind::FetchFailed, {process.readAll().right(600).toStdString()});
}

}  // namespace gridlens::files
