// Class files store every number with its most significant byte first, at any alignment.
#pragma once

#include <vector>

#include "support/types.h"

namespace rebrew {

inline u16 loadBig16(const u8* bytes) { return static_cast<u16>(bytes[0] << 8 | bytes[1]); }

inline u32 loadBig32(const u8* bytes) { return u32{loadBig16(bytes)} << 16 | loadBig16(bytes + 2); }

inline u64 loadBig64(const u8* bytes) { return u64{loadBig32(bytes)} << 32 | loadBig32(bytes + 4); }

inline void appendBig16(std::vector<u8>& bytes, u32 value) {
    bytes.push_back(static_cast<u8>(value >> 8));
    bytes.push_back(static_cast<u8>(value));
}

inline void appendBig32(std::vector<u8>& bytes, u32 value) {
    appendBig16(bytes, value >> 16);
    appendBig16(bytes, value);
}

} // namespace rebrew
