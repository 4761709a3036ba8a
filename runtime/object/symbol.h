// A Symbol is an interned, immortal name: two are equal exactly when their addresses are.
#pragma once

#include <string>
#include <string_view>

#include "runtime/heap/value.h"

namespace katachi {

struct Str;
struct DynamicVariable;

struct Symbol {
  std::string text;  // UTF-8
  Str* str;
  uint32_t hash;                       // of str
  bool takes_places = false;           // a user's method of this name has an rw or raw parameter
  DynamicVariable* dynamic = nullptr;  // see control/dynamics.h
};

Symbol* intern(std::string_view text);
Symbol* intern(const Str* text);
// Null if the name was never interned.
Symbol* find_symbol(const Str* text);

template <size_t N>
struct SymbolText {
  constexpr SymbolText(const char (&text)[N]) { std::char_traits<char>::copy(chars, text, N); }
  char chars[N]{};
};

// "name"_sym interns once, on first use.
template <SymbolText kText>
Symbol* operator""_sym() {
  static Symbol* const symbol = intern(kText.chars);
  return symbol;
}

}  // namespace katachi
