// Sets of graphemes. A CharClass keeps a table for the first 256, and asks its tests about the rest.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <vector>

#include "runtime/core/str/str.h"

namespace katachi::regex {

// What :i and :m let differ.
struct Leniency {
  bool of_case = false;
  bool of_marks = false;

  bool any() const { return of_case || of_marks; }
  // Two graphemes are alike if they fold to the same.
  Grapheme fold(Grapheme grapheme) const;
};

struct CharTest {
  using Predicate = bool (*)(Grapheme);

  static CharTest range(Grapheme first, Grapheme last) { return {.first = first, .last = last}; }
  // \d, \w and so on, by letter; an upper-case one is the complement.
  static std::optional<CharTest> escape(char letter);
  // <alpha>, <digit> and the other built-in rules that match one grapheme.
  static std::optional<CharTest> rule(std::string_view name);
  // <:Lu>, <:Alphabetic>, <:Script<Greek>>. `value` may be empty.
  static std::optional<CharTest> property(const std::string& name, const std::string& value);

  bool accepts(Grapheme grapheme) const;

  // A range, unless there is a predicate or a property, whose value is then `first`.
  Grapheme first = 0;
  Grapheme last = 0;
  Predicate predicate = nullptr;
  std::optional<int> unicode_property;
  bool is_negated = false;
};

bool is_word(Grapheme grapheme);

// What a pattern may start with. Past the first 256 it is only known whether there may be any.
struct FirstSet {
  std::bitset<256> narrow;
  bool has_wide = false;

  bool contains(Grapheme g) const { return static_cast<uint32_t>(g) < 256 ? narrow[g] : has_wide; }
  bool overlaps(const FirstSet& other) const { return (narrow & other.narrow).any() || (has_wide && other.has_wide); }
  void add(const FirstSet& other) {
    narrow |= other.narrow;
    has_wide |= other.has_wide;
  }
};

// Immortal.
class CharClass {
 public:
  // One part of <[a..z] - [aeiou] + digit>.
  struct Term {
    std::vector<CharTest> any_of;
    bool subtracts = false;
  };

  // If the first term subtracts, it does so from everything.
  explicit CharClass(std::vector<Term> terms, Leniency leniency = {});
  explicit CharClass(const FirstSet& set);
  static const CharClass* of(CharTest test, Leniency leniency = {}) {
    return new CharClass(std::vector{Term{{test}}}, leniency);
  }
  static const CharClass* anything();

  bool contains(Grapheme g) const { return static_cast<uint32_t>(g) < 256 ? table_[g] != 0 : compute(g); }
  const uint8_t* table() const { return table_.data(); }
  FirstSet first_set() const;

 private:
  bool compute(Grapheme grapheme) const;
  bool passes(const CharTest& test, Grapheme grapheme) const;

  std::array<uint8_t, 256> table_{};
  std::vector<Term> terms_;
  Leniency leniency_;
};

}  // namespace katachi::regex
