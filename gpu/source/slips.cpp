#include "gpu/source/slips.h"

#include <algorithm>

#include <ranges>
#include <set>
#include "gpu/source/host_lines.h"
#include "gpu/source/outline.h"

namespace gridlens::source {
namespace {

/// How a variable depends on the thread. The first three steps are for `threadIdx`, and the others for `blockIdx`.
struct LinearForm {
    std::int64_t at_origin = 0;
    std::array<std::int64_t, 6> steps{};
};

/// Evaluates the assignments in the order of the text, at the origin and one step from it along each axis.
std::map<std::string_view, LinearForm> linear_forms(Tokens code, const SlipContext& context) {
    std::map<std::string_view, LinearForm> forms;
    for (int moved = -1; moved < 6; ++moved) {
        std::map<std::string, Number, std::less<>> values = context.constants;
        for (int axis = 0; axis < 3; ++axis) {
            const std::string member{'.', "xyz"[axis]};
            values["threadIdx" + member] = moved == axis ? 1 : 0;
            values["blockIdx" + member] = moved == axis + 3 ? 1 : 0;
            values["blockDim" + member] = context.block[axis];
            values["gridDim" + member] = 1009;  // A prime, which equals no block's size by chance.
        }
        for (std::size_t index = 0; index + 2 < code.size(); ++index) {
            if (!code[index + 1].is("=") || values.contains(code[index].text)) continue;
            const std::optional<Number> value =
                evaluate(until(code.subspan(index + 2), {";", ","}), [&](std::string_view name) {
                    const auto found = values.find(name);
                    return found == values.end() ? std::nullopt : std::optional(found->second);
                });
            if (!value) continue;
            values.emplace(code[index].text, *value);
            LinearForm& form = forms[code[index].text];
            (moved < 0 ? form.at_origin : form.steps[moved]) = to_integer(*value) - (moved < 0 ? 0 : form.at_origin);
        }
    }
    return forms;
}

/// How much a variable looks like a global index: 4 for the usual form, 3 if it mixes two axes, 1 if a block covers a
/// few times its own size.
int likeness(const LinearForm& form, Dim3 block) {
    const auto only_axis = [&](int first) {
        const auto steps = std::span(form.steps).subspan(first, 3);
        const auto positive = std::ranges::find_if(steps, [](std::int64_t step) { return step > 0; });
        return std::ranges::count(steps, 0) == 2 && positive != steps.end() ? static_cast<int>(positive - steps.begin())
                                                                            : -1;
    };
    const int thread_axis = only_axis(0);
    const int block_axis = only_axis(3);
    if (thread_axis < 0 || block_axis < 0 || form.at_origin != 0) return 0;
    const std::int64_t span = form.steps[thread_axis] * block[thread_axis];
    const std::int64_t stride = form.steps[3 + block_axis];
    if (stride == span) return thread_axis == block_axis ? 4 : 3;
    return stride % span == 0 && stride / span <= 16 ? 1 : 0;
}

/// How much the variables look like global indices, all together. Two that are the same are suspect.
int score_of(const std::map<std::string_view, LinearForm>& forms, Dim3 block) {
    std::set<std::array<std::int64_t, 6>> seen;
    int score = 0;
    for (const auto& [name, form] : forms)
        if (likeness(form, block) != 0 && seen.insert(form.steps).second) score += likeness(form, block);
    return score;
}

class EditLister {
public:
    EditLister(Tokens code, const SlipContext& context) : code_(code.begin(), code.end()), context_(context) {
        const std::map<std::string_view, LinearForm> forms = linear_forms(code, context);
        score_ = score_of(forms, context.block);
        for (const auto& [name, form] : forms) {
            const bool is_thread_index = form.at_origin == 0 && std::ranges::count(form.steps, 0) == 5 &&
                                         std::ranges::count(form.steps | std::views::take(3), 1) == 1;
            if (likeness(form, context.block) != 0 || is_thread_index)
                (is_thread_index ? thread_indices_ : global_indices_).emplace_back(name);
        }
    }

    void list(std::vector<TokenEdit>& edits) {
        const Tokens code = code_;
        std::vector<std::optional<TokenEdit::Kind>> kinds(code.size());
        const auto mark = [&](Tokens part, TokenEdit::Kind kind) {
            std::fill_n(kinds.begin() + (part.data() - code.data()), part.size(), kind);
        };
        for (std::size_t index = until(code, {"{"}).size(); index + 2 < code.size(); ++index) {
            const Token& token = code[index];
            if (token.is("__shared__")) index += until(code.subspan(index), {";"}).size();
            if (token.is_any({"if", "for", "while"})) mark(until(code.subspan(index + 2), {}), TokenEdit::InCondition);
            if (token.is("[")) mark(until(code.subspan(index + 1), {}), TokenEdit::InIndex);
            if (!token.is("=") || index < 2) continue;
            const Tokens value = until(code.subspan(index + 1), {";", "?"});
            if (index + 1 + value.size() < code.size() && code[index + 1 + value.size()].is("?"))
                mark(value, TokenEdit::InCondition);
            else if (!kinds[index] && (code[index - 2].is("*") ||
                                       (is_type_word(code[index - 2]) && !code[index - 2].is_any({"float", "double"}))))
                mark(value, TokenEdit::InIndex);
        }
        for (std::size_t index = 1; index + 1 < code.size(); ++index)
            for (const std::string& right : kinds[index] ? replacements_at(index) : std::vector<std::string>())
                offer(index, right, *kinds[index], edits);
    }

private:
    [[nodiscard]] std::vector<std::string> replacements_at(std::size_t index) const {
        const Token& token = code_[index];
        std::vector<std::string> all;
        for (const std::vector<std::string>* names : {&context_.sizes, &thread_indices_, &global_indices_})
            if (std::ranges::count(*names, token.text) != 0) all = *names;
        if (token.is_built_in() && token.text.find('.') != std::string_view::npos) {
            const std::string stem(token.stem());
            for (int axis = 0; axis < context_.block.rank() || axis < 2; ++axis)
                all.push_back(stem + '.' + "xyz"[axis]);
            // `gridDim` belongs only in a product.
            if (stem == "gridDim" || (stem == "blockDim" && (code_[index - 1].is("*") || code_[index + 1].is("*"))))
                all.push_back((stem == "gridDim" ? "blockDim." : "gridDim.") + std::string(1, token.text.back()));
        }
        for (const auto& [one, other] : {std::pair("+", "-"), {"&&", "||"}, {"<", "<="}, {">", ">="}})
            if (token.is_any({one, other})) all.emplace_back(token.is(one) ? other : one);
        if (token.is("+") && !code_[index - 1].is("1") && !code_[index + 1].is("1")) all.emplace_back("*");
        if (const std::optional<Number> value =
                token.kind == Token::Number
                    ? evaluate(token.text, [](std::string_view) { return std::optional<Number>(); })
                    : std::nullopt) {
            const std::int64_t whole = to_integer(*value);
            for (const std::int64_t other : {whole / 2, whole * 2}) all.push_back(std::to_string(other));
        }
        std::erase(all, token.text);
        return all;
    }

    void offer(std::size_t index, const std::string& right, TokenEdit::Kind kind, std::vector<TokenEdit>& edits) {
        const Token token = code_[index];
        if (token.kind == Token::Number) {
            if (kind == TokenEdit::InCondition || (code_[index - 1].is("[") && code_[index + 1].is("]")))
                edits.push_back({TokenEdit::InConstant, token.offset, token.line, std::string(token.text), right});
            return;
        }
        code_[index].text = right;
        const int gain = score_of(linear_forms(code_, context_), context_.block) - score_;
        code_[index] = token;
        if (gain >= -1)
            edits.push_back({gain > 0   ? TokenEdit::MendsGlobalIndex
                             : gain < 0 ? TokenEdit::MixesAxes
                                        : kind,
                             token.offset, token.line, std::string(token.text), right});
    }

    std::vector<Token> code_;
    const SlipContext& context_;
    int score_ = 0;
    std::vector<std::string> thread_indices_, global_indices_;
};

}  // namespace

std::vector<TokenEdit> list_token_edits(const std::string& text, const SlipContext& context) {
    // Each edit evaluates the whole function again, and a long one has too many to try anyway.
    constexpr std::size_t most_tokens = 1200;
    const Outline outline(text);
    std::vector<TokenEdit> edits;
    for (const Item& item : outline.items()) {
        const bool is_helper = item.kind == Item::Declaration && contains(item.tokens, {"__device__"}) &&
                               contains(item.tokens, {"return"});
        if (item.tokens.size() <= most_tokens &&
            (is_helper || (item.kind == Item::Kernel && item.name == bare_name(context.kernel))))
            EditLister(item.tokens, context).list(edits);
    }
    std::ranges::stable_sort(edits, {}, &TokenEdit::kind);
    return edits;
}

}  // namespace gridlens::source
