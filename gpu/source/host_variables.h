#pragma once

#include <map>
#include <set>

#include "gpu/expression/evaluator.h"
#include "gpu/model/scenario.h"
#include "gpu/source/inliner.h"

namespace gridlens::source {

inline const std::array<std::string, 3> axis_suffixes{".x", ".y", ".z"};

struct HostValue {
    Number number;
    std::string formula;
};

using HostDim3 = std::array<HostValue, 3>;

/// Tracks host variables from statement to statement, as far as plain arithmetic gives their values. Each has both a
/// number and the formula that led to it. A `dim3` is stored as three variables, such as `block.x`.
class HostVariables {
public:
    /// In formulas, a variable is normally replaced by what it was computed from. A variable that is a key of `pinned`
    /// is replaced by the name that it maps to instead. `source` must outlive this.
    HostVariables(const Source& source, std::map<std::string, std::string> pinned);

    /// Lets a pinned variable count as 1 wherever its value is not known.
    void assume_one(const std::string& name);
    void run(Tokens statement);

    [[nodiscard]] std::optional<HostValue> value_of(Tokens tokens) const;
    [[nodiscard]] std::optional<HostDim3> dim3_of(Tokens tokens) const;
    [[nodiscard]] const std::map<std::string, HostValue, std::less<>>& values() const { return values_; }

private:
    void define(std::string_view text);
    void assign(Tokens statement);
    void set(const std::string& name, std::optional<HostValue> value, std::optional<bool> is_real);
    void set_dim3(const std::string& name, const std::optional<HostDim3>& value);
    [[nodiscard]] std::optional<HostDim3> dim3_of_parts(Tokens list) const;
    [[nodiscard]] std::optional<Number> number_of(std::string_view name) const;
    [[nodiscard]] bool is_dim3(std::string_view name) const;

    Inliner inliner_;
    std::map<std::string, std::string> pinned_;
    std::set<std::string> assumed_;
    std::map<std::string, HostValue, std::less<>> values_;
};

}  // namespace gridlens::source
