// Words that look like calls and are syntax: statement prefixes, phasers and control flow.
#include <algorithm>

#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"

namespace katachi::frontend {

// The word has been read.
Node* UnitParser::try_keyword_term(std::string_view word, uint32_t offset) {
  if (Node* node = try_control_call(word, offset)) return node;
  if (Node* node = try_declaration(word, Declarator::None, {})) return node;
  if (word == "require") return parse_require(offset);
  if (peek() == '(') return nullptr;
  if (Node* node = try_statement_prefix(word, offset)) return node;
  if (Node* node = try_phaser(word, offset)) return node;
  if (word == "macro" || word == "quasi") fail_unimplemented(offset, "A macro");
  return nullptr;
}

// Always a Block.
Node* UnitParser::parse_block_or_statement() {
  skip_space();
  if (peek() == '{') return parse_plain_block();
  const uint32_t offset = pos_;
  if (at_end() || is_one_of(peek(), ";})]")) fail_missing("block or statement");
  return make_node(Kind::Block, offset, {parse_valued_statement()});
}

Node* UnitParser::try_statement_prefix(std::string_view word, uint32_t offset) {
  const auto valued = [&] { return make_node(Kind::Do, offset, {parse_block_or_statement()}); };
  if (word == "do") {
    skip_space();
    Symbol* name = peek() == '{' ? "do"_sym : nullptr;
    return named_node(Kind::Do, name, offset, {parse_block_or_statement()});
  }
  if (word == "try") {
    Node* body = parse_block_or_statement();
    return make_node(Kind::Try, offset, {body, special_variable("$!"_sym, offset)});
  }
  if (word == "gather") {
    Node* body = parse_block_or_statement();
    if (body->kids.size() == 1 && body->kids[0]->kind == Kind::Do) body->kids[0] = body->kids[0]->kids[0];
    // So that a final loop does not collect its values.
    body->kids.push_back(constant_node(nil(), offset));
    return core_call("GATHER", offset, {closure_node(make_function(body, CoreType::Block))});
  }
  if (word == "lazy") return lazily(parse_block_or_statement());
  if (word == "eager") return method_node(word, offset, {valued()});
  // Running in order on one thread is one of the schedules that these allow.
  if (word == "hyper" || word == "race") return valued();
  if (word == "sink") return make_node(Kind::Block, offset, {parse_block_or_statement(), constant_node(nil(), offset)});
  if (word == "quietly") return quietly(valued());
  if (word == "whenever") {
    parse_condition();
    parse_block(Topic::Required);
    return unimplemented_when_run(offset, "Concurrency ('whenever')");
  }
  if (word == "start" || word == "react" || word == "supply" || word == "QUIT" || word == "CLOSE") {
    parse_block_or_statement();
    return unimplemented_when_run(offset, fmt::format("Concurrency ('{}')", word));
  }
  if (word == "once") return make_node(Kind::Decont, offset, {once(valued())});
  return nullptr;
}

Node* UnitParser::once(Node* body) {
  Variable* result = hidden_variable(scope(), Binding::Own);
  result->is_state = true;
  return assignment(variable_node(result, body->offset, ast::kDeclares), body, body->offset, ast::kInitialiser);
}

// As { CONTROL { when CX::Warn { .resume } }; body }
Node* UnitParser::quietly(Node* body) {
  const uint32_t offset = body->offset;
  Node* handling = topic_block(mark(), mark(), offset);
  const auto exception = [&] { return variable_node(handling->params[0].variable, offset); };
  Node* resume = make_node(Kind::Block, offset, {method_node("resume", offset, {exception()})});
  handling->kids = {
      make_node(Kind::When, offset, {match_test(exception(), core_constant("CX::Warn", offset), mark()), resume})};
  Function* handler = make_function(handling, CoreType::Block);
  handler->is_handler = true;
  Node* block = make_node(Kind::Block, offset, {body});
  block->scope = new_inner_scope();
  block->scope->phasers.push_back({ast::PhaserKind::Control, closure_node(handler)});
  return block;
}

// A loop runs only as far as its values are asked for.
Node* UnitParser::lazily(Node* statement) {
  const uint32_t offset = statement->offset;
  Node* loop = statement;
  while ((loop->kind == Kind::Block || loop->kind == Kind::Do) && !loop->kids.empty() && loop->scope == nullptr)
    loop = loop->kids.back();
  if (loop->kind == Kind::For && loop->label == nullptr) {
    Node* body = closure_node(make_function(loop->kids[1], CoreType::Block));
    *loop = *method_node("map", offset, {loop->kids[0], body});
  } else if (loop->kind == Kind::Loop && loop->kids[1]->params.empty()) {
    loop->kids[1] =
        make_node(Kind::Block, offset, {core_call("take", offset, {loop->kids[1]}), constant_node(nil(), offset)});
    statement->kids.push_back(constant_node(nil(), offset));
    statement = core_call("GATHER", offset, {closure_node(make_function(statement, CoreType::Block))});
  }
  return method_node("lazy", offset, {make_node(Kind::Do, offset, {statement})});
}

Node* UnitParser::parse_loop_control(std::string_view word, uint32_t offset) {
  Node* node = make_node(Kind::LoopControl, offset);
  node->control = word == "next" ? ast::Control::Next : word == "last" ? ast::Control::Last : ast::Control::Redo;
  Node* label = parse_optional_value();
  if (label == nullptr) return node;
  if (ungrouped(label)->kind != Kind::MethodCall || ungrouped(label)->label == nullptr)
    return method_node(word, offset, {label});
  node->label = ungrouped(label)->label;
  return node;
}

Node* UnitParser::returning(Node* value, uint32_t offset, uint16_t flags) {
  const OpenScope* routine = open_;
  while (routine->topic != Topic::Own && routine->outer != nullptr) routine = routine->outer;
  if (value != nullptr && routine->has_constant_result &&
      !(value->kind == Kind::Constant && value->value.is(notes_of(routine->block->signature).constant_result))) {
    fail_with(offset,
              fmt::format("No return arguments allowed when return value {} is already specified in the signature",
                          to_utf8(to_raku(notes_of(routine->block->signature).constant_result))));
  }
  return make_node(Kind::Return, offset, {checked_result(*routine, value)}, flags);
}

Node* UnitParser::failing(const Nodes& arguments, uint32_t offset) {
  return make_node(Kind::Return, offset, {core_call("FAILURE", offset, arguments)}, ast::kFails);
}

Node* UnitParser::parse_optional_value() {
  if (accept("()")) return nullptr;
  if (peek() == '(') return parse_term();
  skip_space();
  return follows_space() && at_term() ? parse_expression(precedence::kListPrefix) : nullptr;
}

Node* UnitParser::try_control_call(std::string_view word, uint32_t offset) {
  if (word == "self") return self(offset, "");
  if (word == "return" || word == "return-rw")
    return returning(parse_optional_value(), offset, word == "return" ? 0 : ast::kReturnsPlace);
  if (word == "fail") return failing(parse_arguments(), offset);
  if (word == "next" || word == "last" || word == "redo") return parse_loop_control(word, offset);
  if (word == "WHAT" || word == "HOW" || word == "WHO" || word == "VAR" || word == "DEFINITE") {
    const Nodes arguments = parse_arguments();
    if (arguments.size() != 1) fail(offset, "X::Syntax::Argument::MOPMacro", {{"macro", make_str(word)}});
    return try_method_macro(word, arguments[0], offset);
  }
  if (word == "succeed") return make_node(Kind::Succeed, offset, {parse_optional_value()});
  if (word == "proceed" || word == "callsame" || word == "nextsame") {
    accept("()");
    return make_node(word == "proceed" ? Kind::Proceed : Kind::Defer, offset, {},
                     word == "nextsame" ? ast::kReturns : 0);
  }
  if (word == "callwith" || word == "nextwith") {
    const uint16_t flags = ast::kWithArguments | (word == "nextwith" ? ast::kReturns : 0);
    return make_node(Kind::Defer, offset, parse_arguments(), flags);
  }
  if (word == "make" && find_lexical("&make"_sym) == nullptr) {
    Nodes arguments = parse_arguments();
    arguments.insert(arguments.begin(), special_variable("$/"_sym, offset));
    return method_node(word, offset, arguments);
  }
  if (word == "nextcallee" || word == "lastcall") {
    accept("()");
    return make_node(Kind::NextCallee, offset, {}, word == "lastcall" ? ast::kReturns : 0);
  }
  if (word == "samewith") return make_node(Kind::Redispatch, offset, parse_arguments());
  if (word == "EVAL" || word == "EVALFILE") return evaluation(word, parse_arguments(), offset);
  if (word == "now" || word == "time" || word == "rand") {
    if (word == "rand" && (peek() == '(' || (peek() == ' ' && (is_digit(peek(1)) || peek(1) == '$')))) {
      fail_obsolete(offset, at("()") ? "rand()" : "rand(N)",
                    at("()") ? "rand" : "N.rand for Num or (^N).pick for Int result");
    }
    accept("()");
    return core_call(word, offset, {});
  }
  return nullptr;
}

// The code sees the lexicals here, unless it is given a context.
Node* UnitParser::evaluation(std::string_view routine, Nodes arguments, uint32_t offset) {
  const auto is_context = [](const Node* node) { return node->kind == Kind::Named && node->name == "context"_sym; };
  if (std::ranges::none_of(arguments, is_context)) {
    arguments.push_back(named_node(Kind::Named, "context"_sym, offset, {pad(scope(), offset)}));
  }
  return core_call(routine, offset, arguments);
}

// `...`, `!!!` and `???`. The node is named for the first, which marks a routine as a stub.
Node* UnitParser::parse_stub() {
  const uint32_t offset = pos_;
  const char symbol = peek();
  pos_ += 3;
  Node* message = parse_optional_value();
  if (message == nullptr) message = string_node("Stub code executed", offset);
  Node* node = nullptr;
  if (symbol == '?') {
    node = core_call("warn", offset, {message});
  } else {
    Node* type = core_constant("X::StubCode", offset);
    Node* exception = method_node("new", offset, {type, named_node(Kind::Named, "message"_sym, offset, {message})});
    node = symbol == '!' ? core_call("die", offset, {exception}) : failing({exception}, offset);
  }
  return named_node(Kind::Group, "..."_sym, offset, {node});
}

}  // namespace katachi::frontend
