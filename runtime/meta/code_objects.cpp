// Code and Routine as objects. Roast: S06-signature/arity.t, S06-currying/positional.t, S06-multi/proto.t
#include <map>

#include "runtime/core/list/operands.h"
#include "runtime/dispatch/multi.h"
#include "runtime/meta/meta_objects.h"
#include "runtime/meta/notes.h"
#include "runtime/meta/packages.h"
#include "runtime/support/source.h"

namespace katachi {
namespace {

// An operator's symbol is shown in brackets that it does not contain.
Str* name(Code* self) {
  const std::string& text = self->info->name->text;
  const size_t open = text.find(":<");
  if (open == kNotFound) return self->info->name->str;
  const std::string symbol = text.substr(open + 2, text.size() - open - 3);
  if (symbol.find_first_of("<>") == kNotFound || symbol.find("«") != kNotFound || symbol.find("»") != kNotFound)
    return self->info->name->str;
  return make_str(fmt::format("{}:«{}»", text.substr(0, open), symbol));
}

void set_name(Code* self, Str* text) { self->info->name = intern(text); }
Value signature(Code* self) { return meta_object_of(self->info->signature, self); }
std::string file(Code* self) { return self->info->file ? self->info->file->name : "SETTING::"; }
int64_t line(Code* self) { return self->info->file ? self->info->file->position(self->info->source_begin).line : 0; }
Value dispatcher(Code* self) {
  return self->deferral && self->deferral->proto ? Value(self->deferral->proto.get()) : type_object(CoreType::Mu);
}
bool only_dispatches(Code* self) {
  return self->info->dispatcher != nullptr && self->info->dispatcher->body == nullptr;
}

template <bool RoutineNotes::* kFlag>
bool is_noted(Code* self) {
  return notes_of(self->info).*kFlag;
}

Value ask_signature(Code* self, Callee method) { return call_method(method.code->info->name, {signature(self)}); }
Value result_type(Code* self) { return call_method("returns"_sym, {signature(self)}); }
bool is_dispatcher(Code* self) { return self->info->dispatcher != nullptr; }
bool is_candidate(Code* self) { return self->info->is_multi; }
bool is_rw(Code* self) { return self->info->is_rw; }

Code* clone(Code* self) {
  auto* copy = static_cast<Code*>(heap::clone(self));
  if (const auto& renew_state = notes_of(self->info).renew_state) renew_state(copy);
  return copy;
}

List* candidates(Code* self) {
  return is_dispatcher(self) ? make_list(candidates_of(self)) : make_list(std::array<Value, 1>{self});
}

Value package(Code* self) {
  const Type* declarer = notes_of(self->info).package;
  if (declarer == nullptr && self->deferral) declarer = self->deferral->owner;
  return (declarer ? declarer : global_package())->object;
}

List* can_do(Code* self, Capture* capture) {
  List* all = candidates(self);
  List* able = make_list({});
  const auto consider = [&](Value candidate) {
    if (can_bind(candidate.as<Code>(), capture->arguments())) append_element(able, candidate);
  };
  if (!is_dispatcher(self)) {
    consider(self);
    return able;
  }
  for (const uint16_t index : find_case(*self->info->dispatcher, capture->arguments()).candidates)
    consider(all->elements[index]);
  return able;
}

Value accepts(Code* self, Raw topic) {
  return self->info->signature->max_positional == 0 ? call(self, {}) : call(self, {topic.value});
}

Value invoke(Code* self, Arguments arguments, Want want) {
  ArgumentBuilder builder;
  builder.add_all(arguments, 1);
  return call(self, builder.finish(), want);
}

std::string source_text(Code* self) {
  const CodeInfo* info = self->info;
  if (info->type == CoreType::WhateverCode) return "WhateverCode.new";
  const std::string body = fmt::format("{{ #`({}|{}) ... }}", type_of(self)->name->text, Value(self).bits());
  const std::string parameters = info->signature->text();
  if (!is_a(self, CoreType::Routine)) return "-> " + parameters.substr(1, parameters.size() - 2) + " " + body;
  const char* declarator = info->type == CoreType::Sub      ? "sub"
                           : info->type == CoreType::Method ? "method"
                                                            : "submethod";
  return fmt::format("{}{} {}{}{}",
                     is_dispatcher(self) ? "proto "
                     : info->is_multi    ? "multi "
                                         : "",
                     declarator, info->name->text + (info->name->text.empty() ? "" : " "),
                     parameters == "()" ? "" : parameters + " ", is_dispatcher(self) ? "{*}" : body);
}

std::string gist(Code* self) {
  const std::string& text = self->info->name->text;
  if (text.empty())
    return self->info->type == CoreType::Sub ? "sub { }" : is_a(self, CoreType::Routine) ? "<anon>" : source_text(self);
  return self->info->type == CoreType::Sub ? fmt::format("&{}", to_utf8(name(self))) : text;
}

Str* as_str(Code* self) {
  if (self->info->type != CoreType::Method && self->info->type != CoreType::Submethod) {
    warn(fmt::format("{} object coerced to string (please use .gist or .raku to do that)", type_of(self)->name->text));
  }
  return name(self);
}

Code* closure_of(CodeInfo* info, Value first, Value second) {
  Code* code = make_code(info);
  code->capture(0).set(code, first);
  code->capture(1).set(code, second);
  return code;
}

// A * among the given arguments is left for the caller to fill.
Value enter_primed(Code* self, const Value* values, const CallShape* shape, CallFlags flags) {
  return or_marker([&] {
    const Arguments given = self->capture(1).get().as<Capture>()->arguments();
    ArgumentBuilder builder;
    size_t used = 0;
    for (const Value value : given.positional()) {
      builder.add(has_core_shape(value, CoreType::Whatever) && used < shape->positional ? values[used++] : value);
    }
    builder.add_all(given, given.shape->positional);
    builder.add_all({values, shape}, used);
    return try_call(self->capture(0).get(), builder.finish(), flags & (kWantMask | kOnTrial));
  });
}

Code* assuming(Code* self, Arguments arguments) {
  ArgumentBuilder builder;
  builder.add_all(arguments, 1);
  const Arguments given = builder.finish();
  std::vector<bool> is_given;
  for (const Value value : given.positional()) is_given.push_back(!has_core_shape(value, CoreType::Whatever));
  // Signatures are immortal, so each way of priming a routine makes one only once.
  static std::map<std::pair<const CodeInfo*, std::vector<bool>>, CodeInfo*> known;
  CodeInfo*& info = known[{self->info, is_given}];
  if (info == nullptr) {
    auto* rest = new Signature{.returns = self->info->signature->returns};
    size_t position = 0;
    std::vector<const Parameter*> kept;
    for (const Parameter& parameter : self->info->signature->parameters) {
      const bool is_primed = parameter.is_positional() && position < is_given.size() && is_given[position];
      position += parameter.is_positional() ? 1 : 0;
      if (!is_primed) kept.push_back(&parameter);
    }
    for (const Parameter* parameter : kept) rest->parameters.push_back(*parameter);
    for (size_t i = 0; i < kept.size(); ++i) notes_of(&rest->parameters[i]) = notes_of(kept[i]);
    rest->finish(CoreType::Any);
    info = new CodeInfo{.entry = enter_primed,
                        .signature = rest,
                        .name = intern("assumed." + self->info->name->text),
                        .place_mask = rest->place_mask,
                        .capture_count = 2};
  }
  return closure_of(info, self, Capture::from(given));
}

Value enter_composed(Code* self, const Value* values, const CallShape* shape, CallFlags flags) {
  return or_marker([&] {
    const Value outer = self->capture(0).get();
    const Value inner = call(self->capture(1).get(), Arguments{values, shape});
    if (count_of(outer) <= 1) return call(outer, {inner}, want_of(flags));
    ArgumentBuilder builder;
    builder.add_flattened(inner);
    return call(outer, builder.finish(), want_of(flags));
  });
}

Value identity(Raw value) { return value.value; }

Value compose_routines(Code* outer, Code* inner) {
  if (outer == nullptr) return make_code(new_native_info({"", "(Mu $value)", native<identity>}, CoreType::Sub));
  if (inner == nullptr) return outer;
  static std::unordered_map<const Signature*, CodeInfo*> known;
  CodeInfo*& info = known[inner->info->signature];
  if (info == nullptr) {
    info = new CodeInfo{.entry = enter_composed,
                        .signature = inner->info->signature,
                        .name = ""_sym,
                        .place_mask = inner->info->place_mask,
                        .capture_count = 2};
  }
  return closure_of(info, outer, inner);
}

constexpr Row kCodeMethods[] = {
    {"name", "(Code:D:)", native<name>},
    {"clone", "(Code:D:)", native<clone>},
    {"set_name", "(Code:D: Str:D $name)", native<set_name>},
    {"file", "(Code:D:)", native<file>},
    {"line", "(Code:D:)", native<line>},
    {"yada", "(Code:D:)", native<is_noted<&RoutineNotes::is_stub>>},
    {"is-hidden-from-USAGE", "(Code:D:)", native<is_noted<&RoutineNotes::is_hidden_from_usage>>},
    {"is-implementation-detail", "(Code:D:)", native<is_noted<&RoutineNotes::is_implementation_detail>>},
    {"signature", "(Code:D:)", native<signature>},
    {"arity", "(Code:D:)", native<ask_signature>},
    {"count", "(Code:D:)", native<ask_signature>},
    {"returns", "(Code:D:)", native<result_type>},
    {"of", "(Code:D:)", native<result_type>},
    {"cando", "(Code:D: Capture:D $capture)", native<can_do>},
    {"assuming", "(Code:D: |)", native<assuming>},
    {"ACCEPTS", "(Code:D: Mu $topic)", native<accepts>},
    {"CALL-ME", "(Code:D: |)", native<invoke>},
    {"Str", "(Code:D:)", native<as_str>},
    {"gist", "(Code:D:)", native<gist>},
    {"raku", "(Code:D:)", native<source_text>},
};
const MethodTable kCodeTable{CoreType::Code, kCodeMethods};

constexpr Row kRoutineMethods[] = {
    {"candidates", "(Routine:D:)", native<candidates>}, {"is_dispatcher", "(Routine:D:)", native<is_dispatcher>},
    {"multi", "(Routine:D:)", native<is_candidate>},    {"rw", "(Routine:D:)", native<is_rw>},
    {"dispatcher", "(Routine:D:)", native<dispatcher>}, {"onlystar", "(Routine:D:)", native<only_dispatches>},
    {"package", "(Routine:D:)", native<package>},
};
const MethodTable kRoutineTable{CoreType::Routine, kRoutineMethods};

constexpr Row kSubs[] = {
    {"infix:<o>", "(&outer?, &inner?)", native<compose_routines>},
    {"infix:<∘>", "(&outer?, &inner?)", native<compose_routines>},
};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
