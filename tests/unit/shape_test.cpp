#include "runtime/object/shape.h"

#include <gtest/gtest.h>

#include "runtime/core/hash/hash.h"
#include "runtime/core/str/str.h"
#include "runtime/object/symbol.h"
#include "tests/support/embedded.h"

namespace katachi {
namespace {

using testing::run;

Shape* shape_after(const std::string& source) { return shape_of(run(source)); }

TEST(Shape, TransitionsAreSharedAndOrdered) {
  Shape* root = core_shape(CoreType::Hash);
  Shape* name_age = root->with_key("name"_sym)->with_key("age"_sym);
  EXPECT_EQ(name_age, root->with_key(make_str("name"))->with_key(make_str("age")));
  EXPECT_NE(name_age, root->with_key("age"_sym)->with_key("name"_sym));
  EXPECT_EQ(name_age->find("name"_sym), 0);
  EXPECT_EQ(name_age->find(make_str("age")), 1);
  EXPECT_EQ(name_age->find("height"_sym), -1);
  EXPECT_EQ(name_age->parent->find("age"_sym), -1);
}

TEST(Shape, RefusesMoreKeysThanARecordHas) {
  Shape* shape = core_shape(CoreType::Hash);
  for (size_t i = 0; i < Shape::kMaxKeys; ++i) shape = shape->with_key(intern("key" + std::to_string(i)));
  for (size_t i = 0; i < Shape::kMaxKeys; ++i)
    EXPECT_EQ(shape->find(intern("key" + std::to_string(i))), static_cast<int>(i));
  EXPECT_EQ(shape->with_key("another"_sym), nullptr);
}

TEST(Shape, EqualRecordsShareOneWhetherOrNotTheirKeysWereComputed) {
  EXPECT_EQ(shape_after("%(name => 'a', age => 1)"), shape_after("my $k = 'ag'; %(name => [], $k ~ 'e' => 2e0)"));
}

TEST(Shape, KeysKnownAtAllocationAreInTheObjectAndLaterOnesInTheExpander) {
  const Value record = run("%(a => 1, b => 2, c => 3, d => 4, e => 5)");
  EXPECT_GE(shape_of(record)->inline_capacity, 5);
  EXPECT_FALSE(record.as<Hash>()->outside.get().is_pointer());

  const Value grown = run("my %h; %h{$_} = 1 for 'a'..'f'; %h");
  EXPECT_FALSE(shape_of(grown)->is_dictionary);
  EXPECT_GT(shape_of(grown)->key_count, shape_of(grown)->inline_capacity);
  EXPECT_TRUE(grown.as<Hash>()->outside.get().is_pointer());
}

TEST(Shape, SizeOrADeletionMakesADictionary) {
  EXPECT_TRUE(shape_after("my %h; %h{\"k$_\"} = 1 for ^40; %h")->is_dictionary);
  EXPECT_TRUE(shape_after("my %h = a => 1, b => 2; %h<a>:delete; %h")->is_dictionary);
}

TEST(Shape, ATypeObjectHasAShapeOfItsOwn) {
  const Value instance = run("my class Point { has $.x }; Point.new");
  const Value type_object = run("my class Point { has $.x }; Point");
  EXPECT_FALSE(is_type_object(instance));
  EXPECT_TRUE(is_type_object(type_object));
  EXPECT_EQ(repr_of(type_object), Repr::TypeObject);
}

TEST(Shape, MixinTypesAreCached) {
  EXPECT_EQ(testing::gist("my role R { has $.r = 1 }; my class C {}; (C.new but R).WHAT === (C.new but R).WHAT"),
            "True");
}

}  // namespace
}  // namespace katachi
