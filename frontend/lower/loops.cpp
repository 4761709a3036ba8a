// Lowering: loops. A `for` over an integer range or a plain list makes no iterator object.
#include <algorithm>

#include "frontend/lower/lowering.h"
#include "runtime/core/str/str.h"

namespace katachi::frontend {
namespace {

using ast::PhaserKind;

Primitive range_operator(const Node& node) {
  const CodeInfo* callee =
      node.kind == Kind::Call && node.kids[0]->kind == Kind::Constant ? known_callee(*node.kids[0]) : nullptr;
  const Primitive primitive = callee ? callee->primitive : Primitive::None;
  const bool is_range = primitive >= Primitive::Range && primitive <= Primitive::UpTo &&
                        node.kids.size() == (primitive == Primitive::UpTo ? 2 : 3) &&
                        std::ranges::count(node.kids, Kind::Flatten, &Node::kind) == 0;
  return is_range ? primitive : Primitive::None;
}

}  // namespace

// `before` starts an iteration and gives the body's arguments; `after` ends one. Both leave by jumping to `exit`.
void Lowering::repeat_body(Node& node, std::optional<Reg> results, const std::function<std::vector<Reg>(Label)>& before,
                           const std::function<void(Label)>& after) {
  Node& body = *node.kids[1];
  const Region region{.purpose = Region::Purpose::Loop,
                      .name = node.label,
                      .next = code_.new_label(),
                      .redo = code_.new_label(),
                      .exit = code_.new_label()};
  const Reg not_started = has_loop_phasers(body) ? code_.new_register() : Reg{0};
  if (has_loop_phasers(body)) {
    first_iterations_[&body] = not_started;
    code_.move(not_started, constant(nil()));
    // NEXT and LAST see the body's variables from outside it.
    for (ast::Variable* variable : body.scope->variables) {
      if (variable->constant.is_hole() && !variable->routine && !variable->proto) initialise(*variable);
    }
  }

  const Label header = code_.begin_loop();
  const std::vector<Reg> arguments = before(region.exit);
  const auto iteration = [&] {
    code_.place(region.redo);
    const Use use = results ? Use::Value : Use::Sink;
    const Reg result = body.kind == Kind::Block ? block(body, use, arguments) : lower(body, use);
    if (results) code_.emit(Op::Collect, {*results, result});
    // The end of an iteration is outside the region, but goes here so that the back edge precedes the landing pad.
    const Region own = regions_.back();
    regions_.pop_back();
    code_.set_pad(own.outer_pad);
    code_.place(region.next);
    run_phasers(body.scope, PhaserKind::Next);
    after(region.exit);
    code_.jump(header);
    code_.end_loop(header);
    regions_.push_back(own);
  };
  in_region(region, iteration, [&](Reg unwind) {
    const Reg label = constant(node.label ? Value(node.label->str) : nil());
    on_unwind_for(unwind, UnwindKind::Next, label, [&](Reg /*payload*/) { code_.jump(region.next); });
    on_unwind_for(unwind, UnwindKind::Redo, label, [&](Reg /*payload*/) { code_.jump(region.redo); });
    on_unwind_for(unwind, UnwindKind::Last, label, [&](Reg /*payload*/) { code_.jump(region.exit); });
  });
  code_.place(region.exit);

  if (!has_loop_phasers(body)) return;
  const Label never_ran = code_.new_label();
  code_.branch(Op::TestTypeObject, {not_started}, true, never_ran);
  run_phasers(body.scope, PhaserKind::Last);
  code_.place(never_ran);
}

Reg Lowering::loop(Node& node, Use use) {
  Node* condition = node.kids[0];
  Node* step = node.kids.size() > 2 ? node.kids[2] : nullptr;
  const bool takes_condition = !node.kids[1]->params.empty();
  const bool tests_after = node.has(ast::kTestsAfter);
  const auto results = use == Use::Sink ? std::nullopt : std::optional(code_.compute(Op::MakeList, {}));
  const Reg tested = code_.temporary();
  if (takes_condition) code_.move(tested, constant(nil()));

  const auto test = [&](Label exit) {
    if (condition == nullptr) return;
    if (!takes_condition) return branch(*condition, node.has(ast::kNegated), exit);
    lower_into(tested, condition, Use::Tested);
    code_.branch(Op::TestTrue, {tested}, node.has(ast::kNegated), exit);
  };
  const auto before = [&](Label exit) {
    if (!tests_after) test(exit);
    return std::vector<Reg>(takes_condition ? 1 : 0, tested);
  };
  repeat_body(node, results, before, [&](Label exit) {
    if (step != nullptr) lower(*step, Use::Sink);
    if (tests_after) test(exit);
  });
  return results.value_or(0);
}

// A `for` that ends a function collects its results only if the caller wants them.
Reg Lowering::for_loop(Node& node, Use use) {
  const Reg result = code_.temporary();
  const Label collects = code_.new_label();
  const Label done = code_.new_label();
  if (use == Use::Tail) code_.branch(Op::TestWant, {}, false, collects, Extra::number(static_cast<size_t>(Want::Sink)));
  if (use == Use::Sink || use == Use::Tail) iterate(node, std::nullopt);
  if (use == Use::Sink) return result;
  if (use == Use::Tail) {
    code_.move(result, constant(nil()));
    code_.jump(done);
  }
  code_.place(collects);
  code_.emit_to(result, Op::MakeList, {});
  iterate(node, result);
  code_.place(done);
  return result;
}

void Lowering::start_iteration(Node& written, Want want, Reg source, Reg cursor) {
  Node& node = without_parentheses(written);
  const Primitive range = range_operator(node);
  const Label done = code_.new_label();
  const size_t mark = code_.mark();
  Reg iterable = 0;
  if (range == Primitive::None) {
    iterable = lower(node, want == Want::Place ? Use::Place : Use::Copy);
  } else {
    const Label general = code_.new_label();
    std::vector<Reg> ends = values(std::span(node.kids).subspan(1));
    for (size_t i = 0; i < ends.size(); ++i) {
      ends[i] = numeric_operand(*node.kids[i + 1], ends[i]);
      code_.branch(Op::TestSmallInt, {ends[i]}, false, general);
    }
    const bool skips_first = range == Primitive::RangeExcludeMin || range == Primitive::RangeExcludeBoth;
    const bool includes_last = range == Primitive::Range || range == Primitive::RangeExcludeMin;
    code_.emit_to(source, includes_last ? Op::Advance : Op::Move, {ends.back()});
    code_.emit_to(cursor, skips_first ? Op::Advance : Op::Move,
                  {ends.size() == 1 ? constant(Value::small_int(0)) : ends[0]});
    code_.jump(done);
    code_.place(general);
    ends.insert(ends.begin(), value(*node.kids[0]));
    iterable = call_with(Op::Call, nullptr, ends, kCallForValue);
  }
  code_.emit_to(source, Op::Iterate, {iterable});
  code_.emit_to(cursor, Op::FirstIndex, {iterable, source});
  code_.place(done);
  code_.release(mark);
}

void Lowering::iterate(Node& node, std::optional<Reg> results) {
  Node& body = *node.kids[1];
  const size_t count = std::max<size_t>(1, body.params.size());
  bool wants_places = false;
  for (size_t i = 0; i < count; ++i) wants_places |= wants_place(body, i);
  const Want want = wants_places ? Want::Place : Want::Value;
  const size_t mark = code_.mark();
  const Reg source = code_.temporary();
  const Reg cursor = code_.temporary();
  start_iteration(*node.kids[0], want, source, cursor);

  const ast::Variable* topic = body.params.size() == 1 ? body.params[0].variable : nullptr;
  if (topic != nullptr && !wants_places && topic->binding == ast::Binding::Raw && !topic->is_rebound)
    loans_[topic] = {source, cursor};
  const auto pull = [&](Label exit) {
    std::vector<Reg> items;
    while (items.size() < count) {
      const Reg item = code_.temporary();
      const Label ran_out = items.empty() ? exit : code_.new_label();
      code_.emit_to(item, Op::NextItem, {source, cursor}, Extra::of_mode(want), ran_out);
      code_.emit_to(cursor, Op::Advance, {cursor});
      if (!items.empty()) handle_short_batch(*body.signature, items.size(), item, ran_out);
      items.push_back(item);
    }
    return items;
  };
  repeat_body(node, results, pull, [](Label /*exit*/) {});
  code_.release(mark);
}

// The source ran out after `taken` items of one iteration.
void Lowering::handle_short_batch(const Signature& signature, size_t taken, Reg item, Label ran_out) {
  const Label has_item = code_.new_label();
  code_.jump(has_item);
  code_.place(ran_out);
  if (taken < signature.min_positional) code_.emit(Op::ThrowArity, {}, {&signature, static_cast<uint8_t>(taken)});
  code_.move(item, constant(Value::hole()));
  code_.place(has_item);
}

}  // namespace katachi::frontend
