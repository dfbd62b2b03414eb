// natives/desktop/ binds java.desktop's natives to graphics/. This header reads Java2D's objects in graphics' terms.
#pragma once

#include "graphics/blender.h"
#include "graphics/blit.h"
#include "graphics/pen.h"
#include "natives/native.h"

namespace rebrew::java2d {

using namespace graphics;

// The pixels of a SurfaceData, to be read.
Result<Surface> sourceOf(Thread& thread, Object* surfaceData);

// The pixels of a SurfaceData, to be drawn on for as long as this lives. It then records what was drawn.
class Target {
public:
    // Whether the operation stores colours, for which an indexed surface needs its inverse palette.
    enum class Stores : u8 { Samples, Colors };

    Target() = default;
    Target(const Target&) = delete;
    Target& operator=(const Target&) = delete;
    ~Target();

    Result<> open(Thread& thread, Object* surfaceData, Stores stores);

    [[nodiscard]] const Surface& surface() const { return surface_; }

private:
    Object* pixels_ = nullptr;
    Surface surface_ = {};
    Damage damage_;
};

// A borrowed function, so that the work of opening a surface is compiled once.
template <class Tool>
class Drawing {
public:
    template <class Function>
    Drawing(const Function& function)
        : function_(&function),
          call_([](const void* erased, const Tool& tool) { (*static_cast<const Function*>(erased))(tool); }) {}

    void operator()(const Tool& tool) const { call_(function_, tool); }

private:
    const void* function_;
    void (*call_)(const void*, const Tool&);
};

// These draw with the colour and clip of a SunGraphics2D. `loop` is the GraphicsPrimitive that was called.
Result<> withPen(Thread& thread, Object* loop, Object* graphics, Object* surfaceData, Drawing<Pen> draw);
Result<> withBrush(Thread& thread, Object* graphics, Object* surfaceData, Object* alphaComposite, Drawing<Brush> draw);

// A null Region clips nothing.
Clip clipOf(Object* region);
Result<Composite> compositeOf(Thread& thread, Object* alphaComposite);
Result<Transfer> transferOf(Thread& thread, Object* loop, Object* composite);
// A null mask covers everything.
Result<Coverage> coverageOf(Thread& thread, const Box& box, ByteArray* mask, jint offset, jint stride);

Object* compositeOfGraphics(Object* graphics);
bool flipsBits(Object* loop);

inline std::span<u8> unsignedBytes(ByteArray* array) { return {array->bytes(), static_cast<size_t>(array->length)}; }

// C++ objects that Java owns are kept in a `long`.
template <class T>
jlong toHandle(T* pointer) {
    return static_cast<jlong>(reinterpret_cast<uintptr_t>(pointer));
}

template <class T>
T& fromHandle(jlong handle) {
    return *reinterpret_cast<T*>(static_cast<uintptr_t>(handle));
}

Abrupt raiseTooManyEdges(Thread& thread);

} // namespace rebrew::java2d
