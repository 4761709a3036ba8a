// Finding names in packages and the core library, and subs that are used before they are declared.
#include <algorithm>

#include "frontend/parse/standard_names.h"
#include "frontend/parse/suggestions.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/list/list.h"
#include "runtime/dispatch/core_tables.h"
#include "runtime/meta/packages.h"

namespace katachi::frontend {
namespace {

bool encloses(const ast::Scope* outer, const ast::Scope* inner) {
  while (inner != nullptr && inner != outer) inner = inner->outer;
  return inner != nullptr;
}

void become_constant(Node* node, Value value) {
  node->kind = Kind::Constant;
  node->variable = nullptr;
  node->value = heap::pin(value);
}

}  // namespace

Type* UnitParser::current_package() const { return scope()->package ? scope()->package : global_package(); }

std::optional<Value> UnitParser::find_in_stash(Type* package, const Symbol* name) {
  const Value stored = hash_find(stash_of(package), name->str);
  if (stored.is_hole()) return std::nullopt;
  return stored.is_container() ? unwrap_bound(stored) : stored.bare();
}

void UnitParser::install(Type* package, Symbol* name, Value place) { hash_bind(stash_of(package), name->str, place); }

std::optional<Value> UnitParser::find_in_packages(Symbol* name) const {
  if (file_.is_core) return std::nullopt;
  const Type* searched = nullptr;
  for (const ast::Scope* at = scope(); at != nullptr && at->package != nullptr; at = at->outer) {
    if (std::exchange(searched, at->package) == at->package) continue;
    if (const auto found = find_in_stash(at->package, name)) return found;
  }
  return find_in_stash(global_package(), name);
}

// `name` has a `::`. The sigil belongs to its last part.
std::optional<Value> UnitParser::find_qualified(std::string_view sigil, std::string_view name) const {
  const size_t split = name.rfind("::");
  Symbol* last = intern(std::string(sigil).append(name.substr(split + 2)));
  const std::string_view prefix = name.substr(0, split);
  if (prefix == "CORE" || prefix == "SETTING") return find_core_symbol(last);
  const auto package = find_constant(prefix);
  if (package && is_type_object(*package)) {
    if (const auto found = find_in_stash(type_of(*package), last)) return found;
  }
  if (const auto found = find_core_symbol(intern(std::string(sigil).append(name)))) return found;
  // The values of a core enumeration are core symbols.
  const auto value = package ? find_core_symbol(last) : std::nullopt;
  return value && !is_type_object(*value) && type_of(*value) == type_of(*package) ? value : std::nullopt;
}

// A type, an enumeration's value or a constant.
std::optional<Value> UnitParser::find_constant(std::string_view name) const {
  Symbol* symbol = intern(name);
  if (const Variable* variable = find_lexical(symbol)) {
    return variable->constant.is_hole() ? std::nullopt : std::optional(variable->constant);
  }
  if (name.find("::") != std::string_view::npos) return find_qualified("", name);
  if (name == "X" && !file_.is_core && !find_in_packages(symbol))
    install(global_package(), symbol, new_type(symbol, TypeKind::Package)->object);
  if (name == "Cursor") return type_object(CoreType::Match);
  if (name == "atomicint") return find_core_symbol("int"_sym);
  if (name == "GLOBAL") return global_package()->object;
  if (name == "OUR") return current_package()->object;
  const auto found = find_in_packages(symbol);
  return found ? found : find_core_symbol(symbol);
}

// The package of that name. If there is none, it is made inside `root`.
Type* UnitParser::package_for(std::string_view name, Type* root) {
  if (const auto found = find_constant(name); found && is_type_object(*found)) return type_of(*found);
  const size_t split = name.rfind("::");
  const bool is_nested = split != std::string_view::npos;
  Type* parent = is_nested                ? package_for(name.substr(0, split), root)
                 : is_standard_type(name) ? global_package()
                                          : root;
  Type* package = new_type(intern(name), TypeKind::Package);
  install(parent, intern(is_nested ? name.substr(split + 2) : name), package->object);
  return package;
}

// Notes every name that may be declared as a sub. Erring on that side costs only a later decision.
void UnitParser::find_sub_declarations() {
  const uint32_t start = pos_;
  for (const std::string_view keyword : {"sub", "multi", "proto", "only", "my regex", "my token", "my rule"}) {
    for (size_t at = text_.find(keyword); at != std::string_view::npos; at = text_.find(keyword, at + 1)) {
      pos_ = at + keyword.size();
      if (!is_space_at(pos_)) continue;
      while (is_one_of(peek(), " \t\r\n")) ++pos_;
      if (!is_letter_at(pos_)) continue;
      const std::string name = read_routine_name();
      // A name that colon pairs extend is noted with a colon.
      sub_uses_.try_emplace(intern(fmt::format("&{}{}", name, peek() == ':' ? ":" : "")));
    }
  }
  pos_ = start;
}

// `name` begins with its sigil.
Node* UnitParser::routine(Symbol* name, uint32_t offset) {
  const auto later = sub_uses_.find(name);
  const bool may_be_declared_later = later != sub_uses_.end();
  const std::string_view text = std::string_view(name->text).substr(1);
  if (Variable* variable = find_lexical(name)) {
    Node* node = use_of(variable, offset);
    if (may_be_declared_later && node->kind == Kind::Variable) later->second.nodes.push_back(node);
    return node;
  }
  if (may_be_declared_later) {
    Variable*& stand_in = later->second.stand_in;
    if (stand_in == nullptr) {
      stand_in = hidden_variable(new ast::Scope{.is_static = true}, Binding::ReadOnly, name);
      if (!file_.is_core) stand_in->static_place = find_core_symbol(name).value_or(Value::hole());
    }
    return later->second.nodes.emplace_back(variable_node(stand_in, offset));
  }
  if (text.find("::") != std::string_view::npos && text.back() != '>') {
    if (const auto found = find_qualified("&", text)) return constant_node(decont(*found), offset);
    if (is_standard_name(text)) return missing_routine(text, offset);
    Node* node = qualified_calls_.emplace_back(first_package(text, offset));
    node->name = name;
    return node;
  }
  if (const auto found = find_core_symbol(name)) return constant_node(*found, offset);
  Node* generated = try_generated_operator(text, offset);
  return generated ? generated : missing_routine(text, offset);
}

// A routine that syntax stands for, whatever the program has declared. `name` has no sigil.
Node* UnitParser::core_routine(std::string_view name, uint32_t offset) {
  Symbol* symbol = intern(std::string("&").append(name));
  if (file_.is_core && sub_uses_.contains(symbol)) return routine(symbol, offset);
  const auto found = find_core_symbol(symbol);
  return found ? constant_node(*found, offset)
               : unimplemented_when_run(offset, fmt::format("The core routine '{}'", name));
}

Node* UnitParser::core_constant(std::string_view name, uint32_t offset) {
  const auto found = file_.is_core ? find_constant(name) : find_core_symbol(intern(name));
  return found ? constant_node(*found, offset)
               : unimplemented_when_run(offset, fmt::format("The core symbol '{}'", name));
}

Node* UnitParser::core_call(std::string_view name, uint32_t offset, const Nodes& arguments) {
  return call_node(core_routine(name, offset), offset, arguments);
}

// A sub is visible from the start of its scope, so it takes over uses there that had found something further out.
void UnitParser::claim_earlier_uses(Variable* sub) {
  const auto uses = sub_uses_.find(sub->name);
  if (uses == sub_uses_.end()) return;
  Nodes& nodes = uses->second.nodes;
  for (; !nodes.empty() && nodes.back()->offset >= open_->block->offset; nodes.pop_back()) {
    Variable*& found = nodes.back()->variable;
    if (found == uses->second.stand_in || encloses(found->scope, scope()->outer)) found = sub;
  }
}

void UnitParser::resolve_remaining_subs() {
  const Node* first_undeclared = nullptr;
  for (auto& [name, uses] : sub_uses_) {
    for (Node* node : uses.nodes) {
      if (node->variable != uses.stand_in) continue;
      if (const auto found = find_core_symbol(uses.stand_in->name)) {
        become_constant(node, *found);
      } else if (is_standard_name(name->text.substr(1))) {
        *node = *missing_routine(name->text.substr(1), node->offset);
      } else if (first_undeclared == nullptr || node->offset < first_undeclared->offset) {
        first_undeclared = node;
      }
    }
  }
  if (first_undeclared) fail_undeclared(first_undeclared->variable->name->text.substr(1), first_undeclared->offset);
  for (Node* node : qualified_calls_) {
    const std::string_view name = std::string_view(node->name->text).substr(1);
    const auto found = find_qualified("&", name);
    // It may be there by the time that the code runs.
    *node = found
                ? *constant_node(decont(*found), node->offset)
                : *core_call("PACKAGE_LOOKUP", node->offset,
                             {constant_node(node->name->str, node->offset), constant_node(node->value, node->offset)});
  }
}

void UnitParser::fail_undeclared(std::string_view name, uint32_t offset) const {
  const bool is_type = name[0] >= 'A' && name[0] <= 'Z';
  if (is_standard_name(name)) fail_unimplemented(offset, fmt::format("The core symbol '{}'", name));
  fail(offset, "X::Undeclared::Symbols",
       {{"symbol", make_str(name)},
        {"what", make_str(is_type ? "name" : "routine")},
        {"suggestions", similar_names(is_type ? std::string(name) : fmt::format("&{}", name), scope())}});
}

// So that a program can name what the engine lacks, as long as it does not get there.
Node* UnitParser::unimplemented_when_run(uint32_t offset, std::string_view feature) {
  return call_node(constant_node(core_sub("NOT_IMPLEMENTED"), offset), offset, {string_node(feature, offset)});
}

Node* UnitParser::missing_routine(std::string_view name, uint32_t offset) {
  if (syntax_of(nullptr, intern(std::string("&").append(name))) != nullptr) {
    return unimplemented_when_run(offset, fmt::format("The operator {}", name));
  }
  if (!is_standard_name(name)) fail_undeclared(name, offset);
  return unimplemented_when_run(offset, fmt::format("The core symbol '{}'", name));
}

// The A of A::B::c, or Nil.
Node* UnitParser::first_package(std::string_view name, uint32_t offset) const {
  return constant_node(find_constant(name.substr(0, name.find("::"))).value_or(nil()), offset);
}

}  // namespace katachi::frontend
