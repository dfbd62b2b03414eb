#include "natives/desktop/java2d.h"

#include "support/text.h"

namespace rebrew::java2d {
namespace {

constexpr std::string_view invalidPipe = "sun/java2d/InvalidPipeException";

namespace surfaceData {
constexpr std::string_view name = "sun/java2d/SurfaceData";
constinit JavaField<Ref<>> pixels{name, "pixels"};
constinit JavaField<jboolean> valid{name, "valid"};
} // namespace surfaceData

// Its constructor has checked that the array holds the raster, and that the palette has an entry for every sample.
namespace pixels {
constexpr std::string_view name = "rebrew/java2d/Pixels";
constinit JavaField<Ref<ArrayBase>> array{name, "array"};
constinit JavaField<jint> format{name, "format"};
constinit JavaField<jint> offset{name, "offset"};
constinit JavaField<jint> bitOffset{name, "bitOffset"};
constinit JavaField<jint> stride{name, "stride"};
constinit JavaField<jint> width{name, "width"};
constinit JavaField<jint> height{name, "height"};
constinit JavaField<Ref<IntArray>> palette{name, "palette"};
constinit JavaField<jint> paletteSize{name, "paletteSize"};
constinit JavaField<Ref<ByteArray>> inversePalette{name, "inversePalette"};
constinit JavaField<Ref<IntArray>> damage{name, "damage"};
} // namespace pixels

namespace region {
constexpr std::string_view name = "sun/java2d/pipe/Region";
constinit JavaField<jint> left{name, "lox"};
constinit JavaField<jint> top{name, "loy"};
constinit JavaField<jint> right{name, "hix"};
constinit JavaField<jint> bottom{name, "hiy"};
constinit JavaField<Ref<IntArray>> bands{name, "bands"};
constinit JavaField<jint> bandsEnd{name, "endIndex"};
} // namespace region

namespace graphics2d {
constexpr std::string_view name = "sun/java2d/SunGraphics2D";
constinit JavaField<jint> sample{name, "pixel"};
constinit JavaField<jint> color{name, "eargb"};
constinit JavaField<Ref<>> clip{name, "clipRegion"};
constinit JavaField<Ref<>> composite{name, "composite"};
constinit JavaField<jint> compositeState{name, "compositeState"};
} // namespace graphics2d

// SunGraphics2D.COMP_ISCOPY: on this surface and with this colour, the rule comes to the same as Src.
constexpr jint compositeIsCopy = 0;

constinit JavaClass alphaCompositeClass{"java/awt/AlphaComposite"};
constinit JavaField<jint> rule{"java/awt/AlphaComposite", "rule"};
constinit JavaField<jfloat> extraAlpha{"java/awt/AlphaComposite", "extraAlpha"};
constinit JavaClass xorCompositeClass{"sun/java2d/loops/XORComposite"};
constinit JavaField<jint> xorSample{"sun/java2d/loops/XORComposite", "xorPixel"};
constinit JavaField<jint> xorAlphaMask{"sun/java2d/loops/XORComposite", "alphaMask"};
// One more than a Transfer::Mode: see rebrew.java2d.NativeLoops.
constinit JavaField<jlong> loopMode{"sun/java2d/loops/GraphicsPrimitive", "pNativePrim"};

Transfer::Mode modeOf(Object* loop) { return static_cast<Transfer::Mode>(loopMode(loop) - 1); }

// Another thread may have changed a Graphics' composite since its loop was chosen. Java2D then chooses again.
Result<> requireComposite(Thread& thread, const Object* composite, Class* expected) {
    if (composite == nullptr || composite->type() != expected) {
        return thread.raise(invalidPipe, "The composite changed while drawing");
    }
    return {};
}

Result<jboolean> moveDamage(Thread& thread, IntArray* from, IntArray* to) {
    TRY(requireRange(thread, to, 0, 4));
    const auto box = loadUnaligned<Box>(from->data());
    storeUnaligned(to->data(), box);
    storeUnaligned(from->data(), Box{});
    return !box.empty();
}

const NativeClass natives{pixels::name, {native<moveDamage>("moveDamage")}};

} // namespace

Result<Surface> sourceOf(Thread& thread, Object* data) {
    TRY(requireNonNull(thread, data));
    Object* raster = surfaceData::pixels(data);
    if (raster == nullptr || !surfaceData::valid(data)) {
        return thread.raise(invalidPipe, "invalid data");
    }
    Surface surface = {.format = static_cast<Format>(pixels::format(raster)),
                       .pixels = pixels::array(raster)->bytes() + pixels::offset(raster),
                       .stride = pixels::stride(raster),
                       .width = pixels::width(raster),
                       .height = pixels::height(raster),
                       .bitOffset = pixels::bitOffset(raster)};
    if (surface.indexed()) {
        surface.palette = {reinterpret_cast<const u32*>(pixels::palette(raster)->data()), pixels::paletteSize(raster)};
    }
    return surface;
}

Result<> Target::open(Thread& thread, Object* data, Stores stores) {
    surface_ = TRY(sourceOf(thread, data));
    surface_.damage = &damage_;
    pixels_ = surfaceData::pixels(data);
    if (stores == Stores::Colors && surface_.indexed()) {
        Ref<ByteArray>& inverse = pixels::inversePalette(pixels_);
        if (inverse.get() == nullptr) {
            inverse = TRY(newArray<jbyte>(thread, sizeof(InversePalette)));
            reinterpret_cast<InversePalette*>(inverse->bytes())
                ->build({surface_.palette.colors, static_cast<size_t>(surface_.palette.size)});
        }
        surface_.palette.inverse = reinterpret_cast<const InversePalette*>(inverse->bytes());
    }
    return {};
}

Target::~Target() {
    if (!damage_.box.empty()) {
        u8* recorded = pixels::damage(pixels_)->bytes();
        storeUnaligned(recorded, loadUnaligned<Box>(recorded) | damage_.box);
        execution.charge(damage_.pixels);
    }
}

Result<> withPen(Thread& thread, Object* loop, Object* graphics, Object* data, Drawing<Pen> draw) {
    Target target;
    TRY(target.open(thread, data, Target::Stores::Samples));
    const Transfer transfer = TRY(transferOf(thread, loop, graphics2d::composite(graphics)));
    const u32 sample = (graphics2d::sample(graphics) ^ transfer.xorSample) & ~transfer.alphaMask;
    const Pen::Mode mode = transfer.mode == Transfer::Mode::Xor ? Pen::Mode::Flip : Pen::Mode::Replace;
    draw(Pen(target.surface(), clipOf(graphics2d::clip(graphics)).bounds, sample, mode));
    return {};
}

Result<> withBrush(Thread& thread, Object* graphics, Object* data, Object* alphaComposite, Drawing<Brush> draw) {
    Target target;
    TRY(target.open(thread, data, Target::Stores::Colors));
    Composite composite = TRY(compositeOf(thread, alphaComposite));
    if (graphics2d::compositeState(graphics) == compositeIsCopy && composite.rule != Rule::SrcOver) {
        composite.rule = Rule::Src;
    }
    draw(Brush(target.surface(), clipOf(graphics2d::clip(graphics)).bounds, composite, graphics2d::color(graphics)));
    return {};
}

Clip clipOf(Object* object) {
    if (object == nullptr) {
        return {};
    }
    Clip clip = {{region::left(object), region::top(object), region::right(object), region::bottom(object)}};
    if (IntArray* bands = region::bands(object)) {
        clip.bands = bands->elements().first(std::clamp(region::bandsEnd(object), 0, bands->length));
        clip.rectangular = false;
    }
    return clip;
}

Result<Composite> compositeOf(Thread& thread, Object* composite) {
    TRY(requireComposite(thread, composite, alphaCompositeClass));
    return Composite{static_cast<Rule>(rule(composite)),
                     static_cast<u8>(roundDown(extraAlpha(composite) * 255.0 + 0.5)),
                     static_cast<u16>(roundDown(extraAlpha(composite) * 65535.0 + 0.5))};
}

Result<Transfer> transferOf(Thread& thread, Object* loop, Object* composite) {
    if (!flipsBits(loop)) {
        return Transfer{modeOf(loop)};
    }
    TRY(requireComposite(thread, composite, xorCompositeClass));
    return Transfer{Transfer::Mode::Xor, static_cast<u32>(xorSample(composite)),
                    static_cast<u32>(xorAlphaMask(composite))};
}

Result<Coverage> coverageOf(Thread& thread, const Box& box, ByteArray* mask, jint offset, jint stride) {
    if (mask == nullptr || box.empty()) {
        return Coverage{box};
    }
    const i64 end = offset + (i64{box.bottom} - box.top - 1) * stride + (i64{box.right} - box.left);
    if (offset < 0 || stride < 0 || end > mask->length) {
        return thread.raise(errors::ArrayIndexOutOfBounds, "The mask is smaller than the area to draw");
    }
    return Coverage{box, mask->bytes() + offset, stride};
}

Object* compositeOfGraphics(Object* graphics) { return graphics2d::composite(graphics); }

bool flipsBits(Object* loop) { return modeOf(loop) == Transfer::Mode::Xor; }

Abrupt raiseTooManyEdges(Thread& thread) {
    return thread.raise(errors::OutOfMemory, concat("A shape may have at most ", Scanner::maxEdges, " visible edges"));
}

} // namespace rebrew::java2d
