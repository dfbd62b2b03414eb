#include "natives/native.h"
#include "runtime/copying.h"
#include "runtime/monitors.h"

namespace rebrew {
namespace {

constinit JavaClass cloneable{"java/lang/Cloneable"};

Class* getClass(Object* self) { return self->type(); }

Result<Object*> clone(Thread& thread, Object* self) {
    Class* type = self->type();
    if (!type->isSubtypeOf(cloneable)) {
        return thread.raise("java/lang/CloneNotSupportedException", type->externalName());
    }
    const u32 bytes = self->byteSize();
    TRY(reserveHeap(bytes));
    Object* copy = heap.allocate(type, bytes);
    copyContents(copy, self);
    execution.charge(bytes);
    return copy;
}

Result<> notify(Thread& thread, Object* self) { return notifyMonitor(thread, self, false); }
Result<> notifyAll(Thread& thread, Object* self) { return notifyMonitor(thread, self, true); }

Result<> wait(Thread& thread, Object* self, jlong timeoutMillis) {
    if (timeoutMillis < 0) {
        return thread.raise(errors::IllegalArgument, "timeout value is negative");
    }
    return waitOnMonitor(thread, self, timeoutMillis);
}

const NativeClass natives{"java/lang/Object",
                          {native<getClass>("getClass"), native<identityHash>("hashCode"), native<clone>("clone"),
                           native<notify>("notify"), native<notifyAll>("notifyAll"), native<wait>("wait")}};

} // namespace
} // namespace rebrew
