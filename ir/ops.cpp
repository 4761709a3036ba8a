#include "runtime/regex/ops.h"
#include "ir/ir.h"

namespace katachi::ir {
namespace {

constexpr OpInfo kOps[] = {
#define OP(name, result, inputs, flow, effect, function) \
  {#name, Result::result, inputs, Flow::flow, Effect::effect, function},
#include "ir/ops.def"
};

}  // namespace

const OpInfo& info_of(Op op) { return kOps[static_cast<size_t>(op)]; }

}  // namespace katachi::ir
