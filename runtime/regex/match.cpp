#include "runtime/regex/match.h"

#include <algorithm>

#include <utility>

#include "runtime/control/errors.h"
#include "runtime/control/unwind.h"
#include "runtime/core/list/list.h"
#include "runtime/object/attributes.h"

namespace katachi::regex {
namespace {

Match* allocate_match(const Shape* shape) {
  return has_attributes(shape) ? static_cast<Match*>(create_instance(shape->type)) : make<Match>(shape);
}

CaptureRecord* newest_capture(const Match* match) { return match->captures.get().as<CaptureRecord>(); }

bool fills(const CaptureRecord* record, int slot) { return std::ranges::count(record->site->slots, slot) != 0; }

Match* match_of(const Match* parent, CaptureRecord* record) {
  Match* match = make_match(parent, record->from, record->to, record->contents.get(), record->layout);
  record->contents.set(record, match);
  return match;
}

// Only the latest of each kind counts.
void apply_marks(Match* match) {
  using Mark = CaptureSite::Mark;
  std::array<bool, 4> is_applied{};
  for (const CaptureRecord* record = newest_capture(match); record != nullptr; record = record->earlier.get()) {
    const Mark mark = record->site->mark;
    if (std::exchange(is_applied[static_cast<size_t>(mark)], true)) continue;
    if (mark == Mark::From) match->from = int64_t{record->from};
    if (mark == Mark::Made) match->made.set(match, record->contents.get().as());
    if (mark != Mark::To) continue;
    match->trimmed = match->to - record->from;
    match->to = int64_t{record->from};
  }
}

List* captured_list(Match* match, int slot) {
  if (match->choices.get() == kNone) match->choices.set(match, ValueBuffer::make(match->layout->slots.size()));
  auto* lists = match->choices.get().as<ValueBuffer>();
  if (lists->get(slot) != kNone) return lists->get(slot).as<List>();
  ValueList newest_first;
  for (CaptureRecord* record = newest_capture(match); record != nullptr; record = record->earlier.get()) {
    if (fills(record, slot)) newest_first.push_back(match_of(match, record));
  }
  List* list = make_array(plain_descriptor());
  reserve_elements(list, newest_first.size());
  for (size_t i = newest_first.size(); i-- > 0;) append_element(list, newest_first[i].item());
  lists->set(slot, list);
  return list;
}

}  // namespace

Value make_record(std::span<const Value> words) {
  auto* record = static_cast<Object*>(heap::allocate((words.size() + 1) * 8, core_shape(CoreType::Internal)->header));
  for (size_t i = 0; i < words.size(); ++i) word_of(record, i + 1).set(record, words[i]);
  return record;
}

Match* new_cursor(const Shape* shape, Str* subject, int64_t position) {
  Match* cursor = allocate_match(shape);
  cursor->subject.set(cursor, subject);
  matched(cursor, position, position);
  return cursor;
}

Match* cursor_after(Value invocant) {
  const Match* before = try_as<Match>(invocant);
  if (before == nullptr || !before->subject) {
    throw_message(fmt::format("A regex must be called on a Match or a grammar that is parsing, not on {}",
                              type_of(invocant)->name->text));
  }
  const int64_t position = std::max<int64_t>(before->from, before->position());
  return make_match(before, position, position, kNone, empty_layout());
}

Match* make_match(const Match* model, int64_t from, int64_t to, Value contents, const CaptureLayout* layout) {
  if (auto* existing = try_as<Match>(contents)) return existing;
  const Shape* shape = model->shape()->type->instance_shape;
  auto* match = make<Match>(shape);
  const auto* words = reinterpret_cast<const Value*>(model);
  std::copy(words + sizeof(Match) / 8, words + shape->words, reinterpret_cast<Value*>(match + 1));
  match->subject.set(match, model->subject.get());
  match->context.set(match, model->context.get());
  match->from = from;
  match->to = to;
  match->captures.set(match, contents);
  match->layout = layout;
  if (layout->has_marks) apply_marks(match);
  return match;
}

Match* failed_match(const Match* model, int64_t position) {
  constexpr int64_t kFailed = -3;
  Match* match = make_match(model, position, kFailed, kNone, empty_layout());
  change_shape(match, match->shape()->without_flags(kPlainTruth));
  return match;
}

bool adopt_result(Match* cursor, Value result) {
  if (result == kMatched) return true;
  result = decont(result);
  if (is_nil(result)) return false;
  Match* match = try_as<Match>(result);
  if (match == nullptr) {
    throw_message(fmt::format("A method used as a subrule must return a Match, not {}", type_of(result)->name->text));
  }
  if (match == cursor) return matched(cursor, cursor->to, cursor->to) == kMatched;
  if (!match->is_success()) return false;
  matched(cursor, match->from, match->position());
  cursor->captures.set(cursor, match);
  return true;
}

bool call_subrule(Code* rule, Arguments arguments) {
  const Value result = or_throw(rule->enter(arguments.values, arguments.shape, kFromRegex));
  return result == kMatched || (result != nil() && adopt_result(arguments.values[0].as<Match>(), result));
}

Value enter_rule(Arguments arguments, CallFlags flags, bool (*body)(Code* self, Match* cursor, Arguments), Code* self) {
  return or_marker([&]() -> Value {
    if ((flags & kFromRegex) != 0) return body(self, arguments.values[0].as<Match>(), arguments) ? kMatched : nil();
    Match* cursor = cursor_after(arguments.shape->positional == 0 ? nil() : decont(arguments.values[0]));
    const int64_t start = cursor->to;
    ValueList own;
    own.append(arguments.all());
    own.set(0, cursor);
    return body(self, cursor, {own.data(), arguments.shape}) ? result_of(cursor) : failed_match(cursor, start);
  });
}

Value captured(Match* match, int slot) {
  if (slot < 0) return Value::hole();
  if (match->layout->slots[slot].is_list) return captured_list(match, slot);
  for (CaptureRecord* record = newest_capture(match); record != nullptr; record = record->earlier.get()) {
    if (fills(record, slot)) return match_of(match, record);
  }
  return Value::hole();
}

void for_each_capture(Match* match, const std::function<void(int slot, Match* capture)>& visit) {
  ValueList records;
  for (CaptureRecord* record = newest_capture(match); record != nullptr; record = record->earlier.get()) {
    records.push_back(record);
  }
  for (size_t i = records.size(); i-- > 0;) {
    auto* record = records[i].as<CaptureRecord>();
    for (const int slot : record->site->slots) visit(slot, match_of(match, record));
  }
}

Str* matched_text(const Match* match) {
  if (!match->subject || !match->is_success()) return ""_sym->str;
  return substring(match->subject.get(), match->from, match->to - match->from);
}

Value made_by(const Match* match) { return match->made ? record_word(match->made.get(), 0) : nil(); }

void set_made(Match* match, Value value) { match->made.set(match, make_record({value}).as()); }

}  // namespace katachi::regex
