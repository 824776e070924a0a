// From a study to its manifest, and from a manifest back to its cases.
#pragma once

#include "mazebench/bench/run/study.hpp"
#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/bench/store/record.hpp"

namespace mazebench::bench {

Json make_manifest(const Study& study);

// Whether the record has every case of the manifest's lists, which are the union of all commands into its
// folder. It needs neither the files nor the catalog. Throws InputError for a damaged manifest.
bool has_every_case(const Json& manifest, const Record& record);

// Without their queries.
std::vector<Instance> stored_files(const Json& manifest);

// Of its starts and goals.
std::string query_hash(const Instance& instance);

}  // namespace mazebench::bench
