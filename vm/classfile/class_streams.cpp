// One walk over a class file (JVMS 4.1) serves both directions. Each step moves a value between the file and a stream.
#include "classfile/class_streams.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <unordered_map>
#include <utility>

#include "classfile/big_endian.h"
#include "classfile/bytecode.h"
#include "classfile/class_file.h"
#include "support/result.h"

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
    Opcodes,
    Locals,
    Branches,
    FieldUses,
    MethodUses,
    OtherUses,
    FirstUses,
    Operands,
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

// Makes small negative numbers small too.
u32 fold(u32 distance) { return (distance << 1) ^ -(distance >> 31); }
u32 unfold(u32 folded) { return (folded >> 1) ^ -(folded & 1); }

// The constants of one kind that a class's code has named, the latest first.
class RecentUses {
public:
    static constexpr u32 capacity = 127;

    // `capacity` if it is not here.
    [[nodiscard]] u32 placeOf(u32 constant) const {
        return static_cast<u32>(std::ranges::find(constants_, constant) - constants_.begin());
    }
    [[nodiscard]] u32 at(u32 place) const { return constants_[place]; }

    void use(u32 constant, u32 place) {
        // From the back, and without a call: most places are small.
        for (u32 later = std::min({place, count_, capacity - 1}); later > 0; later--) {
            *static_cast<volatile u16*>(&constants_[later]) = constants_[later - 1];
        }
        constants_[0] = static_cast<u16>(constant);
        count_ += place == capacity ? 1 : 0;
    }

private:
    std::array<u16, capacity> constants_{};
    u32 count_ = 0;
};

class Packing {
public:
    u8* cursor = nullptr;

    explicit Packing(ForEachStream<std::vector<u8>>& streams) : streams_(streams) {}

    // Moves the file's next 16 bits, as their distance from a guess, and gives them.
    u32 number(Stream stream, u32 guess = 0) {
        const u32 value = loadBig16(std::exchange(cursor, cursor + 2));
        put(stream, fold(static_cast<u32>(static_cast<i16>(value - guess))));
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

    u8 byte(Stream stream) { return at(stream).emplace_back(*cursor++); }

    // Moves an operand of one or two bytes that names a constant. One that is not recent is near `highest`.
    u32 use(Stream stream, u32 width, RecentUses& recent, u32 highest) {
        const u32 constant = width == 1 ? *cursor : loadBig16(cursor);
        const u32 place = recent.placeOf(constant);
        at(stream).push_back(static_cast<u8>(place));
        if (place == RecentUses::capacity) {
            put(Stream::FirstUses, fold(constant - highest));
        }
        recent.use(constant, place);
        cursor += width;
        return constant;
    }

    // Moves the operands of a rare instruction, such as a switch, as they are.
    void longOperands(const u8* code, u32 size) {
        const u32 count = bytecodeLength({code, size}, static_cast<u32>(cursor - 1 - code)) - 1;
        put(Stream::CodeLengths, count);
        bytes(Stream::Operands, count);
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
        const u32 value = static_cast<u16>(guess + unfold(take(stream)));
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

    u8 byte(Stream stream) { return *cursor++ = *at(stream)++; }

    u32 use(Stream stream, u32 width, RecentUses& recent, u32 highest) {
        const u32 place = *at(stream)++;
        const u32 constant =
            place == RecentUses::capacity ? highest + unfold(take(Stream::FirstUses)) : recent.at(place);
        recent.use(constant, place);
        if (width == 2) {
            *cursor++ = static_cast<u8>(constant >> 8);
        }
        *cursor++ = static_cast<u8>(constant);
        return constant;
    }

    void longOperands(const u8* /*code*/, u32 /*size*/) { bytes(Stream::Operands, take(Stream::CodeLengths)); }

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
        line_ = highest_ = 0;
        fields_ = methods_ = others_ = {};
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
        instructions(this->length(Stream::CodeLengths));
        bytes(Stream::Handlers, handlerBytes * number(Stream::Counts));
        attributes(true);
    }

    void instructions(u32 size) {
        u8* const code = this->cursor;
        while (this->cursor < code + size) {
            const auto opcode = static_cast<Opcode>(this->byte(Stream::Opcodes));
            switch (infoOf(opcode).format) {
            case OperandFormat::None: break;
            case OperandFormat::Local: this->byte(Stream::Locals); break;
            case OperandFormat::Byte: this->byte(Stream::Operands); break;
            case OperandFormat::Short:
            case OperandFormat::Increment: bytes(Stream::Operands, 2); break;
            case OperandFormat::Branch: number(Stream::Branches); break;
            case OperandFormat::NarrowConstant: use(Stream::OtherUses, 1, others_); break;
            case OperandFormat::Constant:
                if (isBetween(opcode, Opcode::getstatic, Opcode::putfield)) {
                    use(Stream::FieldUses, 2, fields_);
                } else if (isBetween(opcode, Opcode::invokevirtual, Opcode::invokestatic)) {
                    use(Stream::MethodUses, 2, methods_);
                } else {
                    use(Stream::OtherUses, 2, others_);
                }
                break;
            case OperandFormat::PaddedConstant:
                use(Stream::MethodUses, 2, methods_);
                bytes(Stream::Operands, 2);
                break;
            default: this->longOperands(code, size);
            }
        }
    }

    // A compiler numbers constants in the order in which it first needs them.
    void use(Stream stream, u32 width, RecentUses& recent) {
        highest_ = std::max(highest_, Direction::use(stream, width, recent, highest_));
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
    RecentUses fields_;
    RecentUses methods_;
    RecentUses others_;
    u32 highest_ = 0;
    u32 owner_ = 0;
    u32 line_ = 0;
};

// Only the build packs, so it can afford to be sure.
void checkRoundTrip(std::span<const u8> streams, std::span<const std::span<u8>> files) {
    std::vector<std::vector<u8>> copies;
    for (const std::span<u8> file : files) {
        copies.emplace_back(file.size());
    }
    fromClassStreams(streams, std::vector<std::span<u8>>(copies.begin(), copies.end()));
    if (!std::ranges::equal(copies, files, std::ranges::equal)) {
        fatal("a class does not come back from its streams as it was");
    }
}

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
    checkRoundTrip(whole, files);
    return whole;
}

void fromClassStreams(std::span<const u8> streams, std::span<const std::span<u8>> files) {
    Walk<Unpacking> walk(streams.data());
    for (const std::span<u8> file : files) {
        walk.file(file.data());
    }
}

} // namespace rebrew
