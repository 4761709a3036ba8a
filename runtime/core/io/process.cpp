// The process and its surroundings, as dynamic variables.
// Roast: S02-magicals/env.t, pid.t, S16-io/cwd.t, tmpdir.t
#include <unistd.h>

#include "runtime/control/dynamics.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/io/path.h"
#include "runtime/core/num/allomorph.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

Value environment() {
  Hash* variables = make_hash(new_descriptor("%*ENV"_sym));
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const size_t equals = text.find('=');
    if (equals == kNotFound) continue;
    hash_assign(variables, make_str(text.substr(0, equals)), allomorph_or_str(make_str(text.substr(equals + 1))));
  }
  return variables;
}

Value temporary_directory() {
  const char* chosen = std::getenv("TMPDIR");
  return make_path(chosen != nullptr && *chosen != 0 ? chosen : "/tmp");
}

constexpr TermRow kTerms[] = {
    {"%*ENV", environment},
    {"$*PID", [] { return make_int(getpid()); }},
    {"$*CWD", [] { return make_path(absolute_path(".")); }},
    {"$*TMPDIR", temporary_directory},
    {"$*PROGRAM", [] { return make_path(path_text(find_dynamic("$*PROGRAM-NAME"_sym))); }},
};
const TermTable kTermTable{kTerms};

}  // namespace
}  // namespace katachi
