// What a command may write to.
#pragma once

#include <filesystem>
#include <vector>

namespace mazebench::bench {

// Throws InputError if writing it would replace one of the inputs, or a file of a results folder.
void require_replaceable(const std::filesystem::path& output,
                         const std::vector<std::filesystem::path>& inputs = {});

}  // namespace mazebench::bench
