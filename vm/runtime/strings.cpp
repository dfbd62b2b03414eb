#include "runtime/strings.h"

#include <algorithm>
#include <bit>

#include "runtime/allocation.h"
#include "runtime/java_members.h"

namespace rebrew {
namespace {

constinit JavaField<Ref<ByteArray>> value{"java/lang/String", "value"};
constinit JavaField<jbyte> coder{"java/lang/String", "coder"};
constexpr jbyte latin1 = 0;
constexpr jbyte utf16 = 1;

// A string as the library stores it. Equal strings are stored alike.
struct Stored {
    std::string_view bytes;
    jbyte coding;

    bool operator==(const Stored& other) const = default;
};

Stored storedOf(String* string) {
    ByteArray* array = value(string);
    return {{reinterpret_cast<const char*>(array->bytes()), static_cast<size_t>(array->length)}, coder(string)};
}

String* allocateString(Stored stored) {
    auto* string = static_cast<String*>(allocateObject(vm.stringClass));
    value(string) = allocateByteArray({reinterpret_cast<const u8*>(stored.bytes.data()), stored.bytes.size()});
    coder(string) = stored.coding;
    return string;
}

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return static_cast<u8>(byte) < 0x80; });
}

// Open addressing. Entries are only ever removed all at once, by rebuilding.
class InternTable {
public:
    template <class Create>
    String* intern(Stored stored, Create create) {
        if (count_ * 2 >= entries_.size()) {
            rebuild([](const String* /*string*/) { return true; });
        }
        const auto hash = static_cast<u32>(TextHash{}(stored.bytes));
        Entry& entry =
            find(hash, [&](const Entry& other) { return other.hash == hash && storedOf(other.string) == stored; });
        if (entry.string == nullptr) {
            fill(entry, {create(), hash});
        }
        return entry.string;
    }

    void visit(RootSet::Walk walk, RootVisitor& visitor) {
        if (walk == RootSet::Walk::Young) {
            std::erase_if(young_, [&](Entry* entry) {
                visitor.visit(entry->string);
                return !heap.isYoung(entry->string);
            });
        } else if (walk == RootSet::Walk::Update || heap.defersWeakness) {
            // Under fuel even marking keeps them, as a string that was interned anew would compute its hash again.
            for (Entry& entry : entries_) {
                visitor.visit(entry.string);
            }
        }
    }

    template <class Keep>
    void rebuild(Keep keep) {
        constexpr size_t leastSize = 4096;
        std::vector<Entry> kept = std::move(entries_);
        std::erase_if(kept, [&](const Entry& entry) { return entry.string == nullptr || !keep(entry.string); });
        entries_.assign(std::max(leastSize, std::bit_ceil(kept.size() * 3)), {});
        young_.clear();
        count_ = 0;
        for (const Entry& entry : kept) {
            fill(find(entry.hash, [](const Entry& /*other*/) { return false; }), entry);
        }
    }

private:
    struct Entry {
        String* string = nullptr;
        u32 hash = 0;
    };

    template <class Matches>
    Entry& find(u32 hash, Matches matches) {
        for (size_t index = hash;; index++) {
            Entry& entry = entries_[index & (entries_.size() - 1)];
            if (entry.string == nullptr || matches(entry)) {
                return entry;
            }
        }
    }

    void fill(Entry& place, Entry entry) {
        place = entry;
        count_++;
        if (heap.isYoung(entry.string)) {
            young_.push_back(&place);
        }
    }

    std::vector<Entry> entries_;
    std::vector<Entry*> young_;
    size_t count_ = 0;
};

InternTable interned;

} // namespace

String* newString(std::u16string_view text) {
    if (std::ranges::all_of(text, [](char16_t unit) { return unit <= 0xFF; })) {
        return allocateString({std::string(text.begin(), text.end()), latin1});
    }
    return allocateString({{reinterpret_cast<const char*>(text.data()), text.size() * 2}, utf16});
}

String* newString(std::string_view text) {
    return isAscii(text) ? allocateString({text, latin1}) : newString(decodeUtf8(text));
}

String* internString(String* string) {
    execution.charge(value(string)->length);
    return interned.intern(storedOf(string), [&] { return string; });
}

String* internString(std::string_view text) {
    if (!isAscii(text)) {
        return internString(newString(text));
    }
    return interned.intern({text, latin1}, [&] { return allocateString({text, latin1}); });
}

std::u16string toUtf16(String* string) {
    ByteArray* array = value(string);
    execution.charge(array->length);
    if (coder(string) == utf16) {
        return {reinterpret_cast<const char16_t*>(array->bytes()), static_cast<size_t>(array->length / 2)};
    }
    return {array->bytes(), array->bytes() + array->length};
}

std::string toUtf8(String* string) { return encodeUtf8(toUtf16(string)); }
std::string toModifiedUtf8(String* string) { return encodeModifiedUtf8(toUtf16(string)); }
std::string toInternalName(String* binaryName) { return replaceAll(toModifiedUtf8(binaryName), '.', '/'); }

void visitInternedStrings(RootSet::Walk walk, RootVisitor& visitor) { interned.visit(walk, visitor); }

void dropUnreachedStrings(const RootVisitor& visitor) {
    interned.rebuild([&](const String* string) { return visitor.reached(string); });
}

} // namespace rebrew
