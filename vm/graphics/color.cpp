#include "graphics/color.h"

#include <array>

namespace rebrew::graphics {
namespace {

// 255 / alpha, with 24 bits of fraction.
constexpr auto reciprocals = [] {
    std::array<u32, 256> table = {1U << 24};
    for (u32 alpha = 1; alpha < 256; alpha++) {
        table[alpha] = (opaque + alpha / 2) / alpha;
    }
    return table;
}();

template <Lanes (*convert)(Lanes)>
void convertRow(const u32* from, i32 count, u32* to) {
    i32 index = 0;
    for (; index + 4 <= count; index += 4) {
        const auto colors = loadUnaligned<Lanes>(from + index);
        storeUnaligned(to + index, any(colors >> 24 != 255) ? convert(colors) : colors);
    }
    for (; index < count; index++) {
        to[index] = convert(splat(from[index]))[0];
    }
}

} // namespace

Lanes unpremultiply(Lanes colors) {
    const Lanes alpha = colors >> 24;
    const Lanes factor = {reciprocals[alpha[0]], reciprocals[alpha[1]], reciprocals[alpha[2]], reciprocals[alpha[3]]};
    const Lanes most = (alpha - 1) % 256 + 1;
    const auto divide = [&](int shift) {
        const Lanes channel = __builtin_elementwise_min((colors >> shift) & 0xff, most);
        return (channel * factor + (1U << 23)) >> 24 << shift;
    };
    return (colors & opaque) | divide(16) | divide(8) | divide(0);
}

void premultiplyRow(const u32* from, i32 count, u32* to) { convertRow<premultiply>(from, count, to); }

void unpremultiplyRow(const u32* from, i32 count, u32* to) { convertRow<unpremultiply>(from, count, to); }

} // namespace rebrew::graphics
