// Proto regexes, which try their candidates longest token first. Roast: S05-grammar/protoregex.t
#include <set>

#include "runtime/heap/stack.h"
#include "runtime/object/methods.h"
#include "runtime/regex/automaton.h"

namespace katachi::regex {
namespace {

Value rank_candidates(Program& proto, const Match* cursor) {
  if (proto.automata == nullptr) proto.automata = new AutomatonCache;
  return proto.automata->rank(cursor, cursor->to, [&] { return proto_candidates(cursor->shape()->type, proto.name); });
}

// The choice that it leaves is a record of the ranking from the candidate that matched, its choices, and the start.
bool dispatch(Code* proto, Match* cursor, Arguments arguments) {
  check_stack_depth();
  const Value saved = cursor->to == kResume ? cursor->choices.get() : kNone;
  const int64_t start = saved == kNone ? int64_t{cursor->to} : record_word(saved, 2).as_small_int();
  Value ranking = saved == kNone ? rank_candidates(*proto->info->regex, cursor) : record_word(saved, 0);
  Value inner = saved == kNone ? kNone : record_word(saved, 1);
  if (saved != kNone && inner == kNone) ranking = record_word(ranking, 1);
  for (; ranking != kNone; ranking = record_word(ranking, 1), inner = kNone) {
    cursor->to = inner == kNone ? start : kResume;
    cursor->choices.set(cursor, inner);
    if (!call_subrule(record_word(ranking, 0).as<Code>(), arguments)) continue;
    if (cursor->choices.get() != kNone || record_word(ranking, 1) != kNone) {
      cursor->choices.set(cursor, make_record({ranking, cursor->choices.get(), Value::small_int(start)}));
    }
    return true;
  }
  return false;
}

}  // namespace

std::vector<Automaton::Alternative> proto_candidates(Type* grammar, const Symbol* name) {
  std::vector<Automaton::Alternative> candidates;
  std::set<const Symbol*> seen;
  const std::string prefix = name->text + ":";
  for (const Type* type : grammar->mro) {
    for (const Code* method : type->method_order) {
      Symbol* full_name = method->info->name;
      if (!full_name->text.starts_with(prefix) || !seen.insert(full_name).second) continue;
      const Code* reached = find_method(grammar, full_name);
      if (reached != nullptr)
        candidates.push_back({reached->info->regex ? reached->info->regex->root : nullptr, reached});
    }
  }
  return candidates;
}

Value enter_proto(Code* self, const Value* arguments, const CallShape* shape, CallFlags flags) {
  return enter_rule({arguments, shape}, flags, dispatch, self);
}

}  // namespace katachi::regex
