// Whole files in and out, with errors that name the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <ostream>
#include <string>

namespace mazebench::inline common {

inline constexpr std::uint64_t max_file_bytes = std::uint64_t{16} << 30;

// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

// Throws InputError if the file cannot be read, is longer than the limit or does not fit in memory.
std::string read_file(const std::filesystem::path& path, std::uint64_t max_bytes = max_file_bytes);

// Of its bytes, read in pieces. Empty if it cannot be read.
std::string hash_of_file(const std::filesystem::path& path);

// Absolute, and without dots or a last slash. Links stay as they are.
std::filesystem::path full_path(const std::filesystem::path& path);

// The file is replaced whole or not at all. Throws InputError if it cannot be made there, and
// std::runtime_error if writing fails.
void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);

}  // namespace mazebench::inline common
