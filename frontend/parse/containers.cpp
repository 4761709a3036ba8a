// The container of a variable or an attribute: its type, default, shape and class.
#include "frontend/parse/unit_parser.h"
#include "runtime/core/num/number.h"
#include "runtime/object/methods.h"

namespace katachi::frontend {

Node* UnitParser::new_shaped_array(const Descriptor* descriptor, Node* shape) {
  const uint32_t offset = shape->offset;
  Type* array = container_type(
      core_type(descriptor->native == NativeKind::None ? CoreType::Array : CoreType::NativeArray), descriptor);
  return method_node("new", offset,
                     {constant_node(array->object, offset), named_node(Kind::Named, "shape"_sym, offset, {shape})});
}

// `my Int @a is Array` holds an Array[Int].
Type* UnitParser::container_type(Type* written, const Descriptor* descriptor) {
  return descriptor->type ? parameterise(written, {&descriptor->type->object, call_shape(1)}) : written;
}

// my %h is SetHash = ...
Node* UnitParser::initialise_container(Node* target, Type* type) {
  const uint32_t offset = target->offset;
  Node* made = method_node("new", offset, {constant_node(type->object, offset)});
  Node* rest = parse_initialiser(variable_node(target->variable, offset), type);
  // One that cannot be stored into takes its contents when it is made.
  if (rest->kind == Kind::Assign &&
      (find_method(type, "STORE"_sym) == nullptr || type->core == CoreType::List || type->core == CoreType::Map)) {
    made->kids.push_back(make_node(Kind::Flatten, offset, {method_node("list", offset, {rest->kids[1]})}));
    rest = rest->kids[0];
  } else if (rest->kind == Kind::Assign && type->core == CoreType::None &&
             !find_method(type, "STORE"_sym)->info->is_built_in()) {
    // A STORE of the program's own is told which assignment is the first.
    Node* is_first = named_node(Kind::Named, "INITIALIZE"_sym, offset, {constant_node(make_bool(true), offset)});
    rest = make_node(Kind::Block, offset,
                     {method_node("STORE", offset, {rest->kids[0], rest->kids[1], is_first}),
                      variable_node(target->variable, offset)});
  }
  Node* whole = make_node(Kind::Block, offset, {binding(target, made, offset), rest});
  if (!target->variable->is_state) return whole;
  return make_node(Kind::Block, offset, {once(whole), variable_node(target->variable, offset)});
}

// What follows the name of a variable or an attribute. Leaves in `traits` those that the descriptor does not hold.
Descriptor* UnitParser::parse_descriptor(Symbol* name, TypeRef type, std::vector<Trait>& traits) {
  const uint32_t offset = pos_;
  Type* key_type = nullptr;
  if (name->text[0] == '%' && accept("{")) {
    skip_space();
    key_type = known_type(parse_type(), offset, "a key type");
    expect_closer("}", "key type");
  }
  traits = parse_traits();
  if (accept_word("where")) {
    Type* base = type.type ? known_type(type, offset, "a variable's type") : core_type(CoreType::Any);
    type = {make_subset("<anon>"_sym, base, parse_refinement())};
    for (const Trait& trait : parse_traits()) traits.push_back(trait);
  }
  Descriptor* descriptor = make_descriptor(name, type, traits);
  descriptor->key_type = key_type;
  return descriptor;
}

Descriptor* UnitParser::make_descriptor(Symbol* name, TypeRef type, std::vector<Trait>& traits) {
  Value default_value = Value::hole();
  bool is_dynamic =
      name->text[1] == '*' ||
      (name->text[1] != '!' && (is_pragma_on("dynamic-scope") || is_pragma_on("dynamic-scope " + name->text)));
  std::erase_if(traits, [&](const Trait& trait) {
    if (trait.verb == "of" && type.type != nullptr) {
      fail(trait.offset, "X::Syntax::Variable::ConflictingTypes",
           {{"outer", type.type->object}, {"inner", trait.type.type->object}});
    }
    if (trait.verb == "of") type = trait.type;
    if (trait.name == "dynamic") is_dynamic = true;
    if (trait.name == "default" && trait.argument != nullptr) default_value = evaluate(trait.argument);
    return trait.verb == "of" || trait.name == "dynamic" || (trait.name == "default" && trait.argument != nullptr);
  });
  Type* held = type.type ? known_type(type, pos_, "a variable's type") : nullptr;
  if (held != nullptr && !default_value.is_hole()) {
    if (held->kind == TypeKind::Native)
      fail(pos_, "X::Comp::Trait::NotOnNative", {{"type", "is"_sym->str}, {"subtype", "default"_sym->str}});
    if (!is_nil(default_value) && !type_accepts(held, default_value)) {
      fail(pos_, "X::Parameter::Default::TypeCheck",
           {{"got", default_value}, {"expected", held->object}, {"what", "variable"_sym->str}});
    }
  }
  if (name->text[0] == '&') held = core_type(CoreType::Callable);
  Descriptor* descriptor = new_descriptor(name, held, default_value);
  descriptor->is_dynamic = is_dynamic;
  return descriptor;
}

void UnitParser::give_storage(Variable* variable, Declarator declarator, Descriptor* descriptor) {
  variable->binding = Binding::Own;
  variable->descriptor = descriptor;
  variable->is_dynamic = descriptor->is_dynamic;
  variable->is_state = declarator == Declarator::State;
  if (declarator == Declarator::Our) variable->constant = package_place(current_package(), descriptor);
}

void UnitParser::fail_without_initialiser(const TypeRef& type, const Type* held, uint32_t offset) const {
  const bool is_by_pragma = type.type == held && !type.has_smiley;
  fail(offset, "X::Syntax::Variable::MissingInitializer",
       {{"type", held->name->str}, {"implicit", is_by_pragma ? make_str(":D by pragma") : nil()}});
}

}  // namespace katachi::frontend
