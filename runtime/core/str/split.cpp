// Str: breaking into pieces.
// Roast: S32-str/comb.t, words.t, lines.t, split.t, ords.t
#include "runtime/control/errors.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/str/grapheme.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

Value as_seq(const ValueList& pieces) { return make_seq_of(make_list(pieces)); }

size_t limit_from(std::optional<Value> given) {
  if (!given || has_core_shape(*given, CoreType::Whatever) || to_double(*given) > INT32_MAX) return SIZE_MAX;
  return std::max<int64_t>(0, to_int64(to_int(*given)));
}

Value comb(Text self, std::optional<Value> matcher, std::optional<Value> given_limit) {
  const size_t limit = limit_from(given_limit);
  ValueList pieces;
  const bool is_by_size = !matcher || is_a(*matcher, CoreType::Int);
  if (Str* needle = is_by_size ? nullptr : to_str(*matcher); needle != nullptr && needle->size() != 0) {
    for (size_t at = 0; pieces.size() < limit && (at = str_find(self, needle, at)) != kNotFound; at += needle->size()) {
      pieces.push_back(needle);
    }
    return as_seq(pieces);
  }
  const size_t size = matcher && is_by_size ? std::max<int64_t>(1, to_int64(*matcher)) : 1;
  for (size_t at = 0; pieces.size() < limit && at < self->size(); at += size) {
    pieces.push_back(substring(self, at, std::min(size, self->size() - at)));
  }
  return as_seq(pieces);
}

Value words(Text self, std::optional<Value> given_limit) {
  const size_t limit = limit_from(given_limit);
  ValueList pieces;
  for (size_t at = 0; pieces.size() < limit && at < self->size(); ++at) {
    const size_t from = at;
    while (at < self->size() && !is_space(self->at(at))) ++at;
    if (at != from) pieces.push_back(substring(self, from, at - from));
  }
  return as_seq(pieces);
}

Value lines(Text self, std::optional<Value> given_limit, std::optional<bool> chomps) {
  const size_t limit = limit_from(given_limit);
  ValueList pieces;
  for (size_t at = 0; pieces.size() < limit && at < self->size(); ++at) {
    const size_t from = at;
    while (at < self->size() && !is_newline(self->at(at))) ++at;
    pieces.push_back(substring(self, from, at - from + (chomps == false && at < self->size() ? 1 : 0)));
  }
  return as_seq(pieces);
}

// Finds, again and again, the first of several delimiters, and of those that start together the longest.
class DelimiterFinder {
 public:
  DelimiterFinder(const Str* text, Value delimiters) : text_(text) {
    const bool is_list = repr_of(delimiters) == Repr::List || repr_of(delimiters) == Repr::Seq;
    for (const Value each : is_list ? reify_all(to_list(delimiters)) : std::span(&delimiters, 1)) {
      delimiters_.push_back(to_str(each));
      positions_.push_back(str_find(text, delimiters_.back().as<Str>(), 0));
    }
  }

  // Its index, or kNotFound. An empty delimiter matches once at each position.
  size_t next(size_t from, bool is_first) {
    size_t best = kNotFound;
    for (size_t i = 0; i < positions_.size(); ++i) {
      const size_t start = from + (delimiter(i)->size() == 0 && !is_first ? 1 : 0);
      if (positions_[i] < start) positions_[i] = str_find(text_, delimiter(i), start);
      if (positions_[i] == kNotFound) continue;
      if (best == kNotFound || positions_[i] < positions_[best] ||
          (positions_[i] == positions_[best] && delimiter(i)->size() > delimiter(best)->size())) {
        best = i;
      }
    }
    return best;
  }
  Str* delimiter(size_t index) const { return delimiters_[index].as<Str>(); }
  size_t position(size_t index) const { return positions_[index]; }

 private:
  const Str* text_;
  ValueList delimiters_;
  std::vector<size_t> positions_;
};

Value split(Text self, Value delimiters, std::optional<Value> given_limit, bool v, bool k, bool kv, bool p,
            bool skips_empty) {
  if (int{v} + int{k} + int{kv} + int{p} > 1) throw_message("split takes only one of :v, :k, :kv and :p");
  ValueList pieces;
  const auto add = [&](size_t from, size_t to) {
    if (from != to || !skips_empty) pieces.push_back(substring(self, from, to - from));
  };
  size_t limit = limit_from(given_limit);
  if (limit == 0 || (self->size() == 0 && to_str(delimiters)->size() == 0)) return as_seq(pieces);
  DelimiterFinder finder(self, delimiters);
  size_t from = 0;
  bool is_first = true;
  for (size_t found = 0; --limit != 0 && (found = finder.next(from, is_first)) != kNotFound; is_first = false) {
    Str* delimiter = finder.delimiter(found);
    add(from, finder.position(found));
    from = finder.position(found) + delimiter->size();
    if (delimiter->size() == 0) continue;
    const Value index = make_int(static_cast<int64_t>(found));
    if (k || kv) pieces.push_back(index);
    if (v || kv) pieces.push_back(delimiter);
    if (p) pieces.push_back(make_pair(index, delimiter));
  }
  add(from, self->size());
  return as_seq(pieces);
}

Value ords(Text self) {
  ValueList codes;
  for (const char32_t code_point : code_points_of(self)) codes.push_back(Value::small_int(code_point));
  return as_seq(codes);
}

// As exceptions lay out their messages: lines of under 72 characters, with two spaces after a sentence.
std::string wrap_words(Text self) {
  constexpr size_t kWidth = 72;
  std::string text;
  size_t column = 0;
  for (const Value each : reify_all(to_list(words(self, std::nullopt)))) {
    const Str* word = each.as<Str>();
    if (column != 0) {
      const size_t gap = text.back() == '.' || text.back() == '?' ? 2 : 1;
      const bool fits = column + gap + word->size() < kWidth;
      text += fits ? std::string(gap, ' ') : "\n";
      column = fits ? column + gap : 0;
    }
    append_utf8(text, word);
    column += word->size();
  }
  return text;
}

// For subs such as split, whose second argument is the invocant.
Value forward_to_second(Value first, Value second, Arguments arguments, Callee callee) {
  ArgumentBuilder builder;
  builder.add(second);
  builder.add(first);
  builder.add_all(arguments, 2);
  return call_method(callee.code->info->name, builder.finish());
}

constexpr Row kMethods[] = {
    {"comb", "(Cool: Cool $matcher?, $limit?)", native<comb>},
    {"words", "(Cool: $limit?)", native<words>},
    {"lines", "(Cool: $limit?, :$chomp)", native<lines>},
    {"split", "(Cool: Cool $delimiter, $limit?, :$v, :$k, :$kv, :$p, :$skip-empty)", native<split>},
    {"ords", "(Cool:)", native<ords>},
    {"naive-word-wrapper", "(Cool:)", native<wrap_words>},
};
const MethodTable kMethodTable{CoreType::Cool, kMethods};

constexpr Row kSubs[] = {
    {"comb", "($matcher, $text, |)", native<forward_to_second>},
    {"split", "($delimiter, $text, |)", native<forward_to_second>},
    {"ords", "($text)", forward_to_method, Primitive::Forward},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
