#include "gpu/source/reached_code.h"

#include <algorithm>
#include <array>
#include <list>
#include <ranges>
#include <set>
#include <utility>

#include "gpu/source/declarations.h"
#include "gpu/source/host_headers.h"
#include "gpu/source/outline.h"

namespace gridlens::source {
namespace {

using Names = std::set<std::string_view>;

/// A text, and the copy of it in which code is blanked.
struct File {
    std::string original;
    std::string* kept = nullptr;
    std::vector<Token> code{}, directives{};
};

/// A top-level declaration, or a macro, which is never blanked.
struct Part {
    std::vector<std::string_view> names;
    Declaration declaration;
    File* file = nullptr;  ///< Null for a macro.
    bool is_reached = false;
};

class Pruner {
public:
    void add(std::string& text) {
        File& file = files_.emplace_back(File{text, &text});
        for (const Token& token : tokenize(file.original))
            (token.kind == Token::Directive ? file.directives : file.code).push_back(token);
        for (const Token& directive : file.directives) {
            const Tokens words = macro_tokens_.emplace_back(tokenize(directive.text.substr(1)));
            if (words.size() > 2 && words[0].is("define")) parts_.push_back({{words[1].text}, {words.subspan(2)}});
        }
        for (const Declaration& each : split_into_declarations(file.code))
            parts_.push_back({each.names(), each, &file});
    }

    void prune(const std::string& kernel) {
        find_device_macros();
        use(tokenize(kernel));
        for (Part& part : parts_) {
            if (!is_root(part)) continue;
            built_for_device_.insert(part.names.begin(), part.names.end());
            reach(part);
        }
        for (bool has_grown = true; std::exchange(has_grown, false);)
            for (Part& part : parts_)
                if (!part.is_reached && is_wanted(part)) has_grown = reach(part);
        for (const Part& part : parts_)
            if (!part.is_reached && part.file != nullptr) blank(*part.file->kept, part.declaration.tokens);
        for (const File& file : files_)
            for (const Token& directive : file.directives)
                if (includes_host_header(directive, true) || includes_unused_library(directive))
                    blank(*file.kept, {&directive, 1});
        // From the end, so that the earlier offsets stay right.
        for (const Part& part : parts_ | std::views::reverse)
            if (part.is_reached && part.file != nullptr && !is_root(part)) make_constexpr(part);
    }

private:
    [[nodiscard]] bool is_marked(Tokens tokens) const {
        return std::ranges::any_of(tokens, [&](const Token& token) { return device_marks_.contains(token.text); });
    }

    /// Such as `#define BOTH __host__ __device__`.
    void find_device_macros() {
        for (std::size_t before = 0; std::exchange(before, device_marks_.size()) != device_marks_.size();)
            for (const Part& part : parts_)
                if (part.file == nullptr && is_marked(part.declaration.tokens)) device_marks_.insert(part.names[0]);
    }

    [[nodiscard]] bool is_root(const Part& part) const {
        if (part.file == nullptr) return false;
        const Tokens tokens = part.declaration.tokens;
        if (tokens.size() > 2 && tokens[0].is("using") && tokens[1].is("namespace"))
            return !tokens[2].text.starts_with("std::") && !tokens[2].text.starts_with("thrust");
        return is_marked(part.declaration.is_function() ? part.declaration.heading() : until(tokens, {"=", "{"}));
    }

    /// A host function is kept only if device code calls it, which is a mistake for the compiler to report.
    [[nodiscard]] bool is_wanted(const Part& part) const {
        const Tokens head = until(part.declaration.tokens, {"=", "(", "{"});
        const bool is_constant = contains(head, {"const", "constexpr"});
        return std::ranges::any_of(part.names, [&](std::string_view name) {
            if (part.file == nullptr || contains(head, {"constexpr"})) return used_.contains(name);
            if (part.declaration.is_function() && (!is_constant || part.declaration.tokens.back().is("}")))
                return called_.contains(name) && !built_for_device_.contains(name) && !is_member(part.declaration);
            // A kernel's own variable may have the name of one of the host's.
            return used_.contains(name) &&
                   (is_constant ? !contains(head, {"*", "string", "std::string", "dim3"}) : is_type(head));
        });
    }

    /// nvcc lets device code use `const float area = side * side;`, but NVRTC would want to compute it at run time.
    static void make_constexpr(const Part& part) {
        const Tokens head = until(part.declaration.tokens, {"="});
        const auto word = std::ranges::find(head, "const", &Token::text);
        if (word != head.end() && head.size() < part.declaration.tokens.size() && !is_type(head) &&
            !contains(head, {"constexpr", "extern", "(", "{", "*"}))
            part.file->kept->replace(word->offset, word->text.size(), "constexpr");
    }

    static bool is_member(const Declaration& function) {
        const Tokens head = until(function.tokens, {"("});
        return head.empty() || head.back().text.find(':') != std::string_view::npos;
    }

    static bool is_type(Tokens head) {
        return contains(head, {"struct", "class", "union", "enum", "typedef", "using", "namespace"});
    }

    bool reach(Part& part) {
        if (part.file == nullptr)
            use(part.declaration.tokens);
        else
            keep_device_side(part.declaration, *part.file);
        return part.is_reached = true;
    }

    /// Of a class, the host's functions go. A virtual one stays, because the layout depends on it.
    void keep_device_side(const Declaration& declaration, File& file) {
        const Token* next = declaration.tokens.data();
        for (const Declaration& member : declaration.members()) {
            use({next, member.tokens.data()});
            next = member.tokens.data() + member.tokens.size();
            if (member.is_function() && !is_marked(member.heading()) &&
                !contains(member.heading(), {"virtual", "constexpr", "default"}))
                blank(*file.kept, member.tokens);
            else
                keep_device_side(member, file);
        }
        use({next, declaration.tokens.data() + declaration.tokens.size()});
    }

    void use(Tokens tokens) {
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            const Token& token = tokens[at];
            if (token.kind != Token::Word) continue;
            for (const auto scope : std::views::split(token.stem(), ':')) used_.emplace(scope.begin(), scope.end());
            const bool is_call = at + 1 < tokens.size() && tokens[at + 1].is("(") && at > 0 &&
                                 (tokens[at - 1].kind == Token::Symbol ? !tokens[at - 1].is_any({"->", "."})
                                                                       : tokens[at - 1].is_any({"return", "else"}));
            if (is_call && !token.is_any({"min", "max", "abs"})) called_.insert(token.text);
        }
    }

    [[nodiscard]] bool includes_unused_library(const Token& directive) const {
        return std::ranges::any_of(std::array{"thrust", "cub"}, [&](const std::string& library) {
            return !used_.contains(library) && (directive.text.find('<' + library + '/') != std::string_view::npos ||
                                                directive.text.find('"' + library + '/') != std::string_view::npos);
        });
    }

    // Lists, because the parts point into their items.
    std::list<File> files_;
    std::list<std::vector<Token>> macro_tokens_;
    std::vector<Part> parts_;
    Names device_marks_{"__global__", "__device__", "__constant__", "__managed__", "__shared__"};
    Names used_, called_, built_for_device_;
};

}  // namespace

Source with_only_reached_code(Source source, const std::string& kernel) {
    Pruner pruner;
    pruner.add(source.text);
    for (auto& [name, text] : source.headers) pruner.add(text);
    pruner.prune(kernel);
    return source;
}

}  // namespace gridlens::source
