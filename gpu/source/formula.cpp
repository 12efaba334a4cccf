#include "gpu/source/formula.h"

#include <algorithm>
#include <set>

#include "gpu/source/host_lines.h"
#include "gpu/source/outline.h"

namespace gridlens::source {
namespace {

constexpr const char* wrapper_heading = "__global__ void formula(int* data, int width, int height, int depth, int n) {";
constexpr const char* thread_number = R"(
#define thread_number gridlens_thread_number
__device__ __noinline__ int thread_number() {
    int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    return ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
)";

/// Maps a common name for a size, such as `cols`, to the wrapper's parameter. Returns an empty string for other names.
std::string size_meant_by(std::string_view name) {
    const Token word{Token::Word, name};
    return word.is_any({"n", "N", "size"})                                       ? "n"
           : word.is_any({"width", "w", "W", "WIDTH", "Width", "cols", "nx"})    ? "width"
           : word.is_any({"height", "h", "H", "HEIGHT", "Height", "rows", "ny"}) ? "height"
           : word.is_any({"depth", "nz"})                                        ? "depth"
                                                                                 : "";
}

class Wrapper {
public:
    Wrapper(const Source& source, const Outline& outline)
        : choice_(source.formula), constants_(read_constants(source)), outside_(source.text), inside_(source.text) {
        for (const char c : source.name) name_ += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
        for (const Item& item : outline.items()) {
            const bool is_line = item.kind == Item::Statement;
            if (is_line || item.kind == Item::HostFunction) blank(outside_, item.tokens);
            if (is_line && belongs_inside(item.tokens))
                lines_.push_back(item.tokens);
            else
                blank(inside_, item.tokens);
        }
    }

    Formula wrap() {
        choose_form();
        const std::string declarations = declare_what_is_missing();
        const bool has_choice = std::ranges::count(formula_.variables, choice_.index) != 0;
        formula_.index = has_choice ? choice_.index : formula_.index;
        const std::string& index = formula_.index;
        const std::string limit = declared_.contains("n") ? "width * height * depth" : "n";
        formula_.head = wrapper_heading + declarations;
        formula_.tail = "    " + (choice_.is_guarded ? "if (" + index + " < " + limit + ") " : "") + "data[" + index +
                        "] = thread_number();\n}";
        // The inner braces let the user's lines declare a `width` of their own. The store that we add is numbered as
        // the line after the user's last.
        const auto lines = std::ranges::count(inside_, '\n') + (inside_.ends_with('\n') ? 0 : 1);
        formula_.device_code = outside_ + "\n#line 1 \"" + wrapper_file + '"' + thread_number + formula_.head +
                               "{\n#line 1 \"" + name_ + "\"\n" + inside_ + "\n#line " + std::to_string(lines + 1) +
                               "\n;" + formula_.tail + "}\n";
        return std::move(formula_);
    }

private:
    bool belongs_inside(Tokens line) {
        const std::vector<Declarator> declared = declared_by(line);
        const bool uses_host = std::ranges::any_of(
            line, [&](const Token& token) { return !token.is_built_in() && host_variables_.contains(token.stem()); });
        if (is_host_line(line) || uses_host) {
            for (const Declarator& each : declared) host_variables_.insert(each.name);
            return false;
        }
        std::size_t sizes = 0;
        for (const Declarator& each : declared) {
            const auto value = constants_.find(each.name);
            if (size_meant_by(each.name).empty() || value == constants_.end()) continue;
            formula_.sizes.emplace(size_meant_by(each.name), std::to_string(to_integer(value->second)));
            ++sizes;
        }
        return sizes == 0 || sizes != declared.size();
    }

    /// Finds the declared variables and the default index, and drops all but the chosen one of repeated declarations.
    /// An assignment such as `i = …` counts as a declaration unless `i` has been declared before it.
    void choose_form() {
        std::map<std::string_view, std::vector<std::size_t>> places;
        for (std::size_t index = 0; index < lines_.size(); ++index) {
            for (const Declarator& each : declared_by(lines_[index])) {
                places[each.name].push_back(index);
                if (!constants_.contains(each.name) || each.value.empty() || formula_.index.empty())
                    formula_.index = each.name;
            }
            const Tokens line = lines_[index];
            if (line.size() > 2 && line[0].kind == Token::Word && line[1].is("=") && !places.contains(line[0].text)) {
                untyped_.insert(line[0].text);
                formula_.index = line[0].text;
            }
        }
        std::set<std::size_t> dropped;
        for (const auto& [name, where] : places) {
            declared_.insert(name);
            formula_.variables.emplace_back(name);
            for (const std::size_t index : where)
                if (index != where[std::min<std::size_t>(choice_.form, where.size() - 1)]) dropped.insert(index);
            if (where.size() < 2 || where.size() < formula_.forms.size() + (name == formula_.index ? 0 : 1)) continue;
            formula_.forms.clear();
            for (const std::size_t index : where) formula_.forms.push_back(spell(until(lines_[index], {";"})));
        }
        for (const std::size_t index : dropped) blank(inside_, lines_[index]);
    }

    std::string declare_what_is_missing() {
        std::string text;
        for (const std::string_view name : untyped_) {
            text += "\n    int " + std::string(name) + ';';
            formula_.variables.emplace_back(name);
            declared_.insert(name);
        }
        if (formula_.index.empty() && !lines_.empty()) {
            // The text is only an expression, so give it a variable.
            formula_.variables = {formula_.index = "i"};
            inside_.insert(lines_.back()[0].offset, "int i = ");
        }
        std::set<std::string_view> aliases;
        for (const Tokens line : lines_) {
            for (const Token& token : line) {
                const std::string size = size_meant_by(token.text);
                const bool is_macro = constants_.contains(token.text) && !formula_.sizes.contains(size);
                if (is_macro && !size.empty() && !declared_.contains(token.text))
                    formula_.sizes.emplace(size, std::to_string(to_integer(constants_.find(token.text)->second)));
                if (is_macro) aliases.insert(token.text);
                if (!size.empty() && size != token.text && !declared_.contains(token.text) &&
                    aliases.insert(token.text).second)
                    text += "\n    int " + std::string(token.text) + " = " + size + ';';
            }
        }
        return text;
    }

    FormulaChoice choice_;
    std::map<std::string, Number, std::less<>> constants_;
    std::string outside_, inside_, name_;
    std::vector<Tokens> lines_;
    std::set<std::string_view> host_variables_, declared_, untyped_;
    Formula formula_;
};

}  // namespace

std::optional<Formula> read_formula(const Source& source) {
    const Outline outline(source.text);
    if (!outline.is_formula()) return std::nullopt;
    return Wrapper(source, outline).wrap();
}

}  // namespace gridlens::source
