#include <iostream>

#include "app/commands.h"
#include "gpu/compile/nvrtc.h"
#include "ui/files/toolkit_fetch.h"

namespace gridlens::app {

int fetch_toolkit() {
    QProcess process;
    files::start_fetching_toolkit(process);
    process.waitForFinished(-1);
    files::require_fetched(process);
    std::cout << compile::own_toolkit_folder() << '\n';
    return exit_clean;
}

}  // namespace gridlens::app
