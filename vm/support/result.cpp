#include "support/result.h"

#include <cstdio>
#include <cstdlib>

namespace rebrew {

void fatal(std::string_view what, std::string_view detail) {
    std::fputs("Rebrew internal error: ", stderr);
    std::fwrite(what.data(), 1, what.size(), stderr);
    std::fwrite(detail.data(), 1, detail.size(), stderr);
    std::fputc('\n', stderr);
    std::abort();
}

} // namespace rebrew
