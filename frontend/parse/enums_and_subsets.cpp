// Enumerations and subsets.
#include "frontend/parse/unit_parser.h"
#include "runtime/meta/packages.h"

namespace katachi::frontend {

Node* UnitParser::parse_enum(Declarator declarator, TypeRef base) {
  skip_space();
  const uint32_t offset = pos_;
  Documentation* comments = claim_documentation();
  const std::string_view name = accept("::") ? std::string_view() : read_long_name();
  if (!name.empty()) refuse_our_in_role(declarator, "enum");
  std::vector<Trait> exports;
  std::vector<Trait> others;
  std::vector<Type*> roles;
  for (const Trait& trait : parse_traits()) {
    if (trait.verb == "of") {
      base = trait.type;
    } else if (trait.name == "export") {
      exports.push_back(trait);
    } else if (trait.verb == "does") {
      roles.push_back(known_type(trait.type, trait.offset, "a role"));
    } else {
      others.push_back(trait);
    }
  }
  if (!is_one_of(peek(), "(<[") && !at("«")) fail_missing("list of the enumeration's values");
  Type* type = make_enum(name.empty() ? ""_sym : full_name(name, declarator), base.type, evaluate(parse_term()), roles);
  if (comments != nullptr)
    documented(documentation_ = notes_of(type).documentation = comments, [type] { return type->object; });
  for (const Trait& trait : others) apply_user_trait(trait, type->object, "enum");
  std::vector<Variable*> variables;
  if (!name.empty()) variables.push_back(publish(name, type->object, declarator, offset));
  hash_for_each(stash_of(type), [&](Value key, Value stored) {
    const Value value = decont(stored);
    // Of two enumerations with a value of one name, the later is reached through its type.
    Symbol* short_name = intern(key.as<Str>());
    if (scope()->by_name.contains(short_name)) return;
    variables.push_back(
        publish(short_name->text, value, declarator == Declarator::Anon ? Declarator::My : declarator, offset));
  });
  for (const Trait& trait : exports) {
    for (Variable* variable : variables) add_export(variable, trait);
  }
  Node* result = constant_node(type->object, offset);
  return name.empty() ? method_node("enums", offset, {result}) : result;
}

Node* UnitParser::parse_subset(Declarator declarator, TypeRef base) {
  skip_space();
  const uint32_t offset = pos_;
  Documentation* comments = claim_documentation();
  const std::string_view name =
      accept("::") || at_word("of") || at_word("where") ? std::string_view() : read_long_name();
  if (!name.empty()) refuse_our_in_role(declarator, "subset");
  std::vector<Trait> traits = parse_traits();
  std::erase_if(traits, [&](const Trait& trait) { return trait.verb == "of" && (base = trait.type).type != nullptr; });
  Type* refined = base.type ? known_type(base, offset, "the base of a subset") : core_type(CoreType::Any);
  const Value refinement = accept_word("where") ? parse_refinement() : Value::hole();
  Type* type = make_subset(name.empty() ? "<anon>"_sym : full_name(name, declarator), refined, refinement);
  if (comments != nullptr)
    documented(documentation_ = notes_of(type).documentation = comments, [type] { return type->object; });
  Variable* variable = name.empty() ? nullptr : publish(name, type->object, declarator, offset);
  for (const Trait& trait : traits) {
    trait.name == "export" ? add_export(variable, trait) : apply_user_trait(trait, type->object, "subset");
  }
  return constant_node(type->object, offset);
}

// After `where`: something to smartmatch against.
Value UnitParser::parse_refinement() {
  skip_space();
  const Mark since = mark();
  Node* pattern = parse_expression(precedence::kAssignment);
  if (pattern->kind == Kind::Constant) return pattern->value;
  if (pattern->kind == Kind::Closure && (is_closure_of(pattern, CoreType::Block) || !mentions_topic(since))) {
    return install_code(pattern->function);
  }
  Node* block = topic_block(since, mark(), pattern->offset);
  block->kids = {match_test(variable_node(block->params[0].variable, pattern->offset), pattern, mark())};
  return install_code(make_function(block, CoreType::Block));
}

}  // namespace katachi::frontend
