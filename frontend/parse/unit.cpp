// A whole file.
#include <ranges>

#include "frontend/parse/unit_parser.h"
#include "frontend/parser.h"
#include "runtime/control/unwind.h"

namespace katachi::frontend {

Function* parse_unit(const SourceFile& file, ast::Scope* outer) { return UnitParser(file, outer).parse(); }

Function* UnitParser::parse() {
  set_location(0);
  frame_.caller = std::exchange(current_frame, &frame_);
  Function* unit = nullptr;
  const Value outcome = or_marker([&] {
    unit = parse_whole();
    return nil();
  });
  current_frame = frame_.caller;
  or_throw(outcome);
  return unit;
}

Function* UnitParser::parse_whole() {
  find_sub_declarations();
  OpenScope open(*this, eval_scope_ ? Topic::Outer : Topic::Own);
  open.scope->is_static = eval_scope_ == nullptr;
  parse_statements(open.block);
  if (!at_end()) fail_confused("Unexpected closing bracket");
  finish_unit(open.block);
  open.close();
  open.block->scope = open.scope;
  return make_function(open.block, CoreType::Block, "<unit>"_sym);
}

void UnitParser::finish_unit(Node* body) {
  if (!stubs_.empty()) fail(stubs_[0].second, "X::Package::Stubbed", {{"packages", stubs_[0].first->name->str}});
  resolve_remaining_subs();
  if (const auto main = scope()->by_name.find("&MAIN"_sym);
      main != scope()->by_name.end() && eval_scope_ == nullptr && !is_module_) {
    const uint32_t offset = main->second->routine ? main->second->routine->info->source_begin : 0;
    body->kids.push_back(core_call("RUN-MAIN", offset, {use_of(main->second, offset), constant_node(nil(), offset)}));
  }
  // Each of these is a Group around its code, which gives way to the result.
  const auto run = [&](Node* phaser) { phaser->kids[0] = constant_node(evaluate(phaser->kids[0]), phaser->offset); };
  for (Node* phaser : std::views::reverse(check_phasers_)) run(phaser);
  for (Node* phaser : init_phasers_) run(phaser);
}

}  // namespace katachi::frontend
