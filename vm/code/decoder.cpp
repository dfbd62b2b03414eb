// Lays out a method's register form: its blocks, jumps, handlers, and the locking of a synchronized method.
#include <algorithm>

#include "classfile/descriptor.h"
#include "code/monitor_balance.h"
#include "code/op_traits.h"
#include "code/operand_stacks.h"
#include "code/translator.h"
#include "support/text.h"

namespace rebrew {
namespace {

// A slot is named by a 16-bit offset in bytes.
constexpr u32 maxFrameSlots = 65536 / sizeof(Slot);

bool isSynchronized(const MethodInfo& method) { return (method.accessFlags & access::Synchronized) != 0; }

BasicType resultTypeOf(const MethodInfo& method) { return basicTypeOf(returnDescriptor(method.descriptor)[0]); }

std::unique_ptr<Code> newCode(const MethodInfo& method, u32 localCount) {
    auto code = std::make_unique<Code>();
    code->localCount = localCount;
    code->argumentKinds.reserve(method.argumentSlots);
    if (!method.isStatic()) {
        code->argumentKinds.push_back(Kind::Reference);
    }
    for (const std::string_view parameter : Parameters(method.descriptor)) {
        code->argumentKinds.push_back(kindOfDescriptor(parameter));
        if (slotsOfDescriptor(parameter[0]) == 2) {
            code->argumentKinds.push_back(Kind::Void);
        }
    }
    return code;
}

void emitReturn(Emitter& emitter, Kind kind) {
    if (kind == Kind::Void) {
        emitter.emit(Op::ReturnVoid);
    } else {
        emitter.emit(forKind(Op::ReturnInt, kind), emitter.popSlot());
    }
}

// The monitor of a synchronized method. Its object has a slot of its own, since variable 0 may be overwritten.
class MethodLock {
public:
    MethodLock(Emitter& emitter, const MethodInfo& method, u32 slot) : emitter_(emitter), slot_(offsetOfSlot(slot)) {
        emitter.emit(method.isStatic() ? Op::LoadOwnClass : Op::MoveReference, slot_);
        emitter.emit(Op::MonitorEnter, slot_);
        heldFrom_ = emitter.nextIndex();
    }

    // Ends the code with the way out for a result on the stack, and the way out for an exception.
    void emitExits(Code& code, Kind resultKind) {
        emitter_.emit(Op::MonitorExit, slot_);
        const u32 heldUntil = emitter_.nextIndex();
        emitReturn(emitter_, resultKind);
        code.handlers.push_back({heldFrom_, heldUntil, emitter_.nextIndex(), 0});
        emitter_.emit(Op::MonitorExit, slot_);
        emitter_.emit(Op::Throw, code.exceptionSlot);
    }

private:
    Emitter& emitter_;
    SlotOffset slot_;
    u32 heldFrom_;
};

// What is known about one bytecode offset.
struct Site {
    bool isTarget = false;
    bool needsLoopHeader = false;
    bool hasStack = false;
    u16 stackSlots = 0;
    // In Decoder::stackKinds_.
    u32 stackStart = 0;
    // Where jumps land, and where the reach of a handler starts or ends. Between the two lie the moves
    // with which the instruction before falls in.
    u32 label = 0;
    u32 boundary = 0;
};

struct Survey {
    // One more than there are bytes: the last stands for the way out of a synchronized method.
    std::vector<Site> sites;
    u32 localCount = 0;
    // Whether each instruction can be reached from one before it, as in all that javac writes.
    bool flowsForward = true;
    bool hasCalls = false;
    bool hasMonitors = false;

    explicit Survey(const MethodInfo& method) : sites(method.bytecode.size() + 1), localCount(method.argumentSlots) {
        for (u32 index = 0; index < method.handlerCount(); index++) {
            const ExceptionTableEntry entry = method.handler(index);
            sites[entry.handler].needsLoopHeader = true;
            sites[entry.handler].isTarget |= entry.start < entry.handler;
        }
        bool fallsIn = true;
        for (const Bytecode& bytecode : Bytecodes(method.bytecode)) {
            Site& site = sites[bytecode.offset()];
            flowsForward &= fallsIn || site.isTarget;
            site.isTarget |= site.needsLoopHeader;
            fallsIn = bytecode.fallsThrough();
            bytecode.forEachTarget([&](u32 target) {
                sites[target].isTarget = true;
                sites[target].needsLoopHeader |= target <= bytecode.offset();
            });
            hasCalls |= bytecode.opcode() >= Opcode::invokevirtual && bytecode.opcode() <= Opcode::invokedynamic;
            hasMonitors |= isBetween(bytecode.opcode(), Opcode::monitorenter, Opcode::monitorexit);
            if (bytecode.isStore()) {
                localCount = std::max(localCount, bytecode.local() + slotsOfOperand(bytecode.info().popped[0]));
            }
        }
    }
};

class Decoder {
public:
    Decoder(const ClassFile& file, const MethodInfo& method, Survey& survey, Code& code)
        : file_(file), method_(method), sites_(survey.sites), hasCalls_(survey.hasCalls), code_(code),
          resultType_(resultTypeOf(method)), emitter_(code, code.localCount + (isSynchronized(method) ? 1 : 0)) {
        code.instructions.reserve(method.bytecode.size() / 2 + 2);
        code.origins.reserve(code.instructions.capacity());
        if (survey.flowsForward) {
            noteHandlerStacks();
        } else {
            noteAllStacks();
        }
    }

    void run(DecodeOptions options) {
        if (code_.monitorList) {
            emitter_.emit(Op::ConstantReference, *code_.monitorList);
        }
        std::optional<MethodLock> lock;
        if (isSynchronized(method_)) {
            lock.emplace(emitter_, method_, code_.localCount);
        }
        for (const Bytecode& bytecode : Bytecodes(method_.bytecode)) {
            arriveAt(bytecode.offset());
            if (isReachable_) {
                if (options.charges) {
                    charge(bytecode);
                }
                if (options.steps) {
                    emitter_.emitStep();
                }
                decode(bytecode);
                isReachable_ = bytecode.fallsThrough();
            }
        }
        sites_.back().boundary = sites_.back().label = emitter_.nextIndex();
        addHandlers();
        if (lock) {
            const Kind resultKind = kindOf(resultType_);
            emitter_.resetStack({&resultKind, 1});
            lock->emitExits(code_, resultKind);
        }
        emitter_.finish();
        resolveJumps();
    }

private:
    // Notes that the kinds from `start` to the end of `stackKinds_` are the stack at a site.
    void noteStack(Site& site, size_t start) {
        site.hasStack = true;
        site.stackStart = static_cast<u32>(start);
        site.stackSlots = static_cast<u16>(stackKinds_.size() - start);
    }

    void noteHandlerStacks() {
        for (u32 index = 0; index < method_.handlerCount(); index++) {
            stackKinds_.assign(1, Kind::Reference);
            noteStack(sites_[method_.handler(index).handler], 0);
        }
    }

    // Old compilers put a loop's test last, and type inference does not check code that nothing reaches.
    void noteAllStacks() {
        const OperandStacks stacks(file_.pool, method_);
        for (u32 offset = 0; offset < sites_.size(); offset++) {
            if (const OperandStacks::State* state = sites_[offset].isTarget ? stacks.atTarget(offset) : nullptr) {
                const size_t start = stackKinds_.size();
                for (const OperandStacks::Entry entry : state->stack) {
                    stackKinds_.push_back(entry.kind);
                }
                noteStack(sites_[offset], start);
            }
        }
    }

    // The stack lies at home. Until `resolveJumps`, a jump holds its target's bytecode offset.
    i32 jumpTo(u32 offset) {
        if (!sites_[offset].hasStack) {
            const size_t start = stackKinds_.size();
            emitter_.appendStackKinds(stackKinds_);
            noteStack(sites_[offset], start);
        }
        return static_cast<i32>(offset);
    }

    void arriveAt(u32 offset) {
        Site& site = sites_[offset];
        site.boundary = emitter_.nextIndex();
        emitter_.setBytecodeIndex(offset);
        if (!site.isTarget) {
            return;
        }
        if (isReachable_) {
            emitter_.moveStackHome();
            jumpTo(offset);
        }
        isReachable_ = site.hasStack;
        site.label = emitter_.nextIndex();
        emitter_.resetStack(std::span(stackKinds_).subspan(site.stackStart, site.stackSlots));
        if (isReachable_ && site.needsLoopHeader) {
            emitter_.emit(Op::Loop);
        }
    }

    void charge(const Bytecode& bytecode) {
        const Site& site = sites_[bytecode.offset()];
        if (!blockCharge_ || site.isTarget) {
            blockCharge_ = emitter_.nextIndex();
            emitter_.emit(Op::Charge).c = site.needsLoopHeader || (bytecode.offset() == 0 && hasCalls_) ? 1 : 0;
        }
        code_.instructions[*blockCharge_].immediate++;
        if (bytecode.flow() != Flow::Next) {
            blockCharge_.reset();
        }
    }

    void decode(const Bytecode& bytecode) {
        if (bytecode.flow() == Flow::Branch) {
            Instruction& branch = translateCondition(emitter_, bytecode.opcode());
            branch.branch = {jumpTo(bytecode.branchTarget()), {}, {}};
        } else if (bytecode.flow() == Flow::Jump) {
            emitter_.moveStackHome();
            emitter_.emit(Op::Goto).branch = {jumpTo(bytecode.branchTarget()), {}, {}};
        } else if (bytecode.flow() == Flow::Switch) {
            decodeSwitch(bytecode);
        } else if (bytecode.opcode() == Opcode::athrow) {
            emitter_.emit(Op::Throw, emitter_.popSlot());
        } else if (bytecode.flow() == Flow::Exit) {
            decodeReturn(bytecode);
        } else if (bytecode.opcode() == Opcode::monitorenter) {
            const SlotOffset object = emitter_.popSlot();
            emitter_.emit(Op::MonitorEnter, object);
            track(MonitorEvent::Entered, object);
        } else if (bytecode.opcode() == Opcode::monitorexit) {
            const SlotOffset object = emitter_.popSlot();
            track(MonitorEvent::Leaving, object);
            emitter_.emit(Op::MonitorExit, object);
        } else {
            translate(emitter_, file_.pool, bytecode);
        }
    }

    void track(MonitorEvent event, SlotOffset operand) {
        if (code_.monitorList) {
            emitter_.emit(Op::TrackMonitor, operand).c = static_cast<u16>(event);
        }
    }

    void decodeSwitch(const Bytecode& bytecode) {
        const SlotOffset key = emitter_.popSlot();
        emitter_.moveStackHome();
        for (u32 index = 0; index < bytecode.caseCount(); index++) {
            code_.switchCases.push_back({bytecode.caseKey(index), jumpTo(bytecode.caseTarget(index)), {}});
        }
        code_.switchTables.push_back({.cases = {}, .otherwise = {0, jumpTo(bytecode.defaultTarget()), {}}});
        // Until `resolveJumps`, this holds the number of cases.
        emitter_.emit(bytecode.opcode() == Opcode::tableswitch ? Op::TableSwitch : Op::LookupSwitch, key).offset =
            bytecode.caseCount();
    }

    void decodeReturn(const Bytecode& bytecode) {
        track(MonitorEvent::Returning, code_.monitorList.value_or(0));
        if (!file_.privileged) {
            narrowResult(emitter_, resultType_);
        }
        if (!isSynchronized(method_)) {
            return emitReturn(emitter_, kindOf(resultType_));
        }
        if (resultType_ != BasicType::Void) {
            emitter_.popInto(code_.exceptionSlot / sizeof(Slot));
        }
        if (bytecode.nextOffset() != method_.bytecode.size()) {
            emitter_.emit(Op::Goto).branch = {static_cast<i32>(method_.bytecode.size()), {}, {}};
        }
    }

    void addHandlers() {
        for (u32 index = 0; index < method_.handlerCount(); index++) {
            const auto [start, end, handler, catchType] = method_.handler(index);
            if (sites_[start].boundary != sites_[end].boundary) {
                code_.handlers.push_back(
                    {sites_[start].boundary, sites_[end].boundary, sites_[handler].label, catchType});
            }
        }
    }

    void resolveJumps() {
        SwitchTable* table = code_.switchTables.data();
        SwitchTable::Case* cases = code_.switchCases.data();
        for (u32 index = 0; index < code_.instructions.size(); index++) {
            Instruction& instruction = code_.instructions[index];
            const auto resolve = [&](i32& target) { target = static_cast<i32>(sites_[target].label - index); };
            const OpFlow flow = traitsOf(code_.origins[index].op).flow;
            if (flow == OpFlow::Branch || flow == OpFlow::Goto) {
                resolve(instruction.branch.offset);
            } else if (flow == OpFlow::Switch) {
                table->cases = {cases, instruction.offset};
                cases += instruction.offset;
                resolve(table->otherwise.offset);
                for (SwitchTable::Case& entry : table->cases) {
                    resolve(entry.offset);
                }
                instruction.table = table++;
            }
        }
    }

    const ClassFile& file_;
    const MethodInfo& method_;
    std::vector<Site>& sites_;
    bool hasCalls_;
    Code& code_;
    BasicType resultType_;
    Emitter emitter_;
    std::vector<Kind> stackKinds_;
    // The index of the current block's Charge.
    std::optional<u32> blockCharge_;
    bool isReachable_ = true;
};

} // namespace

std::expected<std::unique_ptr<Code>, ClassError> decodeMethod(const ClassFile& file, const MethodInfo& method,
                                                              DecodeOptions options) {
    Survey survey(method);
    // The library's straight-line leaves are paid for by their call, so the JIT may put an instruction in their place.
    options.charges &= !file.privileged || survey.hasCalls || std::ranges::any_of(survey.sites, &Site::needsLoopHeader);
    std::unique_ptr<Code> code = newCode(method, survey.localCount);
    Decoder(file, method, survey, *code).run(options);
    if (survey.hasMonitors && !file.privileged && !balancesMonitors(file.pool, *code)) {
        survey = Survey(method);
        code = newCode(method, survey.localCount + 1);
        code->monitorList = offsetOfSlot(survey.localCount);
        Decoder(file, method, survey, *code).run(options);
    }
    if (code->slotCount > maxFrameSlots) {
        return std::unexpected(
            ClassError{"java/lang/InternalError",
                       concat("Method ", dotted(file.name), '.', method.name, " needs ", code->slotCount,
                              " slots for its variables and operands; the limit is ", maxFrameSlots)});
    }
    return code;
}

std::unique_ptr<Code> decodeNativeMethod(const MethodInfo& method) {
    const Kind resultKind = kindOf(resultTypeOf(method));
    const u32 lockSlot = std::max<u32>(method.argumentSlots, slotsOf(resultKind));
    std::unique_ptr<Code> code = newCode(method, method.argumentSlots);
    Emitter emitter(*code, lockSlot + (isSynchronized(method) ? 1 : 0));
    const u32 slotCount = code->slotCount;
    std::optional<MethodLock> lock;
    if (isSynchronized(method)) {
        lock.emplace(emitter, method, lockSlot);
    }
    for (u32 slot = 0; slot < method.argumentSlots; slot += slotsOf(code->argumentKinds[slot])) {
        emitter.pushLocal(code->argumentKinds[slot], slot);
    }
    emitter.emitCall(Op::Native, method.argumentSlots, resultKind);
    if (resultKind != Kind::Void) {
        emitter.popInto(0);
        emitter.pushLocal(resultKind, 0);
    }
    if (lock) {
        lock->emitExits(*code, resultKind);
    } else {
        emitReturn(emitter, resultKind);
    }
    emitter.finish();
    // No operand above was ever moved to the stack.
    code->slotCount = slotCount;
    return code;
}

} // namespace rebrew
