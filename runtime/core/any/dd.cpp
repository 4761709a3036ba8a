// dd, which shows values with the names of their variables on standard error.
#include <fmt/core.h>

#include "runtime/control/frame.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/io/handle.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

const Descriptor* descriptor_of(Value place) {
  if (is_scalar(place)) return place.as<Scalar>()->descriptor;
  if (const auto* list = try_as<List>(place)) return list->descriptor;
  const auto* hash = try_as<Hash>(place);
  return hash ? hash->descriptor : nullptr;
}

std::string describe(Value place) {
  std::string source = to_utf8(to_raku(place));
  const Descriptor* descriptor = descriptor_of(place);
  if (descriptor == nullptr || descriptor->name == nullptr || descriptor->name->text.size() < 2) return source;
  return fmt::format("{} {} = {}", type_of(fetch(place))->name->text, descriptor->name->text, source);
}

std::string describe_caller() {
  std::string text;
  walk_frames([&](LocationId id) {
    const CodeInfo& code = *location_of(id).code;
    const char* kind = code.type == CoreType::Block ? "block" : code.type == CoreType::Sub ? "sub" : "method";
    text = fmt::format("{} {}{}", kind, code.name->text, code.signature->text());
    return false;
  });
  return text;
}

void dump(List* places, Hash* named) {
  const auto show = [](const std::string& line) {
    call_method("print"_sym, {current_stream("$*ERR"_sym), make_str(line + "\n")}, Want::Sink);
  };
  for (const Value place : reify_all(places)) show(describe(place));
  hash_for_each(named, [&](Value key, Value stored) { show(describe(make_pair(key, decont(stored)))); });
  if (places->size == 0 && hash_size(named) == 0) show(describe_caller());
}

constexpr Row kSubs[] = {{"dd", "(**@values is raw, *%named)", native<dump>}};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
