// The objects through which Raku code sees types, attributes, signatures and parameters.
#pragma once

#include "runtime/core/list/list.h"
#include "runtime/dispatch/signature.h"
#include "runtime/meta/declare.h"

namespace katachi {

// T is immortal.
template <class T>
struct MetaObject : Object {
  T* subject;

  static MetaObject* of(CoreType type, T* subject) {
    auto* object = make<MetaObject>(type);
    object->subject = subject;
    return object;
  }
};

// Whether a call with these arguments would bind.
bool can_bind(const Signature& signature, Arguments arguments);
bool can_bind(Code* code, Arguments arguments);
// The * of a slurpy parameter, and its kin.
std::string_view parameter_prefix(ParameterKind kind);

// A List of `convert(item)` for each item.
template <class Items, class Convert>
List* list_of(const Items& items, Convert convert) {
  List* list = make_list({});
  for (const auto& item : items) append_element(list, convert(item));
  return list;
}

}  // namespace katachi
