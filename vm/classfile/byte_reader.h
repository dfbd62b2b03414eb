#pragma once

#include <span>

#include "classfile/big_endian.h"

namespace rebrew {

// A cursor over untrusted bytes. Past their end it yields zeros and remembers that it overran,
// so that callers test once for a whole structure.
class ByteReader {
public:
    explicit ByteReader(std::span<const u8> bytes) : rest_(bytes) {}

    [[nodiscard]] bool overran() const { return overran_; }
    [[nodiscard]] std::span<const u8> rest() const { return rest_; }
    [[nodiscard]] bool endedExactly() const { return !overran_ && rest_.empty(); }

    // Empty after an overrun.
    std::span<const u8> take(size_t count) {
        if (count > rest_.size()) [[unlikely]] {
            overran_ = true;
            rest_ = rest_.last(0);
            return rest_;
        }
        const auto taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    u8 read8() {
        const auto bytes = take(1);
        return bytes.empty() ? 0 : bytes[0];
    }

    u16 read16() {
        const auto bytes = take(2);
        return bytes.empty() ? 0 : loadBig16(bytes.data());
    }

    u32 read32() {
        const auto bytes = take(4);
        return bytes.empty() ? 0 : loadBig32(bytes.data());
    }

private:
    std::span<const u8> rest_;
    bool overran_ = false;
};

} // namespace rebrew
