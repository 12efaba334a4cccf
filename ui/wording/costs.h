#pragma once

#include <QString>

#include "gpu/run/shape_result.h"

// Traffic, hints and occupancy in words.
namespace gridlens::wording {

QString headline(HintKind kind);
QString describe(const Hint& hint, const Launch& launch);

/// `Line 7 reads “in”`
QString access_name(const AccessTraffic& access);
/// `4 sectors` or `1 wavefront`, by the space; empty for local memory.
QString transfers(rules::MemorySpace space, double count);
/// Why one request costs what it does.
QString explain_request(const AccessTraffic& request);
/// A line for each space that the launch uses.
QStringList describe(const Traffic& traffic);

QString name(SmResource resource);
/// What limits the occupancy, and what would raise it.
QString describe(const Occupancy& occupancy);
/// `9.0 (H100, H200)`
QString architecture_name(int architecture);

/// `fastest`, `tie` or `2.1×`; empty for one that is not ranked.
QString standing(const ShapeResult& result, const ShapeResult* fastest);
/// The kinds of its findings and hints, as reports name them.
QStringList finding_names(const ShapeResult& result);
/// `256×1` if any of the shapes has more than one axis, and otherwise `256`.
QString block_name(Dim3 block, std::span<const ShapeResult> among);
/// Which is fastest, and how many tie with it. Empty if none is timed.
QString describe_ranking(std::span<const ShapeResult> results);

}  // namespace gridlens::wording
