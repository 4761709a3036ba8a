// Declarators, and the declaration of variables.
#include <algorithm>

#include "frontend/parse/suggestions.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/list/list.h"

namespace katachi::frontend {
namespace {

constexpr std::pair<std::string_view, Declarator> kDeclarators[] = {
    {"my", Declarator::My},       {"our", Declarator::Our},   {"has", Declarator::Has},
    {"state", Declarator::State}, {"anon", Declarator::Anon}, {"augment", Declarator::Augment},
    {"unit", Declarator::Unit}};

}  // namespace

// The word has been read. Consumes nothing more if it begins no declaration.
Node* UnitParser::try_declaration(std::string_view word, Declarator declarator, TypeRef type) {
  if (routine_type(word)) return parse_routine(declarator, Multiness::Only, word, type);
  if (!is_space_at(pos_) &&
      !((word == "my" || word == "state" || word == "has" || word == "our") && is_one_of(peek(), "($@%")) &&
      !((word == "class" || word == "role") && peek() == '{'))
    return nullptr;
  if (word == "multi" || word == "proto" || word == "only") {
    skip_space();
    const Multiness multiness = word == "multi"   ? Multiness::Multi
                                : word == "proto" ? Multiness::Proto
                                                  : Multiness::Only;
    return parse_routine(declarator, multiness, routine_type(identifier_at(pos_)) ? read_identifier() : "sub", type);
  }
  if (word == "class" || word == "role" || word == "grammar" || word == "module" || word == "package")
    return parse_package(declarator, word);
  if (word == "enum") return parse_enum(declarator, type);
  if (word == "subset") return parse_subset(declarator, type);
  if (word == "constant") return parse_constant(declarator, type);
  const auto* found = std::ranges::find(kDeclarators, word, [](auto& row) { return row.first; });
  return found == std::end(kDeclarators) || declarator != Declarator::None ? nullptr : parse_scoped(found->second);
}

Node* UnitParser::parse_scoped(Declarator declarator) {
  TypeRef type;
  for (skip_space(); is_letter_at(pos_) || at("::"); skip_space()) {
    const uint32_t offset = pos_;
    const std::string_view word = read_identifier();
    if (Node* declaration = try_declaration(word, declarator, type)) return declaration;
    pos_ = offset;
    if (type.type != nullptr && try_type())
      fail(offset, "X::Comp::NYI", {{"feature", make_str("Multiple prefix constraints")}});
    if (type.type != nullptr) fail_malformed("declaration");
    if (at("::") && is_letter_at(pos_ + 2) && !find_constant(identifier_at(pos_ + 2))) {
      pos_ += 2;
      type = {core_type(CoreType::Mu)};
      declare_constant(intern(read_identifier()), type.type->object, offset);
    } else if (const std::optional<TypeRef> named = try_type()) {
      type = *named;
    } else {
      const Value name = make_str(read_long_name());
      fail_because(make_exception("X::Undeclared", {{"what", "Type"_sym->str},
                                                    {"symbol", name},
                                                    {"suggestions", similar_names(text_from(offset), scope())}}),
                   "X::Syntax::Malformed", "declaration");
    }
  }
  type.type = with_default_smiley(type, declarator == Declarator::Has ? "attributes" : "variables");
  if (declarator == Declarator::Has) return parse_attributes(type);
  if (declarator == Declarator::Augment || declarator == Declarator::Unit) fail_malformed("declaration");
  if (peek() == '(') return parse_list_declaration(declarator, type);
  if (peek() == '\\') return parse_sigilless_declaration(type);
  if (!is_one_of(peek(), "$@%&")) fail_malformed("declaration");
  return parse_variable_declaration(declarator, type);
}

void UnitParser::check_declared_name(const VariableName& name, Declarator declarator) {
  const uint32_t offset = name.offset;
  Symbol* symbol = name.symbol();
  if (name.twigil != 0 && name.twigil != '*' && (name.twigil != '.' || package_ == nullptr)) {
    fail(offset, "X::Syntax::Variable::Twigil",
         {{"name", symbol->str},
          {"twigil", make_str({&name.twigil, 1})},
          {"scope", make_str(declarator == Declarator::Our ? "our" : "my")}});
  }
  if (name.name.empty() && is_digit(peek())) fail(offset, "X::Syntax::Variable::Numeric");
  if (name.name.empty() && peek() == '<') fail(offset, "X::Syntax::Variable::Match");
  if (at("::(")) fail(offset, "X::Syntax::Variable::IndirectDeclaration");
  if (name.twigil == '*' && name.name.find("::") != std::string::npos)
    fail(offset, "X::Dynamic::Package", {{"symbol", symbol->str}});
  if (open_->outer_uses.contains(symbol) && !scope()->by_name.contains(symbol))
    fail(offset, name.twigil == '*' ? "X::Dynamic::Postdeclaration" : "X::Redeclaration::Outer",
         {{"symbol", symbol->str}});
  if (declarator == Declarator::Our) refuse_our_in_role(declarator, "variable");
  if (peek() == '(')
    fail(pos_, "X::Syntax::Reserved", {{"reserved", make_str("() shape syntax in variable declarations")}});
}

// Returns the type that is to hold an @ or % variable's elements, if a trait gives one.
Type* UnitParser::apply_variable_traits(Variable* variable, const std::vector<Trait>& traits) {
  Type* container = nullptr;
  for (const Trait& trait : traits) {
    if (trait.name == "export") {
      if (variable->constant.is_hole() && variable->sigil() != '&') {
        fail(trait.offset, "X::Comp::Trait::Scope",
             {{"type", "is"_sym->str},
              {"subtype", "export"_sym->str},
              {"declaring", "variable"_sym->str},
              {"scope", "my"_sym->str},
              {"supported", "our"_sym->str}});
      }
      add_export(variable, trait);
    } else if (trait.verb == "will") {
      apply_will_trait(trait, variable);
    } else if (trait.verb == "is" && trait.type.type != nullptr && trait.argument == nullptr &&
               is_one_of(variable->sigil(), "@%")) {
      container = known_type(trait.type, trait.offset, "a container");
    } else if (trait.verb == "does") {
      if (!is_one_of(variable->sigil(), "@%"))
        fail_unimplemented(trait.offset, "The trait 'does' on a scalar variable");
      Node* mixin = core_call("infix:<does>", trait.offset,
                              {variable_node(variable, trait.offset), type_node(trait.type, trait.offset)});
      scope()->phasers.push_back({ast::PhaserKind::Enter, make_node(Kind::Block, trait.offset, {mixin})});
    } else {
      Node* described = method_node(
          "new", trait.offset,
          {core_constant("Variable", trait.offset),
           named_node(Kind::Named, "name"_sym, trait.offset, {constant_node(variable->name->str, trait.offset)}),
           named_node(Kind::Named, "var"_sym, trait.offset, {variable_node(variable, trait.offset)})});
      apply_user_trait(trait, evaluate(described), "variable");
    }
  }
  return container;
}

// my $.x
void UnitParser::add_class_accessor(const VariableName& name, Variable* variable) {
  OpenScope open(*this, Topic::Own);
  open_method(open);
  open.block->kids = {variable_node(variable, name.offset)};
  complete_invocant(open.block, true);
  Function* accessor = make_function(open.close(), CoreType::Method, intern(name.name));
  accessor->info->is_rw = true;
  install_method(accessor, Multiness::Only, false);
}

Node* UnitParser::parse_variable_declaration(Declarator declarator, TypeRef type) {
  const VariableName name = read_variable_name(true);
  const uint32_t offset = name.offset;
  Symbol* symbol = name.symbol();
  check_declared_name(name, declarator);
  const bool is_qualified = name.name.find("::") != std::string::npos && name.name.back() != '>';
  if (is_qualified) return parse_initialiser(package_variable(name), nullptr);
  skip_unspace();
  Node* shape = name.sigil == '@' && accept("[") ? parse_semilist("]", "shape") : nullptr;
  std::vector<Trait> traits;
  Descriptor* descriptor = parse_descriptor(symbol, {type.type}, traits);

  // As in Rakudo, declaring a variable again in one scope is the same variable.
  const auto earlier = scope()->by_name.find(symbol);
  const bool is_again = earlier != scope()->by_name.end() && earlier->second->binding == Binding::Own &&
                        earlier->second->descriptor->is_plain() && descriptor->is_plain();
  const bool is_anonymous = name.name.empty() || declarator == Declarator::Anon;
  Variable* variable = is_anonymous ? hidden_variable(scope(), Binding::ReadOnly, symbol)
                       : is_again   ? earlier->second
                                    : declare(symbol, Binding::ReadOnly);
  // As in Rakudo, `our $x := ...` binds the lexical name only, and the package's entry stays empty.
  const bool is_bound_our = declarator == Declarator::Our && at(":=");
  if (is_bound_our && std::ranges::any_of(traits, [](const Trait& trait) { return trait.name == "export"; }))
    fail_unimplemented(offset, "Exporting a variable that is bound with ':='");
  give_storage(variable, is_bound_our ? Declarator::My : declarator, descriptor);
  Node* target = variable_node(variable, offset, is_again && !is_anonymous ? 0 : ast::kDeclares);
  if (type.captured != nullptr && (shape != nullptr || at(".="))) known_type(type, offset, "the type of this variable");
  Type* container = apply_variable_traits(variable, traits);
  if (name.twigil == '.') add_class_accessor(name, variable);
  if (shape != nullptr) {
    return make_node(Kind::Block, offset,
                     {binding(target, new_shaped_array(descriptor, shape), offset),
                      parse_initialiser(variable_node(variable, offset), nullptr)});
  }
  if (type.captured != nullptr) {
    return make_node(
        Kind::Block, offset,
        {generic_storage(target, type.captured), parse_initialiser(variable_node(variable, offset), nullptr)});
  }
  if (container != nullptr) return initialise_container(target, container_type(container, descriptor));
  Node* declaration = parse_initialiser(target, descriptor->type);
  const Type* held = descriptor->type;
  if (declaration == target && name.sigil == '$' && held != nullptr && held->definedness == Definedness::Defined &&
      is_type_object(descriptor->default_value)) {
    fail_without_initialiser(type, held, offset);
  }
  return declaration;
}

// Returns the target if there is none.
Node* UnitParser::parse_initialiser(Node* target, Type* type) {
  skip_space();
  const uint32_t offset = pos_;
  if (accept(".=")) {
    skip_space();
    Node* invocant = is_item_target(target) ? constant_node(type ? nominal_type(type)->object : any(), offset)
                                            : variable_node(target->variable, offset);
    if (target->kind != Kind::Variable) fail_malformed("initializer");
    return assignment(target, parse_method_call(invocant), offset, ast::kInitialiser);
  }
  if (peek() != '=' || is_one_of(peek(1), "=>")) {
    if (!accept(":=")) return target;
    skip_space();
    return binding(target, parse_expression(precedence::kListPrefix), offset);
  }
  ++pos_;
  if (!at_term()) fail_malformed("initializer");
  Node* value = parse_expression(is_item_target(target) ? precedence::kLooseUnary : precedence::kListPrefix);
  return assignment(target, value, offset, ast::kInitialiser);
}

}  // namespace katachi::frontend
