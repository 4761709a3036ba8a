#include "runtime/heap/space.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "runtime/support/fatal.h"

namespace katachi::heap {

Space space;

void* reserve_pages(size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) fatal("cannot reserve address space");
  return pages;
}

size_t affordable_reservation(size_t wanted, size_t share) {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  return std::min<size_t>(wanted, limit.rlim_cur / share) / kBlockBytes * kBlockBytes;
}

void Space::reserve() {
  const auto memory = static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  capacity_ = affordable_reservation(memory, 2);
  base_ = static_cast<char*>(reserve_pages(capacity_));
  blocks_ = static_cast<Block*>(reserve_pages(capacity_ / kBlockBytes * sizeof(Block)));
  marks_ = static_cast<uint64_t*>(reserve_pages(capacity_ / 64));
  cards_ = static_cast<uint8_t*>(reserve_pages(capacity_ / kCardBytes));
  // Huge pages spare a growing heap most of its page faults, but a short script should not pay to zero one.
  constexpr size_t kSmallPagePrefix = size_t{2} << 20;
  if (capacity_ > kSmallPagePrefix) madvise(base_ + kSmallPagePrefix, capacity_ - kSmallPagePrefix, MADV_HUGEPAGE);
}

size_t Space::find_free(size_t count) {
  while (first_free_ < block_count_ && blocks_[first_free_].kind != BlockKind::Free) ++first_free_;
  size_t start = count == 1 ? first_free_ : std::max(first_free_, search_start_);
  for (size_t index = start; index < block_count_ && index - start < count; ++index) {
    if (blocks_[index].kind != BlockKind::Free) start = index + 1;
  }
  if (start + count > capacity_ / kBlockBytes) return kNoBlock;
  if (count > 1) search_start_ = start;
  block_count_ = std::max(block_count_, start + count);
  return start;
}

void Space::release(size_t index) {
  blocks_[index] = {.kind = BlockKind::Free, .written = true};
  first_free_ = std::min(first_free_, index);
  search_start_ = 0;
}

void Space::trim(size_t keep_bytes) {
  size_t kept = 0;
  for (size_t index = first_free_; index < block_count_; ++index) {
    size_t end = index;
    while (end < block_count_ && blocks_[end].kind == BlockKind::Free && blocks_[end].written) {
      kept += kBlockBytes;
      if (kept <= keep_bytes) break;
      blocks_[end++].written = false;
    }
    if (end == index) continue;
    madvise(start_of(index), (end - index) * kBlockBytes, MADV_DONTNEED);
    index = end;
  }
}

void Space::clear_marks() {
  std::memset(marks_, 0, block_count_ * kBlockBytes / 64);
  for (size_t index = 0; index < block_count_; ++index) blocks_[index].marked_cells = 0;
}

char* Space::next_marked(char* from, char* end) const {
  size_t word = offset_of(from) / 8;
  const size_t last = offset_of(end) / 8;
  while (word < last) {
    if (const uint64_t rest = marks_[word / 64] >> (word % 64); rest != 0) {
      return std::min(end, base_ + (word + std::countr_zero(rest)) * 8);
    }
    word = (word / 64 + 1) * 64;
  }
  return end;
}

Cell* Space::cell_containing(const void* address) {
  if (!contains(address)) return nullptr;
  const size_t index = index_of(address);
  const Block& found = blocks_[index];
  switch (found.kind) {
    case BlockKind::Free: return nullptr;
    case BlockKind::LargeHead: return reinterpret_cast<Cell*>(start_of(index));
    case BlockKind::LargeTail: return reinterpret_cast<Cell*>(start_of(index - found.span));
    case BlockKind::Small: break;
  }
  const size_t offset = offset_of(address) % kBlockBytes / found.cell_bytes * found.cell_bytes;
  auto* cell = reinterpret_cast<Cell*>(start_of(index) + offset);
  return offset < found.allocated_to || is_marked(cell) ? cell : nullptr;
}

}  // namespace katachi::heap
