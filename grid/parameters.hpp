// The parameters of generators and solvers, as in "backtracker:braid=0.5:corridor=2".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mazebench {

struct Parameter {
  enum class Kind : std::uint8_t { real, integer, boolean };

  std::string name;
  std::string summary;
  Kind kind = Kind::real;
  double value = 0;  // in a declaration, the default
  double min = 0;
  double max = 1;
  // If there are any, the parameter is one of them, and `value` is its place.
  std::vector<std::string> words{};

  std::string value_text() const;
};

class Parameters {
 public:
  Parameters() = default;
  // The declared defaults, changed by what follows the name in `spec`. Throws InputError.
  Parameters(std::vector<Parameter> declared, std::string_view spec);

  bool has(std::string_view name) const;
  double real(std::string_view name) const;
  int integer(std::string_view name) const { return static_cast<int>(real(name)); }
  std::string word(std::string_view name) const;
  bool boolean(std::string_view name) const { return real(name) != 0; }

  // One spelling for all specs that mean the same: sorted, and without default values.
  const std::string& canonical_spec() const { return canonical_spec_; }

 private:
  std::vector<Parameter> values_;
  std::string canonical_spec_;
};

// The part before the first colon.
inline std::string_view spec_name(std::string_view spec) { return spec.substr(0, spec.find(':')); }

}  // namespace mazebench
