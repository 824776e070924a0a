#include "mazebench/algorithms/support/mapped_stack.hpp"

#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <exception>
#include <new>

#include "mazebench/common/memory_budget.hpp"
#include "mazebench/common/pages.hpp"

namespace mazebench::inline algorithms {
namespace {

struct Call {
  const std::function<void()>* action;
  std::exception_ptr error;
};

// makecontext passes no pointers.
thread_local Call* next_call = nullptr;

void enter() {
  Call& call = *next_call;
  try {
    (*call.action)();
  } catch (...) {
    call.error = std::current_exception();
  }
}

}  // namespace

std::size_t MappedStack::fitting(std::size_t bytes) {
  return std::min<std::size_t>(bytes, reservable_bytes() / 8);
}

MappedStack::MappedStack(std::size_t bytes)
    : size_(fitting(bytes) / 64 * 64),
      mapping_(static_cast<char*>(mmap(nullptr, guard_bytes + size_, PROT_READ | PROT_WRITE,
                                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0))) {
  if (mapping_ == MAP_FAILED) throw std::bad_alloc();
  prefer_small_pages(mapping_, guard_bytes + size_);
  mprotect(mapping_, guard_bytes, PROT_NONE);
}

MappedStack::~MappedStack() { munmap(mapping_, guard_bytes + size_); }

void MappedStack::run(const std::function<void()>& action) const {
  Call call{&action, nullptr};
  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack = {.ss_sp = bottom(), .ss_flags = 0, .ss_size = size_};
  callee.uc_link = &caller;
  makecontext(&callee, enter, 0);
  next_call = &call;
  swapcontext(&caller, &callee);
  next_call = nullptr;
  if (call.error) std::rethrow_exception(call.error);
}

}  // namespace mazebench::inline algorithms
