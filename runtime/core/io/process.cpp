// The process and its surroundings, as dynamic variables.
// Roast: S02-magicals/env.t, pid.t, USER.t, GROUP.t, S16-io/home.t
#include <grp.h>
#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <filesystem>

#include "runtime/control/dynamics.h"
#include "runtime/core/any/forward.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/io/path.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/allomorph.h"
#include "runtime/core/str/codec.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

Value variable(Value value) { return make_scalar(plain_descriptor(), value.item()); }

Value environment() {
  Hash* variables = make_hash(new_descriptor("%*ENV"_sym));
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const size_t equals = text.find('=');
    if (equals == kNotFound) continue;
    hash_assign(variables, from_system(text.substr(0, equals)), allomorph_or_str(from_system(text.substr(equals + 1))));
  }
  return variables;
}

Value home() {
  const Value path = decont(call_method("AT-KEY"_sym, {find_dynamic("%*ENV"_sym), make_str("HOME")}));
  return variable(truthy(path) ? to_path(path) : nil());
}

Value user() {
  const passwd* entry = getpwuid(geteuid());
  return entry ? make_allomorph(make_int(entry->pw_uid), from_system(entry->pw_name)) : nil();
}

Value group() {
  const struct group* entry = getgrgid(getegid());
  return entry ? make_allomorph(make_int(entry->gr_gid), from_system(entry->gr_name)) : nil();
}

std::filesystem::path executable() {
  std::error_code error;
  return std::filesystem::read_symlink("/proc/self/exe", error);
}

// Of a class in the prelude.
template <SymbolText kClass>
Value instance() {
  return call_method("new"_sym, {core_symbol(intern(kClass.chars))});
}

constexpr TermRow kTerms[] = {
    {"%*ENV", environment},
    {"$*PID", [] { return make_int(getpid()); }},
    {"$*HOME", home},
    {"$*USER", user},
    {"$*GROUP", group},
    {"$*PROGRAM", [] { return variable(to_path(find_dynamic("$*PROGRAM-NAME"_sym))); }},
    {"$*EXECUTABLE", [] { return make_path(executable().native()); }},
    {"$*EXECUTABLE-NAME", []() -> Value { return from_system(executable().filename().native()); }},
    {"$*RAKU", instance<"Raku">},
    {"$*PERL", instance<"Raku">},
    {"$*VM", instance<"VM">},
    {"$*DISTRO", instance<"Distro">},
    {"$*KERNEL", instance<"Kernel">},
    {"$*DEFAULT-READ-ELEMS", [] { return variable(make_int(65536)); }},
};
const TermTable kTermTable{kTerms};

// What the prelude's classes describe.
Hash* system_facts() {
  utsname names{};
  uname(&names);
  Hash* facts = make_hash(plain_descriptor());
  const auto add = [&](const char* key, Value value) { hash_assign(facts, make_str(key), value); };
  add("kernel", make_str(names.sysname));
  add("hostname", from_system(names.nodename));
  add("release", make_str(names.release));
  add("version", make_str(names.version));
  add("machine", make_str(names.machine));
  add("cores", make_int(sysconf(_SC_NPROCESSORS_ONLN)));
  add("total-memory", make_int(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)));
  add("free-memory", make_int(sysconf(_SC_AVPHYS_PAGES) * sysconf(_SC_PAGESIZE)));
  add("cpu-usage", make_int(clock()));
  add("engine-version", make_str(KATACHI_VERSION));
  return facts;
}

constexpr Row kSubs[] = {{"SYSTEM-FACTS", "()", native<system_facts>}};
const SubTable kSubTable{kSubs};

}  // namespace
}  // namespace katachi
