#include "runtime/string_loops.h"

#include "runtime/copying.h"

namespace rebrew::string_loops {
namespace {

constexpr jint lanes = 8;
using Bytes [[gnu::vector_size(lanes)]] = u8;
using Chars [[gnu::vector_size(2 * lanes)]] = u16;

// Null unless the array has room for `count` of T from there.
template <class T>
T* placeIn(ArrayBase* array, jint start, jint count) {
    const bool fits = array != nullptr && (start | count) >= 0 &&
                      (i64{start} + count) * i64{sizeof(T)} <= i64{array->length} << array->shape->elementShift;
    return fits ? reinterpret_cast<T*>(array->bytes()) + start : nullptr;
}

Outcome narrow(ArrayBase* chars, jint from, ArrayBase* bytes, jint to, jint count, u16 highest) {
    const u16* source = placeIn<u16>(chars, from, count);
    u8* target = placeIn<u8>(bytes, to, count);
    if (source == nullptr || target == nullptr) {
        return {count > 0 ? outOfRange : 0};
    }
    jint done = 0;
    for (; done + lanes <= count; done += lanes) {
        const auto next = loadUnaligned<Chars>(source + done);
        if (__builtin_reduce_or(next > highest) != 0) {
            break;
        }
        storeUnaligned(target + done, __builtin_convertvector(next, Bytes));
    }
    for (; done < count && source[done] <= highest; done++) {
        target[done] = static_cast<u8>(source[done]);
    }
    return {done, done};
}

} // namespace

Outcome hasNegatives(ArrayBase* bytes, jint from, jint count) {
    constexpr u64 signs = 0x8080808080808080;
    const u8* source = placeIn<u8>(bytes, from, count);
    if (source == nullptr) {
        return {count > 0 ? outOfRange : 0};
    }
    jint done = 0;
    while (done + lanes <= count && (loadUnaligned<u64>(source + done) & signs) == 0) {
        done += lanes;
    }
    while (done < count && source[done] < 0x80) {
        done++;
    }
    return {done < count ? 1 : 0, done};
}

Outcome widen(ArrayBase* bytes, jint from, ArrayBase* chars, jint to, jint count) {
    const u8* source = placeIn<u8>(bytes, from, count);
    u16* target = placeIn<u16>(chars, to, count);
    if (source == nullptr || target == nullptr) {
        return {count > 0 ? outOfRange : 0};
    }
    jint done = 0;
    for (; done + lanes <= count; done += lanes) {
        storeUnaligned(target + done, __builtin_convertvector(loadUnaligned<Bytes>(source + done), Chars));
    }
#pragma clang loop unroll(disable) vectorize(disable)
    for (; done < count; done++) {
        target[done] = source[done];
    }
    return {0, count};
}

Outcome copyChars(ArrayBase* source, jint from, jint end, ArrayBase* target, jint to) {
    if (end <= from || from < 0) {
        return {end > from ? outOfRange : 0};
    }
    const jint count = end - from;
    const u16* first = placeIn<u16>(source, from, count);
    u16* destination = placeIn<u16>(target, to, count);
    if (first == nullptr || destination == nullptr) {
        return {outOfRange};
    }
    moveBytes(reinterpret_cast<u8*>(destination), reinterpret_cast<const u8*>(first), count * sizeof(u16));
    return {0, count};
}

Outcome narrowAscii(ArrayBase* chars, jint from, ArrayBase* bytes, jint to, jint count) {
    return narrow(chars, from, bytes, to, count, 0x7F);
}

Outcome narrowLatin1(ArrayBase* chars, jint from, ArrayBase* bytes, jint to, jint count) {
    return narrow(chars, from, bytes, to, count, 0xFF);
}

Outcome narrowAll(ArrayBase* chars, jint from, ArrayBase* bytes, jint to, jint count) {
    const Outcome outcome = narrowLatin1(chars, from, bytes, to, count);
    return {outcome.value == count || outcome.value == outOfRange ? outcome.value : 0, outcome.work};
}

} // namespace rebrew::string_loops
