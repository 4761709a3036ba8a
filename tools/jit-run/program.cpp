// Joins the frontend and the engine, and runs one program.
#include "tools/jit-run/program.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>
#include <system_error>

#include "frontend/analysis.h"
#include "frontend/compiler.h"
#include "frontend/parse/module_path.h"
#include "ir/ir.h"
#include "jit/log/ic_log.h"
#include "runtime/control/dynamics.h"
#include "runtime/control/errors.h"
#include "runtime/core/command/exit_status.h"
#include "runtime/core/io/output.h"
#include "runtime/core/list/list.h"
#include "runtime/core/str/codec.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/stub_cache.h"
#include "runtime/startup.h"
#include "runtime/support/fatal.h"
#include "runtime/support/stats.h"

namespace katachi::cli {
namespace {

bool dumps_ir = false;

// Tests run under the eager tier or a stress mode, so those also check the IR.
void inspect_ir(const ir::Function& function) {
  const SourceFile* file = function.info->file;
  if (dumps_ir && (file == nullptr || !file->is_core)) write_standard_error(ir::print(function));
  if (const std::string fault = ir::verify(function); !fault.empty()) {
    fatal(fmt::format("internal error: malformed IR for {}: {}", position_text(function.code[0].location), fault));
  }
}

void configure(const CommandLine& command) {
  jit::options = command.engine;
  jit::options.report = [](const std::string& text) {
    or_marker([&] {
      write_standard_error(text);
      return nil();
    });
  };
  dumps_ir = command.dump_ir;
  if (command.dump_ir || command.engine.tier == jit::Tier::Eager) frontend::lowering_observer = inspect_ir;
  if (command.stress_gc) heap::enable_stress();
  if (command.stub_entries != 0) stub_cache::pin_size(command.stub_entries);
  frontend::install_compiler();
  jit::install_engine();
}

void define_process_variables(const CommandLine& command, const SourceFile& source) {
  List* arguments = make_array(plain_descriptor());
  for (const std::string& argument : command.arguments) array_push(arguments, from_system(argument));
  set_process_variable("@*ARGS"_sym, arguments);
  set_process_variable("$*PROGRAM-NAME"_sym, make_scalar(plain_descriptor(), Value(make_str(source.name)).item()));
}

// The exit status for an unwind that has reached the top.
int status_of_unwind() {
  const UnwindKind kind = pending_unwind()->kind();
  if (kind == UnwindKind::Exit) return static_cast<int>(pending_unwind()->payload.get().as_small_int());
  const char* keyword = kind == UnwindKind::Next ? "next" : kind == UnwindKind::Last ? "last" : "succeed";
  jit::options.report(
      fmt::format("{} without {}\n", keyword, kind == UnwindKind::Succeed ? "when clause" : "loop construct"));
  return 1;
}

int execute(const CommandLine& command, const SourceFile& source) {
  const Value result = or_marker([&] {
    define_process_variables(command, source);
    for (const std::string& folder : command.module_folders) frontend::add_module_folder(folder);
    ast::Function& unit = *frontend::parse_program(source, command.program);
    frontend::analyse(unit);
    if (command.dump_ast) write_standard_error(ast::print(unit));
    if (command.program.is_only_checked) {
      write_standard_output("Syntax OK\n");
      return nil();
    }
    const Value last = call(frontend::static_code(unit), {}, Want::Sink);
    return ops::sink_value({&last, 1});
  });
  if (result.is_unwinding()) exit_status = status_of_unwind();
  while (!command.program.is_only_checked && run_end_phasers().is_unwinding()) exit_status = status_of_unwind();
  return flush_standard_output() ? exit_status : 1;
}

[[noreturn]] void fail_on_log(const CommandLine& command) {
  fatal(fmt::format("cannot write {}: {}", command.ic_log.value_or(""), std::strerror(errno)));
}

}  // namespace

std::string read_to_end(int descriptor, const std::string& what) {
  std::string text;
  std::array<char, 1 << 14> block;
  for (ssize_t count = 0; (count = read(descriptor, block.data(), block.size())) != 0;) {
    if (count < 0) throw std::system_error(errno, std::generic_category(), what);
    text.append(block.data(), count);
  }
  return text;
}

const SourceFile& read_source(const CommandLine& command) {
  if (command.code) return *new SourceFile("-e", *command.code);
  if (command.script == "-") return *new SourceFile("-", read_to_end(STDIN_FILENO, "cannot read standard input"));
  const std::string what = "Could not open " + command.script;
  const int descriptor = open(command.script.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw std::system_error(errno, std::generic_category(), what);
  std::string text = read_to_end(descriptor, what);
  close(descriptor);
  return *new SourceFile(command.script, std::move(text));
}

void run_program(const CommandLine& command, const SourceFile& source) {
  if (command.ic_log && !jit::open_ic_log(*command.ic_log)) fail_on_log(command);
  int status = 0;
  run_in_runtime([&] {
    configure(command);
    status = execute(command, source);
    if (command.prints_stats) jit::options.report(format_stats());
  });
  if (!jit::close_ic_log()) fail_on_log(command);
  std::_Exit(status);
}

}  // namespace katachi::cli
