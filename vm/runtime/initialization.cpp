// JVMS 5.5. A class is initialised inside a hidden native frame, and however that frame ends,
// `upcallEnded` settles the class's state. So not even a stack overflow can leave it half done.
#include <algorithm>
#include <unordered_set>

#include "runtime/exceptions.h"
#include "runtime/inspector.h"
#include "runtime/java_members.h"
#include "runtime/linking.h"
#include "runtime/loading.h"
#include "runtime/resolution.h"

namespace rebrew {
namespace {

constexpr std::string_view initializerError = "java/lang/ExceptionInInitializerError";
constinit JavaMethod initializeUpcall{"java/lang/Class", "vm$initialize"};
constinit JavaField<Ref<String>> threadName{"java/lang/Thread", "name"};
constinit JavaField<Ref<>> backtrace{"java/lang/Throwable", "backtrace"};
constinit JavaField<jint> depth{"java/lang/Throwable", "depth"};
// Threads that wait for another to initialise some class.
constinit WaitQueue waiting;

Method* initializerOf(Class* type) {
    Method* method = type->findMethod("<clinit>", "()V");
    return method != nullptr && method->isStatic() ? method : nullptr;
}

bool hasDefaultMethod(const Class* interface) {
    return std::ranges::any_of(interface->methods,
                               [](const Method& method) { return !method.is(access::Abstract | access::Static); });
}

// Step 7: the superinterfaces that declare a default method, each after its own. Many paths may lead to one.
template <class Visit>
Result<> forEachEarlierInterface(Class* type, std::unordered_set<const Class*>& seen, Visit visit) {
    for (Class* interface : type->interfaces) {
        if (seen.insert(interface).second) {
            TRY(forEachEarlierInterface(interface, seen, visit));
            if (!interface->isInitialized() && hasDefaultMethod(interface)) {
                TRY(visit(interface));
            }
        }
    }
    return {};
}

template <class Visit>
Result<> forEachEarlierClass(Class* type, Visit visit) {
    if (type->isInterface() || type->super == nullptr) {
        return {};
    }
    TRY(visit(type->super));
    std::unordered_set<const Class*> seen;
    return forEachEarlierInterface(type, seen, visit);
}

void setConstantValues(Class* type) {
    for (const Field& field : type->fields) {
        const u32 index = field.info->constantValueIndex;
        if (index == 0 || !field.isStatic()) {
            continue;
        }
        const u32 size = 1U << shiftOf(field.type);
        if (field.type == BasicType::Reference) {
            *pointerAt<Ref<>>(field.offset) = *resolveString(type, index);
        } else {
            u64 bits = size == sizeof(u64) ? type->pool().bits64(index) : type->pool().bits32(index);
            bits &= field.type == BasicType::Boolean ? 1 : ~u64{0};
            std::memcpy(pointerAt<void>(field.offset), &bits, size);
        }
    }
}

// Most classes have no code to run, and need no frame.
Result<> initializeWithoutCode(Class* type) {
    if (type->isInitialized()) {
        return {};
    }
    if (type->state != Class::State::Linked || initializerOf(type) != nullptr) {
        return Abrupt{};
    }
    TRY(forEachEarlierClass(type, initializeWithoutCode));
    setConstantValues(type);
    type->state = Class::State::Initialized;
    reportClass(*type, Inspector::Stage::Initialized);
    return {};
}

// What later attempts give as their cause. It holds no reference to the exception itself.
Object* summarizeFailure(Thread& thread, Object* exception) {
    String* message = messageOf(exception);
    const std::string text =
        concat("Exception ", exception->type()->externalName(), message != nullptr ? ": " + toUtf8(message) : "",
               " [in thread \"", toUtf8(threadName(thread.object)), "\"]");
    Object* summary = newThrowable(thread, bootClass(initializerError), newString(text));
    backtrace(summary) = backtrace(exception);
    depth(summary) = depth(exception);
    return summary;
}

} // namespace

Result<> initializeSlowly(Thread& thread, Class* type) {
    TRY(linkClass(thread, type));
    switch (type->state) {
    case Class::State::Initializing: return type->initializer == &thread ? Result<>{} : thread.block(&waiting);
    case Class::State::Erroneous:
        return thread.raise(newThrowable(thread, bootClass(errors::NoClassDefFound),
                                         newString("Could not initialize class " + type->externalName()),
                                         *type->failures[Class::initializationError]));
    default: break;
    }
    if (initializeWithoutCode(type).completed()) {
        return {};
    }
    const Slot mirror = slotOf(type->mirror());
    thread.push(initializeUpcall, {&mirror, 1}, Resume::Retry);
    type->state = Class::State::Initializing;
    type->initializer = &thread;
    setConstantValues(type);
    return Abrupt{};
}

Result<> runInitializers(Thread& thread, Class* type) {
    TRY(forEachEarlierClass(type, [&](Class* earlier) { return initialize(thread, earlier); }));
    Method* initializer = initializerOf(type);
    return initializer != nullptr ? thread.tailCall(initializer, {}) : Result<>{};
}

void upcallEnded(Thread& thread, Frame& frame) {
    if (frame.method != initializeUpcall.get()) {
        return;
    }
    Class* type = Class::ofMirror(pointerAt<Object>(frame.slots()[0]));
    type->initializer = nullptr;
    type->state = thread.exception == nullptr ? Class::State::Initialized : Class::State::Erroneous;
    waiting.wakeAll();
    if (thread.exception == nullptr) {
        reportClass(*type, Inspector::Stage::Initialized);
    } else {
        type->failures[Class::initializationError] = type->group->newRoot(summarizeFailure(thread, thread.exception));
        if (!isPending(thread, "java/lang/Error")) {
            thread.exception = newThrowable(thread, bootClass(initializerError), nullptr, thread.exception);
        }
    }
}

} // namespace rebrew
