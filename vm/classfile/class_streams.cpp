// One walk over a class file (JVMS 4.1) serves both directions. Each step moves a value between the file and a stream.
#include "classfile/class_streams.h"

#include <array>
#include <cstring>
#include <unordered_map>
#include <utility>

#include "classfile/big_endian.h"
#include "classfile/class_file.h"

namespace rebrew {
namespace {

// The whole is the u32 size of each of these, and then their bytes.
enum class Stream : u8 {
    Tags,
    NewTexts,
    TextLengths,
    TextNumbersHigh,
    TextNumbersLow,
    NearConstants,
    ClassConstants,
    NameConstants,
    DescriptorConstants,
    Literals,
    Counts,
    Flags,
    MemberNames,
    MemberDescriptors,
    AttributeNames,
    AttributeLengths,
    Attributes,
    FrameSizes,
    CodeLengths,
    Bytecode,
    Handlers,
    LineCounts,
    LineStarts,
    Lines,
};
constexpr size_t streamCount = static_cast<size_t>(Stream::Lines) + 1;

template <class T>
using ForEachStream = std::array<T, streamCount>;

// In the stream of tags, a Utf8 entry whose text has come before. No real tag has this value.
constexpr u8 repeatedText = 2;
constexpr u8 utf8Tag = static_cast<u8>(ConstantTag::Utf8);

class Packing {
public:
    u8* cursor = nullptr;

    explicit Packing(ForEachStream<std::vector<u8>>& streams) : streams_(streams) {}

    // Moves the file's next 16 bits, as their distance from a guess, and gives them.
    u32 number(Stream stream, u32 guess = 0) {
        const u32 value = loadBig16(std::exchange(cursor, cursor + 2));
        const auto distance = static_cast<i32>(value - guess);
        put(stream, static_cast<u32>(distance << 1) ^ static_cast<u32>(distance >> 31));
        return value;
    }

    u32 length(Stream stream) {
        const u32 value = loadBig32(std::exchange(cursor, cursor + 4));
        put(stream, value);
        return value;
    }

    // The length at `field` is that of what lies between it and the cursor.
    static void impliedLength(u8* /*field*/) {}

    void bytes(Stream stream, size_t count) {
        at(stream).insert(at(stream).end(), cursor, cursor + count);
        cursor += count;
    }

    // Moves a constant's tag, and all of it if it is a text.
    u8 tag(std::string_view& text) {
        const u8 tag = *cursor++;
        if (tag != utf8Tag) {
            at(Stream::Tags).push_back(tag);
            return tag;
        }
        text = {reinterpret_cast<const char*>(cursor + 2), loadBig16(cursor)};
        const auto [known, isNew] = texts_.emplace(text, static_cast<u32>(texts_.size()));
        at(Stream::Tags).push_back(isNew ? utf8Tag : repeatedText);
        if (isNew) {
            bytes(Stream::NewTexts, number(Stream::TextLengths));
        } else {
            put(Stream::TextNumbersHigh, known->second >> 8);
            at(Stream::TextNumbersLow).push_back(static_cast<u8>(known->second));
            cursor += 2 + text.size();
        }
        return tag;
    }

private:
    std::vector<u8>& at(Stream stream) { return streams_[static_cast<size_t>(stream)]; }

    void put(Stream stream, u32 value) {
        for (; value >= 0x80; value >>= 7) {
            at(stream).push_back(static_cast<u8>(value | 0x80));
        }
        at(stream).push_back(static_cast<u8>(value));
    }

    ForEachStream<std::vector<u8>>& streams_;
    std::unordered_map<std::string_view, u32> texts_;
};

class Unpacking {
public:
    u8* cursor = nullptr;

    explicit Unpacking(const u8* streams) {
        const u8* start = streams + (streamCount * sizeof(u32));
        for (size_t index = 0; index < streamCount; index++) {
            next_[index] = std::exchange(start, start + loadBig32(streams + (index * sizeof(u32))));
        }
    }

    u32 number(Stream stream, u32 guess = 0) {
        const u32 folded = take(stream);
        const u32 value = guess + ((folded >> 1) ^ -(folded & 1));
        store16(std::exchange(cursor, cursor + 2), value);
        return value;
    }

    u32 length(Stream stream) {
        const u32 value = take(stream);
        store32(std::exchange(cursor, cursor + 4), value);
        return value;
    }

    void impliedLength(u8* field) const { store32(field, static_cast<u32>(cursor - field - 4)); }

    void bytes(Stream stream, size_t count) {
        if (count != 0) {
            std::memcpy(cursor, at(stream), count);
            at(stream) += count;
            cursor += count;
        }
    }

    u8 tag(std::string_view& text) {
        const u8 tag = *at(Stream::Tags)++;
        if (tag == repeatedText) {
            const u32 high = take(Stream::TextNumbersHigh);
            text = texts_[high << 8 | *at(Stream::TextNumbersLow)++];
            // With its tag and length.
            std::memcpy(cursor, text.data() - 3, text.size() + 3);
            cursor += text.size() + 3;
            return utf8Tag;
        }
        *cursor++ = tag;
        if (tag == utf8Tag) {
            const u32 size = number(Stream::TextLengths);
            text = texts_.emplace_back(reinterpret_cast<const char*>(cursor), size);
            bytes(Stream::NewTexts, size);
        }
        return tag;
    }

private:
    static void store16(u8* field, u32 value) {
        field[0] = static_cast<u8>(value >> 8);
        field[1] = static_cast<u8>(value);
    }

    static void store32(u8* field, u32 value) {
        store16(field, value >> 16);
        store16(field + 2, value);
    }

    const u8*& at(Stream stream) { return next_[static_cast<size_t>(stream)]; }

    u32 take(Stream stream) {
        u32 value = 0;
        for (u32 shift = 0;; shift += 7) {
            const u32 byte = *at(stream)++;
            value |= (byte & 0x7F) << shift;
            if (byte < 0x80) {
                return value;
            }
        }
    }

    ForEachStream<const u8*> next_{};
    std::vector<std::string_view> texts_;
};

template <class Direction>
class Walk : Direction {
public:
    using Direction::Direction;

    void file(u8* start) {
        constexpr size_t magicAndVersions = 8;
        this->cursor = start;
        line_ = 0;
        bytes(Stream::Literals, magicAndVersions);
        constants();
        number(Stream::Flags);
        number(Stream::Counts);
        number(Stream::Counts);
        bytes(Stream::Counts, 2 * number(Stream::Counts));
        members();
        members();
        attributes();
    }

private:
    using Direction::bytes;
    using Direction::number;

    // A compiler writes a constant right after the new ones that it names.
    void constants() {
        const u32 count = number(Stream::Counts);
        texts_.resize(count);
        for (u32 index = 1; index < count; index++) {
            switch (static_cast<ConstantTag>(this->tag(texts_[index]))) {
            case ConstantTag::Utf8: break;
            case ConstantTag::Fieldref:
            case ConstantTag::Methodref:
            case ConstantTag::InterfaceMethodref:
                owner_ = number(Stream::ClassConstants, owner_);
                number(Stream::NearConstants, index);
                break;
            case ConstantTag::NameAndType:
                number(Stream::NameConstants, index);
                number(Stream::DescriptorConstants, index);
                break;
            case ConstantTag::Long:
            case ConstantTag::Double:
                bytes(Stream::Literals, 8);
                index++;
                break;
            case ConstantTag::Integer:
            case ConstantTag::Float:
            case ConstantTag::Dynamic:
            case ConstantTag::InvokeDynamic: bytes(Stream::Literals, 4); break;
            case ConstantTag::MethodHandle: bytes(Stream::Literals, 3); break;
            default: number(Stream::NearConstants, index);
            }
        }
    }

    void members() {
        u32 name = 0;
        for (u32 count = number(Stream::Counts); count > 0; count--) {
            number(Stream::Flags);
            name = number(Stream::MemberNames, name);
            number(Stream::MemberDescriptors, name);
            attributes();
        }
    }

    void attributes(bool ofCode = false) {
        for (u32 count = number(Stream::Counts); count > 0; count--) {
            const std::string_view name = texts_[number(Stream::AttributeNames)];
            if (name == (ofCode ? "LineNumberTable" : "Code")) {
                u8* const length = std::exchange(this->cursor, this->cursor + 4);
                ofCode ? lines() : code();
                this->impliedLength(length);
            } else {
                bytes(Stream::Attributes, this->length(Stream::AttributeLengths));
            }
        }
    }

    void code() {
        constexpr u32 handlerBytes = 8;
        number(Stream::FrameSizes);
        number(Stream::FrameSizes);
        bytes(Stream::Bytecode, this->length(Stream::CodeLengths));
        bytes(Stream::Handlers, handlerBytes * number(Stream::Counts));
        attributes(true);
    }

    void lines() {
        u32 start = 0;
        for (u32 count = number(Stream::LineCounts); count > 0; count--) {
            start = number(Stream::LineStarts, start);
            line_ = number(Stream::Lines, line_);
        }
    }

    // By constant pool index.
    std::vector<std::string_view> texts_;
    u32 owner_ = 0;
    u32 line_ = 0;
};

} // namespace

std::vector<u8> toClassStreams(std::span<const std::span<u8>> files) {
    ForEachStream<std::vector<u8>> streams;
    Walk<Packing> walk(streams);
    for (const std::span<u8> file : files) {
        walk.file(file.data());
    }
    std::vector<u8> whole;
    for (const std::vector<u8>& stream : streams) {
        appendBig32(whole, static_cast<u32>(stream.size()));
    }
    for (const std::vector<u8>& stream : streams) {
        whole.insert(whole.end(), stream.begin(), stream.end());
    }
    whole.shrink_to_fit();
    return whole;
}

void fromClassStreams(std::span<const u8> streams, std::span<const std::span<u8>> files) {
    Walk<Unpacking> walk(streams.data());
    for (const std::span<u8> file : files) {
        walk.file(file.data());
    }
}

} // namespace rebrew
