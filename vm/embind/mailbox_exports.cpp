// The way in for calls from JavaScript. These are plain exports, as Embind's own cost would be a third of a call.
#include <emscripten/emscripten.h>

#include "natives/mailbox.h"
#include "runtime/vm.h"

extern "C" {

EMSCRIPTEN_KEEPALIVE void* mailbox_reserve(size_t words) { return rebrew::mailbox.reserve(words); }
EMSCRIPTEN_KEEPALIVE void mailbox_deliver() { rebrew::mailbox.deliver(); }

// Runs one thread for a moment, and gives a RunOutcome::State.
EMSCRIPTEN_KEEPALIVE int machine_step() { return static_cast<int>(rebrew::vm.scheduler.run(0).state); }
}
