// Strings to and from code points. str.h has the UTF-8 forms.
#pragma once

#include "runtime/core/str/grapheme.h"

namespace katachi {

// Normalises.
Str* make_str(const CodePoints& code_points);
// Malformed bytes become U+FFFD.
CodePoints code_points_of(std::string_view utf8);
void append_utf8(std::string& out, char32_t code_point);
// Throws if the Int is not a code point.
char32_t to_code_point(Value integer);
bool is_ascii(std::string_view bytes);

}  // namespace katachi
