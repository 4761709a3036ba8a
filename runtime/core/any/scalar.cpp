// Containers as objects: what .VAR gives, and Proxy.
// Roast: S02-names-vars/variables-and-packages.t, S02-types/is-type.t, S06-routine-modifiers/proxy.t
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"
#include "runtime/object/type.h"

namespace katachi {
namespace {

// The same cell under an object's tag, so that nothing fetches from it.
Value reveal(const Container* container) { return reinterpret_cast<const Object*>(container); }

Value var(Raw self) {
  const Value place = self.value.is_container() ? unwrap_bound(self.value) : self.value;
  if (place.is_container()) return reveal(place.as<Container>());
  return place.is_item() ? reveal(make_scalar(plain_descriptor(), place)) : place;
}

constexpr Row kMuMethods[] = {{"VAR", "(Mu \\place:)", native<var>}};
const MethodTable kMuTable{CoreType::Mu, kMuMethods};

const Descriptor* descriptor_of(Value self) { return self.as<Scalar>()->descriptor; }
Str* name(Value self) { return descriptor_of(self)->name ? descriptor_of(self)->name->str : nullptr; }
Value of(Value self) {
  return descriptor_of(self)->type ? descriptor_of(self)->type->object : type_object(CoreType::Mu);
}
Value default_value(Value self) { return descriptor_of(self)->default_value.bare(); }
bool is_dynamic(Value self) { return descriptor_of(self)->is_dynamic; }

template <Str* (*kConvert)(Value)>
Str* contents_as(Value self) {
  return kConvert(self.as<Container>());
}

constexpr Row kScalarMethods[] = {
    {"name", "(Scalar:D:)", native<name>},
    {"of", "(Scalar:D:)", native<of>},
    {"default", "(Scalar:D:)", native<default_value>},
    {"dynamic", "(Scalar:D:)", native<is_dynamic>},
    {"gist", "(Scalar:D:)", native<contents_as<to_gist>>},
    {"raku", "(Scalar:D:)", native<contents_as<to_raku>>},
    {"Str", "(Scalar:D:)", native<contents_as<to_str>>},
};
const MethodTable kScalarTable{CoreType::Scalar, kScalarMethods};

struct Proxy : VirtualContainer {
  HeapValue on_fetch;
  HeapValue on_store;

  Value fetch() const { return decont(call(on_fetch.get(), {reveal(this)})).item(); }
  void store(Value value) const { call(on_store.get(), {reveal(this), value}, Want::Value); }
};

Value new_proxy(Value /*type*/, Value on_fetch, Value on_store) {
  auto* proxy = make_virtual_container<Proxy>();
  proxy->on_fetch.set(proxy, on_fetch);
  proxy->on_store.set(proxy, on_store);
  return proxy;
}

constexpr Row kProxyMethods[] = {{"new", "(Proxy: :&FETCH!, :&STORE!)", native<new_proxy>}};
const MethodTable kProxyTable{CoreType::Proxy, kProxyMethods};

}  // namespace
}  // namespace katachi
