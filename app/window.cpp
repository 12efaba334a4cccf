#include "app/commands.h"
int gridlens::app::doctor() { return 0; }
int gridlens::app::open_window(const LaunchOptions&) { return 0; }
