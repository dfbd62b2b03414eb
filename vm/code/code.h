// code/ owns the register form: a method's bytecode, decoded once into instructions that name frame
// slots. The interpreter runs it, the JIT compiles it, and its liveness tells both the collector and
// the JIT what a frame holds.
//
// A frame has the arguments and other locals first, in the JVM's numbering, and then the operand stack
// and the decoder's own slots. Loads, constants and stores are folded into the instructions that use
// them, so a stack slot holds a value only where liveness says so. An instruction writes `a` last:
// one that throws or must run again has changed nothing. A synchronized method, a native one too, is
// decoded with its MonitorEnter, its MonitorExits and a handler that unlocks.
#pragma once

#include <algorithm>
#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "classfile/class_file.h"
#include "code/instruction.h"

namespace rebrew {

// Covers the instructions [start, end). The first that matches wins.
struct Handler {
    u32 start;
    u32 end;
    u32 target;
    // A class constant, or 0 for any exception.
    u16 catchType;

    [[nodiscard]] bool covers(u32 index) const { return start <= index && index < end; }
};

// A frame stands either before an instruction, which is yet to run or will run again, or in the middle
// of a call, whose arguments now belong to the callee and whose result is not yet written.
enum class FramePhase : u8 { Before, InCall };

// What a TrackMonitor stands beside. Its operand is the monitor's object or, at a return, the list.
enum class MonitorEvent : u8 { Entered, Leaving, Returning };

class Liveness;

class Code {
public:
    std::vector<Instruction> instructions;
    std::vector<Origin> origins;
    std::vector<Handler> handlers;
    // At least 2, since a result is passed in the first slots.
    u32 slotCount = 0;
    // Where a handler finds its exception.
    SlotOffset exceptionSlot = 0;
    // The slots below this are the arguments and other local variables.
    u32 localCount = 0;
    // Beside the first slots, as the method is entered.
    std::vector<Kind> argumentKinds;
    // Where monitors may be entered and left unevenly, a variable after the method's own lists those that it holds.
    std::optional<SlotOffset> monitorList;
    // Set by the runtime. Such a handler throws IllegalAccessError when it is tried.
    bool hasInaccessibleHandler = false;

    // What instructions point into.
    std::vector<CallSite> callSites;
    std::vector<SlotOffset> callArguments;
    std::vector<Kind> callArgumentKinds;
    std::vector<SwitchTable> switchTables;
    std::vector<SwitchTable::Case> switchCases;

    Code();
    Code(const Code&) = delete;
    Code& operator=(const Code&) = delete;
    ~Code();

    [[nodiscard]] u32 indexOf(const Instruction* instruction) const {
        return static_cast<u32>(instruction - instructions.data());
    }

    [[nodiscard]] bool isOnlyInterpreted() const { return monitorList || hasInaccessibleHandler; }
    [[nodiscard]] bool hasHandlerAt(u32 index) const {
        return std::ranges::any_of(handlers, [index](const Handler& handler) { return handler.covers(index); });
    }

    // For each slot, the kind in which it may yet be read, by a handler too; else Void, as for the
    // second half of a long or double. An exception may arrive before any instruction (Thread.stop).
    [[nodiscard]] std::vector<Kind> liveSlots(u32 index, FramePhase phase) const;

    // The slots that the collector visits: the live references, and every local that holds a reference
    // on all paths, since programs expect a variable to keep its object alive as it does on HotSpot.
    // Whoever rebuilds a frame writes null to those that are not live. Cached after the first call.
    [[nodiscard]] std::span<const SlotOffset> referenceSlots(u32 index, FramePhase phase) const;

private:
    [[nodiscard]] Liveness& liveness() const;

    // Most methods are never compiled, nor on a stack during a collection, so this is made on first use.
    mutable std::unique_ptr<Liveness> liveness_;
};

struct DecodeOptions {
    // Whether to emit Op::Charge.
    bool charges = false;
    // Whether to emit Op::Step.
    bool steps = false;
};

// `method` is verified or privileged. Fails only past the limit on a frame's size.
std::expected<std::unique_ptr<Code>, ClassError> decodeMethod(const ClassFile& file, const MethodInfo& method,
                                                              DecodeOptions options = {});

// The body of a method that C++ implements: Native, then a return.
std::unique_ptr<Code> decodeNativeMethod(const MethodInfo& method);

} // namespace rebrew
