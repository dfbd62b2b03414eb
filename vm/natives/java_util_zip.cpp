// Inflater, Deflater, CRC32 and Adler32, on zlib. The Java methods have already checked every range.

#include <zlib.h>

#include <memory>

#include "natives/native.h"
#include "natives/off_heap.h"

namespace rebrew {
namespace {

using Buffer = std::span<u8>;

constexpr int deflateMemoryLevel = 8;
constexpr size_t inflaterBytes = 40 << 10;
constexpr size_t deflaterBytes = 262 << 10;

template <class T>
T* nativeAt(jlong address) {
    return reinterpret_cast<T*>(static_cast<uintptr_t>(address)); // NOLINT(performance-no-int-to-ptr)
}

Buffer bufferOf(ByteArray* array, jint offset, jint length) {
    return {array->bytes() + offset, static_cast<size_t>(length)};
}

Buffer bufferOf(jlong address, jint length) { return {nativeAt<u8>(address), static_cast<size_t>(length)}; }

Abrupt raiseWithMessage(Thread& thread, std::string_view className, const z_stream& stream) {
    return stream.msg != nullptr ? thread.raise(className, stream.msg) : thread.raise(className);
}

// What a call has consumed and produced, packed with two flags as Inflater and Deflater unpack it.
jlong progressOf(const z_stream& stream, Buffer input, Buffer output, bool finished, bool lastFlag) {
    const u64 consumed = input.size() - stream.avail_in;
    const u64 produced = output.size() - stream.avail_out;
    execution.charge((consumed + produced) * 16);
    return static_cast<jlong>(consumed | produced << 31 | u64{finished} << 62 | u64{lastFlag} << 63);
}

void attach(z_stream& stream, Buffer input, Buffer output) {
    // zlib refuses a null pointer even for no bytes, and an empty direct buffer may have one.
    static u8 nothing;
    stream.next_in = input.empty() ? &nothing : input.data();
    stream.avail_in = static_cast<uInt>(input.size());
    stream.next_out = output.empty() ? &nothing : output.data();
    stream.avail_out = static_cast<uInt>(output.size());
}

Result<jlong> adopt(Thread& thread, std::unique_ptr<z_stream> stream, int code) {
    if (code != Z_OK) {
        return thread.raise(code == Z_MEM_ERROR ? errors::OutOfMemory : errors::IllegalArgument);
    }
    return static_cast<jlong>(reinterpret_cast<uintptr_t>(stream.release()));
}

Result<jlong> newInflater(Thread& thread, jboolean raw) {
    TRY(reserveNativeMemory(thread, inflaterBytes));
    auto stream = std::make_unique<z_stream>();
    const int code = inflateInit2(stream.get(), raw ? -MAX_WBITS : MAX_WBITS);
    return adopt(thread, std::move(stream), code);
}

Result<jlong> newDeflater(Thread& thread, jint level, jint strategy, jboolean raw) {
    TRY(reserveNativeMemory(thread, deflaterBytes));
    auto stream = std::make_unique<z_stream>();
    const int code =
        deflateInit2(stream.get(), level, Z_DEFLATED, raw ? -MAX_WBITS : MAX_WBITS, deflateMemoryLevel, strategy);
    return adopt(thread, std::move(stream), code);
}

constinit JavaField<jint> inputConsumed{"java/util/zip/Inflater", "inputConsumed"};
constinit JavaField<jint> outputConsumed{"java/util/zip/Inflater", "outputConsumed"};

Result<jlong> inflateStep(Thread& thread, Object* self, z_stream& stream, Buffer input, Buffer output) {
    attach(stream, input, output);
    const int code = inflate(&stream, Z_SYNC_FLUSH);
    switch (code) {
    case Z_DATA_ERROR:
        inputConsumed(self) = static_cast<jint>(input.size() - stream.avail_in);
        outputConsumed(self) = static_cast<jint>(output.size() - stream.avail_out);
        return raiseWithMessage(thread, "java/util/zip/DataFormatException", stream);
    case Z_MEM_ERROR: return thread.raise(errors::OutOfMemory);
    case Z_STREAM_ERROR: return raiseWithMessage(thread, errors::Internal, stream);
    default: return progressOf(stream, input, output, code == Z_STREAM_END, code == Z_NEED_DICT);
    }
}

// Bit 0 of `parameters` asks to change to the strategy in bits 1 and 2 and the level above them. That takes the place
// of a step, and must be asked again while the output has no room for what was compressed the old way.
Result<jlong> deflateStep(Thread& thread, Object* /*self*/, z_stream& stream, Buffer input, Buffer output, jint flush,
                          jint parameters) {
    attach(stream, input, output);
    const bool changes = (parameters & 1) != 0;
    const int code = changes ? deflateParams(&stream, parameters >> 3, parameters >> 1 & 3) : deflate(&stream, flush);
    if (code == Z_STREAM_ERROR) {
        return raiseWithMessage(thread, errors::Internal, stream);
    }
    return progressOf(stream, input, output, code == Z_STREAM_END, changes && code == Z_BUF_ERROR);
}

// The natives that Inflater and Deflater have alike. Input and output are each an array or a direct buffer.
template <auto step, auto useDictionary, auto resetStream, auto endStream, class... Extra>
struct StreamNatives {
    static z_stream& streamAt(jlong address) { return *nativeAt<z_stream>(address); }

    static Result<jlong> bytesBytes(Thread& thread, Object* self, jlong stream, ByteArray* input, jint inputOffset,
                                    jint inputLength, ByteArray* output, jint outputOffset, jint outputLength,
                                    Extra... extra) {
        return step(thread, self, streamAt(stream), bufferOf(input, inputOffset, inputLength),
                    bufferOf(output, outputOffset, outputLength), extra...);
    }

    static Result<jlong> bytesBuffer(Thread& thread, Object* self, jlong stream, ByteArray* input, jint inputOffset,
                                     jint inputLength, jlong output, jint outputLength, Extra... extra) {
        return step(thread, self, streamAt(stream), bufferOf(input, inputOffset, inputLength),
                    bufferOf(output, outputLength), extra...);
    }

    static Result<jlong> bufferBytes(Thread& thread, Object* self, jlong stream, jlong input, jint inputLength,
                                     ByteArray* output, jint outputOffset, jint outputLength, Extra... extra) {
        return step(thread, self, streamAt(stream), bufferOf(input, inputLength),
                    bufferOf(output, outputOffset, outputLength), extra...);
    }

    static Result<jlong> bufferBuffer(Thread& thread, Object* self, jlong stream, jlong input, jint inputLength,
                                      jlong output, jint outputLength, Extra... extra) {
        return step(thread, self, streamAt(stream), bufferOf(input, inputLength), bufferOf(output, outputLength),
                    extra...);
    }

    static Result<> setDictionary(Thread& thread, z_stream& stream, Buffer dictionary) {
        if (useDictionary(&stream, dictionary.data(), static_cast<uInt>(dictionary.size())) != Z_OK) {
            return raiseWithMessage(thread, errors::IllegalArgument, stream);
        }
        return {};
    }

    static Result<> setDictionaryBytes(Thread& thread, jlong stream, ByteArray* array, jint offset, jint length) {
        return setDictionary(thread, streamAt(stream), bufferOf(array, offset, length));
    }

    static Result<> setDictionaryBuffer(Thread& thread, jlong stream, jlong address, jint length) {
        return setDictionary(thread, streamAt(stream), bufferOf(address, length));
    }

    static jint getAdler(jlong stream) { return static_cast<jint>(streamAt(stream).adler); }
    static void reset(jlong stream) { resetStream(&streamAt(stream)); }

    static void end(jlong address) {
        const std::unique_ptr<z_stream> stream(&streamAt(address));
        endStream(stream.get());
    }
};

template <auto checksum>
struct ChecksumNatives {
    static jint update(jint value, Buffer bytes) {
        execution.charge(bytes.size());
        return bytes.empty() ? value : static_cast<jint>(checksum(static_cast<u32>(value), bytes.data(), bytes.size()));
    }

    static jint updateByte(jint value, jint next) {
        auto byte = static_cast<u8>(next);
        return update(value, {&byte, 1});
    }

    static jint updateBytes(jint value, ByteArray* array, jint offset, jint length) {
        return update(value, bufferOf(array, offset, length));
    }

    static jint updateBuffer(jint value, jlong address, jint offset, jint length) {
        return update(value, bufferOf(address + offset, length));
    }
};

using Inflater = StreamNatives<inflateStep, inflateSetDictionary, inflateReset, inflateEnd>;
using Deflater = StreamNatives<deflateStep, deflateSetDictionary, deflateReset, deflateEnd, jint, jint>;
using Crc = ChecksumNatives<crc32_z>;
using Adler = ChecksumNatives<adler32_z>;

const NativeClass inflaterNatives{"java/util/zip/Inflater",
                                  {
                                      native<newInflater>("init"),
                                      native<Inflater::bytesBytes>("inflateBytesBytes"),
                                      native<Inflater::bytesBuffer>("inflateBytesBuffer"),
                                      native<Inflater::bufferBytes>("inflateBufferBytes"),
                                      native<Inflater::bufferBuffer>("inflateBufferBuffer"),
                                      native<Inflater::setDictionaryBytes>("setDictionary"),
                                      native<Inflater::setDictionaryBuffer>("setDictionaryBuffer"),
                                      native<Inflater::getAdler>("getAdler"),
                                      native<Inflater::reset>("reset"),
                                      native<Inflater::end>("end"),
                                  }};

const NativeClass deflaterNatives{"java/util/zip/Deflater",
                                  {
                                      native<newDeflater>("init"),
                                      native<Deflater::bytesBytes>("deflateBytesBytes"),
                                      native<Deflater::bytesBuffer>("deflateBytesBuffer"),
                                      native<Deflater::bufferBytes>("deflateBufferBytes"),
                                      native<Deflater::bufferBuffer>("deflateBufferBuffer"),
                                      native<Deflater::setDictionaryBytes>("setDictionary"),
                                      native<Deflater::setDictionaryBuffer>("setDictionaryBuffer"),
                                      native<Deflater::getAdler>("getAdler"),
                                      native<Deflater::reset>("reset"),
                                      native<Deflater::end>("end"),
                                  }};

const NativeClass crcNatives{"java/util/zip/CRC32",
                             {
                                 native<Crc::updateByte>("update"),
                                 native<Crc::updateBytes>("updateBytes0"),
                                 native<Crc::updateBuffer>("updateByteBuffer0"),
                             }};

const NativeClass adlerNatives{"java/util/zip/Adler32",
                               {
                                   native<Adler::updateByte>("update"),
                                   native<Adler::updateBytes>("updateBytes"),
                                   native<Adler::updateBuffer>("updateByteBuffer"),
                               }};

} // namespace
} // namespace rebrew
