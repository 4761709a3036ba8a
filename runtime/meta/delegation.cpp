// The `handles` trait. Roast: S12-attributes/delegation.t
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"
#include "runtime/heap/stack.h"
#include "runtime/meta/roles.h"
#include "runtime/object/attributes.h"
#include "runtime/object/methods.h"

namespace katachi {
namespace {

// A delegating method captures these, as pointers to immortal data.
enum Captured : uint8_t { kAttribute, kGetter, kTargetName, kNamePattern, kCaptureCount };

// Gives the object to delegate to: an attribute, or else a method.
struct Source {
  const Attribute* attribute;
  const Symbol* getter;
};

template <class T>
T* captured(Callee method, Captured index) {
  return reinterpret_cast<T*>(method.code->capture(index).get().bits());
}

Value delegate_of(Value self, Callee method) {
  if (auto* getter = captured<Symbol>(method, kGetter)) return decont(call_method(getter, {self}));
  if (is_type_object(self)) return decont(empty_attribute_value(captured<Attribute>(method, kAttribute)));
  return read_slot(self.as(), find_slot(self, captured<Attribute>(method, kAttribute))).bare();
}

Value call_on(Value target, Symbol* name, Arguments arguments, size_t skip, Want want) {
  ArgumentBuilder builder;
  builder.add(target);
  builder.add_all(arguments, skip);
  return call_method(name, builder.finish(), want);
}

Value delegate(Value self, Arguments arguments, Want want, Callee method) {
  check_stack_depth();
  return call_on(delegate_of(self, method), captured<Symbol>(method, kTargetName), arguments, 1, want);
}

Value delegate_unknown(Value self, Str* name, Arguments arguments, Want want, Callee method) {
  const Value target = is_type_object(self) ? self : delegate_of(self, method);
  if (find_method(type_of(target), intern(name)) == nullptr ||
      !smartmatch(name, method.code->capture(kNamePattern).get())) {
    throw_typed("X::Method::NotFound", {{"invocant", self}, {"method", name}, {"typename", type_of(self)->name->str}});
  }
  return call_on(target, intern(name), arguments, 2, want);
}

void install(Type* type, const Row& row, Source source, const Symbol* target, Value pattern = make_bool(true)) {
  CodeInfo* info = new_native_info(row, CoreType::Method, kCaptureCount);
  info->is_rw = true;
  Code* method = make_code(info);
  method->capture(kAttribute).set(method, Value::from_bits(reinterpret_cast<uint64_t>(source.attribute)));
  method->capture(kGetter).set(method, Value::from_bits(reinterpret_cast<uint64_t>(source.getter)));
  method->capture(kTargetName).set(method, Value::from_bits(reinterpret_cast<uint64_t>(target)));
  method->capture(kNamePattern).set(method, pattern);
  add_method(type, info->name, method);
}

void delegate_name(Type* type, Source source, const Symbol* name, const Symbol* target) {
  install(type, {name->text.c_str(), "(Mu: |)", native<delegate>}, source, target);
}

void delegate_to(Type* type, Source source, Value specification) {
  check_stack_depth();
  specification = decont(specification);
  if (const auto* name = try_as<Str>(specification)) {
    delegate_name(type, source, intern(name), intern(name));
  } else if (const auto* pair = try_as<Pair>(specification)) {
    delegate_name(type, source, intern(to_str(pair->key.get())), intern(to_str(pair->value.get())));
  } else if (is_flattenable(specification)) {
    for_each_value(iterator_of(specification), [&](Value part) { delegate_to(type, source, part); });
  } else if (has_core_shape(specification, CoreType::Whatever) ||
             has_core_shape(specification, CoreType::HyperWhatever)) {
    install(type, {"FALLBACK", "(Mu: Str $name, |)", native<delegate_unknown>}, source, nullptr);
  } else if (is_type_object(specification)) {
    Type* model = type_of(specification);
    for (Type* owner : (model->kind == TypeKind::Role ? pun(model) : model)->mro) {
      if (owner->core == CoreType::Any || owner->core == CoreType::Mu || owner->core == CoreType::Cool) continue;
      for (const Code* method : own_methods(owner)) {
        const Symbol* method_name = method->deferral->method_name;
        if (method->info->type == CoreType::Submethod ||
            find_method(core_type(CoreType::Any), intern(method_name->text)))
          continue;
        if (!type->methods.contains(method_name)) delegate_name(type, source, method_name, method_name);
      }
    }
  } else {
    install(type, {"FALLBACK", "(Mu: Str $name, |)", native<delegate_unknown>}, source, nullptr, specification);
  }
}

}  // namespace

void add_delegation(Type* type, Attribute* attribute, Value specification) {
  delegate_to(type, {attribute, nullptr}, specification);
}
void add_delegation(Type* type, Symbol* method, Value specification) {
  delegate_to(type, {nullptr, method}, specification);
}

}  // namespace katachi
