// A fixed-size table of recent answers for pairs of addresses. A new answer replaces whichever shared its place.
#pragma once

#include <array>
#include <cstdint>

namespace katachi {

template <class Answer, size_t kBits>
class Memo {
 public:
  // `first` is not null.
  template <class Compute>
  [[gnu::always_inline]] Answer get(const void* first, const void* second, Compute compute) {
    const auto mixed = (reinterpret_cast<uintptr_t>(first) * 31 ^ reinterpret_cast<uintptr_t>(second)) * kSpread;
    Entry& entry = entries_[mixed >> (64 - kBits)];
    return entry.first == first && entry.second == second ? entry.answer : fill(entry, first, second, compute);
  }
  void clear() {
    if (is_used_) entries_.fill({});
    is_used_ = false;
  }

 private:
  static constexpr uint64_t kSpread = 0x9E3779B97F4A7C15;

  struct Entry {
    const void* first;
    const void* second;
    Answer answer;
  };

  template <class Compute>
  [[gnu::noinline]] Answer fill(Entry& entry, const void* first, const void* second, Compute compute) {
    const Answer answer = compute();
    entry = {first, second, answer};
    is_used_ = true;
    return answer;
  }

  std::array<Entry, size_t{1} << kBits> entries_{};
  bool is_used_ = false;
};

}  // namespace katachi
