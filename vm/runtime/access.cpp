#include "runtime/access.h"

#include <algorithm>
#include <charconv>

#include "runtime/exceptions.h"
#include "runtime/java_members.h"
#include "runtime/monitors.h"
#include "runtime/resolution.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

constinit JavaField<Ref<>> parentLoader{"java/lang/ClassLoader", "parent"};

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

std::string identifyModule(const Module& module) {
    if (module.isNamed()) {
        return describeModule(module);
    }
    char digits[8];
    const char* end = std::to_chars(std::begin(digits), std::end(digits), identityHash(*module.object), 16).ptr;
    return concat("unnamed module @0x", std::string_view(digits, end - digits));
}

std::string describeOrigin(Class* type) {
    return concat(describeModule(moduleOf(type)), " of loader ", type->loader->describe());
}

// Empty unless `nestHostOf` has turned down the class's claim.
std::string describeNestFault(Class* type) {
    const u16 index = type->file->nestHostIndex;
    if (index == 0 || type->hidden || type->nestHost != type) {
        return {};
    }
    if (const auto* host = static_cast<Class*>(type->resolved[index])) {
        return concat("Type ", type->externalName(), " (loader: ", type->loader->describe(),
                      ") is not a nest member of type ", host->externalName(), " (loader: ", host->loader->describe(),
                      "): ",
                      host->package == type->package ? "current type is not listed as a nest member"
                                                     : "types are in different packages");
    }
    std::string text =
        concat("Nest host resolution of ", type->externalName(), " with host ", type->pool().text(index), " failed");
    if (const auto failure = type->failures.find(index); failure != type->failures.end()) {
        Object* error = *failure->second;
        text += concat(": ", error->type()->externalName(),
                       messageOf(error) != nullptr ? ": " + toUtf8(messageOf(error)) : "");
    }
    return text;
}

} // namespace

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
    return element->is(access::Public) && open;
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
    return thread.raise(errors::IllegalAccess, describeModuleRefusal(from, element));
}

std::string describeModuleRefusal(Class* from, Class* type) {
    const std::string source = identifyModule(moduleOf(from));
    const std::string target = identifyModule(moduleOf(type));
    const std::string reason = reads(moduleOf(from), moduleOf(type))
                                   ? concat(target, " does not export ", dotted(type->package->name), " to ", source)
                                   : concat(source, " does not read ", target);
    return concat("class ", from->externalName(), " (in ", source, ") cannot access class ", type->externalName(),
                  " (in ", target, ") because ", reason);
}

Result<bool> canAccessMember(Thread& thread, Class* from, Class* named, const Member& member) {
    Class* holder = member.holder;
    if (member.is(access::Public) || holder == from || (named->isArray() && member.name == "clone")) {
        return true;
    }
    if (member.is(access::Private)) {
        const Class* host = TRY(nestHostOf(thread, from));
        return host == TRY(nestHostOf(thread, holder));
    }
    if (holder->package == from->package) {
        return true;
    }
    return member.is(access::Protected) && !from->isInterface() && from->isSubtypeOf(holder) &&
           (member.isStatic() || named->isSubtypeOf(from) || from->isSubtypeOf(named));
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

std::string describeNestFaults(Class* from, const Member& member) {
    const std::string first = describeNestFault(from);
    const std::string second = describeNestFault(member.holder);
    if (!member.is(access::Private) || (first.empty() && second.empty())) {
        return {};
    }
    return concat(", (", first, first.empty() || second.empty() ? "" : ", ", second, ')');
}

std::string describeLineage(std::string_view className, const Module& module) {
    const Loader& loader = *module.loader;
    return concat(dotted(className), " is in ", describeModule(module), " of loader ", loader.describe(),
                  loader.builtIn ? "" : ", parent loader " + Loader::of(parentLoader(loader.object())).describe());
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
