// A whole file.
#include <ranges>

#include "frontend/analysis.h"
#include "frontend/parse/unit_parser.h"
#include "frontend/parser.h"
#include "runtime/control/unwind.h"
#include "runtime/core/hash/hash.h"

namespace katachi::frontend {

Function* parse_unit(const SourceFile& file, ast::Scope* outer) {
  return UnitParser(file, outer, UnitParser::Purpose::Other).parse();
}

Function* parse_program(const SourceFile& file, const ProgramOptions& options) {
  return UnitParser(file, nullptr, UnitParser::Purpose::Program, options).parse();
}

Function* parse_module(const SourceFile& file, Module& module) {
  UnitParser parser(file, nullptr, UnitParser::Purpose::Module);
  Function* unit = parser.parse();
  module = parser.module();
  return unit;
}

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
  for (const std::string& name : options_.modules) use_module(name, nullptr, true, 0);
  if (options_.line_loop == ProgramOptions::LineLoop::None) {
    parse_statements(open.block);
  } else {
    open.block->kids = {parse_line_loop()};
  }
  if (!at_end()) fail_confused("Unexpected closing bracket");
  finish_unit(open.block);
  open.close();
  open.block->scope = open.scope;
  return make_function(open.block, CoreType::Block, "<unit>"_sym);
}

// As `for lines() -> $_ is copy { ...; NEXT .say }`
Node* UnitParser::parse_line_loop() {
  OpenScope open(*this, Topic::Outer);
  Variable* line = declare("$_"_sym, Binding::Own);
  line->may_be_written = true;
  add_raw_parameter(open.block, line).passing = Passing::Copy;
  open.block->signature->finish(CoreType::Mu);
  parse_statements(open.block);
  if (options_.line_loop == ProgramOptions::LineLoop::ReadsAndPrints) {
    open.scope->phasers.push_back(
        {ast::PhaserKind::Next, make_node(Kind::Block, 0, {core_call("say", 0, {topic(0)})})});
  }
  return make_node(Kind::For, 0, {core_call("lines", 0, {}), open.close()});
}

// By name, those that a command-line argument may stand for.
Node* UnitParser::enumerated_values(uint32_t offset) {
  Hash* values = make_hash(plain_descriptor());
  for (const auto& [name, variable] : scope()->by_name) {
    const Value value = variable->constant;
    if (value.is_object() && type_of(value)->kind == TypeKind::Enum) hash_assign(values, name->str, value);
  }
  return constant_node(values, offset);
}

void UnitParser::finish_unit(Node* body) {
  if (!stubs_.empty()) fail(stubs_[0].second, "X::Package::Stubbed", {{"packages", stubs_[0].first->name->str}});
  if (!own_blocks_.empty()) fail_unimplemented((*own_blocks_.begin())->offset, "&?BLOCK in this kind of block");
  resolve_remaining_subs();
  if (!file_.is_core) {
    for (const Node* call : named_calls_) check_call(call);
  }
  resolve_pod_variables();
  for (Type* package : packages_) publish_exports(package);
  if (purpose_ == Purpose::Module) {
    module_.export_sub = find_lexical("&EXPORT"_sym);
    if (const auto package = find_constant("EXPORT")) module_.export_package = type_of(*package);
  }
  if (Variable* main = purpose_ == Purpose::Program ? find_lexical("&MAIN"_sym) : nullptr) {
    const uint32_t offset = main->routine && main->scope == scope() ? main->routine->info->source_begin : 0;
    Nodes arguments{use_of(main, offset), constant_node(nil(), offset),
                    named_node(Kind::Named, "scope"_sym, offset, {enumerated_values(offset)})};
    for (Symbol* name : {"&USAGE"_sym, "&GENERATE-USAGE"_sym, "&ARGS-TO-CAPTURE"_sym}) {
      if (Variable* hook = find_lexical(name)) {
        arguments.push_back(named_node(Kind::Named, intern(name->text.substr(1)), offset, {use_of(hook, offset)}));
      }
    }
    body->kids.push_back(core_call("RUN-MAIN", offset, arguments));
  }
  // An END phaser runs even if its block is never entered. Entering the block gives it that entry's variables.
  for (Function* phaser : end_phasers_) {
    const Value code = static_code(*phaser);
    if (!options_.is_only_checked) ops::add_end_phaser({&code, 1});
  }
  // Each of these is a Group around its code, which gives way to the result.
  const auto run = [&](Node* phaser) { phaser->kids[0] = constant_node(evaluate(phaser->kids[0]), phaser->offset); };
  for (Node* phaser : std::views::reverse(check_phasers_)) run(phaser);
  if (!options_.is_only_checked) std::ranges::for_each(init_phasers_, run);
  if (!has_run_phaser_) return;
  for (ast::Scope* inner : scopes_) keep_compile_time_values(inner);
}

}  // namespace katachi::frontend
