#include "runtime/hierarchy.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "runtime/access.h"
#include "runtime/constraints.h"
#include "runtime/exceptions.h"
#include "runtime/loader.h"

namespace rebrew {

Result<> checkSupertype(Thread& thread, Class& candidate, Class* type, bool asInterface) {
    const std::string name = dotted(candidate.name);
    if (type->isInterface() && !asInterface) {
        return thread.raise(errors::IncompatibleClassChange,
                            concat("class ", name, " has interface ", type->externalName(), " as super class"));
    }
    if (!type->isInterface() && asInterface) {
        return thread.raise(errors::IncompatibleClassChange,
                            concat("class ", name, " can not implement ", type->externalName(),
                                   ", because it is not an interface (", describeOrigins(type, type), ")"));
    }
    if (type->is(access::Final)) {
        return thread.raise(errors::IncompatibleClassChange,
                            concat("class ", name, " cannot inherit from final class ", type->externalName()));
    }
    if (const auto& permitted = type->file->permittedSubclassIndexes) {
        const bool listed =
            std::ranges::any_of(*permitted, [&](u16 index) { return type->pool().text(index) == candidate.name; });
        const bool nearby = candidate.package->module == type->package->module &&
                            (candidate.is(access::Public) || candidate.package == type->package);
        if (!listed || !nearby) {
            const char* relation = " cannot inherit from sealed class ";
            if (asInterface) {
                relation = candidate.isInterface() ? " cannot extend sealed interface "
                                                   : " cannot implement sealed interface ";
            }
            return thread.raise(errors::IncompatibleClassChange,
                                concat("class ", name, relation, type->externalName()));
        }
    }
    if (!candidate.privileged && !canAccessClass(&candidate, type)) {
        if (type->is(access::Public)) {
            return thread.raise(errors::IllegalAccess,
                                concat(asInterface ? "superinterface" : "superclass access",
                                       " check failed: ", describeModuleRefusal(&candidate, type)));
        }
        const char* relation = asInterface                  ? "superinterface "
                               : type->is(access::Abstract) ? "abstract superclass "
                                                            : "superclass ";
        return thread.raise(errors::IllegalAccess,
                            concat("class ", name, " cannot access its ", relation, type->externalName(), " (",
                                   describeOrigins(&candidate, type), ")"));
    }
    return {};
}

Result<> checkFinalMethods(Thread& thread, const Class& candidate, const ClassFile& file, Class* super) {
    for (const MethodInfo& method : file.methods) {
        if ((method.accessFlags & (access::Static | access::Private)) != 0 || method.name[0] == '<') {
            continue;
        }
        for (Class* ancestor = super; ancestor != nullptr; ancestor = ancestor->super) {
            const Method* inherited = ancestor->findMethod(method.name, method.descriptor);
            if (inherited != nullptr && inherited->is(access::Final) &&
                !inherited->is(access::Static | access::Private) &&
                (inherited->is(access::Public | access::Protected) || ancestor->package == candidate.package)) {
                return thread.raise(errors::IncompatibleClassChange,
                                    concat("class ", dotted(candidate.name), " overrides final method ",
                                           ancestor->externalName(), '.', method.name, method.descriptor));
            }
        }
    }
    return {};
}

Result<> checkHierarchySize(Thread& thread, const Class& candidate, Class* super, std::span<Class* const> interfaces) {
    constexpr size_t mostSupertypes = 2000;
    size_t count = std::max(super->allInterfaces.size(), interfaces.size());
    for (const Class* interface : interfaces) {
        count = std::max(count, interface->allInterfaces.size() + 1);
    }
    for (const Class* ancestor = super; ancestor != nullptr; ancestor = ancestor->super) {
        count++;
    }
    if (count > mostSupertypes) {
        return thread.raise("java/lang/StackOverflowError",
                            concat("class ", dotted(candidate.name), " has over ", mostSupertypes, " supertypes"));
    }
    return {};
}

const char* kindOfClass(const Class* type) {
    if (type->isInterface()) {
        return "interface";
    }
    return type->is(access::Abstract) ? "abstract class" : "class";
}

} // namespace rebrew
