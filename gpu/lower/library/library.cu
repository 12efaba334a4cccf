// The device library. `gpu/lower/device_library.h` says what it is for. NVRTC compiles this file.
#include "gpu/lower/library/barriers.cu"
#include "gpu/lower/library/heap.cu"
#include "gpu/lower/library/launches.cu"
#include "gpu/lower/library/textures.cu"
