// An instruction is copied once for each context that reaches it. A context says which return address
// each variable holds, and forgets one as soon as no `ret` can use it. So code that leaves a subroutine
// by a jump or an exception rejoins the copy outside, and a `ret` may leave several subroutines at once.
#include "classfile/subroutines.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <utility>

#include "classfile/bytecode.h"

namespace rebrew {
namespace {

// One bit for each variable that some `ret` names.
using VariableSet = u64;
constexpr size_t maxReturnVariables = 64;

// A return address, or 0, for each of those variables.
using Context = std::u32string;

// A copy of an instruction: its context's number, and below that its offset. The order is that of the output.
using Copy = u32;
constexpr u32 offsetOf(Copy copy) { return copy & 0xFFFF; }
constexpr Copy copyAt(u32 context, u32 offset) { return context << 16 | offset; }

// What a map node and its share of the output cost.
constexpr size_t stepsPerCopy = 32;
constexpr const char* tooLarge = "Method is too large once its subroutines are inlined";

class Inliner {
public:
    Inliner(const ConstantPool& pool, const MethodInfo& method, WorkBudget& budget)
        : pool_(pool), method_(method), code_(method.bytecode), budget_(budget), sites_(code_.size() + 1) {}

    std::expected<std::vector<u8>, const char*> run() {
        findInstructions();
        if (fault_ == nullptr) {
            findSubroutineEntries();
            computeLiveness();
            discoverCopies();
            refuseRecursion();
        }
        std::vector<u8> body = fault_ == nullptr ? write() : std::vector<u8>();
        if (fault_ != nullptr) {
            return std::unexpected(fault_);
        }
        return body;
    }

private:
    struct Site {
        bool isInstruction = false;
        // The `astore` with which a subroutine keeps its return address. The `jsr` has done its work.
        bool keepsReturnAddress = false;
        // For a `jsr`, the variable that will hold its return address, if a `ret` names that.
        VariableSet defines = 0;
        VariableSet live = 0;
    };

    struct Placement {
        u32 start = 0;
        // Before the jump that may follow.
        u32 end = 0;
    };

    void fail(const char* fault) { fault_ = fault_ == nullptr ? fault : fault_; }

    bool spend(size_t steps) {
        if (!budget_.spend(steps)) {
            fail("Subroutines are too complex to inline");
        }
        return fault_ == nullptr;
    }

    [[nodiscard]] bool isInstruction(u32 offset) const { return offset < code_.size() && sites_[offset].isInstruction; }

    [[nodiscard]] VariableSet variableAt(u32 local) const {
        const auto found = std::find(returnVariables_.begin(), returnVariables_.end(), local);
        return found == returnVariables_.end() ? 0 : VariableSet{1} << (found - returnVariables_.begin());
    }

    [[nodiscard]] VariableSet overwrittenBy(const Bytecode& bytecode) const {
        if (!bytecode.isStore() || sites_[bytecode.offset()].keepsReturnAddress) {
            return sites_[bytecode.offset()].defines;
        }
        const bool isWide = slotsOfOperand(bytecode.info().popped[0]) == 2;
        return variableAt(bytecode.local()) | (isWide ? variableAt(bytecode.local() + 1) : 0);
    }

    void findInstructions() {
        u32 end = 0;
        for (const Bytecode& bytecode : Bytecodes(code_)) {
            sites_[bytecode.offset()].isInstruction = true;
            offsets_.push_back(bytecode.offset());
            end = bytecode.nextOffset();
            if (bytecode.flow() == Flow::Resume && variableAt(bytecode.local()) == 0) {
                if (returnVariables_.size() == maxReturnVariables) {
                    return fail("Too many variables hold return addresses");
                }
                returnVariables_.push_back(bytecode.local());
            }
        }
        if (end != code_.size()) {
            fail("Illegal instruction");
        }
        for (const Bytecode& bytecode : Bytecodes(code_)) {
            bytecode.forEachTarget([&](u32 target) {
                if (!isInstruction(target)) {
                    fail("Illegal target of jump or branch");
                }
            });
        }
        for (u32 index = 0; index < method_.handlerCount(); index++) {
            const auto [start, limit, handler, catchType] = method_.handler(index);
            if (!isInstruction(start) || !isInstruction(handler) || (limit != end && !isInstruction(limit))) {
                fail("Illegal exception table range");
            }
        }
    }

    void findSubroutineEntries() {
        for (const Bytecode& call : Bytecodes(code_)) {
            if (call.flow() != Flow::Call) {
                continue;
            }
            Bytecode first(code_, call.branchTarget());
            while (first.length() != 0 && (first.flow() == Flow::Jump || first.opcode() == Opcode::nop) && spend(1)) {
                first = Bytecode(code_, first.flow() == Flow::Jump ? first.branchTarget() : first.nextOffset());
            }
            if (first.length() != 0 && first.isStore() && first.info().popped[0] == 'A') {
                sites_[first.offset()].keepsReturnAddress = true;
                sites_[call.offset()].defines = variableAt(first.local());
                calls_.push_back(call.offset());
            }
        }
    }

    [[nodiscard]] VariableSet liveBefore(const Bytecode& bytecode) {
        VariableSet live = bytecode.fallsThrough() ? sites_[bytecode.nextOffset()].live : 0;
        bytecode.forEachTarget([&](u32 target) { live |= sites_[target].live; });
        if (bytecode.flow() == Flow::Resume) {
            const VariableSet variable = variableAt(bytecode.local());
            live |= variable;
            spend(calls_.size());
            for (const u32 call : calls_) {
                live |= sites_[call].defines == variable ? sites_[Bytecode(code_, call).nextOffset()].live : 0;
            }
        }
        live &= ~overwrittenBy(bytecode);
        forEachHandler(bytecode.offset(), [&](u32 handler) { live |= sites_[handler].live; });
        return live;
    }

    void computeLiveness() {
        for (bool changed = true; changed;) {
            changed = false;
            for (size_t index = offsets_.size(); index-- > 0;) {
                const Bytecode bytecode(code_, offsets_[index]);
                if (!spend(bytecode.length() + returnVariables_.size())) {
                    return;
                }
                const VariableSet live = liveBefore(bytecode);
                changed |= std::exchange(sites_[bytecode.offset()].live, live) != live;
            }
        }
    }

    template <class Visitor>
    void forEachHandler(u32 offset, Visitor visit) {
        spend(method_.handlerCount());
        for (u32 index = 0; index < method_.handlerCount(); index++) {
            const ExceptionTableEntry entry = method_.handler(index);
            if (entry.start <= offset && offset < entry.end) {
                visit(entry.handler);
            }
        }
    }

    static void assign(Context& context, VariableSet variables, u32 returnAddress) {
        for (size_t index = 0; index < context.size(); index++) {
            context[index] = (variables >> index & 1) != 0 ? returnAddress : context[index];
        }
    }

    // The copy of the instruction at `offset` that serves `context`.
    Copy enter(Context context, u32 offset) {
        if (offset == code_.size()) {
            fail("Falling off the end of the code");
        }
        if (!spend(context.size() + 1)) {
            return 0;
        }
        assign(context, ~sites_[offset].live, 0);
        const auto [known, isNewContext] = contextNumbers_.try_emplace(context, static_cast<u32>(contexts_.size()));
        if (isNewContext) {
            contexts_.push_back(context);
        }
        const Copy copy = copyAt(known->second, offset);
        if (copies_.try_emplace(copy).second) {
            pending_.push_back(copy);
            spend(stepsPerCopy);
        }
        if (copies_.size() > maxCodeBytes) {
            fail(tooLarge);
        }
        return copy;
    }

    // Where control goes when `from` completes and passes to `target`.
    Copy successor(Copy from, u32 target) {
        const Bytecode bytecode(code_, offsetOf(from));
        Context context = contexts_[from >> 16];
        assign(context, overwrittenBy(bytecode), bytecode.flow() == Flow::Call ? bytecode.nextOffset() : 0);
        return enter(std::move(context), target);
    }

    // A return address serves once, and only one `ret` may lead to it (JVMS 4.9.2).
    Copy resumption(Copy from) {
        const VariableSet variable = variableAt(Bytecode(code_, offsetOf(from)).local());
        Context context = contexts_[from >> 16];
        const u32 returnAddress = std::exchange(context[std::countr_zero(variable)], 0);
        if (returnAddress == 0) {
            fail("Variable of a ret instruction does not hold a return address");
        }
        if (returners_.try_emplace(returnAddress, offsetOf(from)).first->second != offsetOf(from)) {
            fail("Multiple returns to single jsr");
        }
        return enter(std::move(context), returnAddress);
    }

    void discoverCopies() {
        enter(Context(returnVariables_.size(), 0), 0);
        while (!pending_.empty() && fault_ == nullptr) {
            const Copy copy = pending_.back();
            pending_.pop_back();
            const Bytecode bytecode(code_, offsetOf(copy));
            bytecode.forEachTarget([&](u32 target) { successor(copy, target); });
            if (bytecode.fallsThrough()) {
                successor(copy, bytecode.nextOffset());
            } else if (bytecode.flow() == Flow::Resume) {
                resumption(copy);
            }
            forEachHandler(bytecode.offset(), [&](u32 handler) { enter(contexts_[copy >> 16], handler); });
        }
    }

    // The instructions that can be reached without a call of the subroutine at `entry`, were every other to return.
    std::vector<bool> reachableWithout(u32 entry) {
        std::vector<bool> reached(code_.size() + 1);
        std::vector<u32> pending;
        const auto reach = [&](u32 offset) {
            if (offset < code_.size() && !reached[offset]) {
                reached[offset] = true;
                pending.push_back(offset);
            }
        };
        for (reach(0); !pending.empty() && spend(1);) {
            const Bytecode bytecode(code_, pending.back());
            pending.pop_back();
            spend(bytecode.length());
            if (bytecode.flow() != Flow::Call || bytecode.branchTarget() != entry) {
                bytecode.forEachTarget(reach);
            }
            if (bytecode.fallsThrough() || bytecode.flow() == Flow::Call) {
                reach(bytecode.nextOffset());
            }
            forEachHandler(bytecode.offset(), reach);
        }
        return reached;
    }

    // JVMS 4.9.2. A subroutine that called itself and returned has lost a return address, and has been refused for
    // that.
    void refuseRecursion() {
        std::map<u32, std::set<u32>> callsByEntry;
        for (const auto& [copy, placement] : copies_) {
            const Bytecode call(code_, offsetOf(copy));
            if (call.flow() == Flow::Call && !returners_.contains(call.nextOffset())) {
                callsByEntry[call.branchTarget()].insert(call.offset());
            }
        }
        for (const auto& [entry, calls] : callsByEntry) {
            const std::vector<bool> reached = reachableWithout(entry);
            if (!std::ranges::all_of(calls, [&](u32 call) { return reached[call]; })) {
                return fail("Recursive call to jsr entry");
            }
        }
    }

    void emit(Opcode opcode) { output_.push_back(static_cast<u8>(opcode)); }

    [[nodiscard]] u32 distance(u32 from, Copy to) const { return copies_.find(to)->second.start - from; }

    void emitJump(Copy target) {
        const u32 offset = distance(static_cast<u32>(output_.size()), target);
        emit(wideJumps_ ? Opcode::goto_w : Opcode::goto_);
        (wideJumps_ ? appendBig32 : appendBig16)(output_, offset);
    }

    void emitBranch(Opcode opcode, Copy target) {
        if (!wideJumps_) {
            const u32 offset = distance(static_cast<u32>(output_.size()), target);
            emit(opcode);
            return appendBig16(output_, offset);
        }
        // The opposite test skips itself and a goto_w. Opposites are neighbours in the opcode table.
        const Opcode first = opcode >= Opcode::ifnull ? Opcode::ifnull : Opcode::ifeq;
        emit(first + ((opcode - first) ^ 1));
        appendBig16(output_, 8);
        emitJump(target);
    }

    void emitSwitch(Copy copy, const Bytecode& bytecode) {
        const auto start = static_cast<u32>(output_.size());
        const bool isTable = bytecode.opcode() == Opcode::tableswitch;
        emit(bytecode.opcode());
        output_.resize(alignUp<size_t>(output_.size(), 4));
        appendBig32(output_, distance(start, successor(copy, bytecode.defaultTarget())));
        if (isTable) {
            appendBig32(output_, bytecode.caseKey(0));
        }
        appendBig32(output_, isTable ? bytecode.caseKey(bytecode.caseCount() - 1) : bytecode.caseCount());
        for (u32 index = 0; index < bytecode.caseCount(); index++) {
            if (!isTable) {
                appendBig32(output_, bytecode.caseKey(index));
            }
            appendBig32(output_, distance(start, successor(copy, bytecode.caseTarget(index))));
        }
    }

    void emitInstruction(Copy copy, const Bytecode& bytecode) {
        switch (bytecode.flow()) {
        case Flow::Call: emit(Opcode::aconst_null); [[fallthrough]];
        case Flow::Jump: return emitJump(successor(copy, bytecode.branchTarget()));
        case Flow::Resume: return emitJump(resumption(copy));
        case Flow::Branch: return emitBranch(bytecode.opcode(), successor(copy, bytecode.branchTarget()));
        case Flow::Switch: return emitSwitch(copy, bytecode);
        default: output_.insert(output_.end(), bytecode.bytes().begin(), bytecode.bytes().end());
        }
    }

    // Sizes do not depend on distances, so the first run finds the places and a second gets the jumps right.
    void emitCode() {
        output_.clear();
        for (auto at = copies_.begin(); at != copies_.end() && fault_ == nullptr;) {
            auto& [copy, placement] = *at++;
            const Bytecode bytecode(code_, offsetOf(copy));
            placement.start = static_cast<u32>(output_.size());
            emitInstruction(copy, bytecode);
            placement.end = static_cast<u32>(output_.size());
            if (bytecode.fallsThrough()) {
                const Copy next = successor(copy, bytecode.nextOffset());
                if (at == copies_.end() || at->first != next) {
                    emitJump(next);
                }
            }
            if (output_.size() > maxCodeBytes) {
                fail(tooLarge);
            }
        }
    }

    // The copies of one context lie together and in their old order, so each handler's range stays one range there.
    void appendHandlers(std::vector<u8>& body) {
        std::vector<u8> table;
        for (u32 context = 0; context < contexts_.size(); context++) {
            for (u32 index = 0; index < method_.handlerCount() && spend(stepsPerCopy); index++) {
                const ExceptionTableEntry entry = method_.handler(index);
                const auto first = copies_.lower_bound(copyAt(context, entry.start));
                const auto limit = copies_.lower_bound(copyAt(context, entry.end));
                if (first != limit) {
                    appendBig16(table, first->second.start);
                    appendBig16(table, std::prev(limit)->second.end);
                    appendBig16(table, distance(0, enter(contexts_[context], entry.handler)));
                    appendBig16(table, entry.catchType);
                }
            }
        }
        if (table.size() / 8 > UINT16_MAX) {
            fail(tooLarge);
        }
        appendBig16(body, static_cast<u32>(table.size() / 8));
        body.insert(body.end(), table.begin(), table.end());
    }

    void appendLineNumbers(std::vector<u8>& body) {
        std::vector<u16> lines(code_.size());
        u16 nameIndex = 0;
        for (Attributes rest = method_.codeAttributes; const auto attribute = rest.takeFirst();) {
            if (pool_.utf8(attribute->nameIndex) != "LineNumberTable") {
                continue;
            }
            nameIndex = attribute->nameIndex;
            for (size_t at = 2; at + 4 <= attribute->body.size(); at += 4) {
                if (const u16 start = loadBig16(&attribute->body[at]); start < lines.size()) {
                    lines[start] = loadBig16(&attribute->body[at + 2]);
                }
            }
        }
        appendBig16(body, nameIndex == 0 ? 0 : 1);
        if (nameIndex == 0) {
            return;
        }
        for (size_t offset = 1; offset < lines.size(); offset++) {
            lines[offset] = lines[offset] == 0 ? lines[offset - 1] : lines[offset];
        }
        std::vector<u8> table;
        u16 line = 0;
        for (const auto& [copy, placement] : copies_) {
            if (std::exchange(line, lines[offsetOf(copy)]) != lines[offsetOf(copy)]) {
                appendBig16(table, placement.start);
                appendBig16(table, line);
            }
        }
        appendBig16(body, nameIndex);
        appendBig32(body, static_cast<u32>(2 + table.size()));
        appendBig16(body, static_cast<u32>(table.size() / 4));
        body.insert(body.end(), table.begin(), table.end());
    }

    std::vector<u8> write() {
        emitCode();
        if (output_.size() > INT16_MAX) {
            wideJumps_ = true;
            emitCode();
        }
        emitCode();
        std::vector<u8> body;
        appendBig16(body, method_.maxStack);
        appendBig16(body, method_.maxLocals);
        appendBig32(body, static_cast<u32>(output_.size()));
        body.insert(body.end(), output_.begin(), output_.end());
        appendHandlers(body);
        appendLineNumbers(body);
        return body;
    }

    const ConstantPool& pool_;
    const MethodInfo& method_;
    Bytes code_;
    WorkBudget& budget_;
    const char* fault_ = nullptr;

    std::vector<Site> sites_;
    std::vector<u32> offsets_;
    std::vector<u32> calls_;
    std::vector<u32> returnVariables_;

    std::vector<Context> contexts_;
    std::map<Context, u32> contextNumbers_;
    std::map<Copy, Placement> copies_;
    std::vector<Copy> pending_;
    // By return address, the offset of its `ret`.
    std::map<u32, u32> returners_;

    std::vector<u8> output_;
    bool wideJumps_ = false;
};

} // namespace

std::expected<std::vector<u8>, const char*> inlineSubroutines(const ConstantPool& pool, const MethodInfo& method,
                                                              WorkBudget& budget) {
    return Inliner(pool, method, budget).run();
}

} // namespace rebrew
