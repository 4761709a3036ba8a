// The names of types, and traits.
#include <algorithm>

#include "frontend/parse/standard_names.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/call.h"
#include "runtime/meta/unimplemented.h"

namespace katachi::frontend {

std::optional<TypeRef> UnitParser::try_type() {
  const uint32_t offset = pos_;
  TypeRef result{core_type(CoreType::Mu)};
  if (accept("::?")) {
    const std::string_view name = read_identifier();
    if (name != "CLASS" && name != "ROLE" && name != "PACKAGE") fail_malformed("::? name");
    if (scope()->package == nullptr && name != "PACKAGE")
      fail(offset, "X::Undeclared", {{"symbol", make_str(text_from(offset))}});
    result.type = current_package();
    if (name == "CLASS" && result.type->kind == TypeKind::Role) result.captured = find_lexical("$?CLASS"_sym);
  } else if (const std::string_view name = read_long_name(); name.empty() || is_fat_arrow_at(pos_)) {
    pos_ = offset;
    return std::nullopt;
  } else if (Variable* variable = find_lexical(intern(name));
             variable != nullptr && type_captures_.contains(variable)) {
    result.captured = variable;
  } else if (const auto value = find_constant(name); value && is_type_object(*value)) {
    result.type = type_of(*value);
  } else if (!value && variable == nullptr && is_standard_type(name)) {
    result.type = unimplemented_type(name);
  } else {
    pos_ = offset;
    return std::nullopt;
  }
  result.has_smiley = peek() == ':' && is_one_of(peek(1), "DU_");
  result.type = parse_type_suffixes(result.type, true);
  skip_space();
  if (accept_word("of")) {
    const Nested nested(*this);
    skip_space();
    const Value element = known_type(parse_type(), offset, "a type parameter")->object;
    result.type = parameterise(result.type, {&element, call_shape(1)});
  }
  return result;
}

TypeRef UnitParser::parse_type() {
  if (const auto type = try_type()) return *type;
  const uint32_t offset = pos_;
  if (!is_letter_at(pos_)) fail_missing("type name");
  fail_undeclared(read_long_name(), offset);
}

// Parameters, a smiley and a coercion. Outside a declaration, `Int(...)` may be a call.
Type* UnitParser::parse_type_suffixes(Type* type, bool is_declaration) {
  const Nested nested(*this);
  const uint32_t offset = pos_;
  if (accept("[")) {
    const Node* node =
        parameterised_node(constant_node(type->object, offset), as_arguments(parse_semilist("]", "type parameters")));
    if (node->kind != Kind::Constant) fail_unimplemented(offset, "A type whose parameter is not known at compile time");
    type = type_of(node->value);
  }
  if (peek() == ':' && is_one_of(peek(1), "DU_") && identifier_at(pos_ + 1).size() == 1) {
    type = definite_type(type, definedness_named(peek(1)));
    pos_ += 2;
  }
  if (accept("()")) return coercion_type(type, core_type(CoreType::Any));
  if (peek() != '(') return type;
  const uint32_t parenthesis = pos_++;
  const std::string_view source_name = identifier_at(pos_);
  if (is_declaration || (!source_name.empty() && is_one_of(peek(source_name.size()), "):"))) {
    if (const auto source = try_type(); source && accept(")"))
      return coercion_type(type, known_type(*source, offset, "a coercion"));
  }
  pos_ = parenthesis;
  return type;
}

Node* UnitParser::type_node(const TypeRef& type, uint32_t offset) {
  return type.captured ? variable_node(type.captured, offset) : constant_node(type.type->object, offset);
}

Type* UnitParser::known_type(const TypeRef& type, uint32_t offset, std::string_view use) {
  // Inside a role, ::?CLASS is held to the role.
  if (type.captured != nullptr && type.captured->name != "$?CLASS"_sym) {
    fail_unimplemented(offset, fmt::format("The captured type {} as {}", type.captured->name->text, use));
  }
  return type.type;
}

std::vector<Trait> UnitParser::parse_traits() {
  std::vector<Trait> traits;
  for (;;) {
    skip_space();
    Trait trait{.verb = identifier_at(pos_), .offset = pos_};
    if (at_word("will") || at_word("hides")) fail_unimplemented(pos_, fmt::format("The trait '{}'", trait.verb));
    if (!accept_word("is") && !accept_word("does") && !accept_word("of") && !accept_word("returns") &&
        !accept_word("handles")) {
      return traits;
    }
    skip_space();
    const uint32_t begin = pos_;
    if (trait.verb == "handles") {
      trait.argument = parse_term();
    } else if (trait.verb != "is") {
      trait.type = parse_type();
    } else {
      trait.name = read_long_name();
      if (trait.name.empty()) fail_malformed("trait");
      // A lower-case name is a trait's, even if a type has it too.
      const auto type =
          trait.name[0] >= 'a' && !find_lexical(intern(trait.name)) ? std::nullopt : find_constant(trait.name);
      if (type && is_type_object(*type)) {
        pos_ = begin;
        trait.type = parse_type();
      }
      if (peek() != '{') trait.argument = follows_space() ? nullptr : try_pair_value();
    }
    traits.push_back(trait);
  }
}

void UnitParser::apply_user_trait(const Trait& trait, Value target, std::string_view declaring) {
  const Variable* handler = trait.verb == "is" ? find_lexical("&trait_mod:<is>"_sym) : nullptr;
  if (handler == nullptr || proto_of(handler) == nullptr) {
    if (trait.name == "DEPRECATED" || trait.name == "cached" || trait.name == "native") {
      fail_unimplemented(trait.offset, fmt::format("The trait 'is {}'", trait.name));
    }
    fail(trait.offset, "X::Comp::Trait::Unknown",
         {{"type", make_str(trait.verb)}, {"subtype", make_str(trait.name)}, {"declaring", make_str(declaring)}});
  }
  ArgumentBuilder builder;
  builder.add(target);
  if (trait.type.type != nullptr) {
    builder.add(trait.type.type->object);
    if (trait.argument != nullptr) builder.add(evaluate(trait.argument));
  } else {
    builder.add_named(intern(trait.name), trait.argument ? evaluate(trait.argument) : make_bool(true));
  }
  call(proto_of(handler), builder.finish(), Want::Sink);
}

}  // namespace katachi::frontend
