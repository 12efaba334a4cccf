#include <gtest/gtest.h>

#include "gpu/compile/compiler.h"
#include "tests/support/engines.h"

int main(int argc, char** argv) {
    gridlens::compile::serve_if_started_as_compiler(argc, argv);
    testing::InitGoogleTest(&argc, argv);
    const int status = RUN_ALL_TESTS();
    gridlens::test::close_runners();
    return status;
}
