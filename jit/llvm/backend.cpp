// Takes a graph through LLVM to machine code linked by ORC, and reads back where each exit's values are.
#include "jit/llvm/backend.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Object/StackMapParser.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <chrono>
#include <cmath>

#include "jit/engine.h"
#include "jit/llvm/emitter.h"
#include "jit/llvm/passes.h"
#include "runtime/dispatch/stub_cache.h"

// See deferred_initialisers.ld.
extern "C" void (*const katachi_llvm_initialisers[])();
extern "C" void (*const katachi_llvm_initialisers_end[])();

namespace katachi::jit {
namespace {

namespace orc = llvm::orc;
using StackMaps = llvm::StackMapParser<llvm::endianness::little>;

LiveValue read_location(const StackMaps& maps, const StackMaps::LocationAccessor& location) {
  const auto in = [&](LiveValue::Kind kind, int64_t number) {
    return LiveValue{kind, location.getDwarfRegNum(), number};
  };
  switch (location.getKind()) {
    case StackMaps::LocationKind::Register: return in(LiveValue::Kind::Register, 0);
    case StackMaps::LocationKind::Direct: return in(LiveValue::Kind::Address, location.getOffset());
    case StackMaps::LocationKind::Indirect: return in(LiveValue::Kind::Memory, location.getOffset());
    case StackMaps::LocationKind::Constant:
      return in(LiveValue::Kind::Constant, static_cast<int32_t>(location.getSmallConstant()));
    case StackMaps::LocationKind::ConstantIndex: break;
  }
  return in(LiveValue::Kind::Constant, static_cast<int64_t>(maps.getConstant(location.getConstantIndex()).getValue()));
}

// The stack maps are read from the object file, since the linker drops a section that nothing refers to. Their
// offsets are from the start of the function.
llvm::Error read_exit_sites(const llvm::MemoryBuffer& buffer, const std::vector<const Exit*>& exits,
                            CompiledCode& code) {
  auto object = llvm::object::ObjectFile::createObjectFile(buffer.getMemBufferRef());
  if (!object) return object.takeError();
  for (const llvm::object::SectionRef& section : (*object)->sections()) {
    if (llvm::cantFail(section.getName()) != ".llvm_stackmaps") continue;
    const StackMaps maps(llvm::arrayRefFromStringRef(llvm::cantFail(section.getContents())));
    for (const auto& record : maps.records()) {
      ExitSite site{&code, exits[record.getID()]};
      for (const auto& location : record.locations()) site.values.push_back(read_location(maps, location));
      code.exit_sites.emplace_back(record.getInstructionOffset() + kExitCallBytes, std::move(site));
    }
  }
  return llvm::Error::success();
}

class Backend {
 public:
  Backend()
      : session_(std::make_unique<orc::UnsupportedExecutorProcessControl>(
            nullptr, std::make_unique<orc::InPlaceTaskDispatcher>())),
        linker_(session_, llvm::cantFail(llvm::jitlink::InProcessMemoryManager::Create())),
        library_(session_.createBareJITDylib("raku")) {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    auto target = llvm::cantFail(orc::JITTargetMachineBuilder::detectHost());
    target.setCodeGenOptLevel(llvm::CodeGenOptLevel::Less)
        .setRelocationModel(llvm::Reloc::PIC_)
        .setCodeModel(llvm::CodeModel::Small);
    target.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
    machine_ = llvm::cantFail(target.createTargetMachine());
    // LLVM calls floor() where the processor has no instruction for it.
    llvm::cantFail(library_.define(
        orc::absoluteSymbols({symbol(kStubSymbol, stub_cache::probe), symbol<double(double)>("floor", std::floor)})));
  }

  llvm::Error compile(CompiledCode& code) {
    const std::string name = "raku." + std::to_string(count_++) + "." + code.graph->name;
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    llvm::Module module(name, context);
    module.setDataLayout(machine_->createDataLayout());
    module.setTargetTriple(machine_->getTargetTriple().str());
    const std::vector<const Exit*> exits = emit_function(*code.graph, module, name);
    llvm::raw_string_ostream listing(code.listing);
    if (options.lists(Listing::Llvm)) listing << *module.getFunction(name);
    if (options.tier == Tier::Eager && llvm::verifyModule(module, &llvm::errs()))
      llvm::report_fatal_error("the optimiser made malformed code");
    run_passes(module, *machine_);
    if (options.lists(Listing::Assembly)) listing << assembly(module);

    auto object = orc::SimpleCompiler(*machine_)(module);
    if (!object) return object.takeError();
    if (llvm::Error error = read_exit_sites(**object, exits, code)) return error;
    if (llvm::Error error = linker_.add(library_, std::move(*object))) return error;
    auto linked = session_.lookup({&library_}, name);
    if (!linked) return linked.takeError();
    for (auto& [address, site] : code.exit_sites) address += linked->getAddress().getValue();
    code.address = linked->getAddress().toPtr<void*>();
    return llvm::Error::success();
  }

 private:
  template <class Function>
  orc::SymbolMap::value_type symbol(const char* name, Function* function) {
    return {session_.intern(name),
            {orc::ExecutorAddr(reinterpret_cast<uint64_t>(function)),
             llvm::JITSymbolFlags::Exported | llvm::JITSymbolFlags::Callable}};
  }

  std::string assembly(const llvm::Module& module) {
    llvm::SmallString<0> text;
    llvm::raw_svector_ostream stream(text);
    llvm::legacy::PassManager passes;
    machine_->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::AssemblyFile);
    passes.run(*llvm::CloneModule(module));
    return text.substr(0, text.find("\t.section\t.llvm_stackmaps")).str();
  }

  orc::ExecutionSession session_;
  orc::ObjectLinkingLayer linker_;
  orc::JITDylib& library_;
  std::unique_ptr<llvm::TargetMachine> machine_;
  size_t count_ = 0;
};

}  // namespace

void compile_to_machine_code(CompiledCode& code) {
  const auto started = std::chrono::steady_clock::now();
  static auto* const backend = [] {
    for (const auto* initialiser = &katachi_llvm_initialisers[0]; initialiser != &katachi_llvm_initialisers_end[0];
         ++initialiser)
      (*initialiser)();
    return new Backend;
  }();
  if (llvm::Error error = backend->compile(code)) code.error = llvm::toString(std::move(error));
  code.microseconds = (std::chrono::steady_clock::now() - started) / std::chrono::microseconds(1);
  code.is_finished.store(true, std::memory_order_release);
}

}  // namespace katachi::jit
