#include "jit/log/ic_log.h"

#include <fmt/format.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <unordered_map>
#include <utility>

#include "runtime/dispatch/code.h"
#include "runtime/dispatch/inline_cache.h"

namespace katachi::jit {
namespace {

// The V8 whose format this is.
constexpr const char* kVersionLine = "v8-version,11,3,244,8,0\n";

std::FILE* log_file = nullptr;
std::chrono::steady_clock::time_point opened_at;

// Tools find a line's routine by its pc. Each routine gets a range of made-up addresses, one for each byte of source.
std::unordered_map<const CodeInfo*, uint64_t> code_addresses;
uint64_t next_code_address = 0x10000000;

void write(const std::string& line) { std::fputs(line.c_str(), log_file); }

int64_t microseconds() { return (std::chrono::steady_clock::now() - opened_at) / std::chrono::microseconds(1); }

uint64_t address_of(const CodeInfo& code) {
  const auto [entry, is_new] = code_addresses.try_emplace(&code, next_code_address);
  if (!is_new) return entry->second;
  const size_t size = code.source_end - code.source_begin + 1;
  next_code_address += size;
  const LineColumn start = code.file->position(code.source_begin);
  const std::string path = std::filesystem::absolute(code.file->name).lexically_normal();
  write(fmt::format("code-creation,JS,10,{},{:#x},{},{} {}:{}:{},{},~\n", microseconds(), entry->second, size,
                    escape_for_log(code.name->text), escape_for_log(path), start.line, start.column, fmt::ptr(&code)));
  return entry->second;
}

const char* kind_name(SiteKind kind) {
  switch (kind) {
    case SiteKind::StoreAttribute: return "StoreIC";
    case SiteKind::LoadKey: return "KeyedLoadIC";
    case SiteKind::StoreKey: return "KeyedStoreIC";
    default: return "LoadIC";
  }
}

void log_change(const InlineCache& cache, CacheState before, const CacheEntry& entry) {
  const Location location = location_of(cache.location);
  const CodeInfo& code = *location.code;
  if (code.file == nullptr || code.file->is_core) return;
  const uint64_t pc =
      address_of(code) + std::clamp(location.offset, code.source_begin, code.source_end) - code.source_begin;
  const LineColumn position = code.file->position(location.offset);
  const auto letter = [](CacheState state) { return "01PN"[static_cast<int>(state)]; };
  write(fmt::format("{},{:#x},{},{},{},{},{},{:#014x},{},,{}\n", kind_name(cache.kind), pc, microseconds(),
                    position.line, position.column, letter(before), letter(cache.state), entry.shape_id,
                    escape_for_log(cache.name->text), entry.action == Action::Generic ? "no fast handler" : ""));
}

}  // namespace

std::string escape_for_log(std::string_view utf8) {
  const auto text = icu::UnicodeString::fromUTF8(utf8);
  std::string escaped;
  for (const char16_t unit : std::u16string_view(text.getBuffer(), text.length())) {
    const auto number = static_cast<unsigned>(unit);
    if (unit == ',') {
      escaped += "\\x2C";
    } else if (unit == '\\' || unit == '\n') {
      escaped += unit == '\n' ? "\\n" : "\\\\";
    } else if (unit >= ' ' && unit <= '~') {
      escaped += static_cast<char>(unit);
    } else {
      escaped += unit <= 0xFF ? fmt::format("\\x{:02x}", number) : fmt::format("\\u{:04x}", number);
    }
  }
  return escaped;
}

bool open_ic_log(const std::string& path) {
  log_file = std::fopen(path.c_str(), "we");
  if (log_file == nullptr) return false;
  opened_at = std::chrono::steady_clock::now();
  write(kVersionLine);
  cache_observer = log_change;
  return true;
}

bool close_ic_log() {
  if (log_file == nullptr) return true;
  cache_observer = nullptr;
  const bool was_written = std::ferror(log_file) == 0;
  return std::fclose(std::exchange(log_file, nullptr)) == 0 && was_written;
}

}  // namespace katachi::jit
