// Str: searching and taking parts. Positions count graphemes.
// Roast: S32-str/index.t, rindex.t, indices.t, contains.t, starts-with.t, ends-with.t, substr.t, substr-rw.t
#include <unicode/uchar.h>

#include "runtime/control/errors.h"
#include "runtime/core/any/failure.h"
#include "runtime/core/list/list.h"
#include "runtime/core/list/range.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/str/grapheme.h"
#include "runtime/core/str/storage.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

// What :ignorecase and :ignoremark overlook. Graphemes are compared one for one, so positions stay the same.
struct Leniency {
  bool ignores_case;
  bool ignores_marks;

  Grapheme reduce(Grapheme g) const {
    if (ignores_marks) g = static_cast<Grapheme>(without_marks(g));
    return ignores_case && g >= 0 ? u_foldCase(g, U_FOLD_CASE_DEFAULT) : g;
  }

  bool matches_at(const Str* text, const Str* needle, size_t position) const {
    if (!ignores_case && !ignores_marks) return str_matches_at(text, needle, position);
    if (position > text->size() || needle->size() > text->size() - position) return false;
    for (size_t i = 0; i < needle->size(); ++i) {
      if (reduce(text->at(position + i)) != reduce(needle->at(i))) return false;
    }
    return true;
  }

  size_t find(const Str* text, const Str* needle, size_t from) const {
    if (!ignores_case && !ignores_marks) return str_find(text, needle, from);
    while (from <= text->size() && !matches_at(text, needle, from)) ++from;
    return from <= text->size() ? from : kNotFound;
  }
};

Value out_of_range(std::string_view what, int64_t got, const std::string& range, const std::string& comment) {
  return make_failure(range_error(what, make_int(got), range, comment));
}

Value bad_position(std::string_view method, const Str* text, std::optional<Value> position) {
  return make_failure(range_error(fmt::format("Position in calling '{}'", method), position.value_or(nil()),
                                  fmt::format("0..{}", text->size())));
}

// Negative if it is out of range.
int64_t position_from(std::optional<Value> given, int64_t otherwise) {
  if (!given) return otherwise;
  const Value position = to_int(*given);
  return position.is_small_int() ? position.as_small_int() : -1;
}

Value found_or_nil(size_t position) { return position == kNotFound ? nil() : make_int(static_cast<int64_t>(position)); }

Value index_of(Text self, Value needles, std::optional<Value> start, bool i, bool m) {
  const int64_t from = position_from(start, 0);
  if (from < 0) return bad_position("index", self, start);
  const auto find = [&](Value needle) { return Leniency{i, m}.find(self, as_text(needle), from); };
  if (repr_of(needles) != Repr::List) return found_or_nil(find(needles));
  size_t first = kNotFound;
  for (const Value needle : reify_all(needles.as<List>())) first = std::min(first, find(needle));
  return found_or_nil(first);
}

Value last_index_of(Text self, Value needles, std::optional<Value> start) {
  const auto size = static_cast<int64_t>(self->size());
  const int64_t from = position_from(start, size);
  if (from < 0 || from > size) return bad_position("rindex", self, start);
  int64_t last = -1;
  for (const Value each : repr_of(needles) == Repr::List ? reify_all(needles.as<List>()) : std::span(&needles, 1)) {
    const Str* needle = as_text(each);
    for (int64_t at = from; at > last; --at) {
      if (str_matches_at(self, needle, at)) last = at;
    }
  }
  return found_or_nil(last < 0 ? kNotFound : last);
}

Value indices_of(Text self, Text needle, std::optional<Value> start, bool overlaps, bool i, bool m) {
  const int64_t from = position_from(start, 0);
  if (from < 0) return bad_position("indices", self, start);
  const size_t step = overlaps ? 1 : std::max<size_t>(1, needle->size());
  ValueList found;
  for (size_t at = from; (at = Leniency{i, m}.find(self, needle, at)) != kNotFound; at += step)
    found.push_back(found_or_nil(at));
  return make_list(found);
}

Value contains(Text self, Text needle, std::optional<Value> start, bool i, bool m) {
  const int64_t from = position_from(start, 0);
  if (from < 0) return bad_position("contains", self, start);
  return make_bool(Leniency{i, m}.find(self, needle, from) != kNotFound);
}

bool starts_with(Text self, Text needle, bool i, bool m) { return Leniency{i, m}.matches_at(self, needle, 0); }

bool ends_with(Text self, Text needle, bool i, bool m) {
  return Leniency{i, m}.matches_at(self, needle, self->size() - needle->size());
}

// An Int, or code such as *-1 that is given the length. Whatever and Inf are past any end.
int64_t offset_from(Value given, int64_t size) {
  if (given.is_small_int()) return given.as_small_int();
  if (repr_of(given) == Repr::Code) given = decont(call(given, {make_int(size)}));
  const bool is_endless = has_core_shape(given, CoreType::Whatever) || to_double(given) > kMaxStrLength;
  return is_endless ? int64_t{kMaxStrLength} : to_int64(to_int(given));
}

Value substring_equals(Text self, Text needle, std::optional<Value> start, bool i, bool m) {
  const int64_t from = start ? offset_from(*start, static_cast<int64_t>(self->size())) : 0;
  if (from < 0 || (start && is_a(*start, CoreType::Real) && position_from(start, 0) < 0))
    return bad_position("substr-eq", self, start);
  return make_bool(Leniency{i, m}.matches_at(self, needle, from));
}

struct Extent {
  int64_t from = 0;
  int64_t count = 0;
  Value failure = Value::hole();
};

std::string relative_hint(int64_t offset) {
  return fmt::format("use *-{} if you want to index relative to the end", std::abs(offset));
}

Extent extent_of(const Str* text, std::optional<Value> start, std::optional<Value> length) {
  const auto size = static_cast<int64_t>(text->size());
  int64_t from = 0;
  int64_t count = size;
  if (const auto* range = start ? try_as<Range>(*start) : nullptr) {
    if (length) throw_message("substr takes no length after a Range");
    from = offset_from(range->min.get(), size) + ((range->excludes & kExcludesMin) != 0 ? 1 : 0);
    count = std::max<int64_t>(0, offset_from(range->max.get(), size) + (range->excludes_max() ? 0 : 1) - from);
  } else {
    if (start) from = offset_from(*start, size);
    // Code is given the number of characters that are left.
    if (length) count = offset_from(*length, size - from);
  }
  if (from < 0 || from > size) {
    return {.failure = out_of_range("Start argument to substr", from, fmt::format("0..{}", size), relative_hint(from))};
  }
  if (count < 0) {
    return {.failure = out_of_range("Number of characters argument to substr", count, "0..^Inf", relative_hint(count))};
  }
  return {from, std::min(count, size - from)};
}

Value substr(Text self, std::optional<Value> start, std::optional<Value> length) {
  if (start && length && both_small(*start, *length)) [[likely]] {
    const auto from = static_cast<size_t>(start->as_small_int());
    if (from <= self->size() && length->as_small_int() >= 0) {
      return substring(self, from, std::min<size_t>(length->as_small_int(), self->size() - from));
    }
  }
  const Extent extent = extent_of(self, start, length);
  return extent.failure.is_hole() ? substring(self, extent.from, extent.count) : extent.failure;
}

struct SubstringPlace : VirtualContainer {
  HeapValue whole;  // a container
  Count from;
  Count count;

  Extent within(const Str* text) const {
    const int64_t start = std::min<int64_t>(from, text->length);
    return {start, std::min<int64_t>(count, text->length - start)};
  }
  Value fetch() const {
    Str* text = to_str(whole.get());
    const Extent extent = within(text);
    return substring(text, extent.from, extent.count);
  }
  void store(Value value) {
    Str* text = to_str(whole.get());
    Str* replacement = to_str(value);
    const Extent extent = within(text);
    const size_t end = extent.from + extent.count;
    count = replacement->length;
    assign(whole.get(), concatenate(std::array<Value, 3>{substring(text, 0, extent.from), replacement,
                                                         substring(text, end, text->size() - end)}));
  }
};

Value writable_substr(Raw self, std::optional<Value> start, std::optional<Value> length) {
  const Extent extent = extent_of(to_str(self.value), start, length);
  if (!extent.failure.is_hole()) return extent.failure;
  auto* place = make_virtual_container<SubstringPlace>();
  place->whole.set(place, self.value);
  place->from = extent.from;
  place->count = extent.count;
  return place;
}

constexpr Row kMethods[] = {
    {"index", "(Cool: Cool:D $needle, Cool $position?, :i(:$ignorecase), :m(:$ignoremark))", native<index_of>},
    {"rindex", "(Cool: Cool:D $needle, Cool $position?)", native<last_index_of>},
    {"indices", "(Cool: Cool:D $needle, Cool $position?, :$overlap, :i(:$ignorecase), :m(:$ignoremark))",
     native<indices_of>},
    {"contains", "(Cool: Cool:D $needle, Cool $position?, :i(:$ignorecase), :m(:$ignoremark))", native<contains>},
    {"starts-with", "(Cool: Cool:D $needle, :i(:$ignorecase), :m(:$ignoremark))", native<starts_with>},
    {"ends-with", "(Cool: Cool:D $needle, :i(:$ignorecase), :m(:$ignoremark))", native<ends_with>},
    {"substr-eq", "(Cool: Cool:D $needle, $position?, :i(:$ignorecase), :m(:$ignoremark))", native<substring_equals>},
    {"substr", "(Cool: $from?, $chars?)", native<substr>},
    {"substr-rw", "(Cool \\text: $from?, $chars?)", native<writable_substr>},
};
const MethodTable kMethodTable{CoreType::Cool, kMethods};

constexpr Row kSubs[] = {
    {"index", "($text, |)", forward_to_method, Primitive::Forward},
    {"rindex", "($text, |)", forward_to_method, Primitive::Forward},
    {"indices", "($text, |)", forward_to_method, Primitive::Forward},
    {"substr", "($text, |)", forward_to_method, Primitive::Forward},
    {"substr-rw", "($text is rw, $from?, $chars?)", native<writable_substr>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
