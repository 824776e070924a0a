// Refusing work that cannot fit in memory, before it is allocated.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace mazebench::inline common {

// What `ulimit -v` allows, if it is set.
std::optional<std::uint64_t> address_space_limit();

// The least of the machine's free memory, the control group's, and the address space limit.
std::uint64_t available_memory();

// Throws InputError if `what` needs more than is available.
void require_memory(double bytes, std::string_view what);

}  // namespace mazebench::inline common
