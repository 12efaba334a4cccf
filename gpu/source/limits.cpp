#include "gpu/source/limits.h"

#include "gpu/expression/tokens.h"
#include "gpu/model/error.h"

namespace gridlens::source {

void require_within_limits(const Source& source) {
    if (source.text.size() > max_mebibytes << 20)
        throw Error(ErrorKind::FileTooLarge, {source.name, std::to_string(max_mebibytes)});
    int depth = 0;
    for (const Token& token : tokenize(source.text)) {
        depth = std::max(depth + (token.opens() ? 1 : token.closes() ? -1 : 0), 0);
        if (depth > max_nesting)
            throw Error(ErrorKind::NestedTooDeep, {std::to_string(max_nesting), std::to_string(token.line)});
    }
}

}  // namespace gridlens::source
