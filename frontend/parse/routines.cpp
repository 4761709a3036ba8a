// Subs and methods.
#include <algorithm>

#include "frontend/analysis.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"
#include "runtime/dispatch/core_tables.h"
#include "runtime/dispatch/multi.h"
#include "runtime/meta/notes.h"

namespace katachi::frontend {

std::optional<CoreType> routine_type(std::string_view keyword) {
  if (keyword == "sub") return CoreType::Sub;
  if (keyword == "method") return CoreType::Method;
  if (keyword == "submethod") return CoreType::Submethod;
  if (keyword == "token" || keyword == "rule" || keyword == "regex") return CoreType::Regex;
  return std::nullopt;
}

// After the keyword.
Node* UnitParser::parse_routine(Declarator declarator, Multiness multiness, std::string_view keyword, TypeRef returns) {
  const CoreType type = routine_type(keyword).value_or(CoreType::Sub);
  Documentation* comments = claim_documentation();
  skip_space();
  const uint32_t offset = pos_;
  const bool is_method = type != CoreType::Sub;
  const bool is_private = is_method && accept("!");
  const bool is_meta = is_method && accept("^");
  const std::string name = parse_declared_name(is_method);
  if (!is_method) check_operator_name(name, offset);
  // The candidates of a proto regex are methods of their own, which its body finds by name.
  if (type == CoreType::Regex && (multiness == Multiness::Proto || name.find(':') != std::string::npos))
    multiness = Multiness::Only;
  if (name.empty() && multiness != Multiness::Only) fail(offset, "X::Anon::Multi");
  if (multiness == Multiness::Multi && declarator == Declarator::Our &&
      !scope()->by_name.contains(intern("&" + name))) {
    fail(offset, "X::Declaration::Scope::Multi", {{"scope", "our"_sym->str}, {"declaration", "multi"_sym->str}});
  }
  if (declarator == Declarator::Has && !is_method)
    fail(offset, "X::Declaration::Scope", {{"scope", "has"_sym->str}, {"declaration", "sub"_sym->str}});
  if (declarator == Declarator::Our) refuse_our_in_role(declarator, keyword);
  const bool belongs_to_class = is_method && (declarator == Declarator::None || declarator == Declarator::Has);
  const bool is_in_class = package_ != nullptr && package_->type->kind != TypeKind::Package;
  if (belongs_to_class && !is_in_class && !name.empty()) {
    warn(fmt::format("Useless declaration of a has-scoped method in {} (did you mean 'my {} {}'?)",
                     package_ ? "module" : "mainline", keyword, name));
  }
  const bool is_named = !name.empty() && declarator != Declarator::Anon && (!belongs_to_class || is_in_class);
  const bool is_installed = is_named && belongs_to_class;
  if (is_private && multiness != Multiness::Only) fail_with(offset, "Private multi-methods are not supported");
  Variable* sub = is_named && !is_installed ? declare_sub(intern("&" + name), multiness, offset) : nullptr;

  OpenScope open(*this, Topic::Own);
  Node* body = open.block;
  body->offset = offset;
  open.sub = sub;
  if (is_method) open_method(open);
  open.is_submethod = type == CoreType::Submethod;
  skip_space();
  Node* return_value = nullptr;
  if (accept("(")) {
    return_value = parse_signature(body);
    expect_closer(")", "signature");
    documentation_ = comments;
  } else {
    open.takes_placeholders = !is_method;
  }
  std::vector<Trait> traits = parse_traits();
  for (const Trait& trait : traits) {
    if (trait.verb == "returns" || trait.verb == "of") {
      if (returns.type != nullptr) {
        fail(trait.offset, "X::Redeclaration", {{"symbol", make_str(name)}, {"what", make_str("return type for")}});
      }
      returns = trait.type;
    }
    apply_operator_trait(trait, sub);
  }
  if (returns.type != nullptr) {
    if (body->signature != nullptr && body->signature->returns != nullptr)
      fail(offset, "X::Redeclaration", {{"symbol", make_str(name)}, {"what", make_str("return type for")}});
    set_return_type(open, returns);
  }
  const bool was_in_proto = std::exchange(is_in_proto_, multiness == Multiness::Proto);
  parse_routine_body(open, declarator, keyword, name);
  documentation_ = comments;
  is_in_proto_ = was_in_proto;
  add_placeholder_parameters(open);
  if (is_method) complete_invocant(body, is_installed && !is_meta);
  open.close();
  body->scope = open.scope;

  Function* function = make_function(body, type, intern(name));
  function->return_value = return_value;
  function->info->is_multi = multiness == Multiness::Multi;

  RoutineNotes& notes = notes_of(function->info);
  notes.documentation = comments;
  notes.package = scope()->package;
  notes.is_stub = is_stub(function);
  std::vector<Trait> user_traits = apply_routine_traits(traits, function, sub);
  if (is_meta && is_installed) add_meta_method(package_->type, function->info->name, install_code(function).as<Code>());
  Node* result = is_installed && !is_meta ? install_method(function, multiness, is_private) : nullptr;
  if (is_installed) apply_method_traits(user_traits, function, multiness);
  if (sub != nullptr) {
    define_sub(sub, function, multiness);
    if (exported_.contains(sub) && !scope()->is_static && multiness != Multiness::Proto) install_code(function);
    if (declarator == Declarator::Our) {
      install(current_package(), sub->name, sub->proto ? Value(sub->proto) : install_code(function));
    }
    result = variable_node(sub, offset);
  }
  Code* proto = multiness != Multiness::Proto ? nullptr
                : sub                         ? sub->proto
                : result                      ? try_as<Code>(result->value)
                                              : nullptr;
  if (comments != nullptr) documented(comments, [function, proto] { return proto ? proto : static_code(*function); });
  if (!user_traits.empty() && sub != nullptr && !scope()->is_static) install_code(function);
  for (const Trait& trait : user_traits) {
    Code* target = proto ? proto : static_code(*function);
    if (trait.name == "cached") {
      evaluate(core_call("MAKE_CACHED", offset, {constant_node(target, offset)}));
    } else {
      apply_user_trait(trait, target, is_method ? "method" : "sub");
    }
  }
  return result ? result : closure_node(function);
}

// Empty if the routine is anonymous.
std::string UnitParser::parse_declared_name(bool is_method) {
  if (accept("::(")) return to_utf8(to_str(evaluate(parse_semilist(")", "indirect name"))));
  const std::string name = read_routine_name();
  return name.empty() ? name : is_method ? name + parse_name_extensions() : extended_routine_name(name);
}

void UnitParser::check_operator_name(const std::string& name, uint32_t offset) {
  const size_t split = name.find(":<");
  if (split == std::string::npos || name.find(':') < split) return;
  const std::string category = name.substr(0, split);
  const std::string symbol = name.substr(split + 2, name.size() - split - 3);
  if (!is_operator_category(category))
    fail(offset, "X::Syntax::Extension::Category", {{"category", make_str(category)}});
  if (symbol.empty()) fail(offset, "X::Syntax::Extension::Null");
  const int64_t needs = category.ends_with("circumfix") ? 2 : 1;
  if (const int64_t parts = std::ranges::count(symbol, ' ') + 1; parts != needs) {
    fail(offset, parts < needs ? "X::Syntax::AddCategorical::TooFewParts" : "X::Syntax::AddCategorical::TooManyParts",
         {{"category", make_str(category)}, {"needs", Value::small_int(needs)}});
  }
  if (name == "infix:<=>" || name == "infix:<:=>" || name == "infix:<::=>" || name == "infix:<~~>" ||
      name == "prefix:<|>") {
    fail(offset, "X::Syntax::Extension::SpecialForm", {{"category", make_str(category)}, {"opname", make_str(symbol)}});
  }
}

void UnitParser::parse_routine_body(OpenScope& open, Declarator declarator, std::string_view keyword,
                                    const std::string& name) {
  if (routine_type(keyword) == CoreType::Regex) return parse_regex_body(open.block, keyword, name);
  if (keyword != "sub" || !accept(";")) return parse_braces(open.block);
  const uint32_t offset = open.block->offset;
  if (name != "MAIN" || open.outer->outer != nullptr || (open.sub != nullptr && open.sub->proto != nullptr)) {
    const char* where = name != "MAIN"      ? "except on a MAIN sub"
                        : open.outer->outer ? "in a subscope"
                                            : "on a multi sub";
    fail(offset, "X::UnitScope::Invalid", {{"what", "sub"_sym->str}, {"where", make_str(where)}});
  }
  if ((std::exchange(has_unit_scoped_, true) || !packages_.empty()) && declarator != Declarator::Unit)
    fail(offset, "X::UnitScope::TooLate", {{"what", "sub"_sym->str}});
  parse_statements(open.block);
}

// Before its signature, so that it can call itself.
Variable* UnitParser::declare_sub(Symbol* name, Multiness multiness, uint32_t offset) {
  Variable* visible = find_lexical(name);
  if (visible != nullptr && visible->scope == scope()) {
    const bool extends = multiness == Multiness::Multi && visible->proto != nullptr;
    const bool defines_stub = multiness == Multiness::Only && visible->routine != nullptr && is_stub(visible->routine);
    if (extends || defines_stub) return visible;
    fail(offset, "X::Redeclaration", {{"symbol", make_str(name->text.substr(1))}, {"what", "routine"_sym->str}});
  }
  Variable* sub = scope()->by_name[name] = hidden_variable(scope(), Binding::ReadOnly, name);
  if (multiness != Multiness::Only) {
    Code* inherited = nullptr;
    if (multiness == Multiness::Multi && visible != nullptr && visible->proto != nullptr) {
      sub->outer_multi = visible;
      inherited = visible->proto;
    } else if (multiness == Multiness::Multi && visible != nullptr) {
      inherited = proto_of(visible);
    } else if (multiness == Multiness::Multi && visible == nullptr && !file_.is_core) {
      inherited = try_as<Code>(find_core_symbol(name).value_or(nil()));
    }
    sub->proto = heap::pin(make_proto(intern(name->text.substr(1)), CoreType::Sub, inherited));
  }
  register_operator(sub);
  claim_earlier_uses(sub);
  return sub;
}

void UnitParser::define_sub(Variable* sub, Function* function, Multiness multiness) {
  if (multiness == Multiness::Only) {
    sub->routine = function;
  } else if (multiness == Multiness::Multi) {
    sub->candidates.push_back(function);
    add_candidate(sub->proto, static_code(*function));
  } else {
    define_proto(sub->proto, function);
  }
}

void UnitParser::define_proto(Code* proto, Function* function) {
  proto->info->signature = function->info->signature;
  notes_of(proto->info) = notes_of(function->info);
  if (!only_dispatches(function)) proto->info->dispatcher->body = install_code(function).as<Code>();
}

}  // namespace katachi::frontend
