// Junctions. Roast: S03-junctions/misc.t, S03-junctions/autothreading.t
#include "runtime/core/any/junction.h"

#include <algorithm>

#include "runtime/core/list/operands.h"
#include "runtime/heap/stack.h"

namespace katachi {
namespace {

constexpr std::string_view kKindNames[] = {"any", "all", "one", "none"};

template <JunctionKind kKind>
Junction* junction_of(Value values) {
  List* list = make_list({});
  for_each_value(require_finite(iterator_of(values), "make a junction of"),
                 [list](Value value) { append_element(list, value.bare()); });
  return make_junction(kKind, list);
}

template <JunctionKind kKind>
Junction* junction_of_operands(Arguments arguments) {
  return junction_of<kKind>(list_of_operands(operands_of(arguments)));
}

template <Str* (*kShow)(Value)>
std::string show(Junction* self) {
  check_stack_depth();
  std::string text = std::string(kKindNames[self->kind_index]) + "(";
  const char* separator = "";
  for (const Value value : self->values->reified()) text += std::exchange(separator, ", ") + to_utf8(kShow(value));
  return text + ")";
}

bool is_true(Junction* self) { return test_junction(self, truthy); }
bool is_junction_defined(Junction* self) { return test_junction(self, is_defined); }

bool accepts(Junction* self, Value topic) {
  return test_junction(self, [topic](Value pattern) { return smartmatch(topic, pattern); });
}

Junction* stringify(Junction* self) {
  return map_junction(self, [](Value value) { return call_method("Str"_sym, {value}); });
}

Junction* call_each(Junction* self, Arguments arguments) {
  ArgumentBuilder builder;
  builder.add_all(arguments, 1);
  const Arguments rest = builder.finish();
  return map_junction(self, [&](Value callee) { return call(callee, rest); });
}

Junction* thread(Junction* self, Value routine) {
  return map_junction(self, [routine](Value value) { return call(routine, {value}); });
}

Junction* new_of_kind(Value /*type*/, Str* kind_name, Value values) {
  const auto* found = std::ranges::find(kKindNames, to_utf8(kind_name));
  if (found == std::end(kKindNames)) {
    throw_message("Junction can only have 'any', 'all', 'none', 'one' type");
  }
  return make_junction(static_cast<JunctionKind>(found - kKindNames),
                       junction_of<JunctionKind::Any>(values)->values.get());
}

Junction* new_with_named_kind(Value type, Value values, Str* kind_name) { return new_of_kind(type, kind_name, values); }

using enum JunctionKind;
constexpr Row kSubs[] = {
    {"any", "(|)", native<junction_of_operands<Any>>},       {"all", "(|)", native<junction_of_operands<All>>},
    {"one", "(|)", native<junction_of_operands<One>>},       {"none", "(|)", native<junction_of_operands<None>>},
    {"infix:<|>", "(|)", native<junction_of_operands<Any>>}, {"infix:<&>", "(|)", native<junction_of_operands<All>>},
    {"infix:<^>", "(|)", native<junction_of_operands<One>>},
};
const SubTable kSubTable{kSubs};

constexpr Row kAnyMethods[] = {
    {"any", "(Any:)", native<junction_of<Any>>},
    {"all", "(Any:)", native<junction_of<All>>},
    {"one", "(Any:)", native<junction_of<One>>},
    {"none", "(Any:)", native<junction_of<None>>},
};
const MethodTable kAnyTable{CoreType::Any, kAnyMethods};

constexpr Row kMethods[] = {
    {"new", "(Junction: Str:D $kind, $values)", native<new_of_kind>},
    {"new", "(Junction: $values, Str:D :$type!)", native<new_with_named_kind>},
    {"THREAD", "(Junction:D: &routine)", native<thread>},
    {"Bool", "(Junction:D:)", native<is_true>},
    {"defined", "(Junction:D:)", native<is_junction_defined>},
    {"ACCEPTS", "(Junction:D: Mu $topic)", native<accepts>},
    {"gist", "(Junction:D:)", native<show<to_gist>>},
    {"raku", "(Junction:D:)", native<show<to_raku>>},
    {"Str", "(Junction:D:)", native<stringify>},
    {"CALL-ME", "(Junction:D: |)", native<call_each>},
};
const MethodTable kMethodTable{CoreType::Junction, kMethods};

}  // namespace

Junction* make_junction(JunctionKind kind, List* values) {
  auto* junction = make<Junction>(CoreType::Junction);
  junction->values.set(junction, values);
  junction->kind_index = static_cast<int64_t>(kind);
  return junction;
}

Junction* map_junction(const Junction* junction, const std::function<Value(Value)>& transform) {
  check_stack_depth();
  List* results = make_list({});
  for (const Value value : junction->values->reified()) append_element(results, decont(transform(value)));
  return make_junction(junction->kind(), results);
}

bool test_junction(const Junction* junction, const std::function<bool(Value)>& test) {
  check_stack_depth();
  const std::span<const Value> values = junction->values->reified();
  if (junction->kind() == All) return std::ranges::all_of(values, test);
  const auto found = std::ranges::find_if(values, test);
  if (junction->kind() == One) return found != values.end() && std::none_of(found + 1, values.end(), test);
  return (found != values.end()) == (junction->kind() == Any);
}

Value autothread(Value callee, Arguments arguments, std::span<const size_t> positions) {
  const auto junction_at = [&](size_t position) { return fetch(arguments.values[position]).as<Junction>(); };
  const auto outermost = std::ranges::find_if(positions, [&](size_t position) {
    const JunctionKind kind = junction_at(position)->kind();
    return kind == All || kind == None;
  });
  const size_t position = outermost == positions.end() ? positions[0] : *outermost;
  ValueList values;
  values.append(arguments.all());
  return map_junction(junction_at(position), [&](Value value) {
    values.set(position, value);
    return call(callee, Arguments{values.data(), arguments.shape});
  });
}

Value autothread_junctions(Value callee, Arguments arguments) {
  std::vector<size_t> positions;
  for (size_t i = 0; i < arguments.shape->positional; ++i) {
    if (repr_of(fetch(arguments.values[i])) == Repr::Junction) positions.push_back(i);
  }
  return positions.empty() ? Value::hole() : autothread(callee, arguments, positions);
}

}  // namespace katachi
