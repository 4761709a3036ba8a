// The standard handles and the environment, as dynamic variables.
// Roast: S16-io/basic-open.t, S02-magicals/env.t
#include "runtime/core/io/handle.h"

#include <unistd.h>

#include "runtime/control/dynamics.h"
#include "runtime/core/hash/hash.h"
#include "runtime/core/io/output.h"
#include "runtime/core/num/allomorph.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

template <int kDescriptor>
Value standard_handle() {
  auto* handle = make<Handle>(CoreType::IOHandle);
  handle->descriptor = kDescriptor;
  return make_scalar(plain_descriptor(), Value(handle).item());
}

Value environment() {
  Hash* variables = make_hash(new_descriptor("%*ENV"_sym));
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const size_t equals = text.find('=');
    if (equals == kNotFound) continue;
    Str* value = make_str(text.substr(equals + 1));
    hash_assign(variables, make_str(text.substr(0, equals)), allomorph_or_str(value));
  }
  return variables;
}

constexpr TermRow kTerms[] = {
    {"$*IN", standard_handle<STDIN_FILENO>},      {"$*OUT", standard_handle<STDOUT_FILENO>},
    {"$*ERR", standard_handle<STDERR_FILENO>},    {"%*ENV", environment},
    {"$*PID", [] { return make_int(getpid()); }},
};
const TermTable kTermTable{kTerms};

int64_t descriptor_of(Handle* self) { return self->descriptor; }
bool is_terminal(Handle* self) { return isatty(static_cast<int>(self->descriptor)) != 0; }
const char* as_str(Handle* self) { return std::array{"<STDIN>", "<STDOUT>", "<STDERR>"}[self->descriptor]; }

bool flush(Handle* /*self*/) {
  flush_or_throw();
  return true;
}

constexpr Row kMethods[] = {
    {"native-descriptor", "(IO::Handle:D:)", native<descriptor_of>},
    {"t", "(IO::Handle:D:)", native<is_terminal>},
    {"Str", "(IO::Handle:D:)", native<as_str>},
    {"flush", "(IO::Handle:D:)", native<flush>},
};
const MethodTable kMethodTable{CoreType::IOHandle, kMethods};

}  // namespace

Value current_stream(Symbol* name) { return decont(find_dynamic(name)); }

}  // namespace katachi
