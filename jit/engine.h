// The execution engine as the command sees it: which tiers run, and what they report.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace katachi::jit {

enum class Tier : uint8_t {
  Interpreter,
  Jit,    // hot code is compiled in the background
  Eager,  // code is compiled after a few runs, and waited for
};

enum class Listing : uint8_t { Optimised, Llvm, Assembly, Trace };

struct Options {
  Tier tier = Tier::Jit;
  bool stress_deopt = false;
  uint8_t listings = 0;  // a bit for each Listing
  // Receives the listings, on the main thread.
  std::function<void(const std::string&)> report;

  bool lists(Listing listing) const { return (listings >> static_cast<int>(listing) & 1) != 0; }
  void enable(Listing listing) { listings |= 1 << static_cast<int>(listing); }
};

inline Options options;

// Makes Raku code callable. LLVM is not touched until something is hot.
void install_engine();

}  // namespace katachi::jit
