#include "mazebench/common/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

#include "mazebench/common/hash.hpp"
#include "mazebench/common/memory_budget.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::inline common {
namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

std::string read_file(const fs::path& path, std::uint64_t max_bytes) {
  return at_place(path.string(), [&] {
    std::error_code error;
    if (fs::is_directory(path, error)) fail("this is a folder, not a file");
    std::ifstream in(path, std::ios::binary);
    if (!in) fail("cannot read it: {}", std::strerror(errno));
    std::string bytes;
    const auto make_room = [&](std::uint64_t size) {
      if (size > max_bytes)
        fail("the file is past the limit of {}", format_bytes(static_cast<double>(max_bytes)));
      if (size <= bytes.capacity()) return;
      size = std::max<std::uint64_t>(size, 2 * bytes.capacity());
      require_memory(static_cast<double>(size), "reading it");
      bytes.reserve(size);
    };
    // A pipe has no size, and is checked as it arrives.
    if (const std::uint64_t size = fs::file_size(path, error); !error) make_room(size);
    std::vector<char> chunk(1 << 16);
    while (in.read(chunk.data(), std::ssize(chunk)).gcount() > 0) {
      make_room(bytes.size() + in.gcount());
      bytes.append(chunk.data(), in.gcount());
    }
    if (in.bad()) fail("cannot read it: {}", std::strerror(errno));
    return bytes;
  });
}

std::string hash_of_file(const fs::path& path) {
  if (std::error_code missing; !fs::is_regular_file(path, missing)) return "";
  std::ifstream in(path, std::ios::binary);
  Hash hash;
  for (std::string piece(1 << 20, '\0'); in;)
    hash.add(std::string_view(piece.data(), in.read(piece.data(), std::ssize(piece)).gcount()));
  return in.eof() ? hash.hex() : "";
}

fs::path full_path(const fs::path& path) {
  return (fs::absolute(path.empty() ? "." : path) / "").lexically_normal().parent_path();
}

void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  const fs::path partial = path.string() + ".partial";
  std::error_code error;
  if (fs::is_directory(path, error)) fail("{}: this is a folder, not a file", path.string());
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  std::ofstream out(partial, std::ios::binary);
  if (!out) {
    const std::string message = fmt::format("{}: cannot write it: {}", path.string(), std::strerror(errno));
    if (errno == ENOSPC || errno == EDQUOT || error == std::errc::no_space_on_device)
      throw std::runtime_error(message);
    throw InputError(message);
  }
  try {
    write(out);
    out.close();
    if (!out)
      throw std::runtime_error(fmt::format("{}: cannot write it: {}", path.string(), std::strerror(errno)));
    // Without this, a power cut could leave the new name on an empty file.
    if (const int descriptor = open(partial.c_str(), O_RDONLY); descriptor >= 0) {
      fsync(descriptor);
      close(descriptor);
    }
    fs::rename(partial, path);
  } catch (...) {
    fs::remove(partial, error);
    throw;
  }
}

}  // namespace mazebench::inline common
