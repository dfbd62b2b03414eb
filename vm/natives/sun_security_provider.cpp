// The compression functions of SHA-1 and SHA-256 (FIPS 180-4, sections 6.1.2 and 6.2.2), which signed jars are checked
// with. Unrolled, their words stay in locals.
#include <algorithm>
#include <bit>

#include "natives/native.h"

namespace rebrew {
namespace {

constexpr jint blockBytes = 64;

// The last sixteen words of the message schedule.
class Schedule {
public:
    explicit Schedule(const u8* block) {
        for (u32 index = 0; index < words_.size(); index++) {
            words_[index] = std::byteswap(loadUnaligned<u32>(block + (index * sizeof(u32))));
        }
    }

    u32& operator[](u32 round) { return words_[round % words_.size()]; }

private:
    std::array<u32, 16> words_{};
};

u32 choose(u32 x, u32 y, u32 z) { return z ^ (x & (y ^ z)); }
u32 majority(u32 x, u32 y, u32 z) { return (x & y) | (z & (x | y)); }

struct Sha1 {
    using Words = std::array<u32, 5>;
    static inline constinit JavaField<Ref<IntArray>> state{"sun/security/provider/SHA", "state"};

    static Words mix(Words words, Schedule& schedule) {
        constexpr u32 constants[] = {0x5A827999, 0x6ED9EBA1, 0x8F1BBCDC, 0xCA62C1D6};
#pragma clang loop unroll(full)
        for (u32 round = 0; round < 80; round++) {
            if (round >= 16) {
                schedule[round] =
                    std::rotl(schedule[round - 3] ^ schedule[round - 8] ^ schedule[round - 14] ^ schedule[round], 1);
            }
            const auto [a, b, c, d, e] = words;
            const u32 stage = round / 20;
            const u32 mixed = stage == 0 ? choose(b, c, d) : stage == 2 ? majority(b, c, d) : b ^ c ^ d;
            words = {e + constants[stage] + schedule[round] + mixed + std::rotl(a, 5), a, std::rotl(b, 30), c, d};
        }
        return words;
    }
};

struct Sha256 {
    using Words = std::array<u32, 8>;
    static inline constinit JavaField<Ref<IntArray>> state{"sun/security/provider/SHA2", "state"};
    static inline constinit JavaField<Ref<IntArray>> roundConstants{"sun/security/provider/SHA2", "ROUND_CONSTS"};

    static Words mix(Words words, Schedule& schedule) {
        const jint* constants = roundConstants()->data();
        for (u32 first = 0; first < 64; first += 16) {
#pragma clang loop unroll(full)
            for (u32 round = 0; round < 16; round++) {
                if (first > 0) {
                    const u32 early = schedule[round + 1];
                    const u32 late = schedule[round + 14];
                    schedule[round] += (std::rotr(early, 7) ^ std::rotr(early, 18) ^ (early >> 3)) +
                                       schedule[round + 9] + (std::rotr(late, 17) ^ std::rotr(late, 19) ^ (late >> 10));
                }
                const auto [a, b, c, d, e, f, g, h] = words;
                const u32 sum = h + static_cast<u32>(constants[first + round]) + schedule[round] + choose(e, f, g) +
                                (std::rotr(e, 6) ^ std::rotr(e, 11) ^ std::rotr(e, 25));
                const u32 rest = (std::rotr(a, 2) ^ std::rotr(a, 13) ^ std::rotr(a, 22)) + majority(a, b, c);
                words = {sum + rest, a, b, c, d + sum, e, f, g};
            }
        }
        return words;
    }
};

template <class Digest>
Result<> compress(Thread& thread, Object* self, ByteArray* input, jint offset) {
    typename Digest::Words words;
    IntArray* state = Digest::state(self);
    TRY(requireRange(thread, input, offset, blockBytes));
    TRY(requireRange(thread, state, 0, static_cast<jint>(words.size())));
    std::memcpy(words.data(), state->data(), sizeof(words));
    Schedule schedule(input->bytes() + offset);
    std::ranges::transform(words, Digest::mix(words, schedule), state->data(), std::plus());
    execution.charge(u64{64} * blockBytes);
    return {};
}

const NativeClass sha1Natives{"sun/security/provider/SHA", {native<compress<Sha1>>("implCompress0")}};
const NativeClass sha256Natives{"sun/security/provider/SHA2", {native<compress<Sha256>>("implCompress0")}};

} // namespace
} // namespace rebrew
