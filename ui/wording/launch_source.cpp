#include "ui/wording/launch_source.h"

#include <QStringList>
#include <algorithm>
#include <utility>

#include "ui/wording/quantities.h"

namespace gridlens::wording {
namespace {

/// The number of characters that the launch panel shows without scrolling.
constexpr qsizetype line_width = 36;

QString sizes(Dim3 size) { return text(to_string(size)).replace('x', QStringLiteral(", ")); }

bool spans_grid(const Scenario& scenario, const Parameter& parameter) {
    return scenario.grid_fits && !parameter.is_member() &&
           std::ranges::any_of(scenario.grid_covers, [&](const std::string& covered) {
               return text(covered).split('*').contains(text(parameter.name));
           });
}

QStringList declare_sizes(const Scenario& scenario, const Signature& signature) {
    QStringList lines;
    std::string last_type;
    for (const Parameter& parameter : signature) {
        if (!spans_grid(scenario, parameter)) continue;
        const QString assignment = text(parameter.name + " = " + scenario.scalars.at(parameter.name) + ';');
        if (std::exchange(last_type, parameter.type.name) == parameter.type.name &&
            lines.back().size() + assignment.size() < line_width)
            lines.back() = lines.back().chopped(1) + QStringLiteral(", ") + assignment;
        else
            lines << text(parameter.type.name) + ' ' + assignment;
    }
    return lines;
}

QStringList declare_grid(const Scenario& scenario) {
    const Launch& launch = scenario.launch;
    const Dim3 covered = scenario.covered_size();
    if (!scenario.grid_fits || launch.block.count() == 0)
        return {QStringLiteral("dim3 grid(%1);").arg(sizes(launch.grid))};
    QStringList lines;
    for (int axis = 0; axis < covered.rank(); ++axis) {
        const QString size = scenario.size_argument(scenario.grid_covers[axis]) ? text(scenario.grid_covers[axis])
                                                                                : QString::number(covered[axis]);
        const std::uint32_t block = launch.block[axis];
        const QString rounded =
            block == 1 ? size
                       : QStringLiteral("(%1 + %2) / %3").arg(size, QString::number(block - 1), QString::number(block));
        lines << QStringLiteral("  ") + rounded +
                     (axis + 1 < covered.rank() ? QStringLiteral(",") : QStringLiteral(");"));
    }
    const qsizetype longest = std::ranges::max(lines, {}, &QString::size).size();
    for (int axis = 0; axis < covered.rank(); ++axis)
        lines[axis] = lines[axis].leftJustified(longest) + QStringLiteral(" // %1").arg(launch.grid[axis]);
    lines.prepend(QStringLiteral("dim3 grid("));
    return lines;
}

}  // namespace

QString launch_source(const Scenario& scenario, const Signature& signature) {
    QStringList arguments;
    for (const Parameter& parameter : signature) {
        const bool by_name = parameter.is_pointer || parameter.is_member() || spans_grid(scenario, parameter);
        const QString argument =
            by_name ? text(parameter.name).section('.', 0, 0) : text(scenario.scalars.at(parameter.name));
        if (!parameter.is_member() || !arguments.contains(argument)) arguments << argument;
    }
    const std::uint32_t shared = scenario.launch.shared_bytes;
    const QString call = text(scenario.kernel) + QStringLiteral("<<<grid, block") +
                         (shared != 0 ? QStringLiteral(", %1").arg(shared) : QString()) + QStringLiteral(">>>(");
    const QString rest = arguments.join(QStringLiteral(", ")) + QStringLiteral(");");

    QStringList lines = declare_sizes(scenario, signature);
    lines << QStringLiteral("dim3 block(%1);").arg(sizes(scenario.launch.block)) << declare_grid(scenario);
    lines << (call.size() + rest.size() <= line_width ? call + rest : call + QStringLiteral("\n  ") + rest);
    return lines.join('\n');
}

}  // namespace gridlens::wording
