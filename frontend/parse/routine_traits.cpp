// The built-in traits of routines and operators.
#include <algorithm>
#include <cmath>

#include "frontend/analysis.h"
#include "frontend/parse/standard_names.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"
#include "runtime/dispatch/core_tables.h"
#include "runtime/dispatch/multi.h"

namespace katachi::frontend {
namespace {

// These tell an optimiser or a backtrace something; neither changes a result.
bool is_advisory(std::string_view trait) { return trait == "pure" || trait == "hidden-from-backtrace"; }

}  // namespace

// Returns those that are not built in.
std::vector<Trait> UnitParser::apply_routine_traits(const std::vector<Trait>& traits, Function* function,
                                                    Variable* sub) {
  std::vector<Trait> others;
  for (const Trait& trait : traits) {
    const std::string_view name = trait.name;
    if (trait.verb == "returns" || trait.verb == "of") continue;
    if (name == "rw" || name == "raw") {
      function->info->is_rw = true;
    } else if (name == "test-assertion") {
      notes_of(function->info).is_test_assertion = true;
    } else if (name == "hidden-from-USAGE") {
      notes_of(function->info).is_hidden_from_usage = true;
    } else if (name == "implementation-detail") {
      notes_of(function->info).is_implementation_detail = true;
    } else if (name == "default") {
      function->info->is_default = true;
    } else if (name == "export" && sub != nullptr) {
      add_export(sub, trait);
    } else if (name == "assoc") {
      notes_of(function->info).associativity = intern(to_str(evaluate(trait.argument)))->text;
    } else if (name == "nodal") {
      mark_nodal(function->info->name->text);
    } else if (name == "DEPRECATED") {
      deprecate(function, trait);
    } else if (!is_advisory(name) && name != "equiv" && name != "tighter" && name != "looser") {
      others.push_back(trait);
    }
  }
  return others;
}

// Precedence and associativity, which hold in the operator's own body.
void UnitParser::apply_operator_trait(const Trait& trait, Variable* sub) {
  const bool is_relative = trait.name == "equiv" || trait.name == "tighter" || trait.name == "looser";
  if (!is_relative && trait.name != "assoc") return;
  OperatorRow* own = editable_syntax_of(sub);
  if (own == nullptr && trait.argument != nullptr) return;
  if (own == nullptr || trait.argument == nullptr)
    fail_with(trait.offset, fmt::format("'is {}' takes an argument", trait.name));
  const Node* argument = ungrouped(trait.argument);
  const Value value = argument->kind == Kind::Constant ? argument->value : nil();
  if (!is_relative) {
    static constexpr std::string_view kNames[] = {"left", "right", "non", "chain", "list"};
    const auto* found = std::ranges::find(kNames, to_utf8(to_str(evaluate(trait.argument))));
    if (found == std::end(kNames)) fail_with(trait.offset, "An associativity is left, right, non, chain or list");
    own->associativity = static_cast<Associativity>(found - kNames);
    return;
  }
  const Symbol* name = argument->variable    ? argument->variable->name
                       : try_as<Code>(value) ? intern("&" + value.as<Code>()->info->name->text)
                       : try_as<Str>(value)  ? intern("&infix:<" + to_utf8(value.as<Str>()) + ">")
                                             : ""_sym;
  const OperatorRow* other = syntax_of(find_lexical(name), name);
  if (other == nullptr) fail_with(trait.offset, fmt::format("The argument of 'is {}' must be an operator", trait.name));
  // Each step from a core level is smaller than the one before, so that it never reaches a neighbour.
  Precedence step = 0.25;
  for (Precedence scaled = other->precedence; scaled != std::floor(scaled); scaled *= 4) step /= 4;
  own->precedence = other->precedence + (trait.name == "tighter" ? step : trait.name == "looser" ? -step : 0);
  if (trait.name == "equiv") own->associativity = other->associativity;
}

// Takes `is export` and `handles` out of the traits of a method that has been installed.
void UnitParser::apply_method_traits(std::vector<Trait>& traits, Function* function, Multiness multiness) {
  std::erase_if(traits, [&](const Trait& trait) {
    if (trait.verb == "handles") add_delegation(package_->type, function->info->name, evaluate(trait.argument));
    if (trait.name != "export") return trait.verb == "handles";
    Code* code = static_code(*function);
    Variable*& exported = package_->exported_methods[function->info->name];
    if (exported == nullptr) {
      const bool is_multi = multiness != Multiness::Only;
      exported = fixed_variable(
          intern("&" + function->info->name->text),
          is_multi
              ? make_proto(function->info->name, CoreType::Sub,
                           try_as<Code>(find_core_symbol(intern("&" + function->info->name->text)).value_or(nil())))
              : code);
      add_export(exported, trait);
    }
    if (multiness == Multiness::Multi) add_candidate(proto_of(exported), code);
    return true;
  });
}

// Makes the routine note each call, as its first statement.
void UnitParser::deprecate(Function* function, const Trait& trait) {
  const uint32_t offset = function->info->source_begin;
  const std::string subject = fmt::format("{} {} (from {})", core_type(function->info->type)->name->text,
                                          function->info->name->text, current_package()->name->text);
  Node* alternative =
      trait.argument ? constant_node(evaluate(trait.argument), offset) : string_node("something else", offset);
  Node* caller = core_call("callframe", offset, {int_node(1, offset)});
  Nodes& statements = function->body->kids;
  if (statements.empty()) statements.push_back(constant_node(nil(), offset));
  // By name, so that a program that never makes the call does not load the class.
  Node* reporter = core_call("CORE_LOOKUP", offset, {string_node("Deprecation", offset)});
  statements.insert(statements.begin(),
                    method_node("note-use", offset, {reporter, string_node(subject, offset), alternative, caller}));
}

}  // namespace katachi::frontend
