// A list is null, or an Object[] with the latest object that was entered and the rest of the list.
#include "interpreter/monitor_lists.h"

#include "runtime/allocation.h"
#include "runtime/exceptions.h"
#include "runtime/monitors.h"

namespace rebrew {
namespace {

Slot& listOf(Frame& frame) { return frame.slots()[*frame.method->code->monitorList / sizeof(Slot)]; }

ObjectArray* restOf(ObjectArray* list) { return static_cast<ObjectArray*>((*list)[1].get()); }

bool removeFrom(Slot& list, const Object* object) {
    ObjectArray* before = nullptr;
    for (auto* link = pointerAt<ObjectArray>(list); link != nullptr; before = link, link = restOf(link)) {
        execution.chargeTime(16);
        if ((*link)[0] != object) {
            continue;
        }
        if (before != nullptr) {
            (*before)[1] = restOf(link);
        } else {
            list = slotOf(restOf(link));
        }
        return true;
    }
    return false;
}

} // namespace

Result<> trackMonitor(Thread& thread) {
    Frame& frame = *thread.top;
    Slot& list = listOf(frame);
    auto* object = pointerAt<Object>(frame.slots()[frame.pc->a / sizeof(Slot)]);
    const auto event = static_cast<MonitorEvent>(frame.pc->c);
    if (event == MonitorEvent::Entered) {
        list =
            slotOf(allocateObjectArray(vm.objectClass, std::array{object, pointerAt<Object>(list)}, std::identity{}));
        return {};
    }
    if (event == MonitorEvent::Leaving) {
        TRY(requireNonNull(thread, object));
    }
    const bool isInOrder = event == MonitorEvent::Leaving ? removeFrom(list, object) : list == 0;
    return isInOrder ? Result<>{} : thread.raise(errors::IllegalMonitorState);
}

void leaveListedMonitors(Thread& thread) {
    Frame& frame = *thread.top;
    // The first instruction makes the list.
    if (frame.pc == frame.method->entry || listOf(frame) == 0) {
        return;
    }
    for (auto* link = pointerAt<ObjectArray>(listOf(frame)); link != nullptr; link = restOf(link)) {
        tryExitMonitor(thread, (*link)[0]);
    }
    (void)thread.raise(errors::IllegalMonitorState);
}

} // namespace rebrew
