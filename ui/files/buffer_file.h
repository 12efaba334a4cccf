#pragma once

#include <QString>

#include "gpu/trace/trace.h"

namespace gridlens::files {

/// A `.npy` file or a picture, as the data of that pointer. A picture fills `channels` bytes per pixel of a byte
/// buffer.
BufferSpec read_buffer(const QString& path, const Parameter& pointer, std::uint32_t channels = 0);

/// The buffer after the launch, as `.npy`, PNG or JPEG by the path's suffix.
void save_buffer(const Scenario& scenario, const BufferTrace& traced, const QString& path);
/// Throws `ErrorKind::CannotSaveAs`.
void check_can_save_as(const QString& path);

}  // namespace gridlens::files
