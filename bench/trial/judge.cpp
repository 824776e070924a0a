#include "mazebench/bench/trial/judge.hpp"

#include <chrono>

namespace mazebench::bench {

void Judge::search() {
  if (has_searched_) return;
  const auto began = std::chrono::steady_clock::now();
  recall(reference_answer(problem_, query_));
  search_s_ = std::chrono::duration<float>(std::chrono::steady_clock::now() - began).count();
}

void Judge::recall(Answer optimal) {
  optimal_ = optimal;
  has_searched_ = true;
}

Verdict Judge::judge(const Checked& given, double bound) {
  if (!given.fault.empty()) return {Status::wrong, given.fault};
  const bool is_as_published =
      trusted_ != nullptr && given.answer.is_found() && trusted_->agrees_with(given.answer.value());
  if (is_as_published && !has_searched_ && !optimal_.is_found()) optimal_ = given.answer;
  if (!is_as_published || given.answer.length != optimal_.length) search();
  std::string fault = answer_fault(given.answer, optimal_, bound, tolerance_of(problem_));
  return {fault.empty() ? Status::ok : Status::wrong, std::move(fault)};
}

Answer Judge::optimal() {
  if (trusted_ == nullptr) search();
  return optimal_;
}

}  // namespace mazebench::bench
