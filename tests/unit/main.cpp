#include <gtest/gtest.h>

#include "tests/support/embedded.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  katachi::testing::run_embedded([] { return RUN_ALL_TESTS(); });
}
