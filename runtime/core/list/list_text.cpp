// Lists as text. Roast: S02-types/array.t, S02-names-vars/list_array_perl.t, S02-names-vars/fmt.t
#include "runtime/core/any/visit.h"
#include "runtime/core/list/cyclic_source.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/shaped.h"
#include "runtime/heap/stack.h"

namespace katachi {
namespace {

List* elements_of(Value self) {
  auto* seq = try_as<Seq>(self);
  return seq ? cache_of(seq, Want::Value) : self.as<List>();
}

Value as_str(Value self) {
  check_stack_depth();
  return call_method("join"_sym, {repr_of(self) == Repr::Seq ? Value(elements_of(self)) : self, " "_sym->str});
}

// The first `limit` elements, and an ellipsis if there are more.
std::string show_elements(List* list, int64_t limit, std::string_view separator, Str* (*show)(Value)) {
  std::string text;
  for (int64_t i = 0; reify_up_to(list, i + 1); ++i) {
    if (i > 0) text += separator;
    if (i == limit) return text + "...";
    append_utf8(text, show(reified_element(list, i, Want::Value)));
  }
  return text;
}

// Each row goes on a line of its own, under the one before.
std::string rows_gist(List* array, const std::string& margin) {
  if (!has_rows(array)) return to_utf8(to_gist(array));
  std::string text = "[";
  for (int64_t i = 0; i < array->size && i <= kMaxGistElements; ++i) {
    if (i > 0) text += "\n" + margin;
    text += i == kMaxGistElements ? "..." : rows_gist(array->elements[i].as<List>(), margin + " ");
  }
  return text + "]";
}

std::string gist(Value self) {
  List* list = elements_of(self);
  if (has_rows(list)) return rows_gist(list, " ");
  const bool is_array = list->descriptor != nullptr;
  return describe_once(self, "(\\", [&] {
    const bool is_lazy = list->rest && list->rest->is_lazy();
    const std::string text = is_lazy ? "..." : show_elements(list, kMaxGistElements, " ", to_gist);
    return is_array ? "[" + text + "]" : "(" + text + ")";
  });
}

Str* bare_source(Value item) { return to_raku(item.bare()); }

Str* row_source(Value row) {
  auto* array = row.as<List>();
  return make_str("[" + show_elements(array, INT64_MAX, ", ", has_rows(array) ? row_source : bare_source) + "]");
}

std::string array_source(List* array, bool is_item) {
  if (!reify_unless_lazy(array)) return "[...]";
  if (is_shaped(array)) {
    const std::string rows =
        has_rows(array) ? show_elements(array, INT64_MAX, ", ", row_source) : to_utf8(row_source(array));
    return fmt::format("{}.new(:shape{}, {})", type_of(array)->name->text, to_utf8(to_raku(dimensions_of(array))),
                       rows);
  }
  const std::string text = show_elements(array, INT64_MAX, ", ", bare_source);
  if (array->descriptor->type != nullptr) return type_of(array)->name->text + ".new(" + text + ")";
  const bool would_flatten = array->size == 1 && is_a(reified_element(array, 0, Want::Value), CoreType::Iterable);
  return (is_item ? "$[" : "[") + text + (would_flatten ? ",]" : "]");
}

std::string list_source(Value self, List* list, bool is_item) {
  const bool is_lazy = !reify_unless_lazy(list);
  std::string text = show_elements(list, is_lazy ? kMaxGistElements : INT64_MAX, ", ", to_raku);
  text = "(" + text + (list->size == 1 ? ",)" : ")") + (is_lazy ? ".lazy" : "");
  if (repr_of(self) == Repr::Seq) return is_item ? "$(" + text + ".Seq)" : text + ".Seq";
  if (self.is(empty_slip())) return "Empty";
  if (is_a(self, CoreType::Slip)) return is_item ? "$(slip" + text + ")" : "slip" + text;
  return !is_item ? text : list->size == 0 ? "$( )" : "$" + text;
}

std::string source_text(Value self, Arguments arguments) {
  if (const auto* seq = try_as<Seq>(self); seq != nullptr && !seq->iterator && !seq->cache) return "Seq.new()";
  const bool is_item = fetch(arguments.values[0]).is_item();
  List* list = elements_of(self);
  if (list->descriptor != nullptr) return source_with_cycles(self, '@', [&] { return array_source(list, is_item); });
  return describe_once(self, "(my \\", [&] { return list_source(self, list, is_item); });
}

Str* format_each(Value self, Str* format, Str* separator) {
  check_stack_depth();
  if (format == nullptr) format = "%s"_sym->str;
  if (separator == nullptr) separator = " "_sym->str;
  ValueList parts;
  for_each_value(require_finite(iterator_of(self), ".fmt"), [&](Value item) {
    const bool is_nested = is_flattenable(item.bare());
    parts.push_back(is_nested ? call_method("fmt"_sym, {item, format, separator})
                              : call_method("fmt"_sym, {item, format}));
  });
  return join_strings(separator, parts);
}

constexpr Row kMethods[] = {
    {"Str", "(Iterable:D:)", native<as_str>},
    {"gist", "(Iterable:D:)", native<gist>},
    {"raku", "(Iterable:D:)", native<source_text>},
    {"fmt", "(Iterable:D: Str() $format?, Str() $separator?)", native<format_each>},
};
const MethodTable kListTable{CoreType::List, kMethods};
const MethodTable kNativeArrayTable{CoreType::NativeArray, kMethods};
const MethodTable kSeqTable{CoreType::Seq, kMethods};
const MethodTable kRangeTable{CoreType::Range, std::span(kMethods).last(1)};

}  // namespace
}  // namespace katachi
