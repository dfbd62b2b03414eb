#include "runtime/access.h"

#include <algorithm>

#include "runtime/exceptions.h"
#include "runtime/resolution.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

bool reads(const Module& from, const Module& to) {
    return !from.isNamed() || &to == vm.javaBase || from.reads.contains(to.id) ||
           (from.readsAllUnnamed && !to.isNamed());
}

bool isExportedTo(const Package& package, const Module& to) {
    return !package.module->isNamed() || package.module->open || package.exportedToAll ||
           package.exportedTo.contains(to.id) || (package.exportedToUnnamed && !to.isNamed());
}

std::string describeModule(const Module& module) {
    return module.isNamed() ? "module " + module.name : "unnamed module";
}

std::string describeOrigin(Class* type) {
    return concat(describeModule(moduleOf(type)), " of loader ", type->loader->describe());
}

} // namespace

bool isReflectionAccessor(const Class* type) {
    for (; type != nullptr; type = type->super) {
        if (type->loader->isBootstrap() && type->name == "jdk/internal/reflect/MagicAccessorImpl") {
            return true;
        }
    }
    return false;
}

bool canAccessClass(Class* from, Class* type) {
    const Class* element = type->elementClass();
    if (element->isPrimitive() || element->package == from->package) {
        return true;
    }
    const Module& module = *from->package->module;
    const Module& target = *element->package->module;
    // The library's own classes were checked by the compiler that built them.
    const bool open =
        from->privileged || &module == &target || (reads(module, target) && isExportedTo(*element->package, module));
    return (element->is(access::Public) && open) || isReflectionAccessor(from);
}

Result<> checkClassAccess(Thread& thread, Class* from, Class* type) {
    if (canAccessClass(from, type)) {
        return {};
    }
    Class* element = type->elementClass();
    if (!element->is(access::Public)) {
        return thread.raise(errors::IllegalAccess,
                            concat("failed to access class ", element->externalName(), " from class ",
                                   from->externalName(), " (", describeOrigins(element, from), ")"));
    }
    const std::string source = describeModule(moduleOf(from));
    const std::string target = describeModule(moduleOf(element));
    const std::string reason = reads(moduleOf(from), moduleOf(element))
                                   ? concat(target, " does not export ", dotted(element->package->name), " to ", source)
                                   : concat(source, " does not read ", target);
    return thread.raise(errors::IllegalAccess,
                        concat("class ", from->externalName(), " (in ", source, ") cannot access class ",
                               element->externalName(), " (in ", target, ") because ", reason));
}

Result<bool> canAccessMember(Thread& thread, Class* from, Class* named, const Member& member) {
    Class* holder = member.holder;
    if (member.is(access::Public) || holder == from || (named->isArray() && member.name == "clone")) {
        return true;
    }
    if (member.is(access::Private)) {
        return (holder->package == from->package && TRY(nestHostOf(thread, from)) == TRY(nestHostOf(thread, holder))) ||
               isReflectionAccessor(from);
    }
    if (holder->package == from->package) {
        return true;
    }
    if (member.is(access::Protected) && !from->isInterface() && from->isSubtypeOf(holder) &&
        (member.isStatic() || named->isSubtypeOf(from) || from->isSubtypeOf(named))) {
        return true;
    }
    return isReflectionAccessor(from);
}

Result<Class*> nestHostOf(Thread& thread, Class* type) {
    if (type->nestHost != nullptr) {
        return type->nestHost;
    }
    Class* host = type;
    if (type->file != nullptr && type->file->nestHostIndex != 0) {
        Result<Class*> claimed = resolveClass(thread, type, type->file->nestHostIndex);
        if (claimed.completed()) {
            Class* candidate = claimed.take();
            const auto names = [&](u16 index) { return candidate->pool().text(index) == type->name; };
            if (candidate->package == type->package && std::ranges::any_of(candidate->file->nestMemberIndexes, names)) {
                host = candidate;
            }
        } else if (thread.exception == nullptr || isPending(thread, "java/lang/VirtualMachineError")) {
            return Abrupt{};
        }
        thread.exception = nullptr;
    }
    type->nestHost = host;
    return host;
}

std::string describeOrigins(Class* first, Class* second) {
    if (first == second) {
        return concat(first->externalName(), " is in ", describeOrigin(first));
    }
    if (&moduleOf(first) == &moduleOf(second)) {
        return concat(first->externalName(), " and ", second->externalName(), " are in ", describeOrigin(first));
    }
    return concat(describeOrigins(first, first), "; ", describeOrigins(second, second));
}

} // namespace rebrew
