#include "runtime/dispatch/call.h"

#include <algorithm>
#include <map>

#include "runtime/control/errors.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/any/junction.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/list.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/native.h"
#include "runtime/object/methods.h"

namespace katachi {

std::array<CallShape, kPremadeCallShapes> premade_call_shapes =
    []<uint32_t... kCount>(std::integer_sequence<uint32_t, kCount...>) noexcept {
      return std::array<CallShape, kPremadeCallShapes>{CallShape{kCount, {}}...};
    }(std::make_integer_sequence<uint32_t, kPremadeCallShapes>{});

namespace {

Value call_with_first(Code* code, std::initializer_list<Value> first, Arguments rest, size_t skip, CallFlags flags) {
  ArgumentBuilder builder;
  for (const Value value : first) builder.add(value);
  builder.add_all(rest, skip);
  const Arguments arguments = builder.finish();
  return code->enter(arguments.values, arguments.shape, flags);
}

Value call_non_code(Value callee, Arguments arguments, CallFlags flags) {
  if (Code* call_me = find_method(type_of(callee), "CALL-ME"_sym)) {
    return call_with_first(call_me, {callee}, arguments, 0, flags);
  }
  if (!is_type_object(callee) || arguments.shape->size() == 0 || !arguments.shape->names.empty()) {
    throw_typed("X::Method::NotFound",
                {{"invocant", callee}, {"method", "CALL-ME"_sym->str}, {"typename", type_of(callee)->name->str}});
  }
  const bool is_single = arguments.shape->size() == 1;
  return coerce(type_of(callee), is_single ? decont(arguments.values[0]) : Value(make_list(arguments.positional())));
}

Value call_method_named(Value name, Arguments arguments, Want want) {
  ArgumentBuilder builder;
  builder.add_all(arguments, 1);
  return call_method(intern(name.as<Str>()), builder.finish(), want);
}

Value call_missing_method(Symbol* name, Value invocant, Arguments arguments, CallFlags flags) {
  if (repr_of(invocant) == Repr::Junction) {
    static const Value caller =
        heap::pin(make_code(new_native_info({"", "(Str, |)", native<call_method_named>}, CoreType::Sub)));
    ArgumentBuilder builder;
    builder.add(name->str);
    builder.add_all(arguments);
    return autothread(caller, builder.finish(), std::array<size_t, 1>{1});
  }
  if (Code* fallback = find_method(type_of(invocant), "FALLBACK"_sym)) {
    return call_with_first(fallback, {arguments.values[0], name->str}, arguments, 1, flags);
  }
  throw_typed("X::Method::NotFound",
              {{"invocant", invocant}, {"method", name->str}, {"typename", type_of(invocant)->name->str}});
}

}  // namespace

const CallShape* call_shape(size_t positional, std::span<Symbol* const> names) {
  if (names.empty() && positional < kPremadeCallShapes) return &premade_call_shapes[positional];
  static std::map<std::pair<size_t, std::vector<Symbol*>>, CallShape> known;
  const auto [entry, is_new] = known.try_emplace({positional, {names.begin(), names.end()}});
  if (is_new) entry->second = {static_cast<uint32_t>(positional), entry->first.second};
  return &entry->second;
}

Value Arguments::named(const Symbol* name) const {
  const auto found = std::ranges::find(shape->names, name);
  return found == shape->names.end() ? Value::hole() : values[shape->positional + (found - shape->names.begin())];
}

Deferral* Code::edit_deferral() {
  auto* own = deferral ? static_cast<Deferral*>(heap::clone(deferral.get())) : make<Deferral>(CoreType::Internal);
  own->is_pinned = 0;
  deferral.set(this, own);
  return own;
}

Capture* Capture::from(Arguments arguments) {
  ValueBuffer* values = ValueBuffer::make(arguments.shape->size());
  values->copy_in(0, arguments.all());
  auto* capture = make<Capture>(CoreType::Capture);
  capture->values.set(capture, values);
  capture->shape = arguments.shape;
  return capture;
}

Arguments Capture::arguments() const { return {values->data(), shape}; }

Value try_call(Value callee, Arguments arguments, CallFlags flags) {
  if (Code* code = try_as<Code>(callee)) [[likely]] {
    return code->enter(arguments.values, arguments.shape, flags);
  }
  return or_marker([&] {
    return callee.is_container() ? try_call(fetch(callee), arguments, flags) : call_non_code(callee, arguments, flags);
  });
}

Value try_call_method(Symbol* name, Arguments arguments, CallFlags flags) {
  return or_marker([&] {
    const Value invocant = fetch(arguments.values[0]);
    Code* method = find_method(type_of(invocant), name);
    return method ? method->enter(arguments.values, arguments.shape, flags)
                  : call_missing_method(name, invocant, arguments, flags);
  });
}

void ArgumentBuilder::add_named(Symbol* name, Value value) {
  if (const auto earlier = std::ranges::find(names_, name); earlier != names_.end()) {
    named_.set(earlier - names_.begin(), value);
  } else {
    names_.push_back(name);
    named_.push_back(value);
  }
}

void ArgumentBuilder::add_all(Arguments arguments, size_t skip) {
  positional_.append(arguments.positional().subspan(skip));
  const Value* value = arguments.values + arguments.shape->positional;
  for (Symbol* name : arguments.shape->names) add_named(name, *value++);
}

void ArgumentBuilder::add_flattened(Value value) {
  value = decont(value);
  if (const auto* capture = try_as<Capture>(value)) {
    add_all(capture->arguments());
  } else if (const auto* pair = try_as<Pair>(value)) {
    add_named(intern(to_str(pair->key.get())), pair->value.get());
  } else if (auto* hash = try_as<Hash>(value)) {
    hash_for_each(hash, [this](Value key, Value stored) { add_named(intern(to_str(key)), stored); });
  } else {
    for (const Value element : reify_all(to_list(value))) add(element.is_hole() ? any() : element);
  }
}

Arguments ArgumentBuilder::finish() {
  const CallShape* shape = call_shape(positional_.size(), names_);
  positional_.append(named_);
  return {positional_.data(), shape};
}

}  // namespace katachi
