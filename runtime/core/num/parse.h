// Numbers from text: literals in source, and strings used as numbers.
#pragma once

#include <optional>
#include <string_view>

#include "runtime/core/str/str.h"

namespace katachi {

// Any numeric literal or numeric string: 1_000, -0x1F, :16<1F.8>, .5, 1e3, 1/2, 1+2i, Inf, ½. Blank text is 0.
std::optional<Value> parse_number(std::string_view text);
std::optional<Value> parse_number(const Str* text);
// The value that Unicode gives a character such as ½ or Ⅷ.
std::optional<Value> parse_number_character(Grapheme character);
// Str.Numeric: the number, or a Failure that says where the text goes wrong.
Value str_to_number(Str* text);
// Str.parse-base: the number, or a Failure.
Value parse_in_radix(Str* text, int radix);

constexpr int kMaxRadix = 36;

}  // namespace katachi
