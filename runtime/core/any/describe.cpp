// Mu: an object or a type object as text or as a number.
// Roast: S02-names-vars/perl.t, S12-class/basic.t, S02-types/undefined-types.t
#include "runtime/control/errors.h"
#include "runtime/core/any/visit.h"
#include "runtime/core/list/iterator.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"
#include "runtime/object/attributes.h"

namespace katachi {
namespace {

std::string public_attributes(Object* self) {
  std::string text;
  const Type* type = type_of(self);
  for (const Type* owner : type->mro) {
    for (const Slot& slot : type->slots) {
      if (slot.owner != owner || !slot.attribute->has_accessor) continue;
      const Value value = read_slot(self, slot);
      text += fmt::format("{}{} => {}", text.empty() ? "" : ", ", slot.attribute->short_name()->text,
                          to_utf8(to_raku(value)));
    }
  }
  return text.empty() ? text : "(" + text + ")";
}

std::string as_source(Value self) {
  const std::string& name = type_of(self)->name->text;
  if (is_type_object(self)) return name;
  if (self == iteration_end()) return "IterationEnd";
  return describe_once(self, "(my \\", [&] { return name + ".new" + public_attributes(self.as()); });
}

// Array[A::B] is Array[B].
std::string short_name(std::string_view name) {
  std::string result;
  for (size_t at = 0; (at = name.find("::")) != kNotFound; name.remove_prefix(at + 2)) {
    result += name.substr(0, name.substr(0, at).find_last_of("[{(,") + 1);
  }
  return result += name;
}

Str* gist(Value self) {
  return is_type_object(self) ? make_str("(" + short_name(type_of(self)->name->text) + ")") : to_raku(self);
}

void warn_uninitialised(Value self, std::string_view context) {
  if (is_nil(self)) return warn(fmt::format("Use of Nil in {} context", context));
  const char* advice = ".\nMethods .^name, .raku, .gist, or .say can be used to stringify it to something meaningful.";
  warn(fmt::format("Use of uninitialized value of type {} in {} context{}", type_of(self)->name->text, context,
                   context == "string" ? advice : ""));
}

std::string as_str(Value self) {
  if (self == iteration_end()) return as_source(self);
  if (!is_type_object(self)) return fmt::format("{}<{}>", type_of(self)->name->text, self.bits() - Value::kObjectTag);
  warn_uninitialised(self, "string");
  return "";
}

int64_t as_number(Value self, Callee callee) {
  if (!is_type_object(self)) {
    throw_typed("X::Multi::NoMatch", {{"dispatcher", callee.code}, {"capture", Capture::from({&self, call_shape(1)})}});
  }
  warn_uninitialised(self, "numeric");
  return 0;
}

// The zero of a numeric type.
Value zero_of(Value self, Callee callee) {
  warn_uninitialised(self, "numeric");
  const bool is_real = callee.code->info->name == "Real"_sym;
  for (const CoreType type : {CoreType::Int, CoreType::Num, CoreType::Rat, CoreType::FatRat, CoreType::Complex}) {
    if (is_a(self, type))
      return call_method("new"_sym, {type_object(is_real && type == CoreType::Complex ? CoreType::Num : type)});
  }
  return type_of(self)->kind == TypeKind::Class && type_of(self)->core == CoreType::None
             ? call_method("new"_sym, {self})
             : make_int(0);
}

Str* as_perl(Raw self) { return to_raku(self.value); }

constexpr Row kMethods[] = {
    {"raku", "(Mu:)", native<as_source>}, {"perl", "(Mu \\value:)", native<as_perl>},
    {"gist", "(Mu:)", native<gist>},      {"Str", "(Mu:)", native<as_str>},
    {"Stringy", "(Mu:)", native<to_str>}, {"Numeric", "(Mu:)", native<as_number>},
    {"Real", "(Mu:)", native<as_number>}, {"Int", "(Mu:U:)", native<as_number>},
};
const MethodTable kMethodTable{CoreType::Mu, kMethods};

constexpr Row kNumericMethods[] = {{"Numeric", "(Numeric:U:)", native<zero_of>},
                                   {"Real", "(Numeric:U:)", native<zero_of>}};
const MethodTable kNumericTable{CoreType::Numeric, kNumericMethods};

constexpr Row kSubs[] = {{"gist", "(Mu $value)", forward_to_method, Primitive::Forward}};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
