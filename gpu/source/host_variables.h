#pragma once

#include <map>

#include "gpu/model/scenario.h"
#include "gpu/source/expression.h"

namespace gridlens::source {

inline const std::array<std::string, 3> axis_suffixes{".x", ".y", ".z"};

struct HostValue {
    Number number;
    std::string formula;
};

using HostDim3 = std::array<HostValue, 3>;

/// The host's variables, as far as arithmetic gives them. A `dim3` is its three members.
class HostVariables {
public:
    /// A variable in `pinned` stands in formulas as that name, and all others as what they were computed from.
    HostVariables(const Source& source, std::map<std::string, std::string> pinned);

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

    std::map<std::string, std::string> pinned_;
    std::map<std::string, HostValue, std::less<>> values_;
};

}  // namespace gridlens::source
