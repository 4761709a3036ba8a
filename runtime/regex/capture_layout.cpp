// Which captures a Match has, what their numbers are, and which are lists.
#include <algorithm>
#include <charconv>
#include <map>

#include "runtime/heap/stack.h"
#include "runtime/regex/pattern.h"

namespace katachi::regex {
namespace {

class Numbering {
 public:
  // How often each slot may be filled.
  using Counts = std::map<int, int>;

  CaptureLayout* run(Pattern& body) {
    for (const auto& [slot, count] : visit(body)) layout_->has_lists |= layout_->slots[slot].is_list = count > 1;
    return layout_;
  }

 private:
  int slot_for(Symbol*& name) {
    if (name == nullptr) name = intern(std::to_string(next_index_));
    int index = -1;
    std::from_chars(name->text.data(), name->text.data() + name->text.size(), index);
    if (index >= 0) next_index_ = index + 1;
    auto& slots = layout_->slots;
    const auto slot = static_cast<int>(std::ranges::find(slots, name, &CaptureLayout::Slot::name) - slots.begin());
    if (slot < std::ssize(slots)) return slot;
    slots.push_back({name, index, false});
    if (index >= std::ssize(layout_->slot_by_index)) layout_->slot_by_index.resize(index + 1, -1);
    if (index >= 0) layout_->slot_by_index[index] = slot;
    return slot;
  }

  Counts visit_alternatives(Pattern& pattern) {
    Counts counts;
    const int first = next_index_;
    int last = first;
    for (Pattern* kid : pattern.kids) {
      next_index_ = first;
      for (const auto& [slot, count] : visit(*kid)) counts[slot] = std::max(counts[slot], count);
      last = std::max(last, next_index_);
    }
    next_index_ = last;
    return counts;
  }

  Counts visit(Pattern& pattern) {
    check_stack_depth();
    if (pattern.form == Construct::Longest || pattern.form == Construct::Ordered) return visit_alternatives(pattern);
    Counts counts;
    if (!pattern.names.empty() && pattern.form != Construct::BackReference) {
      auto* site = new CaptureSite;
      for (Symbol*& name : pattern.names) counts[site->slots.emplace_back(slot_for(name))] = pattern.is_list ? 2 : 1;
      pattern.site = site;
    }
    layout_->has_marks |=
        pattern.form == Construct::Mark || pattern.form == Construct::Code || pattern.form == Construct::Assertion;
    if (pattern.is_scope || pattern.form == Construct::Look) {
      pattern.layout = lay_out_captures(*pattern.kids[0]);
      return counts;
    }
    const bool repeats = pattern.form == Construct::Repeat && pattern.is_list;
    std::vector<Pattern*> as_written = pattern.kids;
    if (pattern.is_behind) std::ranges::reverse(as_written);
    for (Pattern* kid : as_written) {
      for (const auto& [slot, count] : visit(*kid)) counts[slot] += repeats ? 2 : count;
    }
    return counts;
  }

  CaptureLayout* layout_ = new CaptureLayout;
  int next_index_ = 0;
};

}  // namespace

int CaptureLayout::find(const Str* name) const {
  for (int slot = 0; slot < std::ssize(slots); ++slot) {
    if (slots[slot].name->str == name) return slot;
  }
  for (int slot = 0; slot < std::ssize(slots); ++slot) {
    if (str_equal(slots[slot].name->str, name)) return slot;
  }
  return -1;
}

const CaptureLayout* lay_out_captures(Pattern& body) { return Numbering().run(body); }

const CaptureLayout* empty_layout() {
  static const CaptureLayout layout;
  return &layout;
}

}  // namespace katachi::regex
