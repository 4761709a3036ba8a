// Writes an SSA graph as LLVM IR, node for node.
#include "jit/llvm/emitter.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include <map>

#include "jit/deoptimiser.h"
#include "runtime/control/frame.h"
#include "runtime/heap/heap.h"

namespace katachi::jit {
namespace {

using opt::Block;
using opt::Condition;
using opt::Ending;
using opt::Memory;
using opt::Node;
using opt::Opcode;
using Intrinsic = llvm::Intrinsic::IndependentIntrinsics;

class Emitter {
 public:
  Emitter(const opt::Graph& graph, llvm::Module& module, const std::string& name)
      : graph_(graph),
        module_(module),
        b_(module.getContext()),
        metadata_(module.getContext()),
        values_(graph.all_nodes.size()) {
    const std::vector<llvm::Type*> parameters(graph.parameter_count, word_type());
    function_ = llvm::Function::Create(llvm::FunctionType::get(word_type(), parameters, false),
                                       llvm::Function::ExternalLinkage, name, module);
    function_->setDoesNotThrow();
    function_->setAlignment(llvm::Align(64));
    function_->addFnAttr("frame-pointer", "all");
    function_->addFnAttr(llvm::Attribute::NoRedZone);
  }

  std::vector<const Exit*> run() {
    for (size_t i = 0; i < graph_.blocks.size(); ++i) starts_.push_back(new_block());
    ends_.resize(starts_.size());
    for (const Block* block : graph_.blocks) {
      b_.SetInsertPoint(starts_[block->id]);
      for (const Node* node : block->nodes) values_[node->id] = emit(*node);
      end(*block);
      ends_[block->id] = b_.GetInsertBlock();
    }
    for (const Block* block : graph_.blocks) complete_phis(*block);
    return std::move(exits_);
  }

 private:
  llvm::Type* word_type() { return b_.getInt64Ty(); }
  llvm::Type* type_of(Rep rep) {
    return rep == Rep::Float64 ? b_.getDoubleTy() : rep == Rep::Bit ? b_.getInt1Ty() : word_type();
  }
  llvm::BasicBlock* new_block() { return llvm::BasicBlock::Create(module_.getContext(), "", function_); }
  llvm::Value* word(uint64_t bits) { return b_.getInt64(bits); }
  llvm::Value* word(const void* address) { return word(reinterpret_cast<uint64_t>(address)); }
  llvm::Value* pointer(llvm::Value* address, int64_t offset = 0) {
    return b_.CreateConstGEP1_64(b_.getInt8Ty(), b_.CreateIntToPtr(address, b_.getPtrTy()), offset);
  }
  llvm::MDNode* weights(bool is_true_cold) {
    return is_true_cold ? metadata_.createUnlikelyBranchWeights() : metadata_.createLikelyBranchWeights();
  }

  llvm::Value* get(const Node* node) {
    if (!node->is_constant()) return values_[node->id];
    if (node->rep == Rep::Float64) return llvm::ConstantFP::get(b_.getDoubleTy(), std::bit_cast<double>(node->imm));
    return llvm::ConstantInt::get(type_of(node->rep), node->imm);
  }

  llvm::AllocaInst* stack_words(size_t count) {
    llvm::IRBuilder<> at_entry(starts_[0], starts_[0]->begin());
    return at_entry.CreateAlloca(word_type(), at_entry.getInt32(count));
  }

  template <class Access>
  Access* classified(Access* access, Memory memory, int64_t offset = 0) {
    if (memory == Memory::Any) return access;
    if (alias_root_ == nullptr) alias_root_ = metadata_.createTBAARoot("katachi");
    const int kind =
        static_cast<int>(memory == Memory::GlobalByte || memory == Memory::GlobalHalf ? Memory::Global : memory);
    const std::pair key{kind, memory == Memory::Word || memory == Memory::ListField ? offset : 0};
    llvm::MDNode*& tag = alias_tags_[key];
    if (tag == nullptr) {
      llvm::MDNode* type =
          metadata_.createTBAAScalarTypeNode(std::to_string(key.first) + "+" + std::to_string(key.second), alias_root_);
      tag = metadata_.createTBAAStructTagNode(type, type, 0);
    }
    access->setMetadata(llvm::LLVMContext::MD_tbaa, tag);
    return access;
  }

  llvm::Value* load(const Node& node) {
    const bool is_half = node.memory == Memory::Flags || node.memory == Memory::GlobalHalf;
    const bool is_byte = node.memory == Memory::FixedByte || node.memory == Memory::GlobalByte;
    llvm::Type* type = node.memory == Memory::ShapeId ? b_.getInt32Ty()
                       : is_half                      ? b_.getInt16Ty()
                       : is_byte                      ? b_.getInt8Ty()
                                                      : type_of(node.rep);
    llvm::Value* loaded =
        classified(b_.CreateLoad(type, pointer(get(node.inputs[0]), node.imm)), node.memory, node.imm);
    return type->isIntegerTy() ? b_.CreateZExt(loaded, word_type()) : loaded;
  }

  llvm::CallInst* call(llvm::Value* address, llvm::ArrayRef<llvm::Value*> arguments, bool changes_heap) {
    const std::vector<llvm::Type*> types(arguments.size(), word_type());
    llvm::CallInst* result = b_.CreateCall(llvm::FunctionType::get(word_type(), types, false),
                                           b_.CreateIntToPtr(address, b_.getPtrTy()), arguments);
    result->setDoesNotThrow();
    if (!changes_heap)
      result->setMemoryEffects(llvm::MemoryEffects::readOnly() | llvm::MemoryEffects::inaccessibleMemOnly());
    return result;
  }

  llvm::Value* call_stub(llvm::Value* shape_id, llvm::Value* key) {
    llvm::FunctionCallee stub = module_.getOrInsertFunction(kStubSymbol, word_type(), word_type(), word_type());
    llvm::cast<llvm::Function>(stub.getCallee())->setCallingConv(llvm::CallingConv::PreserveAll);
    llvm::cast<llvm::Function>(stub.getCallee())->setDSOLocal(true);
    llvm::CallInst* result = b_.CreateCall(stub, {shape_id, key});
    result->setCallingConv(llvm::CallingConv::PreserveAll);
    result->setOnlyReadsMemory();
    result->setDoesNotThrow();
    return result;
  }

  // A collection changes the run and the cells' GC states behind the back of calls that are said to change nothing,
  // so those accesses are volatile.
  llvm::Value* allocate(const Node& node) {
    const heap::Run* run = &heap::runs[node.imm / 8];
    llvm::Value* cell = classified(b_.CreateLoad(word_type(), pointer(word(&run->cursor)), true), Memory::Allocator);
    llvm::Value* limit = classified(b_.CreateLoad(word_type(), pointer(word(&run->limit)), true), Memory::Allocator);
    llvm::BasicBlock* bump = new_block();
    llvm::BasicBlock* refill = new_block();
    llvm::BasicBlock* done = new_block();
    b_.CreateCondBr(b_.CreateICmpEQ(cell, limit), refill, bump, weights(true));
    b_.SetInsertPoint(bump);
    classified(b_.CreateStore(b_.CreateAdd(cell, word(node.imm)), pointer(word(&run->cursor)), true),
               Memory::Allocator);
    b_.CreateStore(word(node.bits), pointer(cell));
    b_.CreateBr(done);
    b_.SetInsertPoint(refill);
    llvm::Value* refilled =
        call(word(reinterpret_cast<void*>(heap::allocate_slow)), {word(node.imm), word(node.bits)}, true);
    b_.CreateBr(done);
    b_.SetInsertPoint(done);
    llvm::PHINode* result = b_.CreatePHI(word_type(), 2);
    result->addIncoming(cell, bump);
    result->addIncoming(refilled, refill);
    return result;
  }

  void write_barrier(const Node& node) {
    llvm::Value* owner = get(node.inputs[0]);
    llvm::Value* value = get(node.inputs[2]);
    llvm::BasicBlock* done = new_block();
    const auto only_if = [&](llvm::Value* condition, llvm::MDNode* likelihood) {
      llvm::BasicBlock* next = new_block();
      b_.CreateCondBr(condition, next, done, likelihood);
      b_.SetInsertPoint(next);
    };
    const auto is_in_state = [&](llvm::Value* cell, GcState state) {
      llvm::LoadInst* held = b_.CreateLoad(b_.getInt8Ty(), pointer(cell, offsetof(Cell, gc_state)), true);
      return b_.CreateICmpEQ(classified(held, Memory::Allocator), b_.getInt8(static_cast<uint8_t>(state)));
    };
    only_if(is_in_state(owner, GcState::Old), nullptr);
    if (node.imm == 0) {
      llvm::Value* is_marker = b_.CreateICmpEQ(b_.CreateAnd(value, Value::kTagMask), word(Value::kMarkerTag));
      only_if(b_.CreateAnd(b_.CreateTrunc(value, b_.getInt1Ty()), b_.CreateNot(is_marker)), nullptr);
    }
    only_if(is_in_state(b_.CreateAnd(value, ~Value::kTagMask), GcState::Young), weights(true));
    call(word(reinterpret_cast<void*>(heap::remember)), {owner, get(node.inputs[1]), word(1)}, false);
    b_.CreateBr(done);
    b_.SetInsertPoint(done);
  }

  // One buffer serves every call, and grows to the longest.
  llvm::Value* line_up(const Node& node) {
    if (arguments_ == nullptr) arguments_ = stack_words(1);
    if (node.inputs.size() > llvm::cast<llvm::ConstantInt>(arguments_->getArraySize())->getZExtValue()) {
      arguments_->setOperand(0, b_.getInt32(node.inputs.size()));
    }
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      classified(b_.CreateStore(get(node.inputs[i]), b_.CreateConstGEP1_64(word_type(), arguments_, i)), Memory::Stack);
    }
    return b_.CreatePtrToInt(arguments_, word_type());
  }

  llvm::Value* link_frame() {
    llvm::Value* frame = b_.CreatePtrToInt(stack_words(sizeof(Frame) / 8), word_type());
    llvm::Value* caller = classified(b_.CreateLoad(word_type(), pointer(word(&current_frame))), Memory::Stack);
    classified(b_.CreateStore(caller, pointer(frame, offsetof(Frame, caller))), Memory::Stack);
    classified(b_.CreateStore(frame, pointer(word(&current_frame))), Memory::Stack);
    return frame;
  }

  llvm::Value* compare(Condition condition, llvm::Value* x, llvm::Value* y) {
    using enum llvm::CmpInst::Predicate;
    constexpr std::array kOfWords{ICMP_SLT, ICMP_SLE, ICMP_SGT, ICMP_SGE, ICMP_EQ, ICMP_NE, ICMP_ULT};
    constexpr std::array kOfDoubles{FCMP_OLT, FCMP_OLE, FCMP_OGT, FCMP_OGE, FCMP_OEQ, FCMP_UNE, FCMP_OLT};
    return b_.CreateCmp((x->getType()->isDoubleTy() ? kOfDoubles : kOfWords)[static_cast<size_t>(condition)], x, y);
  }

  llvm::Value* checked(Intrinsic intrinsic, const Node& node) {
    llvm::Value* pair = pairs_[&node] = b_.CreateBinaryIntrinsic(intrinsic, get(node.inputs[0]), get(node.inputs[1]));
    return b_.CreateExtractValue(pair, 0);
  }

  llvm::Value* emit(const Node& node) {
    if (node.op == Opcode::Phi) return b_.CreatePHI(type_of(node.rep), node.inputs.size());
    llvm::SmallVector<llvm::Value*, 6> in;
    for (const Node* input : node.inputs) in.push_back(get(input));
    switch (node.op) {
      case Opcode::Parameter: return function_->getArg(node.imm);
      case Opcode::Retype: return in[0];
      case Opcode::Add: return b_.CreateAdd(in[0], in[1]);
      case Opcode::Subtract: return b_.CreateSub(in[0], in[1]);
      case Opcode::Multiply: return b_.CreateMul(in[0], in[1]);
      case Opcode::Quotient: return b_.CreateSDiv(in[0], in[1]);
      case Opcode::Remainder: return b_.CreateSRem(in[0], in[1]);
      case Opcode::And: return b_.CreateAnd(in[0], in[1]);
      case Opcode::Or: return b_.CreateOr(in[0], in[1]);
      case Opcode::Xor: return b_.CreateXor(in[0], in[1]);
      case Opcode::ShiftLeft: return b_.CreateShl(in[0], in[1]);
      case Opcode::ShiftRight: return b_.CreateAShr(in[0], in[1]);
      case Opcode::RotateLeft: return b_.CreateIntrinsic(llvm::Intrinsic::fshl, {word_type()}, {in[0], in[0], in[1]});
      case Opcode::CheckedAdd: return checked(llvm::Intrinsic::sadd_with_overflow, node);
      case Opcode::CheckedSubtract: return checked(llvm::Intrinsic::ssub_with_overflow, node);
      case Opcode::CheckedMultiply: return checked(llvm::Intrinsic::smul_with_overflow, node);
      case Opcode::Overflowed: return b_.CreateExtractValue(pairs_.at(node.inputs[0]), 1);
      case Opcode::Compare: return compare(static_cast<Condition>(node.imm), in[0], in[1]);
      case Opcode::Select: return b_.CreateSelect(in[0], in[1], in[2]);
      case Opcode::Item:
      case Opcode::Bare: {
        llvm::Value* bit = node.imm != 0 ? word(Value::kItemBit) : b_.CreateShl(b_.CreateAnd(in[0], 1), 2);
        return node.op == Opcode::Item ? b_.CreateOr(in[0], bit) : b_.CreateAnd(in[0], b_.CreateNot(bit));
      }
      case Opcode::NumAdd: return b_.CreateFAdd(in[0], in[1]);
      case Opcode::NumSubtract: return b_.CreateFSub(in[0], in[1]);
      case Opcode::NumMultiply: return b_.CreateFMul(in[0], in[1]);
      case Opcode::NumDivide: return b_.CreateFDiv(in[0], in[1]);
      case Opcode::NumNegate: return b_.CreateFNeg(in[0]);
      case Opcode::NumAbs: return b_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, in[0]);
      case Opcode::NumSqrt: return b_.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, in[0]);
      case Opcode::NumFloor: return b_.CreateUnaryIntrinsic(llvm::Intrinsic::floor, in[0]);
      case Opcode::IntToNum: return b_.CreateSIToFP(in[0], b_.getDoubleTy());
      case Opcode::NumToInt: return b_.CreateFPToSI(in[0], word_type());
      case Opcode::Bitcast: return b_.CreateBitCast(in[0], type_of(node.rep));
      case Opcode::Load: return load(node);
      case Opcode::Store: return classified(b_.CreateStore(in[1], pointer(in[0], node.imm)), node.memory, node.imm);
      case Opcode::Slot: return llvm::IRBuilder<>(starts_[0], starts_[0]->begin()).CreateAlloca(word_type());
      case Opcode::LoadSlot: return b_.CreateBitCast(b_.CreateLoad(word_type(), in[0]), type_of(node.rep));
      case Opcode::StoreSlot: return b_.CreateStore(b_.CreateBitCast(in[1], word_type()), in[0]);
      case Opcode::Allocate: return allocate(node);
      case Opcode::WriteBarrier: write_barrier(node); return nullptr;
      case Opcode::StackWords: return b_.CreatePtrToInt(stack_words(node.imm), word_type());
      case Opcode::StackPointer:
        return b_.CreatePtrToInt(b_.CreateIntrinsic(llvm::Intrinsic::frameaddress, {b_.getPtrTy()}, {b_.getInt32(0)}),
                                 word_type());
      case Opcode::Arguments: return line_up(node);
      case Opcode::Call:
      case Opcode::CallLeaf: return call(in[0], llvm::ArrayRef(in).drop_front(), node.op == Opcode::Call);
      case Opcode::CallStub: return call_stub(in[0], in[1]);
      case Opcode::LinkFrame: return link_frame();
      case Opcode::UnlinkFrame: {
        llvm::Value* caller =
            classified(b_.CreateLoad(word_type(), pointer(in[0], offsetof(Frame, caller))), Memory::Stack);
        return classified(b_.CreateStore(caller, pointer(word(&current_frame))), Memory::Stack);
      }
      case Opcode::SetLocation:
        return classified(b_.CreateStore(b_.getInt32(node.imm), pointer(in[0], offsetof(Frame, location))),
                          Memory::Stack);
      case Opcode::Constant:
      case Opcode::Phi:
      case Opcode::Complex: break;
    }
    llvm_unreachable("not a node that a block holds");
  }

  void exit(const Block& block) {
    llvm::Value* trampoline = b_.CreateIntToPtr(word(reinterpret_cast<void*>(katachi_exit_trampoline)), b_.getPtrTy());
    std::vector<llvm::Value*> operands{word(exits_.size()), b_.getInt32(kExitCallBytes), trampoline, b_.getInt32(0)};
    for (const Node* live : block.operands)
      operands.push_back(live->rep == Rep::Bit ? b_.CreateZExt(get(live), word_type()) : get(live));
    exits_.push_back(block.exit);
    b_.CreateRet(b_.CreateIntrinsic(llvm::Intrinsic::experimental_patchpoint, {word_type()}, operands));
  }

  void end(const Block& block) {
    const auto [first, second] = block.successors;
    switch (block.ending) {
      case Ending::Jump: b_.CreateBr(starts_[first->id]); break;
      case Ending::Branch:
        b_.CreateCondBr(get(block.operands[0]), starts_[first->id], starts_[second->id],
                        first->is_cold == second->is_cold ? nullptr : weights(first->is_cold));
        break;
      case Ending::Return: b_.CreateRet(get(block.operands[0])); break;
      default: exit(block);
    }
  }

  void complete_phis(const Block& block) {
    for (const Node* node : block.nodes) {
      if (node->op != Opcode::Phi) return;
      for (size_t i = 0; i < node->inputs.size(); ++i) {
        llvm::cast<llvm::PHINode>(values_[node->id])
            ->addIncoming(get(node->inputs[i]), ends_[block.predecessors[i]->id]);
      }
    }
  }

  const opt::Graph& graph_;
  llvm::Module& module_;
  llvm::IRBuilder<> b_;
  llvm::MDBuilder metadata_;
  llvm::Function* function_;
  std::vector<llvm::Value*> values_;
  std::map<const Node*, llvm::Value*> pairs_;
  std::vector<llvm::BasicBlock*> starts_;
  std::vector<llvm::BasicBlock*> ends_;
  llvm::AllocaInst* arguments_ = nullptr;
  llvm::MDNode* alias_root_ = nullptr;
  std::map<std::pair<int, int64_t>, llvm::MDNode*> alias_tags_;
  std::vector<const Exit*> exits_;
};

}  // namespace

std::vector<const Exit*> emit_function(const opt::Graph& graph, llvm::Module& module, const std::string& name) {
  return Emitter(graph, module, name).run();
}

}  // namespace katachi::jit
