// The names of types.
#include <algorithm>

#include "frontend/parse/standard_names.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/call.h"
#include "runtime/meta/unimplemented.h"

namespace katachi::frontend {

// ::?CLASS
TypeRef UnitParser::own_class(uint32_t offset) {
  Type* type = current_package();
  Variable* generic = type->kind == TypeKind::Role ? find_lexical("$?CLASS"_sym) : nullptr;
  return {type, generic ? variable_node(generic, offset) : nullptr, false, "::?CLASS"};
}

std::optional<TypeRef> UnitParser::try_type() {
  const uint32_t offset = pos_;
  TypeRef result{core_type(CoreType::Mu)};
  if (accept("::?")) {
    const std::string_view name = read_identifier();
    if (name != "CLASS" && name != "ROLE" && name != "PACKAGE" && name != "MODULE") fail_malformed("::? name");
    if (scope()->package == nullptr && name != "PACKAGE")
      fail(offset, "X::Undeclared", {{"symbol", make_str(text_from(offset))}});
    result = name == "CLASS" ? own_class(offset) : TypeRef{current_package()};
  } else if (accept("::"); !is_letter_at(pos_)) {
    pos_ = offset;
    return std::nullopt;
  } else {
    const std::string_view name = read_long_name();
    Variable* variable = find_lexical(intern(name));
    const std::optional<Value> value = find_constant(name);
    const bool is_missing = !value && variable == nullptr && is_standard_type(name);
    if (is_fat_arrow_at(pos_) ||
        !(type_captures_.contains(variable) || is_missing || (value && is_type_object(*value)))) {
      pos_ = offset;
      return std::nullopt;
    }
    if (value || is_missing) {
      result.type = value ? type_of(*value) : unimplemented_type(name);
    } else {
      result.captured = variable_node(variable, offset);
    }
  }
  if (peek() == '[') {
    Node* parameterised = parse_parameterisation(type_node(result, offset), true);
    result = parameterised->kind == Kind::Constant ? TypeRef{type_of(parameterised->value)}
                                                   : TypeRef{result.type, parameterised};
  }
  if (result.text.empty()) result.text = text_from(offset);
  result.has_smiley = peek() == ':' && is_one_of(peek(1), "DU_");
  result.type = parse_type_suffixes(result.type, true);
  if (result.captured != nullptr && result.type->kind == TypeKind::Coercion)
    known_type(result, offset, "the target of a coercion");
  skip_space();
  if (accept_word("of")) {
    const Nested nested(*this);
    skip_space();
    Node* parameterised = parameterised_node(type_node(result, offset), {type_node(parse_type(), offset)}, true);
    if (parameterised->kind == Kind::Constant) {
      result.type = type_of(parameterised->value);
    } else {
      result.captured = parameterised;
    }
  }
  return result;
}

TypeRef UnitParser::parse_type() {
  if (const auto type = try_type()) return *type;
  const uint32_t offset = pos_;
  if (!is_letter_at(pos_)) fail_missing("type name");
  fail_undeclared(read_long_name(), offset);
}

// A smiley and a coercion. Outside a declaration, `Int(...)` may be a call.
Type* UnitParser::parse_type_suffixes(Type* type, bool is_declaration) {
  const Nested nested(*this);
  const uint32_t offset = pos_;
  if (peek() == ':' && is_one_of(peek(1), "DU_") && identifier_at(pos_ + 1).size() == 1) {
    type = definite_type(type, definedness_named(peek(1)));
    pos_ += 2;
  } else if (is_declaration && peek() == ':' && is_letter_at(pos_ + 1) &&
             !is_one_of(peek(1 + identifier_at(pos_ + 1).size()), "(<")) {
    fail(pos_, "X::InvalidTypeSmiley", {{"name", make_str(identifier_at(pos_ + 1))}});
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
  return type.captured ? type.captured : constant_node(type.type->object, offset);
}

Type* UnitParser::known_type(const TypeRef& type, uint32_t offset, std::string_view use) {
  // Inside a role, ::?CLASS is held to the role.
  if (type.captured != nullptr && type.text != "::?CLASS") {
    fail_unimplemented(offset, fmt::format("The captured type {} as {}", type.text, use));
  }
  return type.type;
}

}  // namespace katachi::frontend
