// Str.trans.
// Roast: S05-transliteration/trans.t, with-closure.t
#include <algorithm>
#include <unordered_map>

#include "runtime/control/errors.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/list.h"
#include "runtime/core/str/builder.h"
#include "runtime/core/str/pattern_finder.h"
#include "runtime/core/str/storage.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"
#include "runtime/regex/search.h"

namespace katachi {
namespace {

// A string stands for its characters, with `a..z` for a run of them; a list or a range stands for its elements.
void append_items(ValueList& items, Value side, bool is_nested = false) {
  if (is_a(side, CoreType::Iterable)) {
    for (const Value item : reify_all(to_list(side))) append_items(items, decont(item), true);
  } else if (repr_of(side) == Repr::Code || !is_a(side, CoreType::Cool)) {
    items.push_back(side);
  } else if (Str* text = to_str(side); is_nested) {
    items.push_back(text);
  } else {
    for (size_t i = 0; i < text->size(); ++i) {
      items.push_back(substring(text, i, 1));
      for (; i + 3 < text->size() && text->at(i + 1) == '.' && text->at(i + 2) == '.'; i += 3) {
        for (Grapheme g = std::max(text->at(i), 0) + 1; g <= text->at(i + 3); ++g)
          items.push_back(make_wide_str({&g, 1}));
      }
    }
  }
}

class Transliteration {
 public:
  struct Found {
    size_t rule = kNotFound;
    size_t length = 1;
  };

  explicit Transliteration(Str* text) : text_(text), patterns_(text) { narrow_rules_.fill(kNone); }

  // Replacements that run out are cycled only for a lone pair of strings; otherwise the last is repeated.
  void add(Value key, Value to, bool deletes, bool is_alone) {
    const size_t first = needles_.size();
    append_items(needles_, key);
    ValueList replacements;
    append_items(replacements, to, is_a(key, CoreType::Regex));
    const bool cycles = is_alone && repr_of(key) == Repr::Str && repr_of(to) == Repr::Str;
    for (size_t i = 0; first + i < needles_.size(); ++i) {
      index(first + i);
      const bool is_lacking = i >= replacements.size();
      replacements_.push_back(is_lacking && (deletes || replacements.empty()) ? make_str("")
                              : is_lacking && !cycles                         ? replacements.back()
                                                                              : replacements[i % replacements.size()]);
    }
  }

  // The longest match at a position, which never goes back.
  Found match(size_t at) {
    Found best;
    const auto offer = [&](size_t rule, size_t length) {
      if (best.rule == kNotFound || length > best.length || (length == best.length && rule < best.rule))
        best = {rule, length};
    };
    for (int rule = first_rule(text_->at(at)); rule != kNone; rule = next_rules_[rule]) {
      const Str* needle = needles_[rule].as<Str>();
      if (needle->size() == 1 || str_matches_at(text_, needle, at)) offer(rule, needle->size());
    }
    for (size_t i = 0; i < pattern_rules_.size(); ++i) {
      const PatternFinder::Span next = patterns_.next(i, at);
      if (next.from == at && next.to > at) offer(pattern_rules_[i], next.to - at);
    }
    return best;
  }

  Str* replacement(size_t rule, size_t at, bool is_matched) const {
    if (rule >= replacements_.size()) return make_str("");
    auto* code = try_as<Code>(replacements_[rule]);
    if (code == nullptr) return as_text(replacements_[rule]);
    auto* search = regex::Search::make(needles_[rule], text_);
    const Value match =
        variable_.set(is_matched && search->match_at(static_cast<int64_t>(at)) ? search->match() : nil());
    return to_str(code->info->signature->max_positional > 0 ? call(code, {match}) : call(code, {}));
  }

 private:
  static constexpr int kNone = -1;

  int first_rule(Grapheme g) const {
    if (static_cast<size_t>(g) < narrow_rules_.size()) return narrow_rules_[g];
    const auto found = wide_rules_.find(g);
    return found == wide_rules_.end() ? kNone : found->second;
  }

  void index(size_t rule) {
    const Str* needle = try_as<Str>(needles_[rule]);
    next_rules_.push_back(needle != nullptr && needle->size() != 0 ? first_rule(needle->at(0)) : kNone);
    if (needle == nullptr) {
      if (!is_a(needles_[rule], CoreType::Regex)) throw_typed("X::Str::Trans::IllegalKey", {{"key", needles_[rule]}});
      patterns_.add(needles_[rule]);
      pattern_rules_.push_back(rule);
    } else if (needle->size() != 0) {
      const Grapheme g = needle->at(0);
      (static_cast<size_t>(g) < narrow_rules_.size() ? narrow_rules_[g] : wide_rules_[g]) = static_cast<int>(rule);
    }
  }

  Str* text_;
  ValueList needles_;
  ValueList replacements_;
  // The rules whose needles start with one grapheme form a chain.
  std::array<int, 256> narrow_rules_{};
  std::unordered_map<Grapheme, int> wide_rules_;
  std::vector<int> next_rules_;
  PatternFinder patterns_;
  std::vector<size_t> pattern_rules_;
  const regex::MatchVariable variable_;
};

Str* trans(Text self, List* rules, bool deletes, bool squashes, bool complements) {
  Transliteration table(self);
  for (const Value rule : reify_all(rules)) {
    const auto* pair = try_as<Pair>(decont(rule));
    if (pair == nullptr) throw_typed("X::Str::Trans::InvalidArg", {{"got", decont(rule)}});
    table.add(decont(pair->key.get()), decont(pair->value.get()), deletes, rules->size == 1 && !squashes);
  }
  StrBuilder result;
  const Str* previous = nullptr;
  for (size_t at = 0; at < self->size();) {
    const auto [rule, length] = table.match(at);
    const Str* replacement =
        (rule == kNotFound) == complements ? table.replacement(complements ? 0 : rule, at, !complements) : nullptr;
    if (replacement == nullptr) {
      for (size_t i = 0; i < length; ++i) result.append(self->at(at + i));
    } else if (!squashes || previous == nullptr || !str_equal(previous, replacement)) {
      replacement->size() == 1 ? result.append(replacement->at(0)) : result.append(replacement);
    }
    previous = replacement;
    at += length;
  }
  return result.finish();
}

constexpr Row kMethods[] = {{"trans", "(Cool: *@rules, :d(:$delete), :s(:$squash), :c(:$complement))", native<trans>}};
const MethodTable kMethodTable{CoreType::Cool, kMethods};

}  // namespace
}  // namespace katachi
