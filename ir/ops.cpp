#include "runtime/regex/ops.h"
#include "ir/ir.h"
#include "runtime/dispatch/signature.h"

namespace katachi::ir {
namespace {

constexpr OpInfo kOps[] = {
#define OP(name, result, inputs, flow, effect, function) \
  {#name, Result::result, inputs, Flow::flow, Effect::effect, function},
#include "ir/ops.def"
};

}  // namespace

size_t Function::entry_register_count() const {
  const size_t count = info->signature->parameters.size();
  return count + (!keeps_arguments ? 0 : info->signature->direct_shape ? count + 1 : 1);
}

const OpInfo& info_of(Op op) { return kOps[static_cast<size_t>(op)]; }

}  // namespace katachi::ir
