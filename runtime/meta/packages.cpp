#include "runtime/meta/packages.h"

#include "runtime/control/errors.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

Value package_lookup(Str* text) {
  const std::string name = to_utf8(text);
  const size_t start = name[0] == '&' ? 1 : 0;
  const Value found = find_global(name.substr(0, start), name.substr(start));
  if (!found.is_hole()) return found;
  const size_t split = name.rfind("::");
  throw_message(
      fmt::format("Could not find symbol '&{}' in '{}'", name.substr(split + 2), name.substr(start, split - start)));
}

Value core_lookup(Str* name) { return find_core_symbol(intern(name)).value_or(nil()); }

constexpr Row kSubs[] = {{"CORE_LOOKUP", "(Str:D $name)", native<core_lookup>},
                         {"PACKAGE_LOOKUP", "(Str:D $name)", native<package_lookup>}};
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

Value find_global(std::string_view sigil, std::string_view name) {
  const size_t split = name.rfind("::");
  const bool is_nested = split != std::string_view::npos;
  const Value package = is_nested ? find_global("", name.substr(0, split)) : global_package()->object;
  if (package.is_hole()) return package;
  const std::string key = std::string(sigil).append(is_nested ? name.substr(split + 2) : name);
  const Value stored = hash_find(stash_of(type_of(fetch(package))), make_str(key));
  return stored.is_container() ? unwrap_bound(stored) : stored;
}

}  // namespace katachi
