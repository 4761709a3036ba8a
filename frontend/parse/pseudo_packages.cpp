// MY::, OUTER:: and their kin, the symbol tables of packages, and ::(...).
#include <algorithm>

#include "frontend/parse/unit_parser.h"
#include "runtime/meta/packages.h"

namespace katachi::frontend {
namespace {

constexpr std::string_view kPseudoPackages[] = {"MY",      "OUTER",   "OUTERS",  "LEXICAL", "UNIT",  "CALLER",
                                                "CALLERS", "DYNAMIC", "PROCESS", "CLIENT",  "PARENT"};

std::optional<std::string> constant_text(const Node* node) {
  const Str* text = node->kind == Kind::Constant ? try_as<Str>(node->value) : nullptr;
  return text ? std::optional(to_utf8(text)) : std::nullopt;
}

// For each sub that reads its caller's lexicals, the dynamic variable through which it gets them.
std::unordered_map<const Variable*, Symbol*>& caller_pad_names() {
  static std::unordered_map<const Variable*, Symbol*> names;
  return names;
}

}  // namespace

bool UnitParser::is_pseudo_package(std::string_view name) {
  return std::ranges::count(kPseudoPackages, name.substr(0, name.find("::"))) != 0;
}

// `package::` has been read.
Node* UnitParser::parse_stash_term(std::string_view package, uint32_t offset) {
  if (peek() == '(') {
    pos_ -= 2;
    return parse_indirect_name(std::string(package) + "::", offset);
  }
  Node* key = peek() == '<' ? parse_angle_words(false) : accept("{") ? parse_semilist("}", "subscript") : nullptr;
  // An adverb asks about the table itself.
  if (key != nullptr && at_adverb()) return make_node(Kind::Key, offset, {stash_lookup(package, nullptr, offset), key});
  return stash_lookup(package, key, offset);
}

// Without a key, the whole table.
Node* UnitParser::stash_lookup(std::string_view package, Node* key, uint32_t offset) {
  const auto keyed = [&](Node* table) { return key ? make_node(Kind::Key, offset, {table, key}) : table; };
  const std::optional<std::string> name = key ? constant_text(key) : std::nullopt;
  if (name && (package == "CORE" || package == "SETTING")) return core_constant(*name, offset);
  if (package == "CALLER" && (key == nullptr || name == "$_" || name == "$/" || name == "$!"))
    return keyed(caller_pad(offset));
  if (!is_pseudo_package(package)) {
    const auto found = find_constant(package);
    if (!found) fail_undeclared(package, offset);
    return keyed(constant_node(stash_of(type_of(*found)), offset));
  }
  if (key != nullptr && (package == "CALLER" || package == "CALLERS")) return core_call("CALLER_LOOKUP", offset, {key});
  if (key != nullptr && package == "PROCESS") {
    Node* lookup = core_call("PROCESS_LOOKUP", offset, {key});
    lookup->label = "PROCESS"_sym;
    return lookup;
  }
  if (name && name->size() > 2 && package == "DYNAMIC") return named_node(Kind::Dynamic, intern(*name), offset);

  ast::Scope* of = scope();
  std::string_view rest = package;
  for (; rest.starts_with("OUTER") && of->outer != nullptr;
       rest.remove_prefix(std::min(rest.size(), rest.find(':') + 2))) {
    of = of->outer;
    if (rest.find(':') == std::string_view::npos) rest = "MY";
    if (rest == "MY") break;
  }
  if (rest == "UNIT") {
    while (of->outer != nullptr) of = of->outer;
  } else if (rest != "MY" && rest != "LEXICAL") {
    return unimplemented_when_run(offset, fmt::format("This use of the pseudo-package {}::", package));
  }
  if (name == "$_" && package == "OUTER" && open_->outer != nullptr) {
    OpenScope* inner = std::exchange(open_, open_->outer);
    Node* outer_topic = topic(offset);
    open_ = inner;
    return outer_topic;
  }
  const bool is_own_only = package != "LEXICAL" && package != "OUTERS";
  if (Variable* variable = name ? find_lexical_from(of, intern(*name)) : nullptr) {
    if (!is_own_only || variable->scope == of) return use_of(variable, offset);
  }
  return keyed(pad(of, offset, is_own_only ? ast::kOwnScopeOnly : 0));
}

// At `::(`. The name is `prefix` and then the parts.
Node* UnitParser::parse_indirect_text(std::string_view prefix) {
  const uint32_t offset = pos_;
  Node* name = make_node(Kind::Interpolation, offset, {string_node(prefix, offset)});
  while (at("::(") || (at("::") && is_letter_at(pos_ + 2))) {
    if (name->kids.size() > 1) name->kids.push_back(string_node("::", pos_));
    pos_ += 2;
    name->kids.push_back(accept("(") ? parse_semilist(")", "indirect name") : string_node(read_identifier(), pos_));
  }
  return name;
}

Node* UnitParser::parse_indirect_name(std::string_view prefix, uint32_t offset) {
  Node* name = parse_indirect_text(prefix);
  return core_call("INDIRECT_LOOKUP", offset, {pad(scope(), offset), name});
}

// The lexicals of the caller of the innermost sub. Calls that name the sub, from here on, will offer them.
Node* UnitParser::caller_pad(uint32_t offset) {
  const OpenScope* open = open_;
  while (open->topic != Topic::Own && open->outer != nullptr) open = open->outer;
  if (open->sub == nullptr) return unimplemented_when_run(offset, "CALLER:: outside a named sub");
  Symbol*& name = caller_pad_names()[open->sub];
  if (name == nullptr) name = intern(fmt::format("$*CALLER {}", caller_pad_names().size()));
  return core_call("CALLER_PAD", offset, {constant_node(name->str, offset)});
}

Node* UnitParser::with_own_pad(Node* call) {
  const auto wanted = caller_pad_names().find(call->kids[0]->variable);
  if (wanted == caller_pad_names().end()) return call;
  Node* block = named_node(Kind::Block, "with pad"_sym, call->offset);
  block->scope = new_inner_scope();
  Variable* offered = hidden_variable(block->scope, Binding::Raw, wanted->second);
  offered->is_dynamic = true;
  block->kids = {initial_bind_node(offered, pad(scope(), call->offset)), call};
  return block;
}

}  // namespace katachi::frontend
