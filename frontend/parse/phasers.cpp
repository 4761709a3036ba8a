// Phasers, and the traits and operators that stand for one.
#include <algorithm>

#include "frontend/analysis.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"

namespace katachi::frontend {
namespace {

using ast::PhaserKind;

constexpr std::pair<std::string_view, PhaserKind> kPhasers[] = {
    {"ENTER", PhaserKind::Enter}, {"LEAVE", PhaserKind::Leave}, {"KEEP", PhaserKind::Keep}, {"UNDO", PhaserKind::Undo},
    {"FIRST", PhaserKind::First}, {"NEXT", PhaserKind::Next},   {"LAST", PhaserKind::Last}, {"END", PhaserKind::End},
    {"PRE", PhaserKind::Enter},   {"POST", PhaserKind::Leave}};

const auto* phaser_named(std::string_view word) {
  const auto* row = std::ranges::find(kPhasers, word, [](auto& entry) { return entry.first; });
  return row == std::end(kPhasers) ? nullptr : row;
}

bool is_phaser(std::string_view word) {
  return word == "BEGIN" || word == "CHECK" || word == "INIT" || phaser_named(word) != nullptr;
}

}  // namespace

// The word has been read.
Node* UnitParser::try_phaser(std::string_view word, uint32_t offset) {
  if (word == "DOC") {
    // It runs only when documentation is being extracted.
    skip_space();
    if (!is_phaser(read_identifier())) fail_malformed("DOC phaser");
    parse_block_or_statement();
    return constant_node(nil(), offset);
  }
  if (!is_phaser(word)) return nullptr;
  skip_space();
  const Mark since = mark();
  const uint32_t begin = pos_;
  Node* body = parse_block_or_statement();
  if (word == "PRE" || word == "POST") {
    const std::string_view text = text_from(begin);
    Node* error =
        method_node("new", offset,
                    {core_constant("X::Phaser::PrePost", offset),
                     named_node(Kind::Named, "phaser"_sym, offset, {string_node(word, offset)}),
                     named_node(Kind::Named, "condition"_sym, offset,
                                {string_node(text.substr(0, text.find_last_not_of(" \t\r\n") + 1), offset)})});
    body = make_node(Kind::Block, offset, {make_node(Kind::Or, offset, {body, method_node("throw", offset, {error})})});
  }
  if (word == "POST") {
    // It is not checked if a PRE has failed.
    Variable* is_entered = hidden_variable(scope(), Binding::Own);
    scope()->phasers.push_back(
        {PhaserKind::Enter,
         make_node(Kind::Block, offset, {assignment(variable_node(is_entered, offset), int_node(1, offset), offset)})});
    body = make_node(Kind::Block, offset, {make_node(Kind::And, offset, {variable_node(is_entered, offset), body})});
  }
  if ((word == "POST" || word == "KEEP" || word == "UNDO") && mentions_topic(since)) {
    Node* takes_result = topic_block(since, mark(), offset);
    takes_result->kids = {body};
    body = takes_result;
  }
  return add_phaser(word, body, offset);
}

// `body` is a Block. Returns the phaser's value.
Node* UnitParser::add_phaser(std::string_view word, Node* body, uint32_t offset) {
  has_run_phaser_ |= word == "BEGIN" || word == "CHECK" || word == "INIT";
  if (word == "BEGIN") return constant_node(evaluate(body), offset);
  if (word == "CHECK" || word == "INIT") {
    return (word == "CHECK" ? check_phasers_ : init_phasers_).emplace_back(make_node(Kind::Group, offset, {body}));
  }
  const PhaserKind kind = phaser_named(word)->second;
  Node* result = constant_node(nil(), offset);
  if (word == "END") {
    body = closure_node(make_function(body, CoreType::Block));
    end_phasers_.push_back(body->function);
  } else if (word == "ENTER" || word == "FIRST") {
    result = variable_node(hidden_variable(scope(), Binding::Own), offset);
    result->variable->is_state = word == "FIRST";
    body = make_node(Kind::Block, offset, {assignment(variable_node(result->variable, offset), body, offset)});
  }
  // Conditions are checked before every ENTER, and after every LEAVE.
  auto& phasers = scope()->phasers;
  const bool is_condition = word == "PRE" || word == "POST";
  phasers.insert(is_condition ? phasers.begin() + open_->condition_count++ : phasers.end(), {kind, body});
  return result;
}

// Each entry of a scope starts its variables with what compile-time code has left in them.
void UnitParser::keep_compile_time_values(ast::Scope* entered) {
  Nodes assignments;
  for (Variable* variable : entered->variables) {
    const bool is_untouched = variable->static_place.is_hole() && variable->static_cell.is_hole();
    if (entered->is_static || is_untouched || variable->binding != Binding::Own || variable->is_state ||
        !variable->constant.is_hole())
      continue;
    const Value value = decont(static_place(*variable));
    if (is_one_of(variable->sigil(), "@%") ? !truthy(value) : value.is(variable->descriptor->default_value)) continue;
    variable->may_be_written = true;
    assignments.push_back(assignment(variable_node(variable, 0), constant_node(value, 0), 0));
  }
  if (!assignments.empty())
    entered->phasers.insert(entered->phasers.begin(), {PhaserKind::Enter, make_node(Kind::Block, 0, assignments)});
}

// my $x will leave { ... }
void UnitParser::apply_will_trait(const Trait& trait, Variable* variable) {
  std::string word(trait.name);
  std::ranges::transform(word, word.begin(), [](char c) { return c & ~0x20; });
  if (!is_phaser(word)) fail_unknown_trait(trait, "variable");
  Node* call = call_node(trait.argument, trait.offset, {variable_node(variable, trait.offset)});
  add_phaser(word, make_node(Kind::Block, trait.offset, {call}), trait.offset);
}

// `let`: the block puts the old value back if it fails.
Node* UnitParser::hypothetical(Node* target, uint32_t offset) {
  Variable* saved = hidden_variable(scope(), Binding::Own, "@"_sym);
  add_phaser("UNDO", make_node(Kind::Block, offset, {core_call("LET_RESTORE", offset, {variable_node(saved, offset)})}),
             offset);
  Node* call = core_call("LET_SAVE", offset, {variable_node(saved, offset), target});
  return is_item_target(target) ? named_node(Kind::Itemise, "let"_sym, offset, {call}) : call;
}

Node* UnitParser::parse_handler(uint32_t offset, PhaserKind kind) {
  if (std::ranges::count(scope()->phasers, kind, &ast::Phaser::kind) != 0) {
    fail(offset, "X::Phaser::Multiple", {{"block", make_str(identifier_at(offset))}});
  }
  Function* handler = make_function(parse_block(Topic::Required, false), CoreType::Block);
  handler->is_handler = true;
  scope()->phasers.push_back({kind, closure_node(handler)});
  return nullptr;
}

}  // namespace katachi::frontend
