// Statement lists, control statements and statement modifiers.
#include <algorithm>

#include "frontend/parse/unit_parser.h"

namespace katachi::frontend {
namespace {

constexpr std::string_view kModifiers[] = {"if", "unless", "with", "without", "when", "for", "while", "until", "given"};

// The flags of the If that a word introduces.
std::optional<uint16_t> condition_flags(std::string_view word) {
  if (word == "if") return 0;
  if (word == "unless") return ast::kNegated;
  if (word == "with") return ast::kTestsDefined;
  if (word == "without") return ast::kNegated | ast::kTestsDefined;
  return std::nullopt;
}

}  // namespace

void UnitParser::parse_statements(Node* block) {
  for (skip_space(); !at_end() && !is_one_of(peek(), "})]"); skip_space()) {
    if (accept(";")) continue;
    ++statement_count_;
    const bool is_handler = at_word("CATCH") || at_word("CONTROL");
    if (Node* statement = parse_statement()) block->kids.push_back(statement);
    if (is_handler) block->kids.push_back(constant_node(nil(), pos_));
    end_statement();
  }
}

void UnitParser::end_statement() {
  skip_space();
  if (at_end() || is_one_of(peek(), ";})]") || follows_line_ending_block()) return;
  if (peek() == '{') fail_confused("Unexpected block in infix position (missing statement control word before it?)");
  const size_t previous = text_.find_last_not_of(" \t\r\n", pos_ - 1);
  if (text_from(previous).find('\n') != std::string_view::npos) {
    pos_ = previous + 1;
    fail_confused("Two terms in a row across lines (missing semicolon or comma?)");
  }
  fail_confused(text_[previous] == '}' ? "Strange text after block (missing semicolon or comma?)"
                                       : "Two terms in a row");
}

// Null if it leaves nothing to do and has no value.
Node* UnitParser::parse_statement(bool runs_bare_block) {
  const Nested nested(*this);
  set_location(pos_);
  const std::string_view word = identifier_at(pos_);
  if (!word.empty() && peek(word.size()) == ':' && is_space_at(pos_ + word.size() + 1) && word != "self" &&
      !find_lexical(intern(word))) {
    pos_ += word.size() + 1;
    skip_space();
    labels_.emplace_back(intern(word), pos_);
    Node* statement = parse_statement();
    Node* loop = statement != nullptr && statement->name == "loop"_sym ? statement->kids.back() : statement;
    if (loop != nullptr && (loop->kind == Kind::Loop || loop->kind == Kind::For)) loop->label = labels_.back().first;
    labels_.pop_back();
    return statement;
  }
  const uint32_t offset = pos_;
  if (Node* statement = try_control_statement(); pos_ != offset) return statement;
  const Mark begin = mark();
  Node* expression = parse_expression();
  // A block with placeholders runs too, and lacks its arguments.
  if (runs_bare_block && !at_modifier() && text_[offset] == '{' && expression->kind == Kind::Closure &&
      expression->function->info->signature->min_positional > 0) {
    return call_node(expression, offset, {});
  }
  return parse_modifiers(runs_bare_block || at_modifier() ? inlined(expression, begin) : expression, begin);
}

Node* UnitParser::parse_valued_statement() {
  const uint32_t offset = pos_;
  Node* statement = parse_statement(false);
  if (statement == nullptr) return constant_node(nil(), offset);
  if (statement->name == "loop"_sym) statement->kids.back() = make_node(Kind::Do, offset, {statement->kids.back()});
  const bool is_loop = statement->kind == Kind::For || statement->kind == Kind::Loop;
  return is_loop || statement->kind == Kind::Block ? make_node(Kind::Do, offset, {statement}) : statement;
}

bool UnitParser::at_modifier() const {
  return std::ranges::any_of(kModifiers, [&](std::string_view word) { return at_word(word); });
}

Node* UnitParser::parse_modifiers(Node* statement, Mark begin) {
  // A block with a signature takes the modifier's value as its argument; anything else gets it as $_.
  const auto topicalised = [&](Mark end) {
    if (statement->kind == Kind::Closure && statement->function->info->type == CoreType::Block) {
      return statement->function->body;
    }
    Node* block = topic_block(begin, end, statement->offset);
    block->kids = {statement};
    return block;
  };
  for (bool has_condition = false;;) {
    skip_space();
    if (follows_line_ending_block() || !at_modifier()) return statement;
    const uint32_t offset = pos_;
    const Mark end = mark();
    const std::string_view word = read_identifier();
    const auto flags = condition_flags(word);
    const bool is_condition = flags || word == "when";
    if (is_condition && std::exchange(has_condition, true))
      fail(offset, "X::Syntax::Missing", {{"what", "semicolon"_sym->str}});
    if (!is_condition && word != "given" && statement->kind == Kind::Do && statement->name == "do"_sym) {
      fail_obsolete(offset, fmt::format("do...{}", word), "repeat...while or repeat...until");
    }
    Node* value = parse_condition();
    if (is_condition) {
      if (!flags) value = topic_test(value);
      const bool takes_condition = statement->kind == Kind::Closure &&
                                   statement->function->info->type == CoreType::Block &&
                                   text_[statement->offset] == '{';
      Node* body = takes_condition || (flags && (*flags & ast::kTestsDefined) != 0) ? topicalised(end) : statement;
      statement = make_node(Kind::If, offset, {value, body}, flags.value_or(0));
    } else if (word == "for" || word == "given") {
      return make_node(word == "for" ? Kind::For : Kind::Given, offset, {value, topicalised(end)});
    } else {
      return make_node(Kind::Loop, offset, {value, statement, nullptr}, word == "until" ? ast::kNegated : 0);
    }
    statement->kids.push_back(nullptr);
  }
}

// Consumes nothing unless there is one.
Node* UnitParser::try_control_statement() {
  const uint32_t offset = pos_;
  const std::string_view word = identifier_at(pos_);
  if (word.empty() || !at_word(word)) return nullptr;
  if (peek(word.size()) == '(') {
    if (std::ranges::count(kModifiers, word) == 0 || sub_uses_.contains(intern(fmt::format("&{}", word))) ||
        find_lexical(intern(fmt::format("&{}", word))))
      return nullptr;
    fail_because(make_exception("X::Syntax::KeywordAsFunction", {{"word", make_str(word)}}), "X::Syntax::Malformed",
                 word);
  }
  pos_ += word.size();
  if (const auto flags = condition_flags(word)) return parse_if(offset, *flags);
  if (word == "while" || word == "until") return parse_while(offset, word == "until" ? ast::kNegated : 0);
  if (word == "repeat") return parse_repeat(offset);
  if (word == "loop") return parse_loop(offset);
  if (word == "for" || word == "given") {
    Node* value = parse_condition();
    const Node* inside = value->kind == Kind::Group ? value->kids[0] : value;
    if (word == "for" && inside->name == ";"_sym &&
        (inside->kids.size() == 3 || text_from(offset).find(";;") != std::string_view::npos)) {
      fail_obsolete(offset, R"x(C-style "for (;;)" loop)x", R"x("loop (;;)")x");
    }
    return make_node(word == "for" ? Kind::For : Kind::Given, offset, {value, parse_control_block(Topic::Required)});
  }
  if (word == "when" || word == "default") {
    Node* test = word == "when" ? topic_test(parse_condition()) : nullptr;
    skip_space();
    if (!at("->")) return make_node(Kind::When, offset, {test, parse_when_block()});
    Node* subject = topic(offset);
    Node* given = make_node(Kind::Given, offset, {subject, parse_control_block(Topic::Outer)});
    return make_node(Kind::When, offset, {test, make_node(Kind::Block, offset, {given})});
  }
  if (word == "CATCH") return parse_handler(offset, ast::PhaserKind::Catch);
  if (word == "CONTROL") return parse_handler(offset, ast::PhaserKind::Control);
  if (word == "use" || word == "no" || word == "need" || word == "import") {
    parse_use(word);
    return nullptr;
  }
  if (word == "also" && package_ != nullptr) {
    apply_package_traits(package_->type, parse_traits(), package_->type->name->text);
    return nullptr;
  }
  if (word == "trusts" && package_ != nullptr) {
    skip_space();
    trust(package_->type, known_type(parse_type(), offset, "trusts"));
    return nullptr;
  }
  pos_ = offset;
  if (word == "else" || word == "elsif" || word == "orwith")
    fail_confused(fmt::format("'{}' must follow an 'if'", word));
  return nullptr;
}

// &?BLOCK in it means the block that it is a case of.
Node* UnitParser::parse_when_block() {
  Node* body = parse_plain_block();
  if (own_blocks_.erase(body) != 0) own_block(body->offset);
  return body;
}

Node* UnitParser::parse_condition() {
  skip_space();
  return parse_expression();
}

// Iterative, since a ladder of `elsif` is not nesting.
Node* UnitParser::parse_if(uint32_t offset, uint16_t flags) {
  Node* first = nullptr;
  for (Node** slot = &first;;) {
    const Topic topic = (flags & ast::kTestsDefined) != 0 ? Topic::Required : Topic::Outer;
    Node* condition = parse_condition();
    Node* node = *slot = make_node(Kind::If, offset, {condition, parse_control_block(topic), nullptr}, flags);
    slot = &node->kids[2];
    skip_space();
    offset = pos_;
    if (at_word("elseif")) fail(offset, "X::Syntax::Malformed::Elsif", {{"what", "elseif"_sym->str}});
    if (!at_word("else") && !at_word("elsif") && !at_word("orwith")) return first;
    if ((flags & ast::kNegated) != 0) {
      fail(offset, topic == Topic::Outer ? "X::Syntax::UnlessElse" : "X::Syntax::WithoutElse",
           {{"keyword", make_str(identifier_at(pos_))}});
    }
    const std::string_view word = read_identifier();
    if (word == "else") {
      skip_space();
      if (at_word("if")) fail(offset, "X::Syntax::Malformed::Elsif");
      *slot = parse_control_block(topic);
      return first;
    }
    flags = word == "orwith" ? ast::kTestsDefined : 0;
  }
}

Node* UnitParser::parse_while(uint32_t offset, uint16_t flags) {
  Node* condition = parse_condition();
  return make_node(Kind::Loop, offset, {condition, parse_block(Topic::Outer), nullptr}, flags);
}

Node* UnitParser::parse_repeat(uint32_t offset) {
  skip_space();
  Node* body = at_word("while") || at_word("until") ? nullptr : parse_block(Topic::Outer);
  skip_space();
  if (!at_word("while") && !at_word("until")) fail_missing(R"("while" or "until")");
  const uint16_t flags = ast::kTestsAfter | (read_identifier() == "until" ? ast::kNegated : 0);
  return body ? make_node(Kind::Loop, offset, {parse_condition(), body, nullptr}, flags) : parse_while(offset, flags);
}

Node* UnitParser::parse_loop(uint32_t offset) {
  std::array<Node*, 3> parts{};
  skip_space();
  if (accept("(")) {
    for (size_t i = 0; i < parts.size(); ++i) {
      skip_space();
      if (!is_one_of(peek(), ";)")) parts[i] = parse_expression();
      skip_space();
      if (!accept(i + 1 < parts.size() ? ";" : ")"))
        fail_malformed("loop spec (expected 3 semicolon-separated expressions)");
    }
  }
  Node* loop = make_node(Kind::Loop, offset, {parts[1], parse_plain_block(), parts[2]});
  return parts[0] ? named_node(Kind::Block, "loop"_sym, offset, {parts[0], loop}) : loop;
}

}  // namespace katachi::frontend
