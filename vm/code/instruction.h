#pragma once

#include <span>

#include "code/operations.h"
#include "support/low_memory.h"

namespace rebrew {

struct Class;
struct Method;

// A frame is an array of these. A long or double takes two, and need not be aligned.
using Slot = u32;
// A slot's distance in bytes from the frame's first.
using SlotOffset = u16;

// A count that is never zero again once it has been raised, and stays above 32,767 once there.
struct Tally {
    u16 value;

    void raise() { value = static_cast<u16>((value + 1) | (value & 0x8000)); }
};

// What a CheckCast or InstanceOf has met, beside `type.seen`.
namespace type_profile {
constexpr u16 SawNull = 1;
constexpr u16 SawSeveral = 2;
constexpr u16 SawMismatch = 4;
} // namespace type_profile

struct CallSite {
    // One entry for each argument slot, the receiver first. They are copied to the callee's frame.
    const SlotOffset* arguments = nullptr;
    // Beside `arguments`. The second half of a long or double is Void.
    const Kind* argumentKinds = nullptr;
    u16 argumentSlots = 0;
    Kind resultKind = Kind::Void;

    // Linking fills in these.
    u32 index = 0;
    Method* target = nullptr;
    // The class that the instruction names: the receiver must be one in InvokeInterface.
    Class* type = nullptr;
    // A root.
    const void* appendix = nullptr;

    // The first few receiver classes of a virtual or interface call, and the calls on any other.
    struct Receiver {
        Class* type;
        Method* selected;
        u32 count;
    };
    Receiver receivers[4] = {};
    u32 otherReceivers = 0;
};

struct SwitchTable {
    struct Case {
        i32 key;
        // In instructions, from the switch.
        i32 offset;
        Tally taken;
    };
    // Sorted by key; in a TableSwitch the keys are consecutive.
    std::span<Case> cases;
    Case otherwise;
};

struct Instruction {
    struct Branch {
        // In instructions, from this one.
        i32 offset;
        Tally taken;
        Tally notTaken;
    };
    struct Type {
        Compact<Class> target;
        // The last class that passed the test.
        Compact<Class> seen;
    };
    struct LoopHeader {
        // Turns left until the compiler is asked.
        i32 countdown;
        // The compiler's entry here (see CompiledEntry), or 0.
        u32 compiledEntry;
    };

    Op op;
    SlotOffset a;
    SlotOffset b;
    SlotOffset c;
    union {
        // An int, or the bits of a float.
        i32 immediate;
        // A long, or the bits of a double.
        i64 wide;
        u32 offset;
        void* address;
        Branch branch;
        Type type;
        LoopHeader loop;
        CallSite* call;
        SwitchTable* table;
    };
};
static_assert(sizeof(Instruction) == 16);

// What is kept about an instruction away from the interpreter's path.
struct Origin {
    // The operation as decoded, whatever `Instruction::op` says now.
    Op op;
    u16 bytecodeIndex;
    // The constant that the instruction names, or 0. For `anewarray` it is the component class.
    // `newarray` has none, and keeps its BasicType in `c`. A Constant operation with one is a dynamic constant.
    u16 constant;
};

} // namespace rebrew
