#include "runtime/object/symbol.h"

#include <unordered_map>

#include "runtime/core/str/str.h"

namespace katachi {
namespace {

std::unordered_map<const Str*, Symbol*, decltype([](const Str* text) { return str_hash(text); }),
                   decltype([](const Str* a, const Str* b) { return str_equal(a, b); })>
    symbols;

Symbol* add_symbol(std::string text) {
  // A Str of its own, since the caller's may be a slice of a long one, or may gain a mixin.
  Str* str = heap::pin(make_str(text));
  return symbols[str] = new Symbol{.text = std::move(text), .str = str, .hash = str_hash(str)};
}

}  // namespace

Symbol* find_symbol(const Str* text) {
  const auto found = symbols.find(text);
  return found == symbols.end() ? nullptr : found->second;
}

Symbol* intern(const Str* text) {
  Symbol* known = find_symbol(text);
  return known ? known : add_symbol(to_utf8(text));
}

Symbol* intern(std::string_view text) { return intern(make_str(text)); }

}  // namespace katachi
