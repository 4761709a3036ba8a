#include "runtime/meta/packages.h"

#include "runtime/core/num/number.h"

namespace katachi {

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

}  // namespace katachi
