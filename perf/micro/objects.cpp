// Attribute slots, lean objects and C3 order.
#include <benchmark/benchmark.h>

#include "runtime/dispatch/sites.h"
#include "runtime/object/attributes.h"
#include "runtime/object/methods.h"
#include "tests/support/embedded.h"

namespace katachi {
namespace {

using benchmark::DoNotOptimize;
using benchmark::State;

// The attribute that is read is the first of twelve.
Value deep_object() {
  return testing::run(R"(
    my class A { has ($.a, $.b, $.c, $.d) }; my class B is A { has ($.e, $.f, $.g, $.h) }
    my class C is B { has ($.i, $.j, $.k, $.l) }; C.new(a => 1))");
}

void attribute_by_fixed_slot(State& state) {
  Value object = deep_object();
  const int slot = type_of(object)->slots[0].attribute->fixed_slot;
  while (state.KeepRunning()) {
    DoNotOptimize(object);
    DoNotOptimize(word_of(object.as<Cell>(), slot).get());
  }
}
BENCHMARK(attribute_by_fixed_slot);

void attribute_by_cached_lookup(State& state) {
  Value object = deep_object();
  Attribute* attribute = type_of(object)->slots[0].attribute;
  InlineCache site(SiteKind::LoadAttribute, attribute->name, attribute, 0);
  while (state.KeepRunning()) {
    DoNotOptimize(object);
    DoNotOptimize(word_at(cached_look_up<SiteKind::LoadAttribute>(site, object), object).word.get());
  }
}
BENCHMARK(attribute_by_cached_lookup);

void attribute_by_search(State& state) {
  const Value object = deep_object();
  Attribute* attribute = type_of(object)->slots[0].attribute;
  attribute->fixed_slot = Attribute::kNoSlot;
  while (state.KeepRunning()) DoNotOptimize(read_slot(object.as(), find_slot(object, attribute)));
}
BENCHMARK(attribute_by_search);

void object_lean(State& state) {
  const Shape* shape = shape_of(testing::run("my class P { has $.x; has $.y }; P.new"));
  while (state.KeepRunning()) {
    Object* point = make(shape);
    for (const size_t word : {1, 2}) word_of(point, word).set(point, Value::small_int(1));
    DoNotOptimize(point);
  }
  state.counters["bytes"] = shape->words * 8;
}
BENCHMARK(object_lean);

// Two more words, for a longer header and a spill slot, and a Scalar for each attribute.
void object_with_spill_slot_and_scalars(State& state) {
  const Shape* shape = shape_of(testing::run("my class P { has $.x; has $.y; has $!flags; has $!spill }; P.new"));
  const Descriptor* descriptor = plain_descriptor();
  while (state.KeepRunning()) {
    Object* point = make(shape);
    for (const size_t word : {1, 2}) word_of(point, word).set(point, make_scalar(descriptor, Value::small_int(1)));
    DoNotOptimize(point);
  }
  state.counters["bytes"] = static_cast<double>(size_t{shape->words} * 8 + 2 * sizeof(Scalar));
}
BENCHMARK(object_with_spill_slot_and_scalars);

// Types are immortal, so each of these makes a fixed number. The time is for one class.
void compose_classes(State& state, const char* parents) {
  const Value bases = testing::run(
      std::string("my class A {}; my class B is A {}; my class C is B {}; my class D is A {}; ") + parents);
  const std::vector<Type*>& chosen = type_of(bases)->parents;
  while (state.KeepRunning()) {
    Type* type = new_type("Made"_sym, TypeKind::Class);
    type->parents = chosen;
    compose_class(type);
  }
}
BENCHMARK_CAPTURE(compose_classes, one_parent_1000, "class :: is C {}")->Iterations(1000);
BENCHMARK_CAPTURE(compose_classes, one_parent_10000, "class :: is C {}")->Iterations(10'000);
BENCHMARK_CAPTURE(compose_classes, c3_merge_10000, "class :: is C is D {}")->Iterations(10'000);

Type* deep_type() {
  return type_of(
      testing::run("my class A { method m {} }; my class B is A {}; my class C is B {}; my class D is C {}; D"));
}

void method_by_flat_table(State& state) {
  Type* type = deep_type();
  while (state.KeepRunning()) DoNotOptimize(find_method(type, "m"_sym));
}
BENCHMARK(method_by_flat_table);

void method_by_walking_the_order(State& state) {
  Type* type = deep_type();
  while (state.KeepRunning()) DoNotOptimize(find_next_method(type, type, "m"_sym));
}
BENCHMARK(method_by_walking_the_order);

}  // namespace
}  // namespace katachi
