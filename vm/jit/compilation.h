// What is kept of a compilation for as long as its code may run.
#pragma once

#include <unordered_set>

#include "jit/arena.h"
#include "runtime/frame.h"

namespace rebrew::jit {

// Why compiled code hands over to the interpreter.
enum class Reason : u8 {
    // A callee set the signal. As a failure: it threw to a handler that was not compiled.
    Call,
    Poll,
    Fuel,
    Stack,
    // Eden is full, or a monitor is taken.
    SlowPath,
    // Control leaves the loop that was compiled, or enters one other than by its header.
    Boundary,
    // The profile did not foresee this. The interpreter corrects it by running the instruction.
    Profile,
    // An instruction is about to throw.
    Check,

    // Guesses that no profile stands behind. Each is remembered for the compiled method when it fails.
    SmallArray,
    ThinLock,
    NoFinalizer,

    // These are remembered for the loop.
    HoistedGuard,
    RangePredicate,
    ShortLoop,
};

// A value that an exit does not store to its frame itself.
struct ExitValue {
    enum class Source : u8 { Constant, Root, Spill, Virtual };

    // In a frame's slots, or in an object.
    u32 offset;
    BasicType type;
    Source source;
    // The bits, the root's address, the index in `CompiledState::spills`, or an ExitObject's id.
    i64 payload;
};

struct ExitFrame {
    ExitFrame* caller;
    Method* method;
    u32 instruction;
    // In bytes, from the compiled method's own frame.
    u32 offset;
    FramePhase phase;
    std::span<const ExitValue> values;
    // The reference slots that the collector visits but that are not live, found on first use.
    std::span<const SlotOffset> deadSlots;
    bool knowsDeadSlots;
};

// An object whose allocation was removed.
struct ExitObject {
    u32 id;
    Class* type;
    jint length;
    u32 locks;
    std::span<const ExitValue> values;
};

struct Compilation;

// Only the exit of a call fills in the CompiledSite.
struct Exit : CompiledSite {
    Compilation* compilation;
    // The innermost.
    ExitFrame* frame;
    Reason reason;
    std::span<const ExitObject> objects;
};

struct Compilation {
    Method* method = nullptr;
    // The Loop instruction at which it is entered, or null for the whole method.
    Instruction* loop = nullptr;
    // In the table of direct entries, or for a loop in the VM's own.
    u32 slot = 0;
    // The stack that it needs from its own frame on.
    u32 stackBytes = 0;
    // Failed guesses to bear before it is thrown away.
    u32 patience = 0;
    bool discarded = false;

    // It holds only while nothing overrides these, and while these groups are loaded.
    std::vector<const Method*> leafMethods;
    std::vector<const ClassGroup*> groups;
    // Those of its module that it calls, and that call it, without going through the table.
    std::vector<Compilation*> directCallees;
    std::vector<Compilation*> directCallers;
    Arena tables{512};

    void dependOn(const Class* type) {
        if (std::find(groups.begin(), groups.end(), type->group) == groups.end()) {
            groups.push_back(type->group);
        }
    }
};

// What the compiler remembers of a method, across compilations.
struct MethodRecord {
    struct Failure {
        u32 instruction;
        Reason reason;

        bool operator==(const Failure&) const = default;
    };
    static constexpr u32 anywhere = ~u32{0};

    Method* method = nullptr;
    std::vector<Failure> failures;
    // How often its code has been thrown away for failed guesses.
    u32 recompilations = 0;
    // The size of its last compilation as a whole.
    u32 nodeCount = 0;
    bool isQueued = false;
    // Whether some code may count on nothing overriding it.
    bool isAssumedLeaf = false;

    [[nodiscard]] bool hasFailed(Reason reason, u32 instruction = anywhere) const;
    void noteFailure(Reason reason, u32 instruction = anywhere);
};

MethodRecord& recordOf(Method& method);
void dropRecords(const std::unordered_set<const ClassGroup*>& groups);

// At a fixed address, for compiled code.
struct CompiledState {
    static constexpr u32 spillCount = 2048;

    // Work left until the next look at the clock, in nodes run.
    i32 ticks = 0;
    // The fields of virtual objects, on their way from an exit to `leaveCompiledCode`.
    u64 spills[spillCount] = {};
};
extern constinit CompiledState compiledState;

} // namespace rebrew::jit
