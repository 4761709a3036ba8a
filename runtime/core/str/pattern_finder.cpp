#include "runtime/core/str/pattern_finder.h"

#include "runtime/core/any/coerce.h"
#include "runtime/object/type.h"
#include "runtime/regex/search.h"

namespace katachi {
namespace {

PatternFinder::Span find(const Str* text, Value pattern, size_t from) {
  if (const Str* needle = try_as<Str>(pattern)) {
    const size_t at = str_find(text, needle, from);
    return {at, at + needle->size()};
  }
  auto* search = pattern.as<regex::Search>();
  if (from > text->size() || !search->find(static_cast<int64_t>(from))) return {};
  return {static_cast<size_t>(search->span().first), static_cast<size_t>(search->span().second)};
}

}  // namespace

void PatternFinder::add(Value pattern) {
  patterns_.push_back(is_a(pattern, CoreType::Regex) ? Value(regex::Search::make(pattern, text_)) : to_str(pattern));
  spans_.push_back(find(text_, patterns_.back(), 0));
}

PatternFinder::Span PatternFinder::next(size_t index, size_t from) {
  if (spans_[index].from < from) spans_[index] = find(text_, patterns_[index], from);
  return spans_[index];
}

Value PatternFinder::found(size_t index) const {
  return repr_of(patterns_[index]) == Repr::Str ? patterns_[index] : patterns_[index].as<regex::Search>()->match();
}

}  // namespace katachi
