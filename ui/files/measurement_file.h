#pragma once

#include "ui/files/measurement_sheet.h"

// `.gridtimes` files, as `docs/files.md` describes them.
namespace gridlens::files {

constexpr std::uint32_t measurement_format = 1;

bool is_measurement_file(const QString& path);
/// Throws `ErrorKind::BrokenMeasurements` or `ErrorKind::NewerMeasurements`.
std::shared_ptr<const MeasurementSheet> read_measurements(const QString& path);
void write_measurements(const MeasurementSheet& sheet, const QString& path);

std::shared_ptr<const MeasurementSheet> built_in_measurements();

}  // namespace gridlens::files
