// Lowering: a build plan, as a routine that allocates, stores, and calls BUILD and TWEAK.
#include "frontend/lower/lower.h"
#include "ir/builder.h"
#include "runtime/control/compiler.h"
#include "runtime/dispatch/sites.h"

namespace katachi::frontend {
namespace {

using ir::Op;
using ir::Reg;

CodeInfo* constructor_info(const BuildPlan& plan) {
  auto* signature = new Signature{.parameters = {{.is_invocant = true}}};
  for (Symbol* name : plan.shape->names) {
    signature->parameters.push_back({.kind = ParameterKind::Named, .passing = Passing::Raw, .names = {name}});
  }
  signature->finish(CoreType::Mu);
  return new CodeInfo{.entry = first_call_entry, .signature = signature, .name = "new"_sym, .type = CoreType::Method};
}

class ConstructorLowering {
 public:
  explicit ConstructorLowering(const BuildPlan& plan) : plan_(plan), code_(constructor_info(plan)) {
    for (size_t i = 0; i < plan.shape->size(); ++i) arguments_.push_back(code_.new_register());
    self_ = arguments_[0] = code_.compute(Op::NewObject, {}, plan.type);
  }

  ir::Function* run() {
    for (const BuildStep& step : plan_.steps) {
      const size_t mark = code_.mark();
      lower(step);
      code_.release(mark);
    }
    code_.emit(Op::Return, {self_});
    return code_.finish().release();
  }

 private:
  void lower(const BuildStep& step) {
    using enum BuildStep::Kind;
    const ir::Label done = code_.new_label();
    if (step.kind == DefaultIfUnset || step.kind == RequireSet) {
      code_.branch(Op::TestTrue, {code_.compute(Op::IsAttributeSet, {self_}, step.slot)}, true, done);
    }
    switch (step.kind) {
      case FromArgument: store(*step.slot, code_.compute(Op::Fetch, {arguments_[step.argument]})); break;
      case Default:
      case DefaultIfUnset:
        store(*step.slot, call(step.slot->attribute->initialiser, {self_}, call_shape(1), kCallForValue));
        break;
      case RequireSet:
      case Missing: code_.emit(Op::ThrowMissingAttribute, {}, step.slot); break;
      case CallSubmethod: call(step.submethod, arguments_, plan_.shape, kCallForSink); break;
    }
    code_.place(done);
  }

  Reg call(Value callee, std::vector<Reg> arguments, const CallShape* shape, uint8_t mode) {
    arguments.insert(arguments.begin(), code_.constant(callee));
    return code_.compute(Op::Call, arguments, {new CallSite(""_sym, shape, code_.location()), mode});
  }

  void store(const Slot& slot, Reg value) {
    Attribute* attribute = slot.attribute;
    if (attribute->is_aggregate()) value = code_.compute(Op::Bare, {value});
    const InlineCache cache(SiteKind::StoreAttribute, attribute->name, attribute, code_.location());
    code_.emit(Op::StoreAttribute, {self_, value}, new PropertySite{cache, new TypeSite(attribute->descriptor)});
  }

  const BuildPlan& plan_;
  ir::Builder code_;
  std::vector<Reg> arguments_;
  Reg self_ = 0;
};

}  // namespace

ir::Function* lower_constructor(const BuildPlan& plan) { return ConstructorLowering(plan).run(); }

}  // namespace katachi::frontend
