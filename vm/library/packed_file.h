#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace rebrew {

// The library's index, and each block of a chunk, is this signature, the u32 size of its content, and the content as a
// zlib stream.
constexpr std::uint32_t packedFileSignature = 0x52425231; // "RBR1"
constexpr std::uint32_t maxPackedContentSize = 64 << 20;

std::vector<std::uint8_t> pack(std::span<const std::uint8_t> content);
// The content, or nothing if the file is not whole and sound.
std::optional<std::vector<std::uint8_t>> unpack(std::span<const std::uint8_t> file);

// Reads big-endian fields. Past the end it gives zeros and empty runs, and has failed.
class FieldReader {
public:
    explicit FieldReader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

    std::span<const std::uint8_t> bytes(std::size_t count) {
        if (count > rest_.size()) {
            failed_ = true;
            count = 0;
        }
        const auto taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }

    template <class Number>
    Number number() {
        Number value = 0;
        for (const std::uint8_t byte : bytes(sizeof(Number))) {
            value = static_cast<Number>(value << 8 | byte);
        }
        return value;
    }

    std::string_view text() {
        const auto taken = bytes(number<std::uint16_t>());
        return {reinterpret_cast<const char*>(taken.data()), taken.size()};
    }

    [[nodiscard]] std::span<const std::uint8_t> rest() const { return rest_; }
    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] bool readExactly() const { return !failed_ && rest_.empty(); }

private:
    std::span<const std::uint8_t> rest_;
    bool failed_ = false;
};

} // namespace rebrew
