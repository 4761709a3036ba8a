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

// Advances `position`. Negative if the bytes there are malformed.
int32_t next_code_point(std::string_view utf8, size_t& position);
// The position of the first malformed byte, or kNotFound.
size_t find_malformed_utf8(std::string_view bytes);
// `bytes` begin on `first_line` of `file`, which may be unnamed.
[[noreturn]] void throw_malformed_utf8(std::string_view bytes, size_t position, int64_t first_line,
                                       std::string_view file);

}  // namespace katachi
