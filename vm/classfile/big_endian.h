// Class files store every number with its most significant byte first, at any alignment.
#pragma once

#include <cstdint>
#include <vector>

namespace rebrew {

inline uint16_t loadBig16(const uint8_t* bytes) { return static_cast<uint16_t>(bytes[0] << 8 | bytes[1]); }

inline uint32_t loadBig32(const uint8_t* bytes) { return uint32_t{loadBig16(bytes)} << 16 | loadBig16(bytes + 2); }

inline uint64_t loadBig64(const uint8_t* bytes) { return uint64_t{loadBig32(bytes)} << 32 | loadBig32(bytes + 4); }

inline void appendBig16(std::vector<uint8_t>& bytes, uint32_t value) {
    bytes.push_back(static_cast<uint8_t>(value >> 8));
    bytes.push_back(static_cast<uint8_t>(value));
}

inline void appendBig32(std::vector<uint8_t>& bytes, uint32_t value) {
    appendBig16(bytes, value >> 16);
    appendBig16(bytes, value);
}

} // namespace rebrew
