// plugins/ owns the libraries that few programs need. Each is a Wasm module of its own, fetched when it is first used,
// with a memory of its own: a flaw in a decoder cannot reach the VM's.
//
// A plug-in is a function from a request's bytes to an answer's. What it keeps between calls is only a cache, so the
// host may drop it at any time, and a snapshot of the VM need not know of it. rebrew.plugin.Plugin makes the
// requests, and sandbox/gate/plugins.ts carries them.
#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <span>
#include <string_view>

#include "support/types.h"

namespace rebrew::plugin {

// Ends the call, and the plug-in with it: the next request goes to a new instance.
[[noreturn]] void fail(std::string_view reason);

// Adds to the answer.
void answer(std::span<const std::byte> bytes);

template <class T>
void answerValue(const T& value) {
    answer(std::as_bytes(std::span(&value, 1)));
}

// Ends the call. Java makes it again, with the bytes of its attachment.
void askForAttachment();

// A run of little-endian values, each padded to four bytes.
class Request {
public:
    explicit Request(std::span<u8> bytes) : rest_(bytes) {}

    template <class T>
    T next() {
        return loadUnaligned<T>(take(sizeof(T)).data());
    }

    // A count of bytes, and then the elements.
    template <class T = u8>
    std::span<T> nextArray() {
        const std::span<u8> bytes = take(next<u32>());
        return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
    }

private:
    std::span<u8> take(size_t size) {
        if (size > rest_.size()) {
            fail("The request is cut short");
        }
        const std::span<u8> taken = rest_.first(size);
        rest_ = rest_.subspan(std::min(alignUp<size_t>(size, 4), rest_.size()));
        return taken;
    }

    std::span<u8> rest_;
};

// Whether a job that takes several requests is under way, which would have to start again in a new instance.
enum class Work : u8 { Finished, UnderWay };

// What has been made of the latest attachments. An attachment ends a request: it is a hash of its bytes, and then
// those bytes, or none if they have been sent before.
template <class T>
class AttachmentCache {
public:
    explicit AttachmentCache(size_t capacity) : capacity_(capacity) {}

    // T is constructed from the bytes, as a Request. Null if they have had to be asked for.
    T* find(Request& request) {
        const auto key = request.next<u64>();
        const std::span<u8> bytes = request.nextArray();
        if (const auto known = std::ranges::find(entries_, key, &Entry::key); known != entries_.end()) {
            entries_.splice(entries_.begin(), entries_, known);
        } else if (bytes.empty()) {
            askForAttachment();
            return nullptr;
        } else {
            entries_.resize(std::min(entries_.size(), capacity_ - 1));
            entries_.push_front({key, std::make_unique<T>(Request(bytes))});
        }
        return entries_.front().value.get();
    }

    void forget(Request request) {
        std::erase_if(entries_, [key = request.next<u64>()](const Entry& entry) { return entry.key == key; });
    }
    void forgetLatest() { entries_.pop_front(); }
    // For a cache whose entries are forgotten when their jobs end.
    [[nodiscard]] Work work() const { return entries_.empty() ? Work::Finished : Work::UnderWay; }

private:
    struct Entry {
        u64 key = 0;
        std::unique_ptr<T> value;
    };

    size_t capacity_;
    std::list<Entry> entries_;
};

// Each plug-in defines this.
Work serve(Request request);

} // namespace rebrew::plugin
