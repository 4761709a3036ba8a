#include "tools/jit-run/command_line.h"

#include <fmt/format.h>
#include <getopt.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "runtime/dispatch/stub_cache.h"

namespace katachi::cli {

const char* const kHelp = R"(Usage: jit-run [options] script.raku [arguments]
       jit-run [options] -e CODE [arguments]
       jit-run [options] < script.raku

Runs a Raku program. Everything after the script belongs to the script.

  -e CODE             run CODE
  -n                  run the program once for each line of input, which is in $_
  -p                  as -n, and print $_ after each line
  -c                  check the syntax, and run only BEGIN and CHECK blocks and modules
  -I FOLDER           look for modules in FOLDER, before those that RAKULIB lists
  -M MODULE           use MODULE before the program starts
  --tier=TIER         interp: never compile; jit: compile hot code in the background (default);
                      eager: compile after a few runs and wait for it
  --compare           run the script twice, interpreted and with the JIT, check that the outputs
                      agree and print the timings
  --log-ic[=FILE]     log each change to an inline cache, as node --log-ic does (inline-cache.log)
  --stats             print the engine's counters after the run
  --trace-jit         report compilations, loop entries and deoptimisations
  --dump=STAGE        print ast, ir, opt, llvm or asm; may be repeated
  --stress=MODE       gc: collect very often and verify barriers; deopt: leave compiled code at
                      random; may be repeated
  --stub-cache=N      fix the megamorphic stub's table at N entries, a power of two
  -h, --help          print this
  -v, --version       print the version

Reports and dumps go to standard error.
)";

namespace {

enum LongOption : uint16_t { kTier = 256, kCompare, kLogIc, kStats, kTraceJit, kDump, kStress, kStubCache };

constexpr option kLongOptions[] = {
    {"tier", required_argument, nullptr, kTier},
    {"compare", no_argument, nullptr, kCompare},
    {"log-ic", optional_argument, nullptr, kLogIc},
    {"stats", no_argument, nullptr, kStats},
    {"trace-jit", no_argument, nullptr, kTraceJit},
    {"dump", required_argument, nullptr, kDump},
    {"stress", required_argument, nullptr, kStress},
    {"stub-cache", required_argument, nullptr, kStubCache},
    {"help", no_argument, nullptr, 'h'},
    {"version", no_argument, nullptr, 'v'},
    {},
};

size_t choice(std::string_view option, std::string_view given, std::initializer_list<std::string_view> choices) {
  const auto* found = std::ranges::find(choices, given);
  if (found == choices.end())
    throw UsageError(fmt::format("--{} takes one of {}, not '{}'", option, fmt::join(choices, ", "), given));
  return found - choices.begin();
}

size_t stub_entries(std::string_view given) {
  size_t entries = 0;
  const bool is_number = std::from_chars(given.begin(), given.end(), entries).ptr == given.end();
  if (!is_number || entries < 2 || entries > stub_cache::kMaxEntries || !std::has_single_bit(entries)) {
    throw UsageError(
        fmt::format("--stub-cache takes a power of two from 2 to {}, not '{}'", stub_cache::kMaxEntries, given));
  }
  return entries;
}

void add_dump(CommandLine& command, std::string_view given) {
  const size_t stage = choice("dump", given, {"ast", "ir", "opt", "llvm", "asm"});
  if (stage < 2) {
    (stage == 0 ? command.dump_ast : command.dump_ir) = true;
  } else {
    command.engine.enable(static_cast<jit::Listing>(stage - 2));
  }
}

}  // namespace

CommandLine parse_command_line(int argc, char** argv) {
  CommandLine command;
  // With '+' the options end at the script, and with ':' errors are left to us. They end at -e's code too.
  for (int code = 0; !command.code && (code = getopt_long(argc, argv, "+:e:hvnpcI:M:", kLongOptions, nullptr)) != -1;) {
    switch (code) {
      case 'e': command.code = optarg; break;
      case 'n': command.program.line_loop = frontend::ProgramOptions::LineLoop::Reads; break;
      case 'p': command.program.line_loop = frontend::ProgramOptions::LineLoop::ReadsAndPrints; break;
      case 'c': command.program.is_only_checked = true; break;
      case 'I': command.module_folders.insert(command.module_folders.begin(), optarg); break;
      case 'M': command.program.modules.emplace_back(optarg); break;
      case 'h': command.action = CommandLine::Action::Help; break;
      case 'v': command.action = CommandLine::Action::Version; break;
      case kCompare: command.action = CommandLine::Action::Compare; break;
      case kTier:
        command.engine.tier = static_cast<jit::Tier>(choice("tier", optarg, {"interp", "jit", "eager"}));
        break;
      case kLogIc: command.ic_log = optarg ? optarg : "inline-cache.log"; break;
      case kStats: command.prints_stats = true; break;
      case kTraceJit: command.engine.enable(jit::Listing::Trace); break;
      case kDump: add_dump(command, optarg); break;
      case kStress:
        (choice("stress", optarg, {"gc", "deopt"}) == 0 ? command.stress_gc : command.engine.stress_deopt) = true;
        break;
      case kStubCache: command.stub_entries = stub_entries(optarg); break;
      case ':': throw UsageError(fmt::format("{} needs a value", argv[optind - 1]));
      default: {
        const bool is_short = optopt > 0 && optopt < kTier;
        throw UsageError("unknown option " + (is_short ? fmt::format("-{:c}", optopt) : argv[optind - 1]));
      }
    }
  }
  if (!command.code && optind < argc) command.script = argv[optind++];
  command.arguments.assign(argv + optind, argv + argc);
  return command;
}

}  // namespace katachi::cli
