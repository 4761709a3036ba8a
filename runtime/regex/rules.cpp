// The built-in rules, which every Match and grammar has. Roast: S05-mass/stdrules.t
#include "runtime/dispatch/native.h"
#include "runtime/regex/automaton.h"
#include "runtime/regex/scanner.h"

namespace katachi::regex {
namespace {

const CharClass* class_named(std::string_view name) {
  const std::optional<CharTest> test = CharTest::rule(name);
  return test ? CharClass::of(*test) : nullptr;
}

template <SymbolText kName>
const CharClass& class_of() {
  static const CharClass* const set = class_named(kName.chars);
  return *set;
}

template <SymbolText kName>
int64_t one(const Str* subject, int64_t at) {
  return at < subject->length && class_of<kName>().contains(subject->at(at)) ? at + 1 : kNoMatch;
}

template <Anchor kAnchor>
int64_t anchor(const Str* subject, int64_t at) {
  return holds_at(kAnchor, subject, at) ? at : kNoMatch;
}

int64_t white_space(const Str* subject, int64_t at) {
  const int64_t end = skip_while(class_of<"space">(), true, subject, at, subject->length);
  return end == at && holds_at(Anchor::WithinWord, subject, at) ? kNoMatch : end;
}

int64_t identifier(const Str* subject, int64_t at) {
  if (one<"alpha">(subject, at) == kNoMatch) return kNoMatch;
  return skip_while(class_of<"alnum">(), true, subject, at, subject->length);
}

template <int64_t (*kScan)(const Str*, int64_t)>
Value rule(Code* self, const Value* arguments, const CallShape* shape, CallFlags flags) {
  constexpr auto kBody = [](Code* /*self*/, Match* cursor, Arguments /*all*/) {
    const int64_t end = kScan(cursor->subject.get(), cursor->to);
    return end != kNoMatch && matched(cursor, cursor->to, end) == kMatched;
  };
  if ((flags & kFromRegex) == 0) return enter_rule({arguments, shape}, flags, kBody, self);
  return kBody(self, arguments[0].as<Match>(), {}) ? kMatched : nil();
}

Match* at(Match* self, int64_t position) {
  return self->to == position ? cursor_after(self) : failed_match(self, self->to);
}

constexpr Row kRules[] = {
    {"ws", "(Match:)", rule<white_space>},
    {"ident", "(Match:)", rule<identifier>},
    {"ww", "(Match:)", rule<anchor<Anchor::WithinWord>>},
    {"wb", "(Match:)", rule<anchor<Anchor::WordBoundary>>},
    {"same", "(Match:)", rule<anchor<Anchor::BetweenEquals>>},
    {"FAILGOAL", "(Match: |)", rule<anchor<Anchor::Never>>},
    {"alpha", "(Match:)", rule<one<"alpha">>},
    {"alnum", "(Match:)", rule<one<"alnum">>},
    {"blank", "(Match:)", rule<one<"blank">>},
    {"cntrl", "(Match:)", rule<one<"cntrl">>},
    {"digit", "(Match:)", rule<one<"digit">>},
    {"graph", "(Match:)", rule<one<"graph">>},
    {"lower", "(Match:)", rule<one<"lower">>},
    {"punct", "(Match:)", rule<one<"punct">>},
    {"space", "(Match:)", rule<one<"space">>},
    {"upper", "(Match:)", rule<one<"upper">>},
    {"xdigit", "(Match:)", rule<one<"xdigit">>},
    {"at", "(Match:D: Int() $position)", native<at>},
};
const MethodTable kTable{CoreType::Match, kRules};

}  // namespace

const Pattern* built_in_pattern(const Symbol* name) {
  static std::unordered_map<const Symbol*, Pattern*> known;
  const auto [entry, is_new] = known.try_emplace(name, nullptr);
  if (!is_new) return entry->second;
  const auto single = [](const CharClass* set) {
    return set ? new Pattern{.form = Construct::Class, .set = set} : nullptr;
  };
  if (name != "ident"_sym) return entry->second = single(class_named(name->text));
  auto* rest =
      new Pattern{.form = Construct::Repeat, .kids = {single(&class_of<"alnum">())}, .max = Pattern::kUnbounded};
  return entry->second = new Pattern{.form = Construct::Sequence, .kids = {single(&class_of<"alpha">()), rest}};
}

}  // namespace katachi::regex
