#pragma once

#include <QByteArray>

#include "gpu/model/buffer.h"

namespace gridlens::files {

/// NumPy's format, versions 1 to 3, in either byte order and in C or Fortran order. `name` is for messages.
NumberArray decode_npy(const QByteArray& file, const std::string& name);
QByteArray encode_npy(const NumberArray& array);

/// An element's fields become a last axis if they are alike, and otherwise a record.
NumberArray to_array(const Buffer& buffer, Bytes data);

}  // namespace gridlens::files
