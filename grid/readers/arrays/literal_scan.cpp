#include "mazebench/grid/readers/arrays/literal_scan.hpp"

#include <algorithm>
#include <utility>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/text/legend.hpp"

namespace mazebench::readers {
namespace {

using Kind = Literals::Kind;

bool is_word_character(char c) {
  return static_cast<unsigned>((c | 0x20) - 'a') < 26 || (c >= '0' && c <= '9') || c == '_' || c == '.' ||
         c == '-';
}

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {
    found_.scopes.push_back({{}, 0});
    open_.push_back({.scope = 0});
  }

  Literals scan() && {
    while (at_ < text_.size()) step();
    found_.is_cut_off = std::any_of(open_.begin(), open_.end(),
                                    [](const Bracket& b) { return b.closer == ']' || b.closer == '}'; });
    add_rows(open_.front());
    found_.is_mainly_brackets = digits_inside_ > terrain_outside_;
    return std::move(found_);
  }

 private:
  struct Bracket {
    char closer = 0;
    std::size_t begin = 0;
    std::size_t line = 1;
    std::string_view name{};
    bool has_own_name = false;
    // As in maze[4][5]. The word before it is still the name of what follows.
    std::optional<std::string_view> subscript_of{};
    // Set once it holds a list or a name.
    std::optional<std::size_t> scope{};
    Lines rows{};
    Lines texts{};
    Lines named_rows{};
    bool has_product = false;
  };

  void step() {
    const char c = text_[at_];
    if (is_word_character(c)) return take_word();
    if ((c == '"' || c == '\'' || c == '`') && take_text()) return;
    if ((c == '#' || c == '/') && skip_comment()) return;
    if (c == '[' || c == '{' || c == '(') {
      open(c);
    } else if (c == ']' || c == '}' || c == ')') {
      close(c);
    } else if ((c == ':' || c == '=') && !last_word_.empty()) {
      name_ = std::exchange(last_word_, {});
      // start, goal = (1, 3), (5, 7)
      if (c == '=' && open_.size() == 1 && !word_before_comma_.empty())
        second_name_ = std::exchange(name_, std::exchange(word_before_comma_, {}));
      has_value_ = false;
      scope_of(open_.size() - 1);
    } else if (c == ',' || c == ';' || (c == '\n' && has_value_)) {
      if (open_.size() == 1) word_before_comma_ = c == ',' && name_.empty() ? last_word_ : "";
      name_ = last_word_ = {};
      if (open_.size() == 1 && !second_name_.empty())
        name_ = c == ',' ? std::exchange(second_name_, {}) : second_name_ = {};
      has_value_ = false;
    } else if (c != ' ') {
      count(c);
      open_.back().has_product = open_.back().has_product || c == '*';
      if (c == '\n') word_before_comma_ = {};
    }
    line_ += c == '\n' ? 1 : 0;
    ++at_;
  }

  void count(char c) {
    if (open_.size() > 1) {
      digits_inside_ += c >= '0' && c <= '9' ? 1 : 0;
    } else if (c != ' ' && std::isalpha(static_cast<unsigned char>(c)) == 0) {
      terrain_outside_ += (c & 0x80) != 0 || is_terrain_symbol(c) ? 1 : 0;
    }
  }

  std::string_view take_until(std::size_t end) {
    const std::string_view taken = text_.substr(at_, end - at_);
    for (const char c : taken) {
      count(c);
      line_ += c == '\n' ? 1 : 0;
    }
    at_ += taken.size();
    return taken;
  }

  void take_word() {
    std::size_t end = at_;
    while (end < text_.size() && is_word_character(text_[end])) ++end;
    last_word_ = take_until(end);
    subscript_at_ = std::isalpha(static_cast<unsigned char>(last_word_[0])) != 0 ? at_ : 0;
    if (!name_.empty() && !std::exchange(has_value_, true))
      add({Kind::word, name_, {line_, last_word_}, scope_of(open_.size() - 1)});
  }

  // False for an apostrophe, and for the fence of a code block.
  bool take_text() {
    const auto quote = static_cast<unsigned char>(text_[at_]);
    const bool is_triple = text_.substr(at_, 3) == std::string(3, text_[at_]);
    if (is_triple && quote == '`') return !take_until(at_ + 3).empty();
    const std::string_view closer = text_.substr(at_, is_triple ? 3 : 1);
    if (at_ < unclosed_before_[quote]) return false;
    std::size_t end = at_ + closer.size();
    while (end < text_.size() && !text_.substr(end).starts_with(closer) &&
           (text_[end] != '\n' || is_triple || quote == '`'))
      end += text_[end] == '\\' ? 2 : 1;
    if (end >= text_.size() || text_[end] != closer[0]) {
      unclosed_before_[quote] = end;
      return false;
    }
    const std::size_t line = line_;
    last_word_ = take_until(end + closer.size());
    last_word_ = last_word_.substr(closer.size(), last_word_.size() - 2 * closer.size());
    Bracket& bracket = open_.back();
    if (!name_.empty()) {
      has_value_ = true;
      add({Kind::text, name_, {line, last_word_}, scope_of(open_.size() - 1)});
    } else if (open_.size() > 1 && last_word_.size() >= 3) {
      add_row(bracket.texts, {line, last_word_});
    }
    return true;
  }

  // A # is a wall if its row closes on that line.
  bool skip_comment() {
    const std::string_view rest = text_.substr(at_);
    if (rest.starts_with("/*"))
      return !take_until(std::min(text_.size() - 2, text_.find("*/", at_)) + 2).empty();
    if ((rest[0] != '#' && !rest.starts_with("//")) || at_ < no_comment_before_) return false;
    const std::string_view line = rest.substr(0, rest.find('\n'));
    const auto tally = [&](char c) { return std::count(line.begin(), line.end(), c); };
    if (open_.size() > 1 && (tally(']') > tally('[') || tally('}') > tally('{'))) {
      no_comment_before_ = at_ + line.size();
      return false;
    }
    return !take_until(at_ + line.size()).empty();
  }

  void open(char opener) {
    if (open_.size() > max_nesting) {
      // Text may have stray parentheses.
      std::erase_if(open_,
                    [](const Bracket& bracket) { return bracket.closer == ')' && bracket.rows.empty(); });
      if (open_.size() > max_nesting)
        fail("line {}: brackets are nested past the limit of {}", line_, max_nesting);
    }
    Bracket bracket{opener == '['   ? ']'
                    : opener == '{' ? '}'
                                    : ')',
                    at_ + 1, line_, name_.empty() ? open_.back().name : name_, !name_.empty()};
    if (opener == '[' && subscript_at_ == at_ && at_ > 0) bracket.subscript_of = last_word_;
    scope_of(open_.size() - 1);
    open_.push_back(std::move(bracket));
    name_ = last_word_ = {};
  }

  void close(char closer) {
    while (closer != ')' && open_.back().closer == ')') open_.pop_back();
    if (open_.back().closer != closer) return;
    Bracket bracket = std::move(open_.back());
    open_.pop_back();
    Bracket& outer = open_.back();
    name_ = last_word_ = {};
    if (bracket.subscript_of && bracket.rows.size() < 2) {
      (bracket.has_own_name ? name_ : last_word_) =
          bracket.has_own_name ? bracket.name : *bracket.subscript_of;
      subscript_at_ = at_ + 1;
      return;
    }
    if (bracket.scope) {
      // As in {"row": [0, 1]} or maze.append([0, 1]).
      const Lines& wrapped = closer == ')' ? bracket.rows : bracket.named_rows;
      if (wrapped.size() == 1 && bracket.rows.size() == (closer == ')' ? 1 : 0) && !bracket.has_own_name)
        return add_row(outer.rows, wrapped[0]);
      return add_rows(bracket);
    }
    const Line list{bracket.line, text_.substr(bracket.begin, at_ - bracket.begin)};
    if (trim(list.text).empty()) return;
    const std::size_t scope = scope_of(open_.size() - 1);
    if (!bracket.texts.empty() && (bracket.texts.size() > 1 || bracket.has_own_name))
      add({Kind::texts, bracket.name, list, scope, std::move(bracket.texts), bracket.has_product});
    if (bracket.has_own_name) add({Kind::list, bracket.name, list, scope});
    // Outside any list, parentheses are a call or an aside.
    if (!bracket.has_own_name && (closer != ')' || open_.size() > 1)) add_row(outer.rows, list);
    const std::string name = plain_name(bracket.name);
    if (bracket.has_own_name &&
        (name.ends_with("row") || name == "line" || name == "cols" || name == "columns" || name == "values"))
      add_row(outer.named_rows, list);
  }

  void add_rows(Bracket& bracket) {
    if (bracket.rows.empty()) return;
    const Line first = bracket.rows[0];
    const std::size_t scope = found_.scopes[bracket.scope.value()].outer;
    add({bracket.rows.size() == 1 ? Kind::list : Kind::lists, bracket.name, first, scope,
         std::move(bracket.rows)});
  }

  // One more than the limit is kept, so that the list is refused if it turns out to be the maze.
  static void add_row(Lines& rows, Line row) {
    if (std::ssize(rows) <= Grid::max_side) rows.push_back(row);
  }

  void add(Literals::Value value) {
    check_count(found_.values.size());
    found_.places.try_emplace({value.scope, plain_name(value.name)}, found_.values.size());
    found_.values.push_back(std::move(value));
  }

  std::size_t scope_of(std::size_t depth) {
    Bracket& bracket = open_[depth];
    if (!bracket.scope) {
      check_count(found_.scopes.size());
      bracket.scope = found_.scopes.size();
      found_.scopes.push_back({bracket.name, open_[depth - 1].scope.value_or(0)});
    }
    return *bracket.scope;
  }

  void check_count(std::size_t count) const {
    constexpr std::size_t most = 1'000'000;
    if (count == most)
      fail("line {}: the file is past the limit of {} objects and named values", line_, most);
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
  Literals found_;
  std::vector<Bracket> open_;
  std::string_view last_word_;
  // The name that waits for its value, or that has just got it.
  std::string_view name_;
  bool has_value_ = false;
  std::string_view word_before_comma_;
  std::string_view second_name_;
  std::size_t subscript_at_ = 0;
  // These keep a long line from being searched again for each character.
  std::size_t no_comment_before_ = 0;
  std::array<std::size_t, 128> unclosed_before_{};
  std::size_t digits_inside_ = 0;
  std::size_t terrain_outside_ = 0;
};

}  // namespace

const Literals::Value* Literals::find(std::size_t scope,
                                      std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    if (const auto place = places.find({scope, std::string(name)}); place != places.end())
      return &values[place->second];
  }
  return nullptr;
}

std::optional<std::int64_t> Literals::find_number(std::size_t scope,
                                                  std::initializer_list<std::string_view> names) const {
  if (const Value* value = find(scope, names)) return to_integer(value->source.text);
  return scope == 0 ? std::nullopt : find_number(scopes[scope].outer, names);
}

Literals scan_literals(std::string_view text) { return Scanner(text).scan(); }

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name.substr(0, 64));
  std::erase_if(plain, [](char c) { return c == '_' || c == '-' || c == ' '; });
  return plain;
}

std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char escape = text[i] == '\\' && i + 1 < text.size() ? text[++i] : '\0';
    const std::string_view digits = text.substr(i + 1, 4);
    if (unsigned code = 0;
        escape == 'u' && std::from_chars(digits.begin(), digits.end(), code, 16).ptr == digits.begin() + 4) {
      plain += to_utf8(code);
      i += 4;
    } else if (escape != '\n') {
      plain += escape == 'n' ? '\n' : escape == 'r' ? '\r' : escape == 't' ? '\t' : text[i];
    }
  }
  return plain;
}

}  // namespace mazebench::readers
