#include "mazebench/bench/run/index_cache.hpp"

#include <fcntl.h>

#include <fstream>

#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/signals.hpp"
#include "mazebench/common/hash.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view unfinished_prefix = ".unfinished-index-";

// Hands on the next `count` bytes in pieces, and adds them to the checksum. False if there are fewer.
bool pass_on(StopToken stop, std::istream& in, std::uintmax_t count, Hash& checksum, const auto& take) {
  for (std::string piece; count > 0; count -= piece.size()) {
    stop.throw_if_requested();
    piece.resize(std::min<std::uintmax_t>(count, 1 << 20));
    if (!in.read(piece.data(), std::ssize(piece))) return false;
    checksum.add(piece);
    take(piece);
  }
  return true;
}

std::string head_of(const Json& key, const Index& index) {
  Json files = Json::array();
  for (const fs::path& name : index.files().names())
    files.push_back({{"name", name.string()}, {"bytes", fs::file_size(index.files().folder() / name)}});
  const BuildCost& cost = index.cost();
  return to_text({{"key", key},
                  {"build_s", cost.time.wall_s},
                  {"build_cpu_s", cost.time.cpu_s},
                  {"extra_cpu_s", cost.extra_cpu_s},
                  {"memory_bytes", cost.memory_bytes},
                  {"remarks", cost.remarks},
                  {"was_under_load", cost.hindrance.was_under_load},
                  {"was_throttled", cost.hindrance.was_throttled},
                  {"files", files}});
}

void write_entry(const Descriptor& out, const Json& key, const Index& index, StopToken stop) {
  const auto write = [&](std::string_view bytes) { out.write_all(bytes, "cannot write it"); };
  const std::string head = head_of(key, index);
  Hash checksum = Hash().add(head);
  write(head + '\n');
  for (const fs::path& name : index.files().names()) {
    const fs::path file = index.files().folder() / name;
    std::ifstream in(file, std::ios::binary);
    if (!pass_on(stop, in, fs::file_size(file), checksum, write))
      throw_system_error("cannot read " + file.string());
  }
  write(checksum.hex());
  // The disk must not still be busy with it while the next case is timed.
  if (fsync(out.get()) != 0) throw_system_error("cannot write it");
}

// Throws InputError or Json::exception if the file is not this key's whole index.
BuildCost read_entry(const fs::path& file, const Json& key, const IndexFiles& files, StopToken stop) {
  if (!fs::is_regular_file(file)) fail("it is no file");
  std::ifstream in(file, std::ios::binary);
  if (!in) fail("it cannot be read");
  std::string line(1 << 20, '\0');
  in.getline(line.data(), std::ssize(line));
  line.resize(std::max<std::streamsize>(in.gcount() - 1, 0));
  const Json head = parse_json(line);
  if (!head.is_object() || !head.contains("key")) fail("it is no index, or it is damaged");
  if (to_text(head["key"]) != to_text(key)) fail("it is the index of something else");

  Hash checksum = Hash().add(line);
  for (const Json& part : head.at("files")) {
    const fs::path name = fs::path(part.at("name").get<std::string>()).lexically_normal();
    if (name.empty() || name.is_absolute() || *name.begin() == "..") fail("it is damaged");
    std::error_code seen_by_opening;
    fs::create_directories((files.folder() / name).parent_path(), seen_by_opening);
    std::ofstream out(files.folder() / name, std::ios::binary);
    if (!pass_on(stop, in, part.at("bytes"), checksum, [&](std::string_view piece) { out << piece; }))
      fail("it is cut off");
    if (out.flush()) continue;
    files.require_room();
    fail("it cannot be unpacked");
  }
  std::string stated(checksum.hex().size() + 1, '\0');
  stated.resize(in.read(stated.data(), std::ssize(stated)).gcount());
  if (stated != checksum.hex()) fail("it is damaged");
  return {.time = {head.at("build_s"), head.at("build_cpu_s")},
          .extra_cpu_s = head.at("extra_cpu_s"),
          .memory_bytes = head.at("memory_bytes"),
          .index_bytes = files.bytes(),
          .remarks = head.at("remarks"),
          .hindrance = {head.at("was_under_load"), head.at("was_throttled")}};
}

}  // namespace

IndexCache::IndexCache(fs::path folder, StopToken stop) : folder_(std::move(folder)), stop_(stop) {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) fail("--index-cache: {}: cannot make this folder: {}", folder_.string(), error.message());
  remove_abandoned(folder_, on_this_host(unfinished_prefix));
}

fs::path IndexCache::file_for(const Json& key) const {
  return folder_ / (Hash().add(to_text(key)).hex() + ".index");
}

std::optional<Index> IndexCache::find(const Json& key, const Limits& limits) const {
  const fs::path file = file_for(key);
  if (std::error_code unreadable; !fs::exists(file, unreadable)) return std::nullopt;
  auto files = std::make_unique<IndexFiles>();
  try {
    const BuildCost cost = read_entry(file, key, *files, stop_);
    return Index(std::move(files), cost, limits);
  } catch (const InputError& error) {
    log_warning(fmt::format("{}: {}; building the index again", file.string(), error.what()));
  } catch (const Json::exception&) {
    log_warning(fmt::format("{}: it is damaged; building the index again", file.string()));
  }
  return std::nullopt;
}

void IndexCache::keep(const Json& key, const Index& index) const {
  const fs::path file = file_for(key);
  if (!index.files().are_plain()) {
    log_warning(
        fmt::format("the index of {} has a link, a program or an empty folder; it is used, but not kept",
                    key.at("solver").get<std::string>()));
    return;
  }
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  const fs::path unfinished =
      folder_ / fmt::format("{}{}-{}", on_this_host(unfinished_prefix), getpid(), now);
  try {
    const Descriptor out(open(unfinished.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666),
                         "cannot write it");
    if (!hold(out.get(), unfinished)) return keep(key, index);
    write_entry(out, key, index, stop_);
    if (std::rename(unfinished.c_str(), file.c_str()) != 0) throw_system_error("cannot write it");
  } catch (const std::system_error& error) {
    unlink(unfinished.c_str());
    log_warning(fmt::format("{}: {}; the index is used, but not kept", file.string(), error.what()));
  }
}

}  // namespace mazebench::bench
