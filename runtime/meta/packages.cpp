#include "runtime/meta/packages.h"

#include "runtime/control/dynamics.h"
#include "runtime/control/errors.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

Value find_under(Type* root, std::string_view sigil, std::string_view name) {
  const size_t split = name.rfind("::");
  const bool is_nested = split != std::string_view::npos;
  const Value package = is_nested ? find_under(root, "", name.substr(0, split)) : root->object;
  if (package.is_hole()) return package;
  const std::string key = std::string(sigil).append(is_nested ? name.substr(split + 2) : name);
  const Value stored = hash_find(stash_of(type_of(fetch(package))), make_str(key));
  return stored.is_container() ? unwrap_bound(stored) : stored;
}

// PROCESS::<$OUT>: what $*OUT is when no caller has bound it. It is made if it is not there.
Value process_variable(Str* text, std::optional<Raw> bound) {
  Symbol* name = intern(to_utf8(text).insert(1, 1, '*'));
  const Value innermost = std::exchange(dynamic_variable(name)->binding, Value::hole());
  Value place = bound ? bound->value : find_dynamic(name);
  dynamic_variable(name)->binding = innermost;
  const char sigil = name->text[0];
  if (place.is_hole())
    place = sigil == '@'   ? Value(make_array(plain_descriptor()))
            : sigil == '%' ? Value(make_hash(plain_descriptor()))
                           : Value(make_scalar(plain_descriptor(), any().item()));
  set_process_variable(name, place);
  return place;
}

// `first` is the package that the name begins with, or Nil if that was not known.
Value package_lookup(Str* text, Value first) {
  const std::string name = to_utf8(text);
  const size_t start = name[0] == '&' ? 1 : 0;
  const Value found = is_nil(first)
                          ? find_global(name.substr(0, start), name.substr(start))
                          : find_under(type_of(first), name.substr(0, start), name.substr(name.find("::") + 2));
  if (!found.is_hole()) return found;
  const size_t split = name.rfind("::");
  throw_message(
      fmt::format("Could not find symbol '&{}' in '{}'", name.substr(split + 2), name.substr(start, split - start)));
}

Value core_lookup(Str* name) { return find_core_symbol(intern(name)).value_or(nil()); }

constexpr Row kSubs[] = {{"CORE_LOOKUP", "(Str:D $name)", native<core_lookup>},
                         {"PROCESS_LOOKUP", "(Str() $name, Mu $bound? is raw)", native<process_variable>},
                         {"PACKAGE_LOOKUP", "(Str:D $name, Mu $first)", native<package_lookup>}};
const SubTable kSubTable{kSubs};

}  // namespace

Hash* stash_of(Type* package) {
  if (!package->stash.is_hole()) return package->stash.as<Hash>();
  // No two packages have the same names, so shapes would gain nothing.
  static Descriptor* const descriptor = [] {
    Descriptor* made = new_descriptor("symbol"_sym);
    made->prefers_dictionary = true;
    return made;
  }();
  Hash* stash = make_hash_of_type(core_type(CoreType::Stash), descriptor);
  package->stash = heap::pin(Value(stash));
  if (package->core == CoreType::Bool) {
    hash_bind(stash, "False"_sym->str, make_bool(false));
    hash_bind(stash, "True"_sym->str, make_bool(true));
  }
  return stash;
}

Type* global_package() {
  static Type* const package = new_type("GLOBAL"_sym, TypeKind::Package);
  return package;
}

Value find_global(std::string_view sigil, std::string_view name) { return find_under(global_package(), sigil, name); }

}  // namespace katachi
