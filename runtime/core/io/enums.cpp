// The enums that files, bytes and processes are described with.
#include "runtime/core/hash/hash.h"
#include "runtime/core/list/list.h"
#include "runtime/dispatch/native.h"
#include "runtime/meta/declare.h"

namespace katachi {
namespace {

// The rows of a TermTable: the type, and then its values, which count up from kFirst.
template <const auto& kNames, int kFirst>
struct EnumTerms {
  static Type* type() {
    static Type* const made = [] {
      List* pairs = make_list({});
      for (size_t i = 1; i < std::size(kNames); ++i)
        append_element(pairs, make_pair(make_str(kNames[i]), make_int(kFirst + pairs->size)));
      return make_enum(intern(kNames[0]), core_type(CoreType::Int), pairs);
    }();
    return made;
  }

  static constexpr auto kRows = []<size_t... kIndex>(std::index_sequence<kIndex...>) {
    return std::array{
        TermRow{kNames[kIndex], [] { return kIndex == 0 ? type()->object : enum_values(type())[kIndex - 1]; }}...};
  }(std::make_index_sequence<std::size(kNames)>{});
};

constexpr const char* kSeekType[] = {"SeekType", "SeekFromBeginning", "SeekFromCurrent", "SeekFromEnd"};
constexpr const char* kEndian[] = {"Endian", "NativeEndian", "LittleEndian", "BigEndian"};
constexpr const char* kSignal[] = {"Signal",   "SIGHUP",  "SIGINT",    "SIGQUIT", "SIGILL",  "SIGTRAP",   "SIGABRT",
                                   "SIGBUS",   "SIGFPE",  "SIGKILL",   "SIGUSR1", "SIGSEGV", "SIGUSR2",   "SIGPIPE",
                                   "SIGALRM",  "SIGTERM", "SIGSTKFLT", "SIGCHLD", "SIGCONT", "SIGSTOP",   "SIGTSTP",
                                   "SIGTTIN",  "SIGTTOU", "SIGURG",    "SIGXCPU", "SIGXFSZ", "SIGVTALRM", "SIGPROF",
                                   "SIGWINCH", "SIGIO",   "SIGPWR",    "SIGSYS"};

const TermTable kSeekTypeTable{EnumTerms<kSeekType, 0>::kRows};
const TermTable kEndianTable{EnumTerms<kEndian, 0>::kRows};
const TermTable kSignalTable{EnumTerms<kSignal, 1>::kRows};

}  // namespace
}  // namespace katachi
