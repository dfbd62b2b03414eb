#pragma once

#include <unordered_set>

#include "inspection/json.h"
#include "inspection/place.h"
#include "runtime/thread.h"

namespace rebrew {

// A copy of what a debugger shows: the threads, the static fields, and the objects nearest to them. A value is its
// bits, or an object's address at the time, which is only ever used to find that object in the same scene.
struct Scene {
    // Where in `values` something's own lie.
    struct Range {
        u32 first = 0;
        u32 count = 0;
    };
    struct FrameCopy {
        const Place* place;
        Range variables;
    };
    struct ThreadCopy {
        u32 id;
        std::string name;
        ThreadStatus status;
        // Larger for a deeper stack.
        u32 depth;
        bool hasMoreFrames;
        std::vector<FrameCopy> frames;
    };
    struct ObjectCopy {
        u32 address;
        const Class* type;
        jint hash;
        // Of an array or a string; else -1.
        jint length;
        // Its first elements, characters or fields.
        Range contents;
    };
    struct StaticsCopy {
        const Class* type;
        Range fields;
    };

    std::vector<ThreadCopy> threads;
    std::vector<StaticsCopy> statics;
    std::vector<ObjectCopy> objects;
    std::vector<u64> values;

    [[nodiscard]] size_t bytes() const;
};

// One step of one thread. Steps that leave the heap alone share a scene, and copy only their own frame.
struct Moment {
    std::shared_ptr<const Scene> scene;
    const Place* place;
    u32 thread;
    u32 depth;
    // If set, these and `place` stand in for the top frame that the scene has for the thread.
    std::optional<std::vector<u64>> variables;
};

void copyVariables(const Place& place, Frame& frame, std::vector<u64>& values);

class Camera {
public:
    Places places;
    // Those whose static fields are shown.
    std::vector<const Class*> classes;
    // The ids of the threads that have taken a step.
    std::unordered_set<u32> runners;

    // Every frame must be interpreted.
    std::shared_ptr<const Scene> capture();
    // Writes the fields that web/inspection/types.ts declares.
    void write(Json& json, const Moment& moment);
    // The instance fields that are shown, inherited ones first.
    const std::vector<const Field*>& fieldsOf(const Class& type);

private:
    std::unordered_map<const Class*, std::vector<const Field*>> fields_;
};

// The static fields that the source declares.
inline bool isShownStatic(const Field& field) { return field.isStatic() && !field.is(access::Synthetic); }

} // namespace rebrew
