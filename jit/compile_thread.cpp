#include "jit/compile_thread.h"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "jit/llvm/backend.h"

namespace katachi::jit {
namespace {

class CompileThread {
 public:
  CompileThread() {
    std::thread([this] { serve(); }).detach();
  }

  void add(CompiledCode& code) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(&code);
    has_job_.notify_one();
  }

 private:
  [[noreturn]] void serve() {
    for (;;) {
      CompiledCode& code = take();
      if (code.status == CompiledCode::Status::Invalid) {
        code.is_finished.store(true, std::memory_order_release);
      } else {
        compile_to_machine_code(code);
      }
    }
  }

  CompiledCode& take() {
    std::unique_lock lock(mutex_);
    has_job_.wait(lock, [this] { return !jobs_.empty(); });
    CompiledCode* next = jobs_.front();
    jobs_.pop_front();
    return *next;
  }

  std::mutex mutex_;
  std::condition_variable has_job_;
  std::deque<CompiledCode*> jobs_;
};

}  // namespace

void compile_in_background(CompiledCode& code) {
  static auto* const thread = new CompileThread;
  thread->add(code);
}

}  // namespace katachi::jit
