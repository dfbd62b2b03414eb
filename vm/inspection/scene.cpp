#include "inspection/scene.h"

#include <algorithm>

#include "runtime/inspector.h"
#include "runtime/java_members.h"
#include "runtime/monitors.h"
#include "runtime/strings.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

// These bound the work of one step, whatever the size of the program's data.
constexpr size_t mostThreads = 32;
constexpr size_t mostFrames = 50;
constexpr u32 mostElements = 100;
constexpr size_t mostContents = 1000;

constinit JavaField<Ref<String>> threadName{"java/lang/Thread", "name"};
constinit JavaField<jint> threadStatus{"java/lang/Thread", "threadStatus"};
constinit JavaField<Ref<ByteArray>> stringBytes{"java/lang/String", "value"};
constinit JavaField<jbyte> stringCoder{"java/lang/String", "coder"};
constinit JavaField<Ref<ByteArray>> builderBytes{"java/lang/AbstractStringBuilder", "value"};
constinit JavaField<jbyte> builderCoder{"java/lang/AbstractStringBuilder", "coder"};
constinit JavaField<jint> builderCount{"java/lang/AbstractStringBuilder", "count"};

u64 readBits(const void* address, u32 shift) {
    u64 bits = 0;
    std::memcpy(&bits, address, size_t{1} << shift);
    return bits;
}

// The library's other objects, such as streams and threads, would crowd out the program's own.
bool isLibraryData(const Class& type) {
    const auto isCollection = [](const Class* other) {
        return other->name == "java/util/Collection" || other->name.starts_with("java/util/Map");
    };
    return std::ranges::any_of(type.allInterfaces, isCollection) || type.name.starts_with("java/util/LinkedList$") ||
           type.name == "java/lang/Boolean" || type.name == "java/lang/Character" ||
           (type.super != nullptr && type.super->name == "java/lang/Number");
}

class Capture {
public:
    Capture(Camera& camera, Scene& scene) : camera_(camera), scene_(scene) {}

    void addThread(Thread& thread) {
        Scene::ThreadCopy copy{.id = thread.id, .depth = thread.usedStackBytes()};
        bool runsProgram = false;
        FramePhase phase = FramePhase::Before;
        for (Frame* frame = thread.top; frame != nullptr; frame = frame->isFirst() ? nullptr : frame->caller()) {
            const Method& method = *frame->method;
            if (copy.frames.size() == mostFrames) {
                copy.hasMoreFrames = true;
                break;
            }
            if (!method.hasHint(hint::Hidden) && !method.holder->hidden && !method.isInjected()) {
                const Place& place = camera_.places.at(method, method.code->indexOf(frame->pc), phase);
                copy.frames.push_back({&place, addVariables(place, *frame)});
                runsProgram |= inspector->stepsThrough(*method.holder);
            }
            phase = frame->resume() == Resume::Retry ? FramePhase::Before : FramePhase::InCall;
        }
        if (runsProgram && scene_.threads.size() < mostThreads) {
            copy.name = toUtf8(threadName(thread.object));
            copy.status = static_cast<ThreadStatus>(threadStatus(thread.object));
            scene_.threads.push_back(std::move(copy));
        }
    }

    void addStatics(const Class& type) {
        const u32 first = valueCount();
        for (const Field& field : type.fields) {
            if (isShownStatic(field)) {
                add(field.type, pointerAt<void>(field.offset));
            }
        }
        scene_.statics.push_back({&type, since(first)});
    }

    // Breadth first, so that what is left out is what lies farthest from any variable.
    void addContents() {
        const size_t limit = valueCount() + mostContents;
        for (size_t index = 0; index < scene_.objects.size() && valueCount() < limit; index++) {
            const u32 first = valueCount();
            const jint length = addContentsOf(pointerAt<Object>(scene_.objects[index].address));
            scene_.objects[index].length = length;
            scene_.objects[index].contents = since(first);
        }
    }

private:
    [[nodiscard]] u32 valueCount() const { return static_cast<u32>(scene_.values.size()); }
    [[nodiscard]] Scene::Range since(u32 first) const { return {first, valueCount() - first}; }

    Scene::Range addVariables(const Place& place, Frame& frame) {
        const u32 first = valueCount();
        copyVariables(place, frame, scene_.values);
        for (size_t index = 0; index < place.variables.size(); index++) {
            noteReference(place.variables[index].type, scene_.values[first + index]);
        }
        return since(first);
    }

    void add(BasicType type, const void* address) {
        noteReference(type, scene_.values.emplace_back(readBits(address, shiftOf(type))));
    }

    void noteReference(BasicType type, u64 bits) {
        const auto address = static_cast<u32>(bits);
        if (type == BasicType::Reference && address != 0 && seen_.insert(address).second) {
            auto* object = pointerAt<Object>(address);
            scene_.objects.push_back({address, object->type(), identityHash(object), -1, {}});
        }
    }

    jint addContentsOf(Object* object) {
        const Class& type = *object->type();
        if (type.isArray()) {
            auto* array = static_cast<ArrayBase*>(object);
            for (u32 index = 0; index < std::min<u32>(array->length, mostElements); index++) {
                add(type.basicType, array->bytes() + (index << type.elementShift));
            }
            return array->length;
        }
        if (&type == vm.stringClass && stringBytes(object) != nullptr) {
            return addText(stringBytes(object), stringCoder(object),
                           stringBytes(object)->length >> stringCoder(object));
        }
        if (type.super != nullptr && type.super->name == "java/lang/AbstractStringBuilder") {
            return addText(builderBytes(object), builderCoder(object), builderCount(object));
        }
        for (const Field* field : camera_.fieldsOf(type)) {
            add(field->type, &object->at<u8>(field->offset));
        }
        return -1;
    }

    // A builder that another thread is changing may count more characters than it has.
    jint addText(ByteArray* bytes, u32 shift, jint length) {
        const jint held = bytes != nullptr ? bytes->length >> shift : 0;
        for (jint index = 0; index < std::min<jint>({length, held, mostElements}); index++) {
            scene_.values.push_back(readBits(bytes->bytes() + (index << shift), shift));
        }
        return length;
    }

    Camera& camera_;
    Scene& scene_;
    std::unordered_set<u32> seen_;
};

} // namespace

size_t Scene::bytes() const {
    size_t total = sizeof(Scene) + (values.capacity() * sizeof(u64)) + (objects.capacity() * sizeof(ObjectCopy)) +
                   (statics.capacity() * sizeof(StaticsCopy));
    for (const ThreadCopy& thread : threads) {
        total += sizeof(ThreadCopy) + thread.name.size() + (thread.frames.capacity() * sizeof(FrameCopy));
    }
    return total;
}

void copyVariables(const Place& place, Frame& frame, std::vector<u64>& values) {
    for (const Variable& variable : place.variables) {
        values.push_back(readBits(frame.slots() + variable.slot, shiftOf(variable.type)));
    }
}

const std::vector<const Field*>& Camera::fieldsOf(const Class& type) {
    const auto [known, isNew] = fields_.try_emplace(&type);
    for (const Class* holder = &type; isNew && holder != nullptr; holder = holder->super) {
        auto next = known->second.begin();
        for (const Field& field : holder->fields) {
            const bool isShown = !holder->privileged || isLibraryData(*holder) ||
                                 (holder->name == "java/lang/Enum" && field.name == "name") ||
                                 (holder == vm.throwableClass && field.name == "detailMessage");
            if (isShown && !field.isStatic() && !field.isInjected()) {
                next = known->second.insert(next, &field) + 1;
            }
        }
    }
    return known->second;
}

std::shared_ptr<const Scene> Camera::capture() {
    auto scene = std::make_shared<Scene>();
    Capture capture(*this, *scene);
    // The running thread's variables have the first claim on the room for objects.
    if (execution.thread != nullptr) {
        capture.addThread(*execution.thread);
    }
    for (const auto& thread : vm.scheduler.threads) {
        if (thread.get() != execution.thread && runners.contains(thread->id)) {
            capture.addThread(*thread);
        }
    }
    for (const Class* type : classes) {
        capture.addStatics(*type);
    }
    capture.addContents();
    return scene;
}

} // namespace rebrew
