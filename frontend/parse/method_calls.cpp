// Method calls in all their forms.
#include <algorithm>
#include <set>

#include "frontend/parse/unit_parser.h"
#include "runtime/core/num/number.h"

namespace katachi::frontend {
namespace {

constexpr std::pair<std::string_view, ast::MacroKind> kMacros[] = {
    {"WHAT", ast::MacroKind::What}, {"HOW", ast::MacroKind::How},           {"WHO", ast::MacroKind::Who},
    {"VAR", ast::MacroKind::Var},   {"DEFINITE", ast::MacroKind::Definite}, {"REPR", ast::MacroKind::Repr}};

// Each pair is a class and one that it lets call its private methods.
std::set<std::pair<const Type*, const Type*>>& trusted() {
  static std::set<std::pair<const Type*, const Type*>> pairs;
  return pairs;
}

}  // namespace

void UnitParser::trust(const Type* owner, const Type* caller) { trusted().emplace(owner, caller); }

// At the dot.
Node* UnitParser::parse_dotted(Node* invocant) {
  const uint32_t offset = pos_++;
  if (accept("=")) {
    skip_space();
    return update(invocant, parse_method_call(make_node(Kind::Current, offset)), offset);
  }
  skip_unspace();
  if (Node* node = try_subscript(invocant)) return node;
  if (at(":<") || at(":«") || at(":[")) return parse_prefix_as_method(invocant);
  if (peek() == '!' && is_letter_at(pos_ + 1)) return parse_private_call(invocant);
  if (is_space_at(pos_) && !is_interpolating_) skip_space();
  if (is_one_of(peek(), "$\"'") && text_[pos_ - 1] != '.') fail_obsolete(offset, ". to concatenate strings", "~");
  if (const auto op = is_letter_at(pos_) ? std::nullopt : try_operator(Fixity::Postfix))
    return apply_unary(*op, invocant);
  return parse_method_call(invocant);
}

// .:<->
Node* UnitParser::parse_prefix_as_method(Node* invocant) {
  const uint32_t offset = pos_;
  return curry(call_node(routine(intern("&prefix" + parse_name_extensions()), offset), offset, {invocant}), 1, 1);
}

// After the dot.
Node* UnitParser::parse_method_call(Node* invocant) {
  const uint32_t offset = pos_;
  const auto with_first = [&](Node* callee, Nodes first) {
    const size_t position = first.size() + 1;
    for (Node* argument : parse_method_arguments(invocant)) first.push_back(argument);
    return curry(call_node(callee, offset, first), position, 1);
  };
  if (is_one_of(peek(), "+*")) {
    Node* must_exist = constant_node(make_bool(text_[pos_++] == '+'), offset);
    Node* name = is_letter_at(pos_) ? string_node(read_identifier(), offset) : parse_term();
    return with_first(core_routine("CALL_EVERY", offset), {name, must_exist});
  }
  if (accept("^")) {
    Node* name = is_letter_at(pos_) ? string_node(read_identifier(), offset) : try_quote();
    if (name == nullptr) fail_malformed("meta-method call");
    // The type of `*` is asked for, and not a function that asks.
    if (is_closure_of(invocant, CoreType::WhateverCode) && invocant->kind == Kind::Group)
      invocant = make_node(Kind::Block, offset, {invocant});
    return with_first(core_routine("META_CALL", offset), {name});
  }
  if (accept("&{")) {
    --pos_;
    return with_first(as_closure(parse_block(Topic::Optional)), {});
  }
  if (at("&fail") && identifier_at(pos_ + 1) == "fail" && accept("&fail"))
    return failing(parse_method_arguments(invocant), offset);
  const uint16_t flags = accept("?") ? ast::kMaybe : 0;
  if (is_one_of(peek(), "&$@")) return with_first(parse_variable(), {});
  if (Node* name = is_one_of(peek(), "\"'") || at("“") || at("‘") ? try_quote() : nullptr) {
    if (peek() != '(' && !at("\\"))
      fail_with(
          offset,
          "Quoted method name requires parenthesized arguments. If you meant to concatenate two strings, use '~'.");
    Node* call = make_node(Kind::IndirectCall, offset, parse_method_arguments(invocant), flags);
    if (name->kind == Kind::Constant) {
      call->kind = Kind::MethodCall;
      call->name = intern(name->value.as<Str>());
      return curry(call, 0, 1);
    }
    call->kids.insert(call->kids.begin(), name);
    return curry(call, 1, 1);
  }
  accept("::");
  const std::string_view name = read_long_name();
  if (name.empty()) fail_malformed("postfix call");
  if (const size_t split = name.rfind("::"); split != std::string_view::npos) {
    const std::string_view qualifier = name.substr(0, split);
    Variable* generic = find_lexical(intern(qualifier));
    const auto type = find_constant(qualifier);
    if (!type && generic == nullptr) fail_undeclared(qualifier, offset);
    return with_first(core_routine("QUALIFIED_CALL", offset),
                      {type ? constant_node(*type, offset) : variable_node(generic, offset),
                       string_node(name.substr(split + 2), offset)});
  }
  if (Node* macro = try_method_macro(name, invocant, offset)) {
    if (!accept("()") && peek() == '(') fail(offset, "X::Syntax::Argument::MOPMacro", {{"macro", make_str(name)}});
    return macro;
  }
  return parse_named_method_call(invocant, pos_ - name.size(), flags);
}

Node* UnitParser::try_method_macro(std::string_view name, Node* invocant, uint32_t offset) {
  const auto* macro = std::ranges::find(kMacros, name, [](auto& row) { return row.first; });
  if (macro == std::end(kMacros)) return nullptr;
  Node* node = make_node(Kind::Macro, offset, {invocant});
  node->macro = macro->second;
  return node;
}

// The name, which starts at `offset`, has been read.
Node* UnitParser::parse_named_method_call(Node* invocant, uint32_t offset, uint16_t flags) {
  std::string name(text_from(offset));
  if (at(":sym")) name += parse_name_extensions();
  if (invocant->kind == Kind::Itemise && invocant->name != nullptr) invocant = invocant->kids[0];
  Nodes arguments = parse_method_arguments(invocant);
  if (name == "EVAL") return curry(evaluation(name, arguments, offset), 1, 1);
  if ((name == "return" || name == "return-rw") && arguments.size() == 1)
    return returning(invocant, offset, name == "return" ? 0 : ast::kReturnsPlace);
  if (name == "fail" && arguments.size() == 1 && !is_whatever(invocant)) {
    Node* block = make_node(Kind::Block, offset);
    Node* subject = temporary(block, invocant);
    block->kids.push_back(make_node(Kind::If, offset,
                                    {core_call("IS_FAILING_CALL", offset, {subject}), failing({subject}, offset),
                                     method_node(name, offset, {subject})}));
    return block;
  }
  Node* call = method_node(name, offset, arguments);
  call->flags = flags;
  return curry(call, 0, 1);
}

// At the `!`.
Node* UnitParser::parse_private_call(Node* invocant) {
  const uint32_t offset = ++pos_;
  Type* owner = scope()->package;
  if (Node* quoted = is_letter_at(pos_) ? nullptr : try_quote(); quoted != nullptr && owner != nullptr) {
    Nodes arguments = parse_method_arguments(invocant);
    Node* method =
        core_call("META_CALL", offset,
                  {string_node("find_private_method", offset), type_node(own_class(offset), offset), quoted});
    return call_node(method, offset, arguments);
  }
  std::string_view name = read_long_name();
  if (const size_t split = name.rfind("::"); split != std::string_view::npos) {
    const auto type = find_constant(name.substr(0, split));
    if (!type) fail_undeclared(name.substr(0, split), offset);
    owner = type_of(*type);
    name.remove_prefix(split + 2);
    if (owner != scope()->package && !trusted().contains({owner, scope()->package})) {
      fail(offset, "X::Method::Private::Permission",
           {{"method", make_str(name)},
            {"source-package", owner->name->str},
            {"calling-package", current_package()->name->str}});
    }
  }
  if (owner == nullptr) fail(offset, "X::Method::Private::Unqualified", {{"method", make_str(name)}});
  Node* call = named_node(Kind::PrivateCall, intern(name), offset, parse_method_arguments(invocant));
  call->type = owner;
  if (package_ != nullptr && package_->type == owner && owner->kind == TypeKind::Class)
    package_->private_calls.push_back(call);
  return curry(call, 0, 1);
}

// With the invocant first.
Nodes UnitParser::parse_method_arguments(Node* invocant) {
  Nodes arguments{invocant};
  const auto add = [&](const Nodes& more) { arguments.insert(arguments.end(), more.begin(), more.end()); };
  if (!is_interpolating_) skip_unspace();
  if (peek() == '(') add(parse_parenthesised_arguments());
  if (is_interpolating_) return arguments;
  while (at_adverb()) add(as_arguments(parse_colon_pair()));
  if (peek() == ':' && (is_space_at(pos_ + 1) || is_one_of(peek(1), "{'\""))) {
    ++pos_;
    add(parse_list_arguments());
  }
  return arguments;
}

}  // namespace katachi::frontend
