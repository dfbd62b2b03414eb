#pragma once

#include <array>
#include <span>
#include <vector>

#include "support/types.h"

namespace rebrew {

// Many class files, taken apart into streams of like values, with each text stored once. Deflate makes these about
// 40% smaller than it makes the files. They must be the library's own: nothing here checks them.
class ClassStreams {
public:
    explicit ClassStreams(std::span<const std::span<u8>> files);

    // Writes the files back, given room of the same sizes in the same order.
    void unpack(std::span<const std::span<u8>> files) const;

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
    static constexpr size_t streamCount = static_cast<size_t>(Stream::Lines) + 1;

private:
    std::array<std::vector<u8>, streamCount> streams_;
};

} // namespace rebrew
