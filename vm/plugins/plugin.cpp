// What every plug-in imports from the host and exports to it.
#include "plugins/plugin.h"

#include <cstdlib>

#ifdef __wasm__
#define IMPORTED(name) [[clang::import_module("host"), clang::import_name(name)]]
#define EXPORTED(name) [[clang::export_name(name)]]
#else
#define IMPORTED(name)
#define EXPORTED(name)
#endif

namespace rebrew::plugin {

IMPORTED("answer") void hostAnswer(const void* bytes, size_t size);
IMPORTED("askForAttachment") void hostAskForAttachment();
IMPORTED("fail") [[noreturn]] void hostFail(const char* text, size_t size);

void answer(std::span<const std::byte> bytes) { hostAnswer(bytes.data(), bytes.size()); }

void askForAttachment() { hostAskForAttachment(); }

void fail(std::string_view reason) { hostFail(reason.data(), reason.size()); }

EXPORTED("reserve") void* reserve(size_t size) { return std::malloc(size); }

// The bytes are those of the last `reserve`.
EXPORTED("serve") Work serveReserved(u8* bytes, size_t size) {
    const Work work = serve(Request({bytes, size}));
    std::free(bytes);
    return work;
}

} // namespace rebrew::plugin
