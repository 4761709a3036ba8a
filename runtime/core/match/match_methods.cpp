// Match. Roast: S05-match/, S05-capture/
#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/seq.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"
#include "runtime/heap/stack.h"
#include "runtime/object/methods.h"
#include "runtime/regex/match.h"

namespace katachi {
namespace {

using regex::captured;
using regex::CaptureLayout;
using regex::matched_text;

Value or_nil(Value capture) { return capture.is_hole() ? nil() : capture; }

Value positional(Match* self, int64_t index) {
  const std::vector<int>& slots = self->layout->slot_by_index;
  return index < 0 || index >= std::ssize(slots) ? Value::hole() : captured(self, slots[index]);
}

Value named(Match* self, Value key) {
  const int slot = self->layout->find(to_str(key));
  return slot < 0 || self->layout->slots[slot].index >= 0 ? Value::hole() : captured(self, slot);
}

Value at_pos(Match* self, int64_t index) { return or_nil(positional(self, index)); }
Value at_key(Match* self, Value key) { return or_nil(named(self, key)); }
bool exists_pos(Match* self, int64_t index) { return !positional(self, index).is_hole(); }
bool exists_key(Match* self, Value key) { return !named(self, key).is_hole(); }

List* list(Match* self) {
  ValueList items;
  size_t count = 0;
  for (int64_t i = 0; i < std::ssize(self->layout->slot_by_index); ++i) {
    const Value item = positional(self, i);
    items.push_back(item.is_hole() ? type_object(CoreType::Mu) : item);
    if (!item.is_hole()) count = items.size();
  }
  items.truncate(count);
  return make_list(items);
}

List* named_pairs(Match* self) {
  ValueList pairs;
  for (int slot = 0; slot < std::ssize(self->layout->slots); ++slot) {
    const CaptureLayout::Slot& each = self->layout->slots[slot];
    const Value capture = each.index < 0 ? captured(self, slot) : Value::hole();
    if (!capture.is_hole()) pairs.push_back(make_pair(each.name->str, capture));
  }
  return make_list(pairs);
}

Hash* hash(Match* self) {
  Hash* map = make_hash_of_type(core_type(CoreType::Map), nullptr);
  fill_map(map, named_pairs(self));
  return map;
}

Value capture(Match* self) {
  ArgumentBuilder builder;
  for (const Value item : list(self)->reified()) builder.add(item);
  for (const Value pair : named_pairs(self)->reified()) {
    builder.add_named(intern(pair.as<Pair>()->key.get().as<Str>()), pair.as<Pair>()->value.get());
  }
  return Capture::from(builder.finish());
}

Value as_capture_does(Match* self, Callee callee) { return call_method(callee.code->info->name, {capture(self)}); }

// In order of position.
List* caps(Match* self) {
  ValueList pairs;
  regex::for_each_capture(self, [&](int slot, Match* match) {
    const CaptureLayout::Slot& each = self->layout->slots[slot];
    pairs.push_back(make_pair(each.index < 0 ? Value(each.name->str) : Value::small_int(each.index), match));
  });
  std::vector<size_t> order(pairs.size());
  for (size_t i = 0; i < order.size(); ++i) order[i] = i;
  std::ranges::sort(order, {}, [&](size_t i) {
    const auto* match = pairs[i].as<Pair>()->value.get().as<Match>();
    return std::tuple<int64_t, int64_t, size_t>(match->from, match->to, i);
  });
  ValueList sorted;
  for (const size_t i : order) sorted.push_back(pairs[i]);
  return make_list(sorted);
}

Seq* caps_as_seq(Match* self) { return make_seq_of(caps(self)); }

Seq* chunks(Match* self) {
  ValueList pairs;
  int64_t at = self->from;
  const auto add_text = [&](int64_t end) {
    if (end > at) pairs.push_back(make_pair("~"_sym->str, substring(self->subject.get(), at, end - at)));
  };
  for (const Value pair : caps(self)->reified()) {
    const auto* match = pair.as<Pair>()->value.get().as<Match>();
    add_text(match->from);
    pairs.push_back(pair);
    at = match->to;
  }
  add_text(self->to);
  return make_seq_of(make_list(pairs));
}

void append_gist(std::string& text, Match* match, size_t depth) {
  check_stack_depth();
  text += fmt::format("｢{}｣", to_utf8(matched_text(match)));
  for (const Value each : caps(match)->reified()) {
    const auto* pair = each.as<Pair>();
    text += fmt::format("\n{:{}}{} => ", "", depth, to_utf8(to_str(pair->key.get())));
    append_gist(text, pair->value.get().as<Match>(), depth + 1);
  }
}

std::string gist(Match* self) {
  std::string text;
  if (self->is_success()) append_gist(text, self, 1);
  return self->is_success() ? text : "#<failed match>";
}

Str* target(Match* self) { return self->subject ? self->subject.get() : ""_sym->str; }

Value original(Match* self) {
  const Value held = self->context ? self->context->original.get() : regex::kNone;
  return held == regex::kNone ? Value(target(self)) : regex::record_word(held, 0);
}

Value actions(Match* self) {
  return !self->context || self->context->actions.get() == regex::kNone ? type_object(CoreType::Mu)
                                                                        : self->context->actions.get();
}

std::string raku(Match* self) {
  std::string text = fmt::format("Match.new(:orig({}), :from({}), :pos({})", to_utf8(to_raku(original(self))),
                                 int64_t{self->from}, int64_t{self->to});
  const auto add = [&](const char* name, Value value) {
    text += fmt::format(", :{}({})", name, to_utf8(to_raku(value)));
  };
  if (List* positionals = list(self); positionals->size != 0) add("list", positionals);
  if (Hash* names = hash(self); hash_size(names) != 0) add("hash", names);
  if (self->made) add("made", regex::made_by(self));
  return text + ")";
}

// Rebuilds what .raku prints.
Value create(Value type, std::optional<Value> text, std::optional<int64_t> from, std::optional<int64_t> position,
             std::optional<Value> positionals, std::optional<Value> names, std::optional<Value> made, Arguments all) {
  if (type_of(type)->core == CoreType::None && !text) {
    return call(find_method(core_type(CoreType::Mu), "new"_sym), all);
  }
  Match* match = regex::new_cursor(type_of(type)->instance_shape, text ? to_str(*text) : ""_sym->str, 0);
  match->from = std::clamp<int64_t>(from.value_or(0), 0, match->subject->length);
  match->to = std::min<int64_t>(position.value_or(0), match->subject->length);
  if (!match->is_success()) return regex::failed_match(match, match->from);
  if (made) regex::set_made(match, *made);
  auto* layout = new CaptureLayout;
  match->layout = layout;
  const auto add = [&](Value key, Value value) {
    const auto slot = static_cast<int>(layout->slots.size());
    const bool is_list = repr_of(value = decont(value)) == Repr::List;
    layout->slots.push_back(
        {intern(to_str(key)), key.is_small_int() ? static_cast<int>(key.as_small_int()) : -1, is_list});
    if (key.is_small_int()) layout->slot_by_index.push_back(slot);
    for (const Value each : is_list ? reify_all(value.as<List>()) : std::span<const Value>(&value, 1)) {
      if (try_as<Match>(decont(each)) == nullptr) continue;
      const Value site = Value::from_bits(reinterpret_cast<uintptr_t>(new regex::CaptureSite{{slot}}));
      const Value none = regex::kNone;
      match->captures.set(match, regex::make_record({match->captures.get(), site, none, none, decont(each), none}));
    }
  };
  int64_t index = 0;
  for (const Value each : positionals ? reify_all(to_list(*positionals)) : std::span<const Value>{}) {
    add(Value::small_int(index++), each);
  }
  if (names) for_each_entry(*names, add);
  return match;
}

bool is_success(Match* self) { return self->is_success(); }
int64_t from(Match* self) { return self->from; }
int64_t to(Match* self) { return self->to; }
int64_t position(Match* self) { return self->position(); }
int64_t elems(Match* self) { return list(self)->size; }
int64_t chars(Match* self) { return std::max<int64_t>(0, self->to - self->from); }
Value as_text_does(Match* self, Callee callee) { return call_method(callee.code->info->name, {matched_text(self)}); }
Str* prematch(Match* self) { return substring(target(self), 0, self->from); }

Str* postmatch(Match* self) {
  const int64_t end = std::max<int64_t>(self->from, self->to);
  return substring(target(self), end, target(self)->length - end);
}

Str* replace_with(Match* self, Value replacement) {
  const std::array<Value, 3> parts{prematch(self), replacement, postmatch(self)};
  return self->is_success() ? concatenate(parts) : nullptr;
}

Value attach(Match* self, Raw value) {
  regex::set_made(self, value.value);
  return value.value;
}

Value refuse_make(Value /*self*/, Raw /*value*/) {
  throw_message("make needs a Match in $/; it is for action methods and for code in a regex");
}

Value itself(Value self) { return self; }

bool are_equivalent(Match* a, Match* b) {
  const auto same = [](Value x, Value y) { return truthy(call(core_sub("infix:<eqv>"), {x, y})); };
  return a->from == b->from && a->to == b->to && same(original(a), original(b)) && same(list(a), list(b)) &&
         same(hash(a), hash(b)) && same(regex::made_by(a), regex::made_by(b));
}

constexpr Row kMethods[] = {
    {"new", "(Match: :$orig, Int :$from, Int :$pos, :$list, :$hash, Mu :$made, *%)", native<create>},
    {"AT-POS", "(Match:D: Int() $index)", native<at_pos>},
    {"AT-KEY", "(Match:D: $key)", native<at_key>},
    {"EXISTS-POS", "(Match:D: Int() $index)", native<exists_pos>},
    {"EXISTS-KEY", "(Match:D: $key)", native<exists_key>},
    {"list", "(Match:D:)", native<list>},
    {"hash", "(Match:D:)", native<hash>},
    {"Capture", "(Match:D:)", native<capture>},
    {"keys", "(Match:D:)", native<as_capture_does>},
    {"values", "(Match:D:)", native<as_capture_does>},
    {"kv", "(Match:D:)", native<as_capture_does>},
    {"pairs", "(Match:D:)", native<as_capture_does>},
    {"antipairs", "(Match:D:)", native<as_capture_does>},
    {"elems", "(Match:D:)", native<elems>},
    {"caps", "(Match:D:)", native<caps_as_seq>},
    {"chunks", "(Match:D:)", native<chunks>},
    {"gist", "(Match:D:)", native<gist>},
    {"raku", "(Match:D:)", native<raku>},
    {"Str", "(Match:D:)", native<matched_text>},
    {"Bool", "(Match:D:)", native<is_success>},
    {"Numeric", "(Match:D:)", native<as_text_does>},
    {"Int", "(Match:D:)", native<as_text_does>},
    {"chars", "(Match:D:)", native<chars>},
    {"from", "(Match:D:)", native<from>},
    {"to", "(Match:D:)", native<to>},
    {"pos", "(Match:D:)", native<position>},
    {"orig", "(Match:D:)", native<original>},
    {"target", "(Match:D:)", native<target>},
    {"prematch", "(Match:D:)", native<prematch>},
    {"postmatch", "(Match:D:)", native<postmatch>},
    {"replace-with", "(Match:D: Str() $replacement)", native<replace_with>},
    {"actions", "(Match:D:)", native<actions>},
    {"made", "(Match:D:)", native<regex::made_by>},
    {"ast", "(Match:D:)", native<regex::made_by>},
    {"make", "(Match:D: Mu $value)", native<attach>},
    {"MATCH", "(Match:D:)", native<itself>},
    {"ACCEPTS", "(Match:D: Mu $topic)", native<itself>},
};
const MethodTable kMethodTable{CoreType::Match, kMethods};

constexpr Row kNilMethods[] = {{"make", "(Nil: Mu $value)", native<refuse_make>}};
const MethodTable kNilTable{CoreType::Nil, kNilMethods};

constexpr Row kSubs[] = {{"infix:<eqv>", "(Match:D $a, Match:D $b)", native<are_equivalent>}};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
