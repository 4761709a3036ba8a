#include "runtime/dispatch/core_tables.h"

#include <algorithm>
#include <cstring>

#include "runtime/control/compiler.h"
#include "runtime/control/errors.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/multi.h"
#include "runtime/dispatch/native.h"
#include "runtime/dispatch/row_signature.h"

namespace katachi {
namespace {

constinit std::array<const MethodTable*, kCoreTypeCount> method_tables{};
constinit const SubTable* sub_tables = nullptr;
constinit const TermTable* term_tables = nullptr;

// A scan costs a microsecond and happens once for a name; an index would cost more than that at every start.
template <class Table, class Visit>
void for_each_row(const Table* table, const char* name, Visit visit) {
  for (; table != nullptr; table = table->next) {
    for (const auto& row : table->rows) {
      if (row.name[0] == name[0] && std::strcmp(row.name, name) == 0) visit(row);
    }
  }
}

template <class Table>
Code* make_routine(const Table* tables, const char* name, CoreType type) {
  std::vector<CodeInfo*> infos;
  for_each_row(tables, name, [&](const Row& row) { infos.push_back(new_native_info(row, type)); });
  if (infos.size() < 2) return infos.empty() ? nullptr : make_code(infos[0]);
  Code* proto = make_proto(infos[0]->name, type);
  for (CodeInfo* info : infos) {
    info->is_multi = true;
    add_candidate(proto, make_code(info));
    // An operator's primitive holds for all its rows; a method's is found when dispatch has chosen one.
    if (type == CoreType::Sub && info->primitive != Primitive::None && info->primitive != Primitive::Forward) {
      proto->info->primitive = info->primitive;
    }
  }
  return proto;
}

Value make_core_symbol(Symbol* name) {
  for (size_t index = 0; index < static_cast<size_t>(CoreType::ValueBuffer); ++index) {
    if (shape_arena[index].type->name == name) return shape_arena[index].type->object;
  }
  if (const Type* native = find_native_type(name->text)) return native->object;
  const char* text = name->text.c_str();
  if (const Code* sub = text[0] == '&' ? make_routine(sub_tables, text + 1, CoreType::Sub) : nullptr) return sub;
  Value term = Value::hole();
  for_each_row(term_tables, text, [&](const TermRow& row) { term = row.make(); });
  return term.is_hole() && compiler != nullptr ? compiler->load_prelude_symbol(name).value_or(term) : term;
}

}  // namespace

MethodTable::MethodTable(CoreType type, std::span<const Row> rows) noexcept
    : rows(rows), next(std::exchange(method_tables[static_cast<size_t>(type)], this)) {}
SubTable::SubTable(std::span<const Row> rows) noexcept : rows(rows), next(std::exchange(sub_tables, this)) {}
TermTable::TermTable(std::span<const TermRow> rows) noexcept : rows(rows), next(std::exchange(term_tables, this)) {}

CodeInfo* new_native_info(const Row& row, CoreType type, uint32_t capture_count) {
  Signature* signature = parse_row_signature(row.signature);
  return new CodeInfo{.entry = row.entry,
                      .signature = signature,
                      .name = intern(row.name),
                      .place_mask = signature->place_mask,
                      .type = type,
                      .primitive = row.primitive,
                      .capture_count = capture_count};
}

Code* make_core_method(CoreType type, Symbol* name) {
  return make_routine(method_tables[static_cast<size_t>(type)], name->text.c_str(), CoreType::Method);
}

std::vector<Symbol*> core_method_names(CoreType type) {
  std::vector<Symbol*> names;
  for (const MethodTable* table = method_tables[static_cast<size_t>(type)]; table != nullptr; table = table->next) {
    for (const Row& row : table->rows) {
      if (std::ranges::count(names, intern(row.name)) == 0) names.push_back(intern(row.name));
    }
  }
  return names;
}

std::vector<Symbol*> core_sub_names() {
  std::vector<Symbol*> names;
  for (const SubTable* table = sub_tables; table != nullptr; table = table->next) {
    for (const Row& row : table->rows) names.push_back(intern(row.name));
  }
  return names;
}

std::optional<Value> find_core_symbol(Symbol* name) {
  static std::unordered_map<const Symbol*, Value> known;
  auto found = known.find(name);
  if (found == known.end()) {
    const Value made = heap::pin(make_core_symbol(name));
    // A miss is not kept: the name may belong to a part of the library that is being loaded.
    if (made.is_hole()) return std::nullopt;
    found = known.emplace(name, made).first;
  }
  return found->second;
}

Code* core_sub(std::string_view name) {
  const std::optional<Value> sub = find_core_symbol(intern(fmt::format("&{}", name)));
  if (!sub) throw_not_implemented(fmt::format("The routine {}", name));
  return sub->as<Code>();
}

Value forward_to_method(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags) {
  if (shape->positional == 0)
    return or_marker([&] { return recover_from_failed_bind(code, {arguments, shape}, flags); });
  return try_call_method(code->info->name, {arguments, shape}, flags & kWantMask);
}

Value detail::enter_native(Code* code, const Value* arguments, const CallShape* shape, CallFlags flags,
                           Value (*body)(const NativeCall&)) {
  return or_marker([&] {
    std::array<Value, kMaxNativeParameters> bound;
    const NativeCall call{code, {arguments, shape}, flags, bound.data()};
    const Signature& signature = *code->info->signature;
    if (!bind_quickly(signature, call.arguments, flags, bound.data()) &&
        !bind_arguments(signature, call.arguments, flags, bound.data())) {
      return recover_from_failed_bind(code, call.arguments, flags);
    }
    const Value result = body(call);
    return want_of(flags) == Want::Value ? fetch(result) : result;
  });
}

}  // namespace katachi
