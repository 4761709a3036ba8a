#include "runtime/meta/unimplemented.h"

#include "runtime/control/errors.h"
#include "runtime/control/handlers.h"
#include "runtime/dispatch/native.h"
#include "runtime/meta/declare.h"

namespace katachi {
namespace {

void not_implemented(Str* feature) { stop_for_lack_of(to_utf8(feature)); }

void refuse_value(Value /*value*/, Callee check) {
  stop_for_lack_of(fmt::format("The core type '{}'", check.code->info->name->text));
}

constexpr Row kSubs[] = {{"NOT_IMPLEMENTED", "(Str:D $feature)", native<not_implemented>}};
const SubTable kSubTable{kSubs};

}  // namespace

Type* unimplemented_type(std::string_view name) {
  static std::unordered_map<const Symbol*, Type*> known;
  Symbol* symbol = intern(name);
  Type*& type = known[symbol];
  if (type != nullptr) return type;
  CodeInfo* check = new_native_info({symbol->text.c_str(), "(Mu $value)", native<refuse_value>}, CoreType::Sub);
  return type = make_subset(symbol, core_type(CoreType::Mu), make_code(check));
}

void refuse_if_unimplemented(const Type* type) {
  Code* check = type->refinement.is_hole() ? nullptr : try_as<Code>(type->refinement);
  if (check != nullptr && check->info->entry == native<refuse_value>) refuse_value(nil(), {check});
}

void drop_exception_handlers() { innermost_handler(HandlerKind::Catch)->binding = Value::hole(); }

void stop_for_lack_of(std::string_view feature) {
  drop_exception_handlers();
  throw_not_implemented(feature);
}

}  // namespace katachi
