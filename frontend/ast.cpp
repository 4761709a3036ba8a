#include "frontend/ast.h"

#include <string_view>

namespace katachi::ast {

char Variable::sigil() const {
  const char first = name->text[0];
  return std::string_view("$@%&").find(first) == std::string_view::npos ? '\\' : first;
}

}  // namespace katachi::ast
