// Lists of words: <a b>, qw and «a "b c"».
#include <algorithm>

#include "frontend/parse/unit_parser.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/parse.h"
#include "runtime/dispatch/call.h"

namespace katachi::frontend {

// One word alone is not a list.
Node* UnitParser::split_words(Node* text, bool allomorphs) {
  const uint32_t offset = text->offset;
  if (text->kind != Kind::Constant) {
    Node* words = method_node("words", offset, {text});
    if (allomorphs) words = method_node("map", offset, {words, core_routine("val", offset)});
    return word_or_list(method_node("List", offset, {words}));
  }
  const std::string all = to_utf8(text->value.as<Str>());
  ValueList words;
  for (size_t end = 0, begin = 0; (begin = all.find_first_not_of(kSpace, end)) != std::string::npos;) {
    end = std::min(all.find_first_of(kSpace, begin), all.size());
    const std::string_view word = std::string_view(all).substr(begin, end - begin);
    words.push_back(make_str(word));
    if (allomorphs && parse_number(word)) {
      words.set(words.size() - 1, decont(call(core_routine("val", offset)->value, {words.back()})));
    }
  }
  return constant_node(words.size() == 1 ? words[0] : Value(make_list(words)), offset);
}

// For words whose number is known only at run time.
Node* UnitParser::word_or_list(Node* words) {
  const uint32_t offset = words->offset;
  Node* block = make_node(Kind::Block, offset);
  Variable* all = temporary(block, words)->variable;
  const auto number = [&](int n) { return constant_node(Value::small_int(n), offset); };
  Node* is_single = core_call("infix:<==>", offset, {variable_node(all, offset), number(1)});
  Node* first = make_node(Kind::Index, offset, {variable_node(all, offset), number(0)});
  block->kids.push_back(make_node(Kind::If, offset, {is_single, first, variable_node(all, offset)}));
  return block;
}

Node* UnitParser::parse_angle_words(bool allomorphs) {
  const uint32_t first = ++pos_;
  Node* text = parse_quoted(kSingle, {"<", ">"});
  // <1/2> and <1+2i> are plain numbers.
  const std::string_view word = text_.substr(first, pos_ - first - 1);
  const bool is_complex = word.ends_with('i') && (word.find_first_of("+-", 1) != std::string_view::npos ||
                                                  word.find("−", 1) != std::string_view::npos);
  if (allomorphs && word.find_first_of(kSpace) == std::string_view::npos &&
      (is_complex || word.find('/') != std::string_view::npos)) {
    if (const std::optional<Value> number = parse_number(word)) return constant_node(*number, first);
  }
  return split_words(text, allomorphs);
}

// << a "b c" $d >>, after the opener.
Node* UnitParser::parse_protected_words(const QuoteStyle& style, const Delimiters& delimiters) {
  const uint32_t offset = pos_;
  Node* list = make_node(Kind::List, offset);
  const auto at_inner_quote = [&] {
    return is_one_of(peek(), "'\"") || at("‘") || at("’") || at("”") || at("“") || at("„") || at("‚") || at("｢");
  };
  for (;;) {
    while (is_space_at(pos_)) pos_ += code_point_at(pos_).size;
    if (peek() == '#') skip_space();
    if (at_end()) fail_with(offset, fmt::format("Couldn't find terminator {}", delimiters.close));
    if (accept(delimiters.close)) break;
    if (at_inner_quote() || at_adverb()) {
      Node* quoted = peek() == ':' ? parse_colon_pair() : try_quote();
      const bool may_be_number =
          style.allomorphs && quoted->kind == Kind::Constant && quoted->value.as<Str>()->size() > 0;
      list->kids.push_back(may_be_number ? constant_node(evaluate(core_call("val", offset, {quoted})), offset)
                                         : quoted);
    } else if (Node* part = try_interpolation(style, delimiters.close)) {
      Node* words = split_words(make_node(Kind::Interpolation, offset, {part}), style.allomorphs);
      list->kids.push_back(method_node("Slip", offset, {words}));
    } else {
      std::string word;
      do {
        const bool is_escape = style.escapes && accept("\\");
        is_escape ? parse_escape(word) : word.push_back(text_[pos_++]);
      } while (!at_end() && !is_one_of(peek(), kSpace) && !at(delimiters.close) && !at_inner_quote() &&
               !(style.scalars && is_one_of(peek(), "${")));
      list->kids.push_back(split_words(string_node(word, offset), style.allomorphs));
    }
  }
  if (std::ranges::count(list->kids, Kind::MethodCall, &Node::kind) != 0) return word_or_list(list);
  return make_node(Kind::Group, offset, {list->kids.size() == 1 ? list->kids[0] : list});
}

}  // namespace katachi::frontend
