#include <gtest/gtest.h>

#include "gpu/compile/compiler.h"

int main(int argc, char** argv) {
    gridlens::compile::serve_if_started_as_compiler(argc, argv);
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
