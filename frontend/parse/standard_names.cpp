#include "frontend/parse/standard_names.h"

#include <string>

namespace katachi::frontend {
namespace {

constexpr std::string_view kRoutines =
    "EVAL EVALFILE RUN-MAIN abs acos acosec acosech acosh acotan acotanh all any append asec asech asin asinh atan "
    "atan2 atanh atomic-add-fetch atomic-assign atomic-dec-fetch atomic-fetch atomic-fetch-add atomic-fetch-dec "
    "atomic-fetch-inc atomic-inc-fetch await bag cache callframe cas categorize ceiling chars chdir chmod chomp chop "
    "chr chrs cis classify close comb combinations copy cos cosec cosech cosh cotan cotanh cross deepmap defined die "
    "dir done duckmap eager elems emit end exit exp expmod fc first flat flip floor get getc gist grep hash head "
    "index indices indir is-prime item join keys kv lastcall lazy lc leave lines link list log log10 log2 lsb make "
    "map max min minmax mix mkdir move msb nextcallee nodemap none note now one open ord ords pair pairs parse-base "
    "permutations pick pop prepend print printf produce prompt push put rand reduce rename repeated reverse rindex "
    "rmdir roll roots rotate round roundrobin run samecase samemark say sec sech set shell shift sign signal sin sinh "
    "skip sleep sleep-timer sleep-until slip slurp sort splice split sprintf spurt sqrt squish srand subbuf-rw substr "
    "substr-rw sum symlink tail take take-rw tan tanh tc tclc time trim trim-leading trim-trailing truncate uc "
    "undefine unimatch uniname uninames uniparse uniprop uniprops unique unival univals unlink unpolar unshift val "
    "full-barrier parse-names unpack pack values warn wordcase words zip dd e i pi tau π τ 𝑒 ";

// With everything inside them.
constexpr std::string_view kPackages =
    "Allomorph AST Backtrace Bag BagHash Baggy BigEndian Blob Broken Buf CallFrame Cancellation Channel Collation "
    "CompUnit Compiler ComplexStr CurrentThreadScheduler CX Date DateTime Dateish Distribution Distro Empty Encoding "
    "Endian "
    "FatRat FileChangeEvent ForeignCode Grammar HyperSeq HyperWhatever IO Inf IntStr IterationBuffer IterationEnd "
    "Kept Kernel Label Less LittleEndian Lock Macro Match Metamodel Mix MixHash Mixy More NFC NFD NFKC NFKD NaN "
    "NativeEndian NumStr ObjAt Order Perl Planned Pod PositionalBindFailover PredictiveIterator Proc Promise "
    "PromiseStatus QuantHash RaceSeq Raku RatStr Regex SIGHUP SIGINT SIGKILL SIGTERM Same Scheduler SeekFromBeginning "
    "SeekFromCurrent SeekFromEnd SeekType Semaphore Sequence Set SetHash Setty Signal StrDistance Supplier Supply "
    "Systemic Tap Telemetry Thread ThreadPoolScheduler UInt Uni VM ValueObjAt Variable Version X array atomicint "
    "blob8 blob16 blob32 blob64 buf8 buf16 buf32 buf64 nqp utf8 utf16 utf32 ";

constexpr std::string_view kNodalMethods =
    "AT-KEY AT-POS Array Bag BagHash EXISTS-KEY EXISTS-POS Hash List Map Mix MixHash Seq Set SetHash Slip Supply all "
    "antipairs any append batch categorize classify combinations deepmap duckmap eager elems end first flat flatmap "
    "grep hash invert join keys kv list map max min minmax nodemap none one pairs pairup permutations pick pop "
    "prepend produce push reduce repeated reverse roll rotate rotor serial shift sort splice squish sum tree unique "
    "unshift values ";

std::string declared_nodal_methods;

bool lists(std::string_view words, std::string_view word) {
  const std::string spaced = std::string(" ").append(word).append(" ");
  return words.starts_with(std::string_view(spaced).substr(1)) || words.find(spaced) != std::string_view::npos;
}

}  // namespace

bool is_standard_name(std::string_view name) { return lists(kRoutines, name) || is_standard_type(name); }

bool is_standard_type(std::string_view name) { return lists(kPackages, name.substr(0, name.find("::"))); }

bool is_nodal_method(std::string_view name) {
  return lists(kNodalMethods, name) || lists(declared_nodal_methods, name);
}

void mark_nodal(std::string_view name) { declared_nodal_methods.append(name).append(" "); }

}  // namespace katachi::frontend
