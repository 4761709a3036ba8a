// `has`.
#include <algorithm>

#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/num/number.h"
#include "runtime/object/attributes.h"

namespace katachi::frontend {

Node* UnitParser::parse_attributes(TypeRef type) {
  const uint32_t offset = pos_;
  if (package_ == nullptr) fail(offset, "X::Attribute::NoPackage", {{"name", read_variable_name().symbol()->str}});
  if (package_->type->kind == TypeKind::Package) {
    fail(offset, "X::Attribute::Package",
         {{"package-kind", make_str(notes_of(package_->type).keyword)}, {"name", read_variable_name().symbol()->str}});
  }
  std::vector<Trait> traits;
  if (!accept("(")) {
    Documentation* comments = claim_documentation();
    const VariableName name = read_attribute_name();
    Node* shape = name.sigil == '@' && accept("[") ? parse_semilist("]", "shape") : nullptr;
    const bool is_generic =
        type.captured != nullptr && package_->type->kind == TypeKind::Role && type.text != "::?CLASS";
    Descriptor* descriptor =
        parse_descriptor(VariableName{name.sigil, '!', name.name}.symbol(), is_generic ? TypeRef{} : type, traits);
    Attribute* attribute = add_declared_attribute(name, descriptor, traits);
    attribute->is_generic = is_generic;
    if (shape != nullptr) attribute->make_container = install_code(thunk(new_shaped_array(descriptor, shape)));
    if (is_generic && (descriptor->type != nullptr || !descriptor->default_value.is(any()) || at(".=")))
      known_type(type, offset, "the type of this attribute");
    if (comments != nullptr)
      documented(notes_of(attribute).documentation = comments, [attribute] { return meta_object_of(attribute); });
    const Type* held = descriptor->type;
    if (name.sigil == '$' && held != nullptr && held->definedness == Definedness::Defined &&
        is_type_object(descriptor->default_value) && !attribute->is_required && peek() != '=' && !at(".=")) {
      fail_without_initialiser(type, held, offset);
    }
    parse_attribute_initialiser(attribute);
    if (attribute->is_generic) {
      add_role_member({MemberKind::AttributeType, attribute->name, attribute}, thunk(type_node(type, offset)));
    }
    return constant_node(nil(), offset);
  }
  std::vector<std::pair<VariableName, TypeRef>> list;
  for (skip_space(); peek() != ')'; skip_space()) {
    const TypeRef own_type = try_type().value_or(type);
    list.emplace_back(read_attribute_name(), own_type);
    skip_space();
    if (!accept(",")) break;
  }
  expect_closer(")", "declaration");
  traits = parse_traits();
  if (peek() == '=') fail_unimplemented(pos_, "An initialiser for a list of attributes");
  for (const auto& [name, own_type] : list) {
    std::vector<Trait> others = traits;
    Descriptor* descriptor = make_descriptor(VariableName{name.sigil, '!', name.name}.symbol(), own_type, others);
    add_declared_attribute(name, descriptor, others);
  }
  return constant_node(nil(), offset);
}

UnitParser::VariableName UnitParser::read_attribute_name() {
  if (!is_one_of(peek(), "$@%&")) fail_malformed("has");
  VariableName name = read_variable_name();
  if (name.name.empty() || (name.twigil != 0 && !is_one_of(name.twigil, ".!"))) fail_malformed("has");
  if (name.twigil == 0) package_->attribute_aliases.insert(name.symbol());
  return name;
}

Attribute* UnitParser::add_declared_attribute(const VariableName& name, Descriptor* descriptor,
                                              const std::vector<Trait>& traits) {
  Type* type = package_->type;
  if (type->is_composed)
    fail_with(name.offset, fmt::format("Cannot add an attribute to {}, which is composed", type->name->text));
  const bool is_public = name.twigil == '.';
  auto* attribute = new Attribute{.name = descriptor->name,
                                  .package = type,
                                  .descriptor = descriptor,
                                  .has_accessor = is_public,
                                  .is_rw = package_->is_rw,
                                  .is_built = is_public};
  for (const Attribute* other : is_public ? type->attributes : std::vector<Attribute*>()) {
    if (other->has_accessor && other->short_name() == attribute->short_name() && other->name != attribute->name) {
      fail_with(name.offset,
                fmt::format("Two or more attributes declared that both want an accessor method '{}'", name.name));
    }
  }
  add_attribute(type, attribute);
  for (const Trait& trait : traits) {
    if (trait.verb == "handles") {
      add_delegation(type, attribute, evaluate(trait.argument));
    } else if (trait.name == "rw") {
      attribute->is_rw = true;
    } else if (trait.name == "required") {
      attribute->is_required = true;
      if (trait.argument != nullptr) attribute->why_required = evaluate(trait.argument);
    } else if (trait.name == "built") {
      if (trait.argument != nullptr && ungrouped(trait.argument)->kind == Kind::Pair)
        fail_unimplemented(trait.offset, "'is built(:bind)'");
      attribute->is_built = trait.argument == nullptr || truthy(evaluate(trait.argument));
    } else if (trait.name == "readonly") {
      attribute->is_rw = false;
      package_->readonly_attributes.insert(attribute);
    } else if (trait.verb == "does") {
      fail_unimplemented(trait.offset, "The trait 'does' on an attribute");
    } else if (trait.type.type != nullptr && trait.argument == nullptr && attribute->is_aggregate()) {
      Type* container = container_type(known_type(trait.type, trait.offset, "a container"), descriptor);
      attribute->make_container =
          install_code(thunk(method_node("new", trait.offset, {constant_node(container->object, trait.offset)})));
    } else {
      apply_user_trait(trait, meta_object_of(attribute), "attribute");
    }
  }
  return attribute;
}

void UnitParser::parse_attribute_initialiser(Attribute* attribute) {
  const uint32_t offset = pos_;
  const bool calls_method = accept(".=");
  if (at(":=")) fail_with(offset, "Cannot use := to initialize an attribute");
  if (!calls_method && !accept("=")) return;
  skip_space();
  OpenScope open(*this, Topic::Own);
  open_method(open);
  const bool is_aggregate = attribute->is_aggregate();
  Type* held = attribute->descriptor->type;
  if (calls_method) {
    const Value invocant = is_aggregate ? empty_attribute_value(attribute) : held ? nominal_type(held)->object : any();
    open.block->kids = {parse_method_call(constant_node(type_of(invocant)->object, offset))};
  } else {
    open.block->kids = {parse_expression(is_aggregate ? precedence::kListPrefix : precedence::kLooseUnary)};
  }
  const Node* given = open.block->kids[0];
  if (!is_aggregate && held != nullptr && is_decided_by_shape(held) && given->kind == Kind::Constant &&
      !is_nil(given->value) && !type_accepts(held, given->value)) {
    fail(offset, "X::TypeCheck::Attribute::Default",
         {{"name", attribute->name->str}, {"got", given->value}, {"expected", held->object}});
  }
  add_placeholder_parameters(open);
  complete_invocant(open.block, false);
  Function* function = make_function(open.close(), CoreType::Method);
  if (package_->type->kind == TypeKind::Role) {
    add_role_member({MemberKind::Initialiser, attribute->name, attribute}, function);
  } else {
    attribute->initialiser = install_code(function);
  }
}

// A method may come before the attributes and private methods that it uses.
void UnitParser::resolve_attribute_uses() {
  const Type* type = package_->type;
  for (Node* use : package_->attribute_uses) {
    const auto found = std::ranges::find(type->attributes, use->name, &Attribute::name);
    if (found == type->attributes.end()) {
      fail(use->offset, "X::Attribute::Undeclared", {{"symbol", use->name->str}, {"package-name", type->name->str}});
    }
    use->attribute = *found;
  }
  for (const Node* call : package_->private_calls) {
    if (type->private_methods.contains(call->name)) continue;
    throw_in_source(make_exception("X::Method::NotFound", {{"invocant", type->object},
                                                           {"method", call->name->str},
                                                           {"typename", type->name->str},
                                                           {"private", make_bool(true)}}),
                    file_, call->offset);
  }
}

}  // namespace katachi::frontend
