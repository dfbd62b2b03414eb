#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "sandbox/volume.h"

namespace rebrew {

// Small whole numbers for open things. As in POSIX, a new one takes the lowest free number.
template <class Entry>
class HandleTable {
public:
    Outcome add(Entry entry) {
        auto slot = std::find_if(slots_.begin(), slots_.end(), [](const auto& taken) { return !taken; });
        if (slot == slots_.end()) {
            slot = slots_.emplace(slot);
        }
        slot->emplace(std::move(entry));
        count_++;
        return static_cast<Outcome>(slot - slots_.begin());
    }

    // The pointer lasts until the next `add`.
    Entry* find(int32_t handle) {
        if (static_cast<size_t>(handle) >= slots_.size()) {
            return nullptr;
        }
        auto& slot = slots_[handle];
        return slot ? &*slot : nullptr;
    }

    Outcome remove(int32_t handle) {
        if (!find(handle)) {
            return fault::badHandle;
        }
        slots_[handle].reset();
        count_--;
        return 0;
    }

    [[nodiscard]] size_t count() const { return count_; }

private:
    std::vector<std::optional<Entry>> slots_;
    size_t count_ = 0;
};

// A read from bytes that are all at hand.
inline Outcome readAt(std::span<const uint8_t> contents, std::span<uint8_t> target, int64_t position) {
    const auto rest = contents.subspan(static_cast<size_t>(std::min(position, static_cast<int64_t>(contents.size()))));
    const size_t count = std::min(rest.size(), target.size());
    std::copy_n(rest.begin(), count, target.begin());
    return static_cast<Outcome>(count);
}

} // namespace rebrew
