#include "runtime/roots.h"

#include <algorithm>

#include "runtime/compiler.h"
#include "runtime/monitors.h"
#include "runtime/resolution.h"
#include "runtime/strings.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

void visitAnchor(Object* anchor, RootVisitor& visitor) { visitor.visit(anchor); }

void visitFrames(Thread& thread, RootSet::Walk walk, RootVisitor& visitor) {
    constexpr u32 ageMask = 3 * Frame::ageUnit;
    FramePhase phase = FramePhase::Before;
    for (Frame* frame = thread.top; frame != nullptr; frame = frame->caller()) {
        const Code& code = *frame->method->code;
        for (const SlotOffset offset : code.referenceSlots(code.indexOf(frame->pc), phase)) {
            visitor.visit(frame->slots()[offset / sizeof(Slot)]);
        }
        if (walk == RootSet::Walk::Mark) {
            visitAnchor(frame->method->holder->anchor, visitor);
        }
        if (frame->isFirst()) {
            return;
        }
        // Callers cannot change while this frame lasts, and after two collections all that they hold is old.
        if (walk == RootSet::Walk::Young) {
            if ((frame->link & ageMask) == 2 * Frame::ageUnit) {
                return;
            }
            frame->link += Frame::ageUnit;
        }
        phase = frame->resume() == Resume::Retry ? FramePhase::Before : FramePhase::InCall;
    }
}

template <class IsDying>
void forgetProfiles(Code& code, IsDying isDying) {
    for (Instruction& instruction : code.instructions) {
        const Op op = code.origins[code.indexOf(&instruction)].op;
        if ((op == Op::CheckCast || op == Op::InstanceOf) && isDying(instruction.type.seen)) {
            instruction.type.seen = nullptr;
        } else if (op >= Op::InvokeStatic && op <= Op::InvokeObjectConstructor) {
            for (CallSite::Receiver& receiver : instruction.call->receivers) {
                if (isDying(receiver.type)) {
                    instruction.call->otherReceivers += receiver.count;
                    receiver = {};
                }
            }
        }
    }
}

// Profiles, caches and subtype lists name classes without keeping them loaded.
template <class IsDying>
void forgetClasses(const ClassGroup& group, IsDying isDying) {
    for (Class* type : group.classes) {
        std::erase_if(type->subtypes, isDying);
        for (Method& method : type->methods) {
            if (method.code != nullptr) {
                forgetProfiles(*method.code, isDying);
            }
        }
    }
}

void unloadClasses(const RootVisitor& visitor) {
    const auto isUnreached = [&](ClassGroup& group) { return !visitor.reached(group.anchor()); };
    std::vector<ClassGroup*> dying;
    std::vector<ClassGroup*> living;
    const auto sort = [&](ClassGroup& group) { (isUnreached(group) ? dying : living).push_back(&group); };
    std::ranges::for_each(vm.loaders, [&](auto& loader) { sort(loader->group); });
    std::ranges::for_each(vm.hiddenGroups, [&](auto& group) { sort(*group); });
    if (dying.empty()) {
        return;
    }
    if (vm.compiler != nullptr) {
        vm.compiler->classesUnloading(dying);
    }
    for (const ClassGroup* group : living) {
        forgetClasses(*group, [&](const Class* type) { return type != nullptr && !visitor.reached(type->anchor); });
    }
    selectionCache = {};
    std::erase_if(vm.hiddenGroups, [&](auto& group) { return isUnreached(*group); });
    std::erase_if(vm.loaders, [&](auto& loader) { return isUnreached(loader->group); });
}

} // namespace

void MachineRoots::visitRoots(Walk walk, RootVisitor& visitor) {
    for (const auto& thread : vm.scheduler.threads) {
        for (Object** root : {&thread->object, &thread->exception, &thread->pendingStop, &thread->loadFailure}) {
            visitor.visit(*root);
        }
        visitFrames(*thread, walk, visitor);
    }
    visitMonitors(visitor);
    visitInternedStrings(walk, visitor);
    if (walk == Walk::Mark) {
        for (const auto& loader : vm.loaders) {
            visitAnchor(loader->builtIn ? loader->group.anchor() : nullptr, visitor);
        }
    }
}

void MachineRoots::dropUnreached(const RootVisitor& visitor) {
    dropUnreachedStrings(visitor);
    unloadClasses(visitor);
}

} // namespace rebrew
