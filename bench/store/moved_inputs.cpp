#include "mazebench/bench/store/moved_inputs.hpp"

#include <map>

#include "mazebench/bench/system/labels.hpp"
#include "mazebench/bench/system/shell_words.hpp"
#include "mazebench/common/files.hpp"

namespace mazebench::bench {
namespace fs = std::filesystem;
namespace {

bool is_there(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

struct Move {
  // The place that lies to the new folder as this one did to the old. If both are there, the one that holds
  // what was measured.
  std::string follow(const fs::path& old, const std::function<bool(const fs::path&)>& is_as_measured) const {
    const fs::path along = full_path(to / old.lexically_relative(from));
    if (!is_there(along)) return old;
    return !is_there(old) || is_as_measured(along) || !is_as_measured(old) ? along : old;
  }

  fs::path from;
  fs::path to;
};

void follow_maps(Json& manifest, const Move& move) {
  std::map<std::string, std::string> places;
  for (Json& file : manifest["files"]) {
    const auto [place, is_new] = places.try_emplace(file.at("source"));
    if (is_new) {
      place->second = move.follow(
          place->first, [&](const fs::path& path) { return file.at("source_hash") == hash_of_file(path); });
    }
    file["source"] = place->second;
  }
  Json& sweep = manifest["sweep"];
  for (const char* key : {"maps", "scenarios"}) {
    for (Json& file : sweep.at(key)) {
      if (places.contains(file)) file = places[file];
    }
  }
  const bool have_come_along = std::any_of(places.begin(), places.end(),
                                           [](const auto& place) { return place.first != place.second; });
  if (Json& folder = sweep.at("map_folder"); folder.is_string()) {
    const fs::path old = folder.get<std::string>();
    folder = move.follow(old, [&](const fs::path& path) { return (path != old) == have_come_along; });
  }
}

void replace_start(Json& entries, const std::string& old, const std::string& fresh) {
  for (Json& entry : entries) {
    if (const std::string text = entry; text.starts_with(old)) entry = fresh + text.substr(old.size());
  }
}

void follow_programs(Json& manifest, const Move& move) {
  for (const auto& [name, program] : manifest.at("programs").items()) {
    const std::string old = program.at("folder");
    const auto has_its_files = [&, &files = program.at("files")](const fs::path& folder) {
      const auto items = files.items();
      return std::all_of(items.begin(), items.end(), [&](const auto& file) {
        const std::string word = file.key().substr(file.key().find('=') + 1);
        // A word that named no file in the old folder was found on PATH.
        return !is_there(fs::path(old) / word) || file.value() == hash_of_file(folder / word);
      });
    };
    const std::string fresh = program["folder"] = move.follow(old, has_its_files);
    const auto start = [&, &own = name](const std::string& folder) {
      return own + "=cd " + shell_word(folder) + " ";
    };
    replace_start(manifest["sweep"].at("program"), start(old), start(fresh));
  }
}

// The entries are LABEL=PLACE. If a place is there twice, `prefers_old` chooses.
void follow_labelled(Json& entries, const Move& move, bool prefers_old) {
  for (Json& entry : entries) {
    const std::string text = entry;
    const std::size_t begin = end_of_label(text) + 1;
    const fs::path old = text.substr(begin);
    entry = text.substr(0, begin) +
            move.follow(old, [&](const fs::path& path) { return (path == old) == prefers_old; });
  }
}

}  // namespace

void follow_moved_inputs(Json& manifest, const fs::path& folder) {
  if (!manifest.contains("folder")) return;
  const Move move{manifest["folder"].get<std::string>(), stored_text(full_path(folder))};
  if (move.from == move.to) return;
  follow_maps(manifest, move);
  follow_programs(manifest, move);
  Json& sweep = manifest["sweep"];
  follow_labelled(sweep.at("build"), move, true);
  if (sweep.contains("stored_generator")) follow_labelled(sweep["stored_generator"], move, false);
  manifest["folder"] = move.to.string();
}

}  // namespace mazebench::bench
