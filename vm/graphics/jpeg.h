// JPEG, through libjpeg-turbo. Colour spaces have its numbers, which ImageIO's share.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "support/types.h"

namespace rebrew::graphics {

// A function that returns false has failed: `error` says why, and the object is of no further use.
class JpegDecoder {
public:
    static constexpr u64 maxPixels = 1 << 26;
    // Each scan passes over the whole image, however short it is.
    static constexpr i32 maxScans = 256;

    struct Header {
        i32 width;
        i32 height;
        i32 components;
        i32 storedColorSpace;
        i32 outputColorSpace;
        i32 progressive;
    };

    // The file may start with streams that hold only tables.
    explicit JpegDecoder(std::span<const u8> file);
    ~JpegDecoder();

    bool readHeader(Header& header);
    // Empty if the file has none.
    bool readColorProfile(std::vector<u8>& profile);
    // With `byPasses`, the rows of each pass are read between startPass and finishPass.
    bool start(i32 colorSpace, bool byPasses);
    bool startPass(i32 pass);
    bool finishPass(bool& more);
    bool readRow(std::span<u8> row);

    [[nodiscard]] std::string_view error() const;
    // The first flaw that the decoder has worked round, or nothing.
    [[nodiscard]] std::string_view warning() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

// Writes an image without application markers. Its functions fail as JpegDecoder's do.
class JpegEncoder {
public:
    struct Component {
        i32 id;
        i32 horizontalSampling;
        i32 verticalSampling;
        i32 quantizationTable;
    };

    JpegEncoder();
    ~JpegEncoder();

    bool configure(i32 width, i32 height, i32 inputColorSpace, i32 storedColorSpace,
                   std::span<const Component> components);
    // A table goes into the file only if it is `included`.
    bool setQuantization(u32 slot, std::span<const i32, 64> table, bool included);
    bool setHuffman(u32 slot, bool ac, std::span<const i16> counts, std::span<const i16> symbols, bool included);
    // This writes only the start marker, so that the caller can put its own after it.
    bool start(bool optimized, bool progressive, i32 restartInterval);
    // The last row ends the file.
    bool writeRow(std::span<const u8> row);

    // What has been written since the last call.
    std::vector<u8> takeOutput();
    [[nodiscard]] std::string_view error() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace rebrew::graphics
