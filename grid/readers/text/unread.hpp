// Kinds of file that are not read. Each is refused by its name, with what to do.
#pragma once

#include "mazebench/common/lines.hpp"

namespace mazebench::readers {

void refuse_unread_bytes(std::string_view bytes);
void refuse_unread_lines(const Lines& lines);

}  // namespace mazebench::readers
