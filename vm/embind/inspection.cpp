// What web/host/inspection.ts drives.
#include "inspection/inspection.h"

#include <emscripten/bind.h>

namespace rebrew {
namespace {

// To be made before the machine starts.
class InspectionHandle {
public:
    explicit InspectionHandle(bool steps) {
        inspection_.stepper = steps ? std::make_unique<Stepper>() : nullptr;
        inspector = &inspection_;
    }

    std::string takeReport() { return inspection_.takeReport(); }

    // These need `steps`.
    void stepThrough(const std::string& name) {
        inspection_.steppedClasses.insert(encodeModifiedUtf8(decodeUtf8(replaceAll(name, '.', '/'))));
    }
    void clearBreakpoints() { stepper().breakpoints.clear(); }
    void addBreakpoint(const std::string& file, int line) {
        stepper().breakpoints.push_back({encodeModifiedUtf8(decodeUtf8(file)), line});
    }
    void move(int unit, bool backwards, u32 thread) {
        stepper().move(static_cast<Stepper::Unit>(unit), backwards, thread);
    }
    void pause() { stepper().pause(); }
    bool holdEnd(bool isDeadlock) { return stepper().holdEnd(isDeadlock); }

private:
    [[nodiscard]] Stepper& stepper() const { return *inspection_.stepper; }

    Inspection inspection_;
};

EMSCRIPTEN_BINDINGS(inspection) {
    emscripten::class_<InspectionHandle>("Inspection")
        .constructor<bool>()
        .function("takeReport", &InspectionHandle::takeReport)
        .function("stepThrough", &InspectionHandle::stepThrough)
        .function("clearBreakpoints", &InspectionHandle::clearBreakpoints)
        .function("addBreakpoint", &InspectionHandle::addBreakpoint)
        .function("move", &InspectionHandle::move)
        .function("pause", &InspectionHandle::pause)
        .function("holdEnd", &InspectionHandle::holdEnd);
}

} // namespace
} // namespace rebrew
