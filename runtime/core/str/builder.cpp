#include "runtime/core/str/builder.h"

#include "runtime/core/str/storage.h"

namespace katachi {

void StrBuilder::widen() {
  if (is_wide_) return;
  for (const char byte : narrow_) wide_.push_back(static_cast<uint8_t>(byte));
  is_wide_ = true;
}

void StrBuilder::append_slowly(Grapheme g) {
  const bool is_joined = size() != 0 && combine(last(), g);
  if (!is_wide_ && !is_joined && g == '\n') return narrow_.push_back('\n');
  widen();
  if (!is_joined) return wide_.push_back(g);
  CodePoints both;
  append_code_points(both, wide_.back());
  append_code_points(both, g);
  wide_.pop_back();
  normalise(both, wide_);
}

void StrBuilder::append(const Str* text, size_t from, size_t count) {
  check_str_length(size() + count);
  const size_t end = from + count;
  for (; from < end && size() != 0 && combine(last(), text->at(from)); ++from) append_slowly(text->at(from));
  if (text->is_wide) widen();
  if (!is_wide_) {
    narrow_ += text->narrow().substr(from, end - from);
  } else {
    for (; from < end; ++from) wide_.push_back(text->at(from));
  }
}

void StrBuilder::append_ascii(std::string_view text) {
  if (!is_wide_) return void(narrow_ += text);
  for (const char c : text) append_slowly(c);
}

void StrBuilder::append_repeated(Grapheme g, size_t count) {
  check_str_length(size() + count);
  for (; count > 0; --count) append(g);
}

Str* StrBuilder::finish() const { return is_wide_ ? make_wide_str(wide_) : make_narrow_str(narrow_); }

}  // namespace katachi
