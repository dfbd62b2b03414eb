// The leaves under rebrew.image's GIF and JPEG drivers.
#include "graphics/gif.h"
#include "graphics/jpeg.h"
#include "natives/desktop/java2d.h"

namespace rebrew::java2d {
namespace {

constinit JavaField<JpegDecoder*> decoderField{"rebrew/image/JpegDecoder", "handle"};
constinit JavaField<JpegEncoder*> encoderField{"rebrew/image/JpegEncoder", "handle"};

template <class Codec>
Result<> check(Thread& thread, const Codec& codec, bool succeeded) {
    return succeeded ? Result<>{} : thread.raise("javax/imageio/IIOException", codec.error());
}

jint expandGif(ByteArray* codes, jint literalBits, ByteArray* pixels) {
    execution.charge(pixels->length);
    return static_cast<jint>(expandGifFrame(unsignedBytes(codes), literalBits, unsignedBytes(pixels)));
}

Result<IntArray*> openDecoder(Thread& thread, Object* self, ByteArray* file) {
    auto decoder = std::make_unique<JpegDecoder>(unsignedBytes(file));
    JpegDecoder::Header header = {};
    TRY(check(thread, *decoder, decoder->readHeader(header)));
    decoderField(self) = decoder.release();
    IntArray* fields = allocateArray<jint>(sizeof header / sizeof(jint));
    storeUnaligned(fields->data(), header);
    return fields;
}

void closeDecoder(Object* self) { delete std::exchange(decoderField(self), nullptr); }

Result<ByteArray*> colorProfile(Thread& thread, Object* self) {
    std::vector<u8> profile;
    TRY(check(thread, *decoderField(self), decoderField(self)->readColorProfile(profile)));
    return profile.empty() ? nullptr : allocateByteArray(profile);
}

String* warning(Object* self) {
    const std::string_view text = decoderField(self)->warning();
    return text.empty() ? nullptr : newString(text);
}

Result<> startDecoding(Thread& thread, Object* self, jint colorSpace, jboolean byPasses) {
    return check(thread, *decoderField(self), decoderField(self)->start(colorSpace, byPasses));
}

Result<> startPass(Thread& thread, Object* self, jint pass) {
    return check(thread, *decoderField(self), decoderField(self)->startPass(pass));
}

Result<jboolean> finishPass(Thread& thread, Object* self) {
    bool more = false;
    TRY(check(thread, *decoderField(self), decoderField(self)->finishPass(more)));
    return more;
}

template <class T>
Result<> readRow(Thread& thread, Object* self, Array<T>* row) {
    const std::span<u8> bytes = {row->bytes(), row->length * sizeof(T)};
    execution.charge(bytes.size() * 4);
    return check(thread, *decoderField(self), decoderField(self)->readRow(bytes));
}

Result<> openEncoder(Thread& thread, Object* self, jint width, jint height, jint inputColorSpace, jint storedColorSpace,
                     IntArray* components) {
    using Component = JpegEncoder::Component;
    auto encoder = std::make_unique<JpegEncoder>();
    const std::span parts(reinterpret_cast<const Component*>(components->data()),
                          components->elements().size_bytes() / sizeof(Component));
    TRY(check(thread, *encoder, encoder->configure(width, height, inputColorSpace, storedColorSpace, parts)));
    encoderField(self) = encoder.release();
    return {};
}

void closeEncoder(Object* self) { delete std::exchange(encoderField(self), nullptr); }

Result<> setQuantization(Thread& thread, Object* self, jint slot, IntArray* table, jboolean included) {
    TRY(requireRange(thread, table, 0, 64));
    JpegEncoder& encoder = *encoderField(self);
    return check(thread, encoder, encoder.setQuantization(slot, table->elements().first<64>(), included));
}

Result<> setHuffman(Thread& thread, Object* self, jint slot, jboolean ac, ShortArray* counts, ShortArray* symbols,
                    jboolean included) {
    JpegEncoder& encoder = *encoderField(self);
    return check(thread, encoder, encoder.setHuffman(slot, ac, counts->elements(), symbols->elements(), included));
}

Result<> startEncoding(Thread& thread, Object* self, jboolean optimized, jboolean progressive, jint restartInterval) {
    return check(thread, *encoderField(self), encoderField(self)->start(optimized, progressive, restartInterval));
}

Result<> writeRow(Thread& thread, Object* self, ByteArray* row) {
    execution.charge(static_cast<u64>(row->length) * 4);
    return check(thread, *encoderField(self), encoderField(self)->writeRow(unsignedBytes(row)));
}

ByteArray* takeOutput(Object* self) { return allocateByteArray(encoderField(self)->takeOutput()); }

const NativeClass natives[] = {
    {"sun/awt/image/GifImageDecoder", {native<expandGif>("expand")}},
    {"rebrew/image/JpegDecoder",
     {
         native<openDecoder>("open"),
         native<closeDecoder>("close"),
         native<colorProfile>("colorProfile"),
         native<warning>("warning"),
         native<startDecoding>("start"),
         native<startPass>("startPass"),
         native<finishPass>("finishPass"),
         native<readRow<jbyte>>("readSamples"),
         native<readRow<jint>>("readPixels"),
     }},
    {"rebrew/image/JpegEncoder",
     {
         native<openEncoder>("open"),
         native<closeEncoder>("close"),
         native<setQuantization>("setQuantization"),
         native<setHuffman>("setHuffman"),
         native<startEncoding>("start"),
         native<writeRow>("writeRow"),
         native<takeOutput>("takeOutput"),
     }},
};

} // namespace
} // namespace rebrew::java2d
