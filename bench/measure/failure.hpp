#pragma once

#include <string>

#include "mazebench/algorithms/solver.hpp"
#include "mazebench/bench/measure/status.hpp"

namespace mazebench {

struct Failure {
  Status status = Status::ok;
  std::string reason;
};

// What the exception being handled says about the solver that threw it.
inline Failure current_failure(bool in_preparation) {
  try {
    throw;
  } catch (const StackOverflow& error) {
    return {Status::stack_overflow, error.what()};
  } catch (const std::bad_alloc&) {
    return {Status::out_of_memory, "an allocation failed"};
  } catch (const std::exception& error) {
    if (in_preparation && dynamic_cast<const InputError*>(&error) != nullptr)
      return {Status::skipped, error.what()};
    return {Status::crashed, std::string("threw an exception: ") + error.what()};
  } catch (...) {
    return {Status::crashed, "threw something that is no std::exception"};
  }
}

}  // namespace mazebench
