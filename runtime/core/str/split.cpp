// Str: breaking into pieces.
// Roast: S32-str/comb.t, words.t, lines.t, split.t, ords.t
#include "runtime/control/errors.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/str/grapheme.h"
#include "runtime/core/str/limit.h"
#include "runtime/core/str/pattern_finder.h"
#include "runtime/core/str/storage.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/core/str/words.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

// Gives the pieces of a text as they are asked for. T::cut() finds the next from `at`, or returns null.
template <class T>
struct Pieces : Iterator {
  Field<Str> text;
  Count at;
  Count allowed;

  static T* make(Str* source, std::optional<Value> limit) {
    const int64_t count = limit_from(limit);
    T* pieces = make_iterator<T>();
    pieces->text.set(pieces, source);
    pieces->allowed = count;
    return pieces;
  }

  Value pull(Want /*want*/) {
    const Str* piece = allowed > 0 && at < text->length ? static_cast<T*>(this)->cut() : nullptr;
    allowed = piece ? allowed - 1 : 0;
    return piece ? piece : Value::end();
  }

  // Moves `at` to the first grapheme for which the test holds, or to the end.
  template <class Test>
  size_t advance_until(Test test) {
    size_t position = at;
    while (position < text->size() && !test(text->at(position))) ++position;
    at = static_cast<int64_t>(position);
    return position;
  }

 private:
  Pieces() = default;
  friend T;
};

struct Chunks : Pieces<Chunks> {
  Count size;

  Str* cut() {
    const int64_t count = std::min<int64_t>(size, text->length - at);
    at += count;
    return count == 1 && !text->is_wide ? make_narrow_str({text->narrow().data() + at - 1, 1})
                                        : substring(text.get(), at - count, count);
  }
  Value pull(Want want) {
    const int64_t position = at;
    if (size != 1 || text->is_wide || allowed != kNoLimit || position >= text->length) return Pieces::pull(want);
    at = position + 1;
    return make_narrow_str({text->narrow().data() + position, 1});
  }
  void push_all(List* target, Want /*want*/) {
    const int64_t count = count_only();
    reserve_elements(target, count);
    for (int64_t i = 0; i < count; ++i) append_element(target, cut());
    allowed = 0;
  }
  int64_t count_only() const { return std::min<int64_t>(allowed, (text->length - at + size - 1) / size); }
};

struct Occurrences : Pieces<Occurrences> {
  Field<Str> needle;

  Str* cut() {
    const size_t found = str_find(text.get(), needle.get(), at);
    if (found == kNotFound) return nullptr;
    at = static_cast<int64_t>(found + needle->size());
    return needle.get();
  }
};

struct Words : Pieces<Words> {
  Str* cut() {
    const size_t from = advance_until([](Grapheme g) { return !is_space(g); });
    const size_t to = advance_until([](Grapheme g) { return is_space(g); });
    return from == to ? nullptr : substring(text.get(), from, to - from);
  }
};

struct Lines : Pieces<Lines> {
  Count keeps_ending;

  Str* cut() {
    const size_t from = at;
    const size_t to = advance_until([](Grapheme g) { return is_newline(g); });
    at += 1;
    return substring(text.get(), from, std::min<size_t>(to + keeps_ending, text->size()) - from);
  }
};

Seq* comb(Text self, std::optional<Value> matcher, std::optional<Value> limit) {
  const bool is_sized = matcher && is_a(*matcher, CoreType::Int);
  if (const Str* needle = matcher && !is_sized ? to_str(*matcher) : nullptr; needle != nullptr && needle->size() != 0) {
    auto* occurrences = Occurrences::make(self, limit);
    occurrences->needle.set(occurrences, needle);
    return make_seq(occurrences);
  }
  auto* chunks = Chunks::make(self, limit);
  chunks->size = is_sized ? std::clamp<int64_t>(to_int64(*matcher), 1, INT32_MAX) : 1;
  return make_seq(chunks);
}

Seq* words(Text self, std::optional<Value> limit) { return make_seq(Words::make(self, limit)); }

Value lines(Text self, std::optional<Value> limit, std::optional<bool> chomps, bool counts) {
  auto* pieces = Lines::make(self, limit);
  pieces->keeps_ending = chomps == false ? 1 : 0;
  return counts ? make_int(collect(pieces)->size) : make_seq(pieces);
}

struct Delimiter {
  size_t index = kNotFound;
  PatternFinder::Span span;
};

// The first of several, and of those that start together the longest. An empty one matches once at each position.
Delimiter next_delimiter(PatternFinder& finder, size_t from, bool is_first) {
  Delimiter best;
  for (size_t i = 0; i < finder.size(); ++i) {
    PatternFinder::Span span = finder.next(i, from);
    if (span.to == from && span.from == from && !is_first) span = finder.next(i, from + 1);
    if (span.from < best.span.from || (span.from == best.span.from && span.from != kNotFound && span.to > best.span.to))
      best = {i, span};
  }
  return best;
}

List* clashing_adverbs(bool v, bool k, bool kv, bool p) {
  List* names = make_list({});
  for (const auto& [name, is_given] : {std::pair{"k", k}, {"kv", kv}, {"p", p}, {"v", v}}) {
    if (is_given) append_element(names, make_str(name));
  }
  return names;
}

Value split(Text self, Value delimiters, std::optional<Value> given_limit, bool v, bool k, bool kv, bool p,
            bool skips_empty) {
  if (int{v} + int{k} + int{kv} + int{p} > 1) {
    throw_typed("X::Adverb",
                {{"what", make_str("split")}, {"source", make_str("Str")}, {"nogo", clashing_adverbs(v, k, kv, p)}});
  }
  List* pieces = make_list({});
  const auto add = [&](size_t from, size_t to) {
    if (from != to || !skips_empty) append_element(pieces, substring(self, from, to - from));
  };
  size_t limit = limit_from(given_limit);
  if (limit == 0 || (self->size() == 0 && repr_of(delimiters) != Repr::List && to_str(delimiters)->size() == 0))
    return make_seq_of(pieces);
  size_t from = 0;
  if (const Str* only = try_as<Str>(delimiters); only != nullptr && only->size() != 0 && !(v || k || kv || p)) {
    for (size_t at = 0; --limit != 0 && (at = str_find(self, only, from)) != kNotFound; from = at + only->size())
      add(from, at);
    add(from, self->size());
    return make_seq_of(pieces);
  }
  PatternFinder finder(self);
  const bool is_list = repr_of(delimiters) == Repr::List || repr_of(delimiters) == Repr::Seq;
  for (const Value each : is_list ? reify_all(to_list(delimiters)) : std::span(&delimiters, 1))
    finder.add(decont(each));
  for (bool is_first = true; --limit != 0; is_first = false) {
    const auto [found, span] = next_delimiter(finder, from, is_first);
    if (found == kNotFound) break;
    add(from, span.from);
    from = span.to;
    if (span.from == span.to) continue;
    const Value delimiter = finder.found(found);
    const Value index = make_int(static_cast<int64_t>(found));
    if (k || kv) append_element(pieces, index);
    if (v || kv) append_element(pieces, delimiter);
    if (p) append_element(pieces, make_pair(index, delimiter));
  }
  add(from, self->size());
  return make_seq_of(pieces);
}

Value ords(Text self) {
  List* codes = make_list({});
  reserve_elements(codes, self->size());
  for (const char32_t code_point : code_points_of(self)) append_element(codes, Value::small_int(code_point));
  return make_seq_of(codes);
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
    {"lines", "(Cool: $limit?, :$chomp, :$count)", native<lines>},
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

Iterator* iterate_words(Str* text) { return Words::make(text, std::nullopt); }

}  // namespace katachi
