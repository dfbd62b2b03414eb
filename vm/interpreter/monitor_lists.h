// Structured locking (JVMS 2.11.10), for the methods that cannot be shown to keep to it: see Code::monitorList.
#pragma once

#include "runtime/thread.h"

namespace rebrew {

// Runs the top frame's TrackMonitor.
[[gnu::noinline]] Result<> trackMonitor(Thread& thread);

// For a top frame that an exception is about to end. If it holds monitors, this leaves them and throws anew.
void leaveListedMonitors(Thread& thread);

} // namespace rebrew
