#pragma once

#include <QString>
#include <optional>
#include <vector>

#include "gpu/device/card_info.h"

namespace gridlens::files {

/// A row of `resources/toolkit-packages.txt`.
struct ToolkitPackage {
    QString set;
    QByteArray sha256;  ///< In hexadecimal.
    QString name;       ///< `name==version` on PyPI, or the path of a file on conda-forge.

    [[nodiscard]] bool is_from_conda() const { return name.endsWith(u".conda"); }
    [[nodiscard]] bool is_host_compiler() const { return set == u"gcc"; }
};

/// The packages of the newest toolkit that suits `card`, if there is one. `system` is as `platform::Conventions::name`.
/// Throws `ErrorKind::NoToolkitToFetch`.
std::vector<ToolkitPackage> choose_packages(const QString& system, const std::optional<CardInfo>& card,
                                            bool with_host_compiler);

}  // namespace gridlens::files
