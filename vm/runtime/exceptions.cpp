#include "runtime/exceptions.h"

#include <algorithm>

#include "runtime/allocation.h"
#include "runtime/java_members.h"
#include "runtime/linking.h"

namespace rebrew {
namespace {

constexpr std::string_view throwableName = "java/lang/Throwable";
constinit JavaField<Ref<String>> detailMessage{throwableName, "detailMessage"};
constinit JavaField<Ref<>> causeField{throwableName, "cause"};
constinit JavaField<Ref<>> stackTrace{throwableName, "stackTrace"};
constinit JavaField<Ref<>> suppressed{throwableName, "suppressedExceptions"};
constinit JavaField<Ref<>> unassignedStack{throwableName, "UNASSIGNED_STACK"};
constinit JavaField<Ref<>> noneSuppressed{throwableName, "SUPPRESSED_SENTINEL"};
constinit JavaField<Ref<ObjectArray>> backtrace{throwableName, "backtrace"};
constinit JavaField<jint> depth{throwableName, "depth"};
// 1 says that the stack trace is the original one, from which a message can be worked out.
constinit JavaField<jint> extendedMessageState{errors::NullPointer, "extendedMessageState"};

constexpr std::string_view elementName = "java/lang/StackTraceElement";
constinit JavaField<Ref<>> elementClassObject{elementName, "declaringClassObject"};
constinit JavaField<Ref<>> elementLoaderName{elementName, "classLoaderName"};
constinit JavaField<Ref<>> elementModuleName{elementName, "moduleName"};
constinit JavaField<Ref<>> elementModuleVersion{elementName, "moduleVersion"};
constinit JavaField<Ref<>> elementClassName{elementName, "declaringClass"};
constinit JavaField<Ref<>> elementMethodName{elementName, "methodName"};
constinit JavaField<Ref<>> elementFileName{elementName, "fileName"};
constinit JavaField<jint> elementLine{elementName, "lineNumber"};
constinit JavaField<Ref<>> loaderName{"java/lang/ClassLoader", "name"};

// A backtrace is an Object[]: a long[], and then the anchors that keep its methods loaded. The long[]
// has whether the top frame is hidden, and then each frame as its Method above its bytecode index.
constexpr u32 bytecodeIndexBits = 16;
constexpr size_t deepestTrace = 1024;

LongArray& framesOf(Object* throwable) { return *static_cast<LongArray*>((*backtrace(throwable))[0].get()); }

void recordStack(Thread& thread, Object* throwable, bool skipConstructors) {
    static std::vector<jlong> frames;
    static std::vector<Object*> anchors;
    frames.assign(1, 0);
    anchors.clear();
    bool skipFillIn = skipConstructors;
    walkStack(thread.top, [&](Activation activation) {
        const Method& method = *activation.method;
        skipFillIn = skipFillIn && method.name == "fillInStackTrace" && isInstance(throwable, method.holder);
        skipConstructors =
            skipFillIn || (skipConstructors && method.isConstructor() && isInstance(throwable, method.holder));
        if (skipConstructors) {
            return true;
        }
        if (isHiddenFrame(method)) {
            frames[0] |= static_cast<jlong>(frames.size() == 1);
            return true;
        }
        frames.push_back(static_cast<jlong>((u64{reinterpret_cast<std::uintptr_t>(&method)} << bytecodeIndexBits) |
                                            activation.bytecodeIndex()));
        if (method.holder->anchor != nullptr && !std::ranges::contains(anchors, method.holder->anchor)) {
            anchors.push_back(method.holder->anchor);
        }
        return frames.size() <= deepestTrace;
    });

    LongArray* packed = allocateArray<jlong>(static_cast<jint>(frames.size()));
    std::ranges::copy(frames, packed->data());
    anchors.insert(anchors.begin(), packed);
    backtrace(throwable) = allocateObjectArray(vm.objectClass, anchors, std::identity{});
    depth(throwable) = packed->length - 1;
    execution.charge(frames.size() * 64);
}

// Most leave the cause to be set later; these give it as null at once.
bool hasNullCause(const Class* type) {
    return type->name == errors::ClassNotFound || type->name == "java/lang/ExceptionInInitializerError";
}

Abrupt raiseNew(Thread& thread, std::string_view className, String* message) {
    if (!vm.throwableClass->isInitialized()) {
        fatal(concat("cannot start: ", className, ": "), message != nullptr ? toUtf8(message) : "");
    }
    return thread.raise(newThrowable(thread, bootClass(className), message));
}

} // namespace

Abrupt Thread::raise(std::string_view className) { return raiseNew(*this, className, nullptr); }
Abrupt Thread::raise(std::string_view className, std::string_view message) {
    return raiseNew(*this, className, newString(message));
}

Object* newThrowable(Thread& thread, Class* type, String* message, Object* cause) {
    linkPrivilegedClass(type);
    Object* throwable = allocateObject(type);
    detailMessage(throwable) = message;
    causeField(throwable) = cause != nullptr || hasNullCause(type) ? cause : throwable;
    stackTrace(throwable) = unassignedStack();
    suppressed(throwable) = noneSuppressed();
    recordStack(thread, throwable, false);
    if (type->name == errors::NullPointer) {
        extendedMessageState(throwable) = 1;
    }
    return throwable;
}

String* messageOf(Object* throwable) { return detailMessage(throwable); }

Object* causeOf(Object* throwable) {
    Object* cause = causeField(throwable);
    return cause != throwable ? cause : nullptr;
}

Result<> requireRange(Thread& thread, const ArrayBase* array, jint start, jint count) {
    TRY(requireNonNull(thread, array));
    if (!array->holds(start, count)) {
        return thread.raise(errors::ArrayIndexOutOfBounds, concat("Array region ", start, "..", jlong{start} + count,
                                                                  " out of bounds for length ", array->length));
    }
    return {};
}

bool isPending(const Thread& thread, std::string_view className) {
    return thread.exception != nullptr && isInstance(thread.exception, bootClass(className));
}

Class* knownCatchClass(Class* from, u32 catchType) {
    if (auto* resolved = static_cast<Class*>(from->resolved[catchType])) {
        return resolved;
    }
    const std::string_view name = from->pool().text(catchType);
    return name == from->file->name ? from : from->loader->find(name);
}

bool catches(Class* from, u32 catchType, const Object* exception) {
    if (catchType == 0) {
        return true;
    }
    if (const Class* known = knownCatchClass(from, catchType)) {
        return isInstance(exception, known);
    }
    // The library's names are not ambiguous, so a superclass of that name is the class.
    const std::string_view name = from->pool().text(catchType);
    for (Class* type = exception->type(); type != nullptr; type = type->super) {
        if (type->privileged && type->name == name) {
            return true;
        }
    }
    return false;
}

bool isHiddenFrame(const Method& method) { return method.hasHint(hint::Hidden) || method.holder->hidden; }

void fillInStackTrace(Thread& thread, Object* throwable) { recordStack(thread, throwable, true); }

std::vector<TracedFrame> backtraceOf(Object* throwable) {
    std::vector<TracedFrame> frames;
    if (backtrace(throwable) != nullptr) {
        for (const u64 frame : framesOf(throwable).elements().subspan(1)) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            auto* method = reinterpret_cast<Method*>(static_cast<std::uintptr_t>(frame >> bytecodeIndexBits));
            frames.push_back({method, static_cast<u16>(frame)});
        }
    }
    return frames;
}

bool backtraceHidesTop(Object* throwable) { return backtrace(throwable) != nullptr && framesOf(throwable)[0] != 0; }

void fillStackTraceElement(Object* element, Method& method, u32 bytecodeIndex) {
    constexpr jint nativeLine = -2;
    // The packer gives this line to Java that stands in for a native method.
    constexpr int replacedNativeLine = 0xFFFF;
    const auto optional = [](std::string_view text) { return text.empty() ? nullptr : internString(text); };
    Class* holder = method.holder;
    const Module& module = moduleOf(holder);
    elementClassObject(element) = holder->mirror();
    elementLoaderName(element) = holder->loader->isBootstrap() ? nullptr : loaderName(holder->loader->object()).get();
    elementModuleName(element) = optional(module.name);
    elementModuleVersion(element) = optional(module.version);
    elementClassName(element) = internString(holder->externalName());
    elementMethodName(element) = internString(method.name);
    elementFileName(element) = optional(holder->file->sourceFile);
    const int line = holder->file->lineNumber(*method.info, bytecodeIndex);
    elementLine(element) =
        method.is(access::Native) || (holder->privileged && line == replacedNativeLine) ? nativeLine : line;
}

bool isCallPlumbing(const Method& method) {
    static constinit JavaClass accessorClass{"jdk/internal/reflect/MethodAccessorImpl"};
    static constinit JavaMethod reflectiveInvoke{"java/lang/reflect/Method", "invoke"};
    return method.hasHint(hint::LambdaForm) || &method == reflectiveInvoke.get() ||
           method.holder->isSubtypeOf(accessorClass);
}

} // namespace rebrew
