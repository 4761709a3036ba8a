// Traits, and those that a program declares itself.
#include <algorithm>

#include "frontend/parse/standard_names.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/multi.h"

namespace katachi::frontend {
namespace {

constexpr std::string_view kVerbs[] = {"is", "does", "of", "returns", "handles", "will", "hides"};

}  // namespace

std::vector<Trait> UnitParser::parse_traits() {
  std::vector<Trait> traits;
  for (;;) {
    skip_space();
    Trait trait{.verb = identifier_at(pos_), .offset = pos_};
    if (std::ranges::count(kVerbs, trait.verb) == 0 || !accept_word(trait.verb)) return traits;
    skip_space();
    if (trait.verb == "handles") {
      trait.argument = parse_term();
    } else if (trait.verb == "will") {
      trait.name = read_identifier();
      trait.argument = as_closure(parse_block(Topic::Optional));
    } else if (trait.verb == "is") {
      parse_is_trait(trait);
    } else if (const std::optional<TypeRef> type = try_type()) {
      trait.type = *type;
    } else {
      fail(pos_, "X::InvalidType", {{"typename", make_str(read_long_name())}});
    }
    traits.push_back(trait);
  }
}

void UnitParser::parse_is_trait(Trait& trait) {
  const uint32_t begin = pos_;
  const bool is_type_syntax = accept("::");
  trait.name = peek() == '?' ? text_.substr(pos_, 1) : read_long_name();
  if (trait.name.empty()) fail_malformed("trait");
  // A lower-case name is a trait's, even if a core type has it too.
  const bool may_be_type =
      is_type_syntax || trait.name[0] < 'a' || find_lexical(intern(trait.name)) || is_standard_type(trait.name);
  const uint32_t end = std::exchange(pos_, begin);
  if (const std::optional<TypeRef> type = may_be_type ? try_type() : std::nullopt) {
    trait.type = *type;
  } else {
    pos_ = end;
  }
  if (peek() != '{' && !follows_space()) trait.argument = try_pair_value();
}

void UnitParser::fail_unknown_trait(const Trait& trait, std::string_view declaring) const {
  if (trait.name == "native" || trait.name == "hidden" || trait.name == "DEPRECATED" || trait.verb == "hides") {
    fail_unimplemented(trait.offset, fmt::format("The trait '{} {}'", trait.verb, trait.name));
  }
  fail(trait.offset, "X::Comp::Trait::Unknown",
       {{"type", make_str(trait.verb)}, {"subtype", make_str(trait.name)}, {"declaring", make_str(declaring)}});
}

// Returns false if no candidate that the program has declared takes it.
bool UnitParser::try_user_trait(const Trait& trait, Value target) {
  const Variable* handler = find_lexical(intern(fmt::format("&trait_mod:<{}>", trait.verb)));
  Code* proto = handler ? proto_of(handler) : nullptr;
  if (proto == nullptr) return false;
  ArgumentBuilder builder;
  builder.add(target);
  const Value argument = trait.argument ? evaluate(trait.argument) : Value::hole();
  if (trait.type.type != nullptr) builder.add(trait.type.type->object);
  if (!argument.is_hole() && (trait.type.type != nullptr || trait.verb != "is")) builder.add(argument);
  if (trait.type.type == nullptr && !trait.name.empty()) {
    builder.add_named(intern(trait.name), argument.is_hole() || trait.verb != "is" ? make_bool(true) : argument);
  }
  const Arguments arguments = builder.finish();
  if (find_case(*proto->info->dispatcher, arguments).candidates.empty()) return false;
  set_location(trait.offset);
  call(proto, arguments, Want::Sink);
  return true;
}

void UnitParser::apply_user_trait(const Trait& trait, Value target, std::string_view declaring) {
  if (!try_user_trait(trait, target)) fail_unknown_trait(trait, declaring);
}

}  // namespace katachi::frontend
