#include "frontend/parse/suggestions.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "runtime/core/list/list.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/core_tables.h"

namespace katachi::frontend {
namespace {

constexpr size_t kMostSuggestions = 3;
// A slip changes at most one character in this many.
constexpr size_t kCharactersPerSlip = 4;
constexpr size_t kLongestName = 80;

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char from : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (from == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

List* similar_names(std::string_view name, const ast::Scope* scope) {
  const bool is_routine = name.starts_with('&');
  std::set<std::pair<size_t, std::string_view>> close;
  const auto consider = [&](std::string_view other) {
    const std::string_view wanted = name.substr(is_routine ? 1 : 0);
    const size_t distance = name.size() > kLongestName ? SIZE_MAX : edit_distance(wanted, other);
    if (distance > 0 && distance <= name.size() / kCharactersPerSlip) close.emplace(distance, other);
  };
  for (; scope != nullptr; scope = scope->outer) {
    for (const auto& [other, variable] : scope->by_name) {
      if (other->text.starts_with('&') == is_routine)
        consider(std::string_view(other->text).substr(is_routine ? 1 : 0));
    }
  }
  for (const Symbol* other : is_routine ? core_sub_names() : std::vector<Symbol*>()) consider(other->text);
  List* names = make_list({});
  for (const auto& [distance, other] : close) {
    if (names->reified().size() < kMostSuggestions) append_element(names, make_str(other));
  }
  return names;
}

}  // namespace katachi::frontend
