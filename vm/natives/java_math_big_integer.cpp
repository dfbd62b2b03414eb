// BigInteger's multiplications, column by column: each word of a result is one dot product, which needs no carries
// inside it and so runs on vectors. Magnitudes come with their most significant word first.
#include <algorithm>

#include "natives/native.h"

namespace rebrew {
namespace {

using Words = std::span<u32>;

Words wordsOf(IntArray* array, jint length) {
    return {reinterpret_cast<u32*>(array->data()), static_cast<size_t>(length)};
}

// A sum of products, of which the lowest word can be taken off.
class Column {
public:
    void addProducts(const u32* left, const u32* right, size_t count) {
        using Four [[gnu::vector_size(16)]] = u32;
        using Two [[gnu::vector_size(16)]] = u64;
        Two wrapped = {};
        Two high = {};
        size_t index = 0;
        for (; index + 4 <= count; index += 4) {
            const auto a = loadUnaligned<Four>(left + index);
            const auto b = loadUnaligned<Four>(right + index);
            const Two first = __builtin_convertvector(__builtin_shufflevector(a, a, 0, 1), Two) *
                              __builtin_convertvector(__builtin_shufflevector(b, b, 0, 1), Two);
            const Two second = __builtin_convertvector(__builtin_shufflevector(a, a, 2, 3), Two) *
                               __builtin_convertvector(__builtin_shufflevector(b, b, 2, 3), Two);
            wrapped += first + second;
            high += (first >> 32) + (second >> 32);
        }
        wrapped_ += wrapped[0] + wrapped[1];
        high_ += high[0] + high[1];
#pragma clang loop unroll(disable) vectorize(disable)
        for (; index < count; index++) {
            add(u64{left[index]} * right[index]);
        }
    }

    void add(u64 value) {
        wrapped_ += value;
        high_ += value >> 32;
    }

    [[nodiscard]] u32 lowest() const { return static_cast<u32>(wrapped_); }

    u32 take() {
        const u32 word = lowest();
        const u64 carry = high_ + ((wrapped_ - (high_ << 32)) >> 32);
        *this = {};
        add(carry);
        return word;
    }

private:
    // The sum modulo 2^64, and the sum of the terms' upper halves.
    u64 wrapped_ = 0;
    u64 high_ = 0;
};

// The same words, the least significant first. They last until the next call with that buffer.
Words reversed(Words words, std::vector<u32>& buffer) {
    buffer.assign(words.rbegin(), words.rend());
    return buffer;
}

// Adds the products of `ascending[i]` and word `position - i` of `descending`, for each i below `end` that has both.
void addColumn(Column& column, Words ascending, size_t end, Words descending, size_t position) {
    const size_t first = position >= descending.size() ? position + 1 - descending.size() : 0;
    const size_t last = std::min(end, position + 1);
    if (first < last) {
        column.addProducts(&ascending[first], &descending[descending.size() - 1 - (position - first)], last - first);
    }
}

Result<IntArray*> resultArray(Thread& thread, IntArray* offered, jint length) {
    return offered != nullptr && offered->length >= length ? offered : newArray<jint>(thread, length);
}

Result<IntArray*> multiply(Thread& thread, IntArray* x, jint xLength, IntArray* y, jint yLength, IntArray* offered) {
    TRY(requireRange(thread, x, 0, xLength));
    TRY(requireRange(thread, y, 0, yLength));
    IntArray* result = TRY(resultArray(thread, offered, xLength + yLength));
    static std::vector<u32> buffer;
    const Words left = reversed(wordsOf(x, xLength), buffer);
    const Words product = wordsOf(result, xLength + yLength);
    Column column;
    for (size_t position = 0; position < product.size(); position++) {
        addColumn(column, left, left.size(), wordsOf(y, yLength), position);
        product[product.size() - 1 - position] = column.take();
    }
    execution.charge(u64{4} * xLength * yLength);
    return result;
}

Result<IntArray*> square(Thread& thread, IntArray* x, jint length, IntArray* offered, jint /*resultLength*/) {
    return multiply(thread, x, length, x, length, offered);
}

// a * b / 2^(32 * length) modulo `modulus`, in the result's first words. `inverse` is -1 / modulus modulo 2^64.
Result<IntArray*> montgomeryMultiply(Thread& thread, IntArray* a, IntArray* b, IntArray* modulus, jint length,
                                     jlong inverse, IntArray* offered) {
    for (const IntArray* operand : {a, b, modulus}) {
        TRY(requireRange(thread, operand, 0, length));
    }
    IntArray* result = TRY(resultArray(thread, offered, length));
    static std::vector<u32> buffers[2];
    const Words left = reversed(wordsOf(a, length), buffers[0]);
    const Words divisor = wordsOf(modulus, length);
    const size_t count = divisor.size();
    // The multiples of the modulus that clear the lower half, and in their place the upper half.
    buffers[1].resize(count);
    const Words factors = buffers[1];
    Column column;
    for (size_t position = 0; position < 2 * count; position++) {
        addColumn(column, left, count, wordsOf(b, length), position);
        addColumn(column, factors, std::min(position, count), divisor, position);
        if (position < count) {
            factors[position] = column.lowest() * static_cast<u32>(inverse);
            column.add(u64{factors[position]} * divisor.back());
            column.take();
        } else {
            factors[position - count] = column.take();
        }
    }
    const Words product = wordsOf(result, length);
    std::ranges::reverse_copy(factors, product.begin());
    for (u32 excess = column.take(); excess != 0 || !std::ranges::lexicographical_compare(product, divisor);) {
        u64 borrow = 0;
        for (size_t index = count; index-- > 0;) {
            const u64 difference = u64{product[index]} - divisor[index] - borrow;
            product[index] = static_cast<u32>(difference);
            borrow = difference >> 63;
        }
        excess -= static_cast<u32>(borrow);
    }
    execution.charge(u64{8} * length * length);
    return result;
}

Result<IntArray*> montgomerySquare(Thread& thread, IntArray* a, IntArray* modulus, jint length, jlong inverse,
                                   IntArray* offered) {
    return montgomeryMultiply(thread, a, a, modulus, length, inverse, offered);
}

const NativeClass natives{"java/math/BigInteger",
                          {native<multiply>("implMultiplyToLen"), native<square>("implSquareToLen"),
                           native<montgomeryMultiply>("implMontgomeryMultiply"),
                           native<montgomerySquare>("implMontgomerySquare")}};

} // namespace
} // namespace rebrew
