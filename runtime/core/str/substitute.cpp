// Str: replacing parts, where what is looked for is a string.
// Roast: S05-substitution/subst.t, S05-transliteration/trans.t, S32-str/indent.t
#include <algorithm>
#include <unordered_map>

#include "runtime/control/errors.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/integer.h"
#include "runtime/core/str/encoding.h"
#include "runtime/core/str/storage.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

// Code is called afresh for each place that it replaces.
Value replacement_text(Value replacement) {
  const auto* code = try_as<Code>(replacement);
  return code ? to_str(call(code, {})) : replacement;
}

Str* subst(Text self, Text needle, std::optional<Value> replacement, bool is_global) {
  ValueList pieces;
  size_t from = 0;
  for (size_t at = 0; (at = str_find(self, needle, at)) != kNotFound; at += std::max<size_t>(needle->size(), 1)) {
    pieces.push_back(substring(self, from, at - from));
    if (replacement) pieces.push_back(replacement_text(*replacement));
    from = at + needle->size();
    if (!is_global) break;
  }
  pieces.push_back(substring(self, from, self->size() - from));
  return concatenate(pieces);
}

// A string stands for its characters, with `a..z` for a run of them; a list or a range stands for its elements.
void append_trans_items(ValueList& items, Value side, bool is_nested = false) {
  if (is_a(side, CoreType::Iterable)) {
    for (const Value item : reify_all(to_list(side))) append_trans_items(items, decont(item), true);
  } else if (repr_of(side) == Repr::Code) {
    items.push_back(side);
  } else if (Str* text = to_str(side); is_nested) {
    items.push_back(text);
  } else {
    for (size_t i = 0; i < text->size(); ++i) {
      items.push_back(substring(text, i, 1));
      while (i + 3 < text->size() && text->at(i + 1) == '.' && text->at(i + 2) == '.') {
        for (Grapheme g = std::max(text->at(i), 0) + 1; g <= text->at(i + 3); ++g)
          items.push_back(make_wide_str({&g, 1}));
        i += 3;
      }
    }
  }
}

class Transliteration {
 public:
  void add(const Pair* rule, bool deletes) {
    const size_t first = needles_.size();
    const Value to = decont(rule->value.get());
    append_trans_items(needles_, decont(rule->key.get()));
    ValueList replacements;
    append_trans_items(replacements, to);
    for (size_t i = 0; first + i < needles_.size(); ++i) {
      const Str* needle = try_as<Str>(needles_[first + i]);
      if (needle == nullptr) throw_message("trans looks for strings, and was given code");
      if (needle->size() != 0) by_first_[needle->at(0)].push_back(first + i);
      replacements_.push_back(replacement_for(replacements, i, deletes, repr_of(to) == Repr::Str));
    }
  }

  // The longest needle at a position, or kNotFound.
  size_t match(const Str* text, size_t at) const {
    const auto candidates = by_first_.find(text->at(at));
    size_t best = kNotFound;
    if (candidates == by_first_.end()) return best;
    for (const size_t i : candidates->second) {
      if ((best == kNotFound || length(i) > length(best)) && str_matches_at(text, needles_[i].as<Str>(), at)) best = i;
    }
    return best;
  }
  size_t length(size_t index) const { return needles_[index].as<Str>()->size(); }
  Str* replacement(size_t index) const {
    return index < replacements_.size() ? to_str(replacement_text(replacements_[index])) : make_str("");
  }

 private:
  // A string of replacements that is too short is cycled; a list repeats its last.
  static Value replacement_for(const ValueList& all, size_t index, bool deletes, bool cycles) {
    if (index < all.size()) return all[index];
    if (deletes || all.empty()) return make_str("");
    return cycles ? all[index % all.size()] : all.back();
  }

  ValueList needles_;
  ValueList replacements_;
  std::unordered_map<Grapheme, std::vector<size_t>> by_first_;
};

Str* trans(Text self, List* rules, bool deletes, bool squashes, bool complements) {
  Transliteration table;
  for (const Value rule : reify_all(rules)) {
    const auto* pair = try_as<Pair>(decont(rule));
    if (pair == nullptr)
      throw_message("Only Pair objects are allowed as arguments to Str.trans, got " +
                    type_of(decont(rule))->name->text);
    table.add(pair, deletes);
  }
  ValueList pieces;
  const Str* previous = nullptr;
  for (size_t at = 0, length = 0; at < self->size(); at += length) {
    const size_t found = table.match(self, at);
    length = found == kNotFound ? 1 : table.length(found);
    const Str* replacement = (found == kNotFound) == complements ? table.replacement(complements ? 0 : found) : nullptr;
    if (replacement == nullptr) {
      pieces.push_back(substring(self, at, length));
    } else if (!squashes || previous == nullptr || !str_equal(previous, replacement)) {
      pieces.push_back(replacement);
    }
    previous = replacement;
  }
  return concatenate(pieces);
}

size_t leading_spaces(const Str* line) {
  size_t count = 0;
  while (count < line->size() && line->at(count) == ' ') ++count;
  if (count < line->size() && line->at(count) == '\t') throw_not_implemented("Str.indent on lines indented with tabs");
  return count;
}

bool is_blank(const Str* line) { return is_newline(line->at(0)); }

// A negative count outdents, and Whatever removes what all the lines share.
Str* indent(Text self, Value steps) {
  ValueList lines;
  size_t common = SIZE_MAX;
  for (size_t at = 0, from = 0; at < self->size(); ++at) {
    if (!is_newline(self->at(at)) && at + 1 != self->size()) continue;
    Str* line = substring(self, from, at + 1 - from);
    lines.push_back(line);
    if (!is_blank(line)) common = std::min(common, leading_spaces(line));
    from = at + 1;
  }
  if (common == SIZE_MAX) return plain_str(self);
  const int64_t count = has_core_shape(steps, CoreType::Whatever) ? -static_cast<int64_t>(common) : to_int64(steps);
  if (count < -static_cast<int64_t>(common))
    warn(fmt::format("Asked to remove {} spaces, but the shortest indent is {} spaces", -count, common));
  Str* padding = count > 0 ? to_str(call(core_sub("infix:<x>"), {make_str(" "), make_int(count)})) : nullptr;
  for (size_t i = 0; i < lines.size(); ++i) {
    Str* line = lines[i].as<Str>();
    if (is_blank(line)) continue;
    const size_t removed = padding ? 0 : std::min<size_t>(-count, leading_spaces(line));
    lines.set(i, padding ? str_append(padding, line) : substring(line, removed, line->size() - removed));
  }
  return concatenate(lines);
}

constexpr Row kMethods[] = {
    {"subst", "(Cool: Cool:D $needle, $replacement?, :g(:$global))", native<subst>},
    {"trans", "(Cool: *@rules, :d(:$delete), :s(:$squash), :c(:$complement))", native<trans>},
    {"indent", "(Cool: $steps)", native<indent>},
};
const MethodTable kMethodTable{CoreType::Cool, kMethods};

}  // namespace
}  // namespace katachi
