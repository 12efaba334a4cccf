#include "ui/files/toolkit_packages.h"

#include <QStringList>
#include <map>

#include "gpu/model/error.h"
#include "ui/files/whole_file.h"

namespace gridlens::files {

std::vector<ToolkitPackage> choose_packages(const QString& system, const std::optional<CardInfo>& card,
                                            bool with_host_compiler) {
    std::map<int, std::vector<ToolkitPackage>, std::greater<>> by_version;
    std::vector<ToolkitPackage> host_compiler;
    for (const QString& row : QString::fromUtf8(read_file(QStringLiteral(":/toolkit-packages.txt"), 1)).split('\n')) {
        const QStringList words = row.split(' ');
        if (words[0] != system) continue;
        const ToolkitPackage package{words[1], words[2].toLatin1(), words[3]};
        if (package.is_host_compiler() && with_host_compiler) host_compiler.push_back(package);
        if (package.set.contains('.'))
            by_version[1000 * package.set.section('.', 0, 0).toInt() + 10 * package.set.section('.', 1).toInt()]
                .push_back(package);
    }
    if (by_version.empty()) throw Error(ErrorKind::NoToolkitToFetch, {system.toStdString()});
    // A driver refuses code from a newer compiler, and CUDA 13 has dropped the cards before compute capability 7.5. If
    // no toolkit suits the card, the CPU engine still runs the newest one's code.
    const auto suited = std::ranges::find_if(by_version, [&](const auto& toolkit) {
        return !card || (toolkit.first <= card->driver_version && (toolkit.first < 13000 || card->architecture >= 75));
    });
    std::vector<ToolkitPackage> packages = (suited != by_version.end() ? suited : by_version.begin())->second;
    packages.insert(packages.end(), host_compiler.begin(), host_compiler.end());
    return packages;
}

}  // namespace gridlens::files
