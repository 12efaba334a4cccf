#pragma once

#include "gpu/record/stand_in/commands.h"

// What the stand-in runtime needs of the operating system. Each system has a folder of sources, which also prepare the
// process before `main`.
namespace gridlens::stand_in {

// These move a whole message over the socket. If gridlens has gone, the program cannot go on and exits.
void send_bytes(const void* start, std::size_t bytes);
void receive_bytes(void* start, std::size_t bytes);

// The system does the copying, so a bad address is a failure and not a crash.
bool write_shared_file(const void* start, std::size_t bytes, protocol::Word offset);
bool read_shared_file(void* start, std::size_t bytes, protocol::Word offset);

bool execute(const protocol::MapMemory& command);
bool execute(const protocol::UnmapMemory& command);
bool execute(const protocol::ProtectMemory& command);

using AnyFunction = void (*)();
/// Null if the program has not loaded OpenGL, or that lacks the function.
AnyFunction find_opengl_function(const char* name);

}  // namespace gridlens::stand_in
