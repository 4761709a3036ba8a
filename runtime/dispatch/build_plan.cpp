#include "runtime/dispatch/build_plan.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>

#include "runtime/control/compiler.h"
#include "runtime/control/errors.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/watchpoint.h"
#include "runtime/object/methods.h"

namespace katachi {
namespace {

using Key = std::pair<const Type*, const CallShape*>;
std::unordered_map<Key, Code*, boost::hash<Key>> constructors;

void add_steps_for_class(BuildPlan& plan, Type* owner) {
  using enum BuildStep::Kind;
  owner->is_observed = true;
  Code* build = own_method(owner, "BUILD"_sym);
  std::vector<BuildStep> afterwards;
  for (const Slot& slot : plan.type->slots) {
    if (slot.owner != owner) continue;
    const Attribute* attribute = slot.attribute;
    const auto& names = plan.shape->names;
    const auto named =
        attribute->is_built && build == nullptr ? std::ranges::find(names, attribute->short_name()) : names.end();
    if (named != names.end()) {
      plan.steps.push_back({FromArgument, &slot, plan.shape->positional + static_cast<size_t>(named - names.begin())});
    } else if (attribute->is_required) {
      afterwards.push_back({build ? RequireSet : Missing, &slot});
    } else if (!attribute->initialiser.is_hole()) {
      afterwards.push_back({build ? DefaultIfUnset : Default, &slot});
    }
  }
  if (build != nullptr) plan.steps.push_back({.kind = CallSubmethod, .submethod = build});
  plan.steps.insert(plan.steps.end(), afterwards.begin(), afterwards.end());
  if (Code* tweak = own_method(owner, "TWEAK"_sym)) plan.steps.push_back({.kind = CallSubmethod, .submethod = tweak});
}

}  // namespace

Code* constructor_for(Type* type, const CallShape* shape) {
  if (const auto known = constructors.find({type, shape}); known != constructors.end()) return known->second;
  [[maybe_unused]] static const bool is_watching = (watch_dispatch([] { constructors.clear(); }), true);
  BuildPlan plan{type, shape};
  std::for_each(type->mro.rbegin(), type->mro.rend(), [&](Type* owner) { add_steps_for_class(plan, owner); });
  return constructors[{type, shape}] = heap::pin(compiler->compile_constructor(plan));
}

Value bless(Type* type, Arguments arguments) {
  if (arguments.shape->positional != 1) throw_typed("X::Constructor::Positional", {{"type", type->object}});
  return call(constructor_for(type, arguments.shape), arguments);
}

}  // namespace katachi
