#pragma once

#include <QByteArray>

#include "gpu/model/buffer.h"

namespace gridlens::files {

/// NumPy's format, versions 1 to 3, in either byte order and in C or Fortran order. `name` is for messages.
NumberArray decode_npy(const QByteArray& file, const std::string& name);
QByteArray encode_npy(const NumberArray& array);

/// If an element's fields all have the same type, they become the array's last axis. Otherwise they become a NumPy
/// record.
NumberArray to_array(const Buffer& buffer, Bytes data);

}  // namespace gridlens::files
