#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "support/types.h"

namespace rebrew::jit {

// Memory that is freed all at once. Nothing in it is destroyed.
class Arena {
public:
    explicit Arena(size_t chunkBytes) : chunkBytes_(chunkBytes) {}

    template <class T>
    std::span<T> array(size_t count) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= sizeof(u64));
        T* first = static_cast<T*>(take(count * sizeof(T))); // NOLINT(bugprone-sizeof-expression)
        std::uninitialized_value_construct_n(first, count);
        return {first, count};
    }

    template <class T>
    T* make(const T& value) {
        return &(array<T>(1)[0] = value);
    }

    template <class Items>
    auto copy(const Items& items) {
        auto result = array<typename Items::value_type>(items.size());
        std::copy(items.begin(), items.end(), result.begin());
        return result;
    }

private:
    void* take(size_t bytes) {
        const size_t words = (bytes + sizeof(u64) - 1) / sizeof(u64);
        if (words > free_.size()) {
            const size_t chunkWords = std::max(words, chunkBytes_ / sizeof(u64));
            free_ = {chunks_.emplace_back(std::make_unique_for_overwrite<u64[]>(chunkWords)).get(), chunkWords};
        }
        u64* taken = free_.data();
        free_ = free_.subspan(words);
        return taken;
    }

    size_t chunkBytes_;
    std::vector<std::unique_ptr<u64[]>> chunks_;
    std::span<u64> free_;
};

} // namespace rebrew::jit
