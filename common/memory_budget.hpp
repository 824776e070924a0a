// Refusing work that cannot fit in memory, before it is allocated.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace mazebench::inline common {

// A limit that also counts memory which is only reserved, as a stack is.
struct ReservationLimit {
  std::uint64_t bytes;
  std::string_view name;
};
// The tightest, if there is any.
std::optional<ReservationLimit> reservation_limit();
std::uint64_t reservable_bytes();

// The least of the machine's free memory, the control group's, and the address space limit.
std::uint64_t available_memory();

// Throws InputError if `what` needs more than is available.
void require_memory(double bytes, std::string_view what);

}  // namespace mazebench::inline common
