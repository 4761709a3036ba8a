// Runs jit-run in a folder of its own.
#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace katachi {

class Command : public ::testing::Test {
 protected:
  struct Outcome {
    int status;
    std::string out;
    std::string err;
  };

  void SetUp() override {
    folder_ = ::testing::TempDir() + "katachi-XXXXXX";
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  void write(const std::string& name, const std::string& text) const { std::ofstream(folder_ + "/" + name) << text; }
  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder_ + "/" + name).rdbuf();
    return text.str();
  }

  // `arguments` are shell words.
  Outcome run(const std::string& arguments, const std::string& input = "") const {
    write("in", input);
    const int status =
        std::system(fmt::format("cd '{}' && '{}' >out 2>err <in {}", folder_, KATACHI_JIT_RUN, arguments).c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("out"), read("err")};
  }

  std::string folder_;
};

}  // namespace katachi
