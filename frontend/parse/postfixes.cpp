// What follows a term with no space between: subscripts, calls and postfix operators.
#include <algorithm>
#include <set>

#include "frontend/parse/standard_names.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/num/number.h"
#include "runtime/core/num/parse.h"

namespace katachi::frontend {
namespace {

constexpr std::pair<std::string_view, ast::MacroKind> kMacros[] = {
    {"WHAT", ast::MacroKind::What}, {"HOW", ast::MacroKind::How},           {"WHO", ast::MacroKind::Who},
    {"VAR", ast::MacroKind::Var},   {"DEFINITE", ast::MacroKind::Definite}, {"REPR", ast::MacroKind::Repr}};

constexpr std::u32string_view kSuperscripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹";

// Each pair is a class and one that it lets call its private methods.
std::set<std::pair<const Type*, const Type*>>& trusted() {
  static std::set<std::pair<const Type*, const Type*>> pairs;
  return pairs;
}

bool may_vivify(const Symbol* method) {
  return method == "push"_sym || method == "append"_sym || method == "unshift"_sym || method == "prepend"_sym;
}

bool is_plain_value(const Node* node) { return node->kind == Kind::Constant || node->kind == Kind::Variable; }

}  // namespace

void UnitParser::trust(const Type* owner, const Type* caller) { trusted().emplace(owner, caller); }

Node* UnitParser::parse_postfixes(Node* term) {
  while (!follows_space()) {
    skip_unspace();
    Node* next = try_postfix(term);
    if (next == nullptr) break;
    term = next;
  }
  return term;
}

Node* UnitParser::try_postfix(Node* term) {
  if (is_one_of(peek(), " \n;,)]}") || (closer_ != nullptr && at(*closer_))) return nullptr;
  if (term->kind == Kind::Itemise && term->name != nullptr && is_one_of(peek(), "[{<")) term = term->kids[0];
  const uint32_t offset = pos_;
  if (const UserOperator* found = try_user_operator(Fixity::Postcircumfix)) {
    const UserOperator brackets = *found;
    if (!is_one_of(brackets.spelling[0], "[{(<")) {
      return call_node(routine(brackets.routine_name, offset), offset,
                       {term, parse_semilist(brackets.closer, "subscript")});
    }
    pos_ = offset;
  }
  if (Node* node = try_hyper_postfix(term)) return node;
  if (Node* node = try_subscript(term)) return node;
  if (peek() == '.' && peek(1) != '.') return parse_dotted(term);
  if (at("->") && (is_letter_at(pos_ + 2) || is_one_of(peek(2), "([{")) && !find_lexical("&postfix:<->>"_sym) &&
      !find_lexical("&infix:<->>"_sym)) {
    fail_obsolete(offset, "-> as postfix", "either . to call a method, or whitespace to delimit a pointy block");
  }
  if (at("!\"") || at("!'")) return parse_private_call(term);
  if (peek() == '!' && is_letter_at(pos_ + 1)) {
    // As in `$a!eq$b`, or a declared postfix `!`.
    const bool is_infix = try_infix().has_value() && !is_word_character_at(pos_) && !is_one_of(peek(), "(-:");
    pos_ = offset;
    if (!is_infix || (term->kind == Kind::Variable && term->variable == find_lexical("self"_sym)))
      return parse_private_call(term);
  }
  if (Node* node = try_superscript(term)) return node;
  const std::optional<Operator> op = at("-->") ? std::nullopt : try_operator(Fixity::Postfix);
  if (!op) return nullptr;
  // A declared postfix gives way to a longer infix, as `!` does to `!=`.
  const uint32_t end = std::exchange(pos_, offset);
  if (op->form != Form::Increment && try_operator(Fixity::Infix) && pos_ > end) {
    pos_ = offset;
    return nullptr;
  }
  pos_ = end;
  return apply_unary(*op, term);
}

Node* UnitParser::try_hyper_postfix(Node* term) {
  const uint32_t offset = pos_;
  if (!at("»") && !at(">>") && !at(".»") && !at(".>>")) return nullptr;
  const bool is_infix = try_hyper_infix().has_value();
  pos_ = offset;
  if (is_infix) return nullptr;
  accept(".");
  pos_ += 2;
  skip_unspace();
  Node* block = make_node(Kind::Block, offset);
  block->scope = new_inner_scope();
  Variable* element = hidden_variable(block->scope, Binding::Raw);
  add_raw_parameter(block, element);
  Node* operation = try_postfix(variable_node(element, offset));
  if (operation == nullptr) {
    pos_ = offset;
    return nullptr;
  }
  block->kids = {operation};
  if (operation->kind == Kind::MethodCall && !operation->name->takes_places && !may_vivify(operation->name)) {
    // Taking each element's container would upgrade it for good.
    element->binding = Binding::ReadOnly;
    block->signature->parameters[0] = {.name = element->name, .sigil = '$'};
  }
  const bool is_subscript = operation->kind == Kind::Index || operation->kind == Kind::Key;
  const bool is_method = operation->kind == Kind::MethodCall;
  // Arguments are evaluated once, and not for each element.
  Node* prelude = make_node(Kind::Block, offset);
  for (Node*& argument : std::span(operation->kids).subspan(is_subscript || is_method ? 1 : operation->kids.size())) {
    Node*& value = argument->kind == Kind::Named || argument->kind == Kind::Flatten ? argument->kids[0] : argument;
    if (!is_plain_value(value) && value->kind != Kind::Closure) value = temporary(prelude, value);
  }
  Node* whole = hyper_unary(term, block, is_subscript || (is_method && is_nodal_method(operation->name->text)));
  if (prelude->kids.empty()) return whole;
  Node*& result = whole->kind == Kind::Closure ? whole->function->body->kids[0] : whole;
  prelude->kids.push_back(result);
  result = prelude;
  return whole;
}

Node* UnitParser::try_subscript(Node* term) {
  const uint32_t offset = pos_;
  if (peek() == '(') return call_node(term, offset, parse_parenthesised_arguments());
  if (accept("[")) return subscript(Kind::Index, term, parse_semilist("]", "subscript"), offset);
  if (accept("{")) return subscript(Kind::Key, term, parse_semilist("}", "subscript"), offset);
  if (accept("<>")) return subscript(Kind::Key, term, named_node(Kind::List, ";"_sym, offset), offset);
  if (at("<<") || at("«")) {
    const bool is_infix = try_hyper_infix().has_value();
    pos_ = offset;
    return is_infix ? nullptr : subscript(Kind::Key, term, try_quote(), offset);
  }
  if (peek() != '<') return nullptr;
  if (!is_angle_closed(pos_) && !is_space_at(pos_ + 1)) {
    fail_confused("Whitespace required before < operator");
  }
  return subscript(Kind::Key, term, parse_angle_words(false), offset);
}

Node* UnitParser::subscript(Kind kind, Node* base, Node* index, uint32_t offset) {
  if (kind == Kind::Index) refuse_negative_index(index);
  const bool is_semilist = index->name == ";"_sym;
  Node* node = nullptr;
  size_t base_position = 0;
  if (is_semilist && index->kids.empty()) {
    node = named_node(Kind::Decont, kind == Kind::Index ? "[]"_sym : "{}"_sym, offset, {base});
  } else if (is_semilist) {
    node = core_call(kind == Kind::Index ? "postcircumfix:<[; ]>" : "postcircumfix:<{; }>", offset, {base, index});
    if (kind == Kind::Index) node->label = "[;]"_sym;
    base_position = 1;
  } else if (Symbol* name = kind == Kind::Index ? "&postcircumfix:<[ ]>"_sym : "&postcircumfix:<{ }>"_sym;
             find_lexical(name) != nullptr) {
    node = call_node(routine(name, offset), offset, {base, index});
    base_position = 1;
  } else {
    node = make_node(kind, offset, {base, index});
  }
  node = curry(node, base_position, 1);
  if (is_interpolating_) return node;
  // Adverbs go to a subscript before any operator around it.
  for (skip_space(); at_adverb(); skip_space()) add_adverb(node);
  return node;
}

Node* UnitParser::try_superscript(Node* term) {
  const uint32_t offset = pos_;
  if (static_cast<uint8_t>(peek()) < 0x80) return nullptr;
  std::string digits = accept("⁻") || accept("¯") ? "-" : "";
  if (digits.empty()) accept("⁺");
  const uint32_t first = pos_;
  for (size_t digit = 0; (digit = kSuperscripts.find(code_point_at(pos_).value)) != std::u32string_view::npos;) {
    digits += static_cast<char>('0' + digit);
    pos_ += code_point_at(pos_).size;
  }
  const std::optional<Value> power = pos_ == first ? std::nullopt : parse_number(digits);
  if (!power) {
    pos_ = offset;
    return nullptr;
  }
  return curry(core_call("infix:<**>", offset, {term, constant_node(*power, offset)}), 1, 1);
}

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
