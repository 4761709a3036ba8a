// Regex and Grammar. Roast: S05-metasyntax/regex.t, S05-grammar/
#include "runtime/control/errors.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/iterator.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"
#include "runtime/object/methods.h"
#include "runtime/regex/search.h"
#include "runtime/support/source.h"

namespace katachi {
namespace {

Value first_match(Value pattern, Value topic) {
  regex::Search* search = regex::Search::make(pattern, topic);
  return search->find(0) ? Value(search->match()) : nil();
}

// A list matches if any element does, and a hash if any key does.
Value accepts(Value self, Value topic) {
  const regex::MatchVariable variable;
  if (repr_of(topic) != Repr::List && repr_of(topic) != Repr::Hash && repr_of(topic) != Repr::Seq) {
    return variable.set(is_type_object(topic) ? nil() : first_match(self, topic));
  }
  Iterator* items = iterator_of(repr_of(topic) == Repr::Hash ? call_method("keys"_sym, {topic}) : topic);
  Value match = nil();
  for (Value item; is_nil(match) && !(item = items->pull(Want::Value)).is_end();)
    match = first_match(self, item.bare());
  return variable.set(match);
}

// Called on Nil, a regex literal matches the $_ of the place where it was written.
bool matches_topic(Code* self) {
  const regex::Program* program = self->info->regex;
  return program == nullptr || !program->has_topic || truthy(call(self, {nil()}));
}

std::string source(Code* self) {
  const regex::Program* program = self->info->regex;
  return program ? program->source : "";
}

Value parse_text(Value self, Value text, std::optional<Value> rule, std::optional<Value> arguments,
                 std::optional<Value> actions, int64_t position, bool must_reach_end) {
  const regex::MatchVariable variable;
  Match* cursor = regex::new_cursor(type_of(self)->instance_shape, to_str(text), position);
  if (!is_type_object(self) && !self.as<Match>()->subject) {
    // A grammar that was made with attributes parses with them.
    cursor = static_cast<Match*>(heap::clone(self.as<Cell>()));
    cursor->subject.set(cursor, to_str(text));
    regex::matched(cursor, position, position);
  }
  if (position < 0 || position > cursor->subject->length) return variable.set(nil());
  if (actions && !is_nil(*actions)) {
    cursor->context.set(cursor, make<Match::Context>(CoreType::Internal));
    cursor->context->actions.set(cursor->context.get(), *actions);
  }
  ArgumentBuilder builder;
  builder.add(cursor);
  if (arguments) builder.add_flattened(call_method("Capture"_sym, {*arguments}));
  const Arguments all = builder.finish();
  Symbol* name = rule ? intern(to_str(*rule)) : "TOP"_sym;
  while (regex::adopt_result(cursor, or_throw(try_call_method(name, all, kFromRegex)))) {
    if (!must_reach_end || cursor->to == cursor->subject->length) return variable.set(regex::result_of(cursor));
    if (cursor->choices.get() == regex::kNone) break;
    cursor->to = regex::kResume;
  }
  return variable.set(must_reach_end ? nil() : regex::failed_match(cursor, position));
}

template <bool kMustReachEnd>
Value parse(Value self, Value text, std::optional<Value> rule, std::optional<Value> arguments,
            std::optional<Value> actions, std::optional<int64_t> position) {
  return parse_text(self, text, rule, arguments, actions, position.value_or(0), kMustReachEnd);
}

Value parse_file(Value self, Value path, std::optional<Value> encoding, Hash* options) {
  ArgumentBuilder reading;
  reading.add(call_method("IO"_sym, {path}));
  if (encoding) reading.add_named("enc"_sym, *encoding);
  ArgumentBuilder parsing;
  parsing.add(self);
  parsing.add(call_method("slurp"_sym, reading.finish()));
  parsing.add_flattened(options);
  return call_method("parse"_sym, parsing.finish());
}

// For <Other::rule>.
Match* cursor_as(Match* cursor, Value grammar) {
  if (!is_a(grammar, CoreType::Match)) throw_message(fmt::format("{} is not a grammar", type_of(grammar)->name->text));
  Match* other = regex::new_cursor(type_of(grammar)->instance_shape, cursor->subject.get(), cursor->to);
  other->context.set(other, cursor->context.get());
  return other;
}

constexpr Row kRegexMethods[] = {
    {"ACCEPTS", "(Regex:D: Any $topic)", native<accepts>},
    {"Bool", "(Regex:D:)", native<matches_topic>},
    {"gist", "(Regex:D:)", native<source>},
    {"raku", "(Regex:D:)", native<source>},
};
const MethodTable kRegexTable{CoreType::Regex, kRegexMethods};

constexpr Row kGrammarMethods[] = {
    {"parse", "(Grammar: $text, :$rule, :$args, Mu :$actions, Int :p(:$pos))", native<parse<true>>},
    {"subparse", "(Grammar: $text, :$rule, :$args, Mu :$actions, Int :p(:$pos))", native<parse<false>>},
    {"parsefile", "(Grammar: $path, :$enc, *%options)", native<parse_file>},
};
const MethodTable kGrammarTable{CoreType::Grammar, kGrammarMethods};

constexpr Row kSubs[] = {{"CURSOR-AS", "(Match:D $cursor, Mu $grammar)", native<cursor_as>}};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
