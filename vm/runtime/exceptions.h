#pragma once

#include "runtime/strings.h"
#include "runtime/thread.h"

namespace rebrew {

// The classes that the VM throws in more than one place.
namespace errors {
constexpr std::string_view AbstractMethod = "java/lang/AbstractMethodError";
constexpr std::string_view ArrayIndexOutOfBounds = "java/lang/ArrayIndexOutOfBoundsException";
constexpr std::string_view ArrayStore = "java/lang/ArrayStoreException";
constexpr std::string_view ClassNotFound = "java/lang/ClassNotFoundException";
constexpr std::string_view IllegalAccess = "java/lang/IllegalAccessError";
constexpr std::string_view IllegalArgument = "java/lang/IllegalArgumentException";
constexpr std::string_view IllegalMonitorState = "java/lang/IllegalMonitorStateException";
constexpr std::string_view IncompatibleClassChange = "java/lang/IncompatibleClassChangeError";
constexpr std::string_view Internal = "java/lang/InternalError";
constexpr std::string_view Interrupted = "java/lang/InterruptedException";
constexpr std::string_view Linkage = "java/lang/LinkageError";
constexpr std::string_view NegativeArraySize = "java/lang/NegativeArraySizeException";
constexpr std::string_view NoClassDefFound = "java/lang/NoClassDefFoundError";
constexpr std::string_view NoSuchField = "java/lang/NoSuchFieldError";
constexpr std::string_view NoSuchMethod = "java/lang/NoSuchMethodError";
constexpr std::string_view NullPointer = "java/lang/NullPointerException";
constexpr std::string_view OutOfMemory = "java/lang/OutOfMemoryError";
} // namespace errors

// A throwable as Throwable's constructor would leave it, with the thread's stack trace. No Java runs,
// so this works with a full stack or heap. The class must need no more from a constructor than that.
Object* newThrowable(Thread& thread, Class* type, String* message, Object* cause = nullptr);
String* messageOf(Object* throwable);
// Null when it has none.
Object* causeOf(Object* throwable);

inline Result<> requireNonNull(Thread& thread, const void* pointer) {
    return pointer != nullptr ? Result<>{} : thread.raise(errors::NullPointer);
}
// Throws NullPointerException, or ArrayIndexOutOfBoundsException unless the array holds the range.
Result<> requireRange(Thread& thread, const ArrayBase* array, jint start, jint count);
bool isPending(const Thread& thread, std::string_view className);

// The class that a handler's constant names. Verifying a class loads those of its handlers, so this is null only for
// Throwable itself and in the library's classes.
Class* knownCatchClass(Class* from, u32 catchType);
// Whether a handler's class constant, or 0, catches the exception. It loads nothing.
bool catches(Class* from, u32 catchType, const Object* exception);

// Whether stack traces leave it out.
bool isHiddenFrame(const Method& method);

// Records the thread's stack in the throwable, without the frames that are constructing it.
void fillInStackTrace(Thread& thread, Object* throwable);
// What that recorded, the top frame first.
struct TracedFrame {
    Method* method;
    u32 bytecodeIndex;
};
std::vector<TracedFrame> backtraceOf(Object* throwable);
// Whether the frame that threw is a hidden one, and so is not the first of the backtrace.
bool backtraceHidesTop(Object* throwable);
// Sets every field of a java.lang.StackTraceElement.
void fillStackTraceElement(Object* element, Method& method, u32 bytecodeIndex);

} // namespace rebrew
