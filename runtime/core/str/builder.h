// Makes a string piece by piece, normalising where two pieces meet.
#pragma once

#include <string>
#include <vector>

#include "runtime/core/str/grapheme.h"

namespace katachi {

class StrBuilder {
 public:
  size_t size() const { return is_wide_ ? wide_.size() : narrow_.size(); }

  void append(Grapheme g) {
    if (!is_wide_ && static_cast<uint32_t>(g) <= UINT8_MAX && g != '\n') [[likely]] {
      narrow_ += static_cast<char>(g);
    } else {
      append_slowly(g);
    }
  }
  // The range must lie within the text.
  void append(const Str* text, size_t from, size_t count);
  void append(const Str* text) { append(text, 0, text->size()); }
  // With no line endings.
  void append_ascii(std::string_view text);
  void append_repeated(Grapheme g, size_t count);

  Str* finish() const;

 private:
  Grapheme last() const { return is_wide_ ? wide_.back() : static_cast<uint8_t>(narrow_.back()); }
  void append_slowly(Grapheme g);
  void widen();

  std::string narrow_;
  std::vector<Grapheme> wide_;
  bool is_wide_ = false;
};

}  // namespace katachi
