#include "runtime/snapshot.h"

#include <algorithm>
#include <unordered_set>

#include "library/class_library.h"
#include "runtime/linking.h"
#include "runtime/loading.h"
#include "runtime/resolution.h"
#include "runtime/roots.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

// Only linked instructions count on these, and resolving them again gives the same.
void forgetResolvedConstants(Class& type) {
    for (u32 index = 1; index < type.resolved.size(); index++) {
        const ConstantTag tag = type.pool().tag(index);
        if (tag == ConstantTag::String && type.resolved[index] != nullptr) {
            *static_cast<Ref<>*>(type.resolved[index]) = nullptr;
        }
        if (tag >= ConstantTag::Class && tag <= ConstantTag::InterfaceMethodref) {
            type.resolved[index] = nullptr;
        }
    }
}

// Linking such a site again would make a new class.
bool hasLinkedDynamicSite(const Method& method) {
    return method.code != nullptr && std::ranges::any_of(method.code->instructions, [&](const Instruction& call) {
               const Op op = method.code->origins[method.code->indexOf(&call)].op;
               return (op == Op::InvokeDynamic || call.op == Op::InvokeHandle) && call.op != Op::Link;
           });
}

// The register form is a fifth of a snapshot, and decoding it again takes less time than downloading it.
void forgetDecodedMethods() {
    std::unordered_set<const Method*> running;
    for (const auto& thread : vm.scheduler.threads) {
        walkStack(thread->top, [&](Activation activation) {
            running.insert(activation.method);
            return true;
        });
    }
    for (Class* type : vm.bootLoader().group.classes) {
        bool keepsCode = false;
        for (Method& method : type->methods) {
            if (running.contains(&method) || hasLinkedDynamicSite(method)) {
                keepsCode = true;
            } else {
                method.code.reset();
                method.entry = nullptr;
                method.frameBytes = 0;
                method.countdown = 0;
            }
        }
        // The VM's own hidden classes are given their members, and could not look them up.
        if (!keepsCode && !type->hidden) {
            forgetResolvedConstants(*type);
        }
    }
}

} // namespace

[[clang::no_destroy]] Snapshot snapshot;

void Snapshot::preload(std::string_view name) const {
    linkPrivilegedClass(findBootClass(*resumption.first(), name).take());
}

void Snapshot::freeze(bool packsClasses) {
    forgetDecodedMethods();
    MachineRoots roots;
    heap.collectFully(roots, false);
    heap.close();
    selectionCache = {};
    vm.scheduler.longestPauseMillis = 0;
    vm.library->close();
    if (packsClasses) {
        packed_.pack(vm.bootLoader().group.classes);
    }
}

void Snapshot::resume() {
    packed_.unpack();
    Scheduler::setStackSize(*resumption.first(), 0);
    point = Point::None;
    resumption.wakeAll();
    if (heap.clearedReferences != nullptr) {
        vm.scheduler.referenceHandlers.wakeAll();
    }
}

} // namespace rebrew
