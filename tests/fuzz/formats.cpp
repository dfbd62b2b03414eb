// The parsers other than the class file's. An input's first byte says which of them gets the rest.
#include <fuzzer/FuzzedDataProvider.h>

#include "classfile/descriptor.h"
#include "graphics/gif.h"
#include "library/chunk.h"
#include "library/library_index.h"
#include "library/packed_file.h"
#include "sandbox/memory_volume.h"
#include "sandbox/path.h"
#include "support/result.h"
#include "support/text.h"

namespace rebrew {
namespace {

void require(bool holds, std::string_view promise) {
    if (!holds) {
        fatal("it does not hold that ", promise);
    }
}

void readGif(FuzzedDataProvider& input) {
    const i32 literalBits = input.ConsumeIntegralInRange(-1, 13);
    std::vector<u8> pixels(input.ConsumeIntegral<u16>());
    const std::vector<u8> codes = input.ConsumeRemainingBytes<u8>();
    require(graphics::expandGifFrame(codes, literalBits, pixels) <= pixels.size(), "a frame fits its pixels");
}

void readPackedFile(FuzzedDataProvider& input) { (void)unpack(input.ConsumeRemainingBytes<u8>()); }

// What a block holds is trusted once the chunk's checksum is right.
void readChunk(FuzzedDataProvider& input) {
    const auto fileCount = input.ConsumeIntegral<u8>();
    const std::vector<u8> file = input.ConsumeRemainingBytes<u8>();
    Chunk chunk;
    require(!chunk.load(file, checksumOf(file), fileCount) || !chunk.file(fileCount), "a chunk has no further file");
}

void readLibraryIndex(FuzzedDataProvider& input) {
    LibraryIndex index;
    if (!index.parse(input.ConsumeRemainingBytes<u8>())) {
        return;
    }
    for (const std::string_view module : index.modules().first(std::min<size_t>(index.modules().size(), 4))) {
        for (const std::string& name : index.list(module, "")) {
            (void)index.findPackage(name);
            (void)index.list(module, name.substr(0, name.find('/')));
        }
    }
}

void readText(FuzzedDataProvider& input) {
    const std::u16string text = decodeUtf8(input.ConsumeRemainingBytesAsString());
    require(decodeUtf8(encodeModifiedUtf8(text)) == text, "modified UTF-8 keeps any text");
    require(decodeUtf8(encodeUtf8(text)).size() == text.size(), "UTF-8 keeps a text's length");
}

void readDescriptor(FuzzedDataProvider& input) {
    const NameRules rules = input.ConsumeBool() ? NameRules::Identifiers : NameRules::Unqualified;
    // Not a string, whose terminator would hide a read just past the end.
    const std::vector<char> bytes = input.ConsumeRemainingBytes<char>();
    const std::string_view text(bytes.data(), bytes.size());
    (void)isLegalFieldName(text, rules);
    (void)isLegalMethodName(text, rules);
    (void)isLegalClassName(text, rules);
    if (isLegalFieldDescriptor(text, rules)) {
        require(firstDescriptor(text) == text && !sourceTypeName(text).empty(), "a field descriptor is one type");
    }
    if (isLegalMethodDescriptor(text, rules)) {
        require(sourceParameterList(text).empty() == (parameterSlots(text) == 0), "parameters take slots");
        require(text.ends_with(returnDescriptor(text)), "the result comes last");
    }
}

std::string takePath(FuzzedDataProvider& input) {
    std::string path = normalizePath("/a", input.ConsumeRandomLengthString(12));
    require(path.starts_with('/') && !(path + '/').contains("/../"), "a path cannot climb");
    require(normalizePath("/b", path) == path && isInside(parentOf(path), path), "a path is normalised once");
    return path;
}

// Paths, and whatever sequence of calls a program could make with them.
void useFiles(FuzzedDataProvider& input) {
    constexpr i64 quotaBytes = 4096;
    MemoryVolume volume(quotaBytes, [] { return int64_t{0}; });
    std::vector<Outcome> handles;
    std::vector<u8> buffer(1000);
    FileStatus status;
    while (input.remaining_bytes() > 0) {
        const u8 call = input.ConsumeIntegralInRange<u8>(0, handles.empty() ? 3 : 7);
        if (call <= 3) {
            const std::string path = takePath(input);
            const u8 detail = input.ConsumeIntegral<u8>();
            switch (call) {
            case 0: handles.push_back(volume.open(path, detail, 0666)); break;
            case 1: volume.change(path, static_cast<Change>(detail % 5), 0777, detail); break;
            case 2: volume.rename(path, takePath(input)); break;
            default: volume.status(path, true, status);
            }
        } else {
            Outcome& handle = handles[input.ConsumeIntegralInRange<size_t>(0, handles.size() - 1)];
            const i64 position =
                input.ConsumeBool() ? input.ConsumeIntegral<u8>() : input.ConsumeIntegralInRange<i64>(0, INT64_MAX);
            switch (call) {
            case 4: volume.read(handle, buffer, position); break;
            case 5: volume.write(handle, buffer, position); break;
            case 6: volume.resize(handle, position); break;
            default: volume.close(std::exchange(handle, fault::badHandle));
            }
        }
        std::erase_if(handles, [](Outcome handle) { return handle < 0; });
        require(volume.usedBytes() >= 0 && volume.usedBytes() <= quotaBytes, "files keep to their quota");
    }
    (void)volume.files();
}

} // namespace
} // namespace rebrew

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace rebrew;
    constexpr void (*readers[])(FuzzedDataProvider&) = {readGif,        readPackedFile, readLibraryIndex, readText,
                                                        readDescriptor, useFiles,       readChunk};
    if (size > 0) {
        FuzzedDataProvider input(data + 1, size - 1);
        readers[data[0] % std::size(readers)](input);
    }
    return 0;
}
