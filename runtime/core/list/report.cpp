#include "runtime/core/list/report.h"

#include <algorithm>

#include "runtime/core/hash/hash.h"
#include "runtime/core/list/operands.h"

namespace katachi {
namespace {

std::optional<Report> report_named(const Symbol* name) {
  const std::array names{"v"_sym, "k"_sym, "kv"_sym, "p"_sym};
  const auto* found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Report>(found - names.begin()));
}

Str* source_name(Value source) {
  const auto* list = try_as<List>(source);
  const auto* hash = try_as<Hash>(source);
  const Descriptor* descriptor = list ? list->descriptor : hash ? hash->descriptor : nullptr;
  return descriptor ? descriptor->name->str : type_of(source)->name->str;
}

}  // namespace

std::optional<bool> adverb_value(Arguments arguments, const Symbol* name) {
  const Value given = arguments.named(name);
  return given.is_hole() ? std::nullopt : std::optional(truthy(given));
}

ReportAdverb read_report(Arguments arguments, const char* what, std::initializer_list<const Symbol*> others) {
  ReportAdverb asked;
  for (const Symbol* name : arguments.shape->names) {
    if (std::ranges::count(others, name) != 0) continue;
    const std::optional<Report> report = report_named(name);
    if (!report || asked.is_given) throw_bad_adverbs(arguments, what, others);
    asked = {*report, true, truthy(arguments.named(name))};
  }
  return asked;
}

Report report_for_search(Arguments arguments, const char* what, std::initializer_list<const Symbol*> others) {
  const ReportAdverb asked = read_report(arguments, what, others);
  if (asked.is_given && !asked.is_on && asked.report == Report::Value) {
    throw_message(fmt::format("Specifying :!v to {} leaves nothing to report", what));
  }
  return asked.is_on ? asked.report : Report::Value;
}

void throw_bad_adverbs(Arguments arguments, const char* what, std::initializer_list<const Symbol*> others) {
  List* clashing = make_list({});
  List* unexpected = make_list({});
  for (const Symbol* name : arguments.shape->names) {
    if (std::ranges::count(others, name) != 0) continue;
    const bool is_known = report_named(name) || name == "exists"_sym || name == "delete"_sym;
    append_element(is_known ? clashing : unexpected, name->str);
  }
  throw_typed("X::Adverb",
              {{"what", make_str(what)},
               {"source", source_name(arguments.shape->positional == 0 ? nil() : decont(arguments.values[0]))},
               {"nogo", clashing->size > 1 ? clashing : make_list({})},
               {"unexpected", unexpected}});
}

Value reported(Report report, Value key, Value item) {
  switch (report) {
    case Report::Value: return item;
    case Report::Key: return key;
    case Report::Pair: return make_pair(key, item);
    default: return make_list(std::array{key, item});
  }
}

}  // namespace katachi
