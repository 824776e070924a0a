#include "mazebench/bench/system/program_image.hpp"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <fstream>

#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

struct Segment {
  std::span<char> bytes;
  unsigned flags;
};

std::vector<Segment> loaded_segments() {
  std::vector<Segment> segments;
  const auto add_object = [](dl_phdr_info* object, std::size_t, void* found) {
    for (const ElfW(Phdr) & header : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (header.p_type != PT_LOAD) continue;
      static_cast<std::vector<Segment>*>(found)->push_back(
          {{reinterpret_cast<char*>(object->dlpi_addr + header.p_vaddr), header.p_memsz}, header.p_flags});
    }
    return 0;
  };
  dl_iterate_phdr(add_object, &segments);
  return segments;
}

// A sanitizer would object to reading between variables.
[[gnu::no_sanitize_address]] void read_pages(std::span<char> bytes) {
  const std::size_t page = getpagesize();
  for (std::size_t at = 0; at < bytes.size(); at += page)
    static_cast<void>(static_cast<volatile char*>(bytes.data())[at]);
}

template <class T>
std::vector<T> read_items(std::ifstream& file, std::size_t offset, std::size_t count) {
  std::vector<T> items(count);
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(reinterpret_cast<char*>(items.data()), static_cast<std::streamsize>(count * sizeof(T)));
  return items;
}

}  // namespace

void fault_in_program() {
  // Anything larger is a solver's table, and counts as its memory.
  constexpr std::size_t most_constant_data = 4 << 20;
  for (const auto& [bytes, flags] : loaded_segments()) {
    if (flags == (PF_R | PF_X) || (flags == PF_R && bytes.size() < most_constant_data)) read_pages(bytes);
  }
}

std::vector<std::span<char>> global_variables() {
  std::vector<std::span<char>> found;
  for (const auto& [bytes, flags] : loaded_segments()) {
    if ((flags & PF_W) != 0) found.push_back(bytes);
  }
  return found;
}

std::vector<std::string> loaded_libraries() {
  std::vector<std::string> files;
  const auto add_object = [](dl_phdr_info* object, std::size_t, void* found) {
    // The program itself, and the code that the kernel maps in, have no path.
    if (std::string_view(object->dlpi_name).find('/') != std::string_view::npos)
      static_cast<std::vector<std::string>*>(found)->emplace_back(object->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(add_object, &files);
  return files;
}

std::vector<std::string> own_libraries() {
  std::vector<std::string> files = loaded_libraries();
  std::erase_if(files, [](const std::string& file) {
    return file.starts_with("/lib") || file.starts_with("/usr/lib");
  });
  return files;
}

std::string library_that_defines(const char* symbol) {
  Dl_info library{};
  void* const address = dlsym(RTLD_NEXT, symbol);
  return address != nullptr && dladdr(address, &library) != 0 ? library.dli_fname : "";
}

std::vector<std::string> recorded_compiler_commands() {
  std::ifstream file("/proc/self/exe", std::ios::binary);
  const ElfW(Ehdr) header = read_items<ElfW(Ehdr)>(file, 0, 1)[0];
  const auto sections = read_items<ElfW(Shdr)>(file, header.e_shoff, header.e_shnum);
  if (header.e_shstrndx >= sections.size()) return {};
  const auto text_of = [&](const ElfW(Shdr) & section) {
    const std::vector<char> bytes = read_items<char>(file, section.sh_offset, section.sh_size);
    return std::string(bytes.begin(), bytes.end());
  };
  const std::string names = text_of(sections[header.e_shstrndx]);
  for (const ElfW(Shdr) & section : sections) {
    if (section.sh_name >= names.size() || std::string_view(&names[section.sh_name]) != ".GCC.command.line")
      continue;
    const std::string text = text_of(section);
    const std::vector<std::string_view> commands = split_words(text, std::string_view("\0", 1));
    return {commands.begin(), commands.end()};
  }
  return {};
}

}  // namespace mazebench::bench
