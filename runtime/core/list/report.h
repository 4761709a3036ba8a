// The adverbs :v, :k, :kv and :p, which subscripts and searches share.
#pragma once

#include <optional>

#include "runtime/dispatch/code.h"

namespace katachi {

enum class Report : uint8_t { Value, Key, KeyValue, Pair };

struct ReportAdverb {
  Report report = Report::Value;
  bool is_given = false;
  bool is_on = false;
};

// Empty if it was not passed.
std::optional<bool> adverb_value(Arguments arguments, const Symbol* name);
// Throws X::Adverb if there are two of the four, or any named argument that is not among `others`. `what` is the
// routine or the kind of subscript, and the first argument is what it was applied to.
ReportAdverb read_report(Arguments arguments, const char* what, std::initializer_list<const Symbol*> others = {});
// The same for a search, to which a negated adverb means nothing.
Report report_for_search(Arguments arguments, const char* what, std::initializer_list<const Symbol*> others = {});
[[noreturn]] void throw_bad_adverbs(Arguments arguments, const char* what, std::initializer_list<const Symbol*> others);

// One find; for :kv a List of two.
Value reported(Report report, Value key, Value item);

}  // namespace katachi
