// The methods of strings that look for a regex, and those that look for a regex or a string in the same way.
// Roast: S05-substitution/, S32-str/{comb,split,contains}.t
#include <algorithm>

#include "runtime/control/errors.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/range.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/match/selection.h"
#include "runtime/core/str/grapheme.h"
#include "runtime/core/str/limit.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"
#include "runtime/dispatch/signature.h"

namespace katachi {
namespace {

using regex::MatchVariable;
using regex::Search;
using regex::Selection;

Str* part(Str* text, int64_t from, int64_t to) { return substring(text, from, std::max<int64_t>(0, to - from)); }

template <class Take>
void take_adverbs(Arguments arguments, const char* method, Take take) {
  for (size_t i = 0; i < arguments.shape->names.size(); ++i) {
    const Symbol* name = arguments.shape->names[i];
    if (!take(name, decont(arguments.values[arguments.shape->positional + i]))) {
      throw_message(fmt::format("Unexpected named argument '{}' passed to {}", name->text, method));
    }
  }
}

Value result_of(const Selection& selection, const ValueList& matches) {
  return selection.is_plural() ? Value(make_list(matches)) : matches.empty() ? nil() : matches[0];
}

Value match(Value self, Value pattern, Arguments arguments) {
  const MatchVariable variable;
  Selection selection;
  bool as_text = false;
  take_adverbs(arguments, "match", [&](const Symbol* name, Value value) {
    as_text |= name == "as"_sym && is_a(value, CoreType::Str);
    return name == "as"_sym || selection.take(name, value);
  });
  if (!selection.nth.is_hole() && repr_of(selection.nth) == Repr::Junction)
    throw_not_implemented("A Junction for :nth");
  if (is_type_object(pattern)) throw_message("Cannot match against an undefined pattern");
  ValueList matches;
  selection.run(Search::make(pattern, self), variable, true,
                [&](Match* found) { matches.push_back(as_text ? Value(regex::matched_text(found)) : found); });
  return variable.set(result_of(selection, matches));
}

class Substitution {
 public:
  Substitution(Value pattern, std::optional<Value> replacement, Arguments arguments)
      : pattern_(pattern), replacement_(replacement.value_or(""_sym->str)) {
    take_adverbs(arguments, "subst", [&](const Symbol* name, Value value) {
      bool* flag = name == "ii"_sym || name == "samecase"_sym    ? &keeps_case_
                   : name == "mm"_sym || name == "samemark"_sym  ? &keeps_marks_
                   : name == "ss"_sym || name == "samespace"_sym ? &keeps_space_
                                                                 : nullptr;
      if (flag != nullptr) *flag = truthy(value);
      return flag != nullptr || selection_.take(name, value);
    });
    if (selection_.overlaps || selection_.is_exhaustive) {
      throw_typed("X::Str::Subst::Adverb",
                  {{"name", make_str(selection_.overlaps ? "ov" : "ex")}, {"got", make_bool(true)}});
    }
  }

  Str* apply(Value topic, bool needs_result) {
    Search* search = Search::make(pattern_, topic);
    const auto* code = try_as<Code>(replacement_);
    const bool takes_match = code != nullptr && code->info->signature->max_positional > 0;
    const bool sets_variable = variable_.exists() && (code != nullptr || search->regex || needs_result);
    const bool needs_matches = needs_result || takes_match || sets_variable;
    ValueList pieces;
    int64_t copied = 0;
    selection_.run(search, variable_, needs_matches, [&](Match* found) {
      const auto [from, to] = found ? std::pair<int64_t, int64_t>(found->from, found->to) : search->span();
      if (needs_matches) matches_.push_back(found);
      if (code != nullptr && sets_variable) variable_.set(found);
      const Value text = code == nullptr ? replacement_ : to_str(takes_match ? call(code, {found}) : call(code, {}));
      if (from > copied) pieces.push_back(part(search->subject(), copied, from));
      pieces.push_back(
          keeps_case_ || keeps_marks_ || keeps_space_ ? styled(to_str(text), part(search->subject(), from, to)) : text);
      copied = to;
    });
    if (sets_variable) variable_.set(result());
    if (pieces.empty()) return plain_str(search->subject());
    pieces.push_back(part(search->subject(), copied, search->subject()->length));
    return concatenate(pieces);
  }

  Value result() const { return result_of(selection_, matches_); }
  bool has_matched() const { return !matches_.empty(); }

 private:
  // Words and the space between them, starting with a word that may be empty.
  static void split_at_space(Str* text, ValueList& parts) {
    for (int64_t at = 0; parts.empty() || at < text->length;) {
      const int64_t from = at;
      while (at < text->length && is_space(text->at(at)) == (parts.size() % 2 == 1)) ++at;
      parts.push_back(part(text, from, at));
    }
  }

  Value like(Value text, Value model) const {
    if (keeps_case_) text = call_method("samecase"_sym, {text, model});
    return keeps_marks_ ? call_method("samemark"_sym, {text, model}) : text;
  }

  // Word by word, if the regex treats space as significant.
  Value styled(Str* text, Str* model) const {
    const Code* code = try_as<Code>(pattern_);
    if (!keeps_space_ && (code == nullptr || !code->info->regex || !code->info->regex->is_spaced))
      return like(text, model);
    ValueList parts;
    ValueList models;
    split_at_space(text, parts);
    split_at_space(model, models);
    for (size_t i = 0; i < parts.size(); ++i) {
      if (i % 2 == 0) parts.set(i, like(parts[i], models[std::min(i, (models.size() - 1) & ~size_t{1})]));
      if (i % 2 == 1 && keeps_space_ && i < models.size()) parts.set(i, models[i]);
    }
    return concatenate(parts);
  }

  const MatchVariable variable_;
  Value pattern_;
  Value replacement_;
  Selection selection_;
  ValueList matches_;
  bool keeps_case_ = false;
  bool keeps_marks_ = false;
  bool keeps_space_ = false;
};

Str* subst(Value self, Value pattern, std::optional<Value> replacement, Arguments arguments) {
  return Substitution(pattern, replacement, arguments).apply(self, false);
}

Value subst_mutate(Raw self, Value pattern, std::optional<Value> replacement, Arguments arguments) {
  Substitution substitution(pattern, replacement, arguments);
  Str* changed = substitution.apply(decont(self.value), true);
  if (substitution.has_matched()) assign(self.value, changed);
  return substitution.result();
}

struct Combing : Iterator {
  Field<Search> search;
  Count position;
  Count remaining;
  Count gives_matches;

  Value pull(Want /*want*/) {
    if (remaining <= 0 || !search->find(position)) {
      remaining = 0;
      return Value::end();
    }
    remaining -= 1;
    position = search->resume_position();
    if (gives_matches != 0) return search->match();
    const auto [from, to] = search->span();
    return part(search->subject(), from, to);
  }
};

Seq* comb(Value self, Value pattern, std::optional<Value> limit, bool gives_matches) {
  auto* combing = make_iterator<Combing>();
  combing->search.set(combing, Search::make(pattern, self));
  combing->remaining = limit_from(limit);
  combing->gives_matches = gives_matches ? 1 : 0;
  return make_seq(combing);
}

Seq* split(Value self, Value pattern, std::optional<Value> given_limit, bool v, bool k, bool kv, bool p,
           bool skips_empty) {
  if (int{v} + int{k} + int{kv} + int{p} > 1) throw_message("split takes only one of :v, :k, :kv and :p");
  Search* search = Search::make(pattern, self);
  List* pieces = make_list({});
  int64_t copied = 0;
  const auto add_up_to = [&](int64_t end) {
    if (end > copied || !skips_empty) append_element(pieces, part(search->subject(), copied, end));
  };
  int64_t limit = limit_from(given_limit);
  if (limit <= 0) return make_seq_of(pieces);
  for (int64_t position = 0; --limit > 0 && search->find(position); position = search->resume_position()) {
    const auto [from, to] = search->span();
    add_up_to(from);
    copied = to;
    if (k || kv) append_element(pieces, Value::small_int(0));
    if (v || kv) append_element(pieces, search->match());
    if (p) append_element(pieces, make_pair(Value::small_int(0), search->match()));
  }
  add_up_to(search->subject()->length);
  return make_seq_of(pieces);
}

bool contains(Value self, Value pattern, std::optional<int64_t> position) {
  if (position.value_or(0) < 0)
    throw_message(fmt::format("Position in calling 'contains' out of range. Is: {}", position.value_or(0)));
  return Search::make(pattern, self)->find(position.value_or(0));
}

constexpr Row kMethods[] = {
    {"match", "(Any: $pattern, *%)", native<match>},
    {"subst", "(Cool: $pattern, $replacement?, *%)", native<subst>},
    {"subst-mutate", "(Cool \\self: $pattern, $replacement?, *%)", native<subst_mutate>},
    {"comb", "(Cool: Regex:D $pattern, $limit?, :$match)", native<comb>},
    {"split", "(Cool: Regex:D $pattern, $limit?, :$v, :$k, :$kv, :$p, :$skip-empty)", native<split>},
    {"contains", "(Cool: Regex:D $pattern, Int() $position?)", native<contains>},
};
const MethodTable kMethodTable{CoreType::Cool, std::span(kMethods).subspan(1)};
const MethodTable kAnyTable{CoreType::Any, std::span(kMethods).first(1)};

}  // namespace
}  // namespace katachi
