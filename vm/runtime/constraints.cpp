#include "runtime/constraints.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "runtime/access.h"
#include "runtime/exceptions.h"
#include "runtime/resolution.h"
#include "runtime/vm.h"

namespace rebrew {

// The loaders that must agree on one name.
struct LoaderConstraint {
    std::unordered_set<Loader*> loaders;
    // Whose class they mean, once that is settled. It is one of `loaders`.
    Loader* definer = nullptr;
};

namespace {

// The bootstrap loader loads its classes unannounced, so one that it may yet load counts as loaded.
Loader* definerOf(Loader& loader, std::string_view name) {
    if (const Class* type = loader.find(name)) {
        return type->loader;
    }
    if (const auto known = loader.constraints.find(name); known != loader.constraints.end()) {
        return known->second->definer;
    }
    Loader& boot = vm.bootLoader();
    const auto package = boot.packages.find(packageNameOf(name));
    return loader.builtIn && package != boot.packages.end() && package->second.module->isNamed() ? &boot : nullptr;
}

std::shared_ptr<LoaderConstraint> constraintOn(Loader& loader, std::string_view name) {
    std::shared_ptr<LoaderConstraint>& constraint = loader.constraints[std::string(name)];
    if (constraint == nullptr) {
        constraint = std::make_shared<LoaderConstraint>();
        constraint->loaders.insert(&loader);
    }
    return constraint;
}

// `definer` is what both already allow, or null if neither is settled.
void unite(Loader& first, Loader& second, std::string_view name, Loader* definer) {
    std::shared_ptr<LoaderConstraint> larger = constraintOn(first, name);
    std::shared_ptr<LoaderConstraint> smaller = constraintOn(second, name);
    if (larger->loaders.size() < smaller->loaders.size()) {
        larger.swap(smaller);
    }
    larger->definer = definer;
    if (larger != smaller) {
        for (Loader* loader : smaller->loaders) {
            larger->loaders.insert(loader);
            loader->constraints.find(name)->second = larger;
        }
    }
}

// False if the two already disagree.
bool constrainName(Loader& first, Loader& second, std::string_view name) {
    Loader* left = definerOf(first, name);
    Loader* right = definerOf(second, name);
    if (left != nullptr && right != nullptr && left != right) {
        return false;
    }
    if (first.find(name) != nullptr && second.find(name) != nullptr) {
        return true;
    }
    Loader* definer = left != nullptr ? left : right;
    unite(first, second, name, definer);
    if (definer != nullptr) {
        unite(first, *definer, name, definer);
    }
    return true;
}

// Visits the classes that a descriptor mentions, until `visit` returns true, and gives that name or an empty one.
// Only the built-in loaders define those in `java`, so all loaders agree on them.
template <class Visit>
std::string_view findClassName(std::string_view descriptor, Visit visit) {
    for (size_t start = 0; (start = descriptor.find('L', start)) != std::string_view::npos;) {
        const std::string_view name = classNameOfDescriptor(firstDescriptor(descriptor.substr(start)));
        if (!name.starts_with("java/") && visit(name)) {
            return name;
        }
        start += name.size() + 2;
    }
    return {};
}

// The type, perhaps an array of the class, as the descriptor has it around `name`.
std::string_view withDimensions(std::string_view descriptor, std::string_view name) {
    const size_t letter = name.data() - descriptor.data() - 1;
    const size_t start = letter == 0 ? 0 : descriptor.find_last_not_of('[', letter - 1) + 1;
    return start == letter ? name : descriptor.substr(start, letter - start + name.size() + 2);
}

// `describe(type)` words the violation, which HotSpot does differently for each kind of use.
template <class Describe>
Result<> constrain(Thread& thread, Class* first, Class* second, const Member& member, Describe describe) {
    if (first->loader == second->loader) {
        return {};
    }
    const std::string_view violated = findClassName(member.descriptor, [&](std::string_view name) {
        return !constrainName(*first->loader, *second->loader, name);
    });
    if (violated.empty()) {
        return {};
    }
    return thread.raise(errors::Linkage, concat("loader constraint violation",
                                                describe(dotted(withDimensions(member.descriptor, violated))), " (",
                                                describeLineage(first->name, moduleOf(first)), "; ",
                                                describeLineage(second->name, moduleOf(second)), ')'));
}

std::string describeLoader(const Class* type, std::string_view role) {
    return concat("the class loader ", type->loader->describe(), role, type->externalName());
}

std::string describeDisagreement(std::string_view type) {
    return concat(" have different Class objects for the type ", type, " used in the signature");
}

bool mayNeedConstraints(const Method& method) {
    return !method.is(access::Static | access::Private) && !method.isConstructor() &&
           !findClassName(method.descriptor, [](std::string_view /*name*/) { return true; }).empty();
}

Result<> constrainOverride(Thread& thread, const Method& method) {
    Class* type = method.holder;
    for (Class* super = type->super; super != nullptr; super = super->super) {
        const Method* inherited = super->findMethod(method.name, method.descriptor);
        if (inherited != nullptr && !inherited->is(access::Static | access::Private) &&
            (inherited->is(access::Public | access::Protected) || super->package == type->package)) {
            TRY(constrain(thread, type, super, method, [&](std::string_view violated) {
                return concat(" for class ", type->externalName(), ": when selecting overriding method '",
                              method.describe(), "' ", describeLoader(type, " of the selected method's type "),
                              ", and ", describeLoader(super, " for its super type "), describeDisagreement(violated));
            }));
        }
    }
    return {};
}

bool hasSupertypeFromElsewhere(const Class& type) {
    for (const Class* super = type.super; super != nullptr; super = super->super) {
        if (super->loader != type.loader && super != vm.objectClass) {
            return true;
        }
    }
    return std::ranges::any_of(type.allInterfaces, [&](const Class* other) { return other->loader != type.loader; });
}

} // namespace

Result<> constrainUse(Thread& thread, Class* from, const Member& member) {
    Class* holder = member.holder;
    return constrain(thread, from, holder, member, [&](std::string_view violated) {
        const std::string user = describeLoader(from, " of the current class, ");
        if (member.descriptor.starts_with('(')) {
            return concat(": when resolving ", holder->isInterface() ? "interface " : "", "method '",
                          describeMethod(holder->externalName(), member.name, member.descriptor), "' ", user, ", and ",
                          describeLoader(holder, " for the method's defining class, "), ',',
                          describeDisagreement(violated));
        }
        return concat(": when resolving field \"", member.name, "\" of type ", violated, ", ", user, ", and ",
                      describeLoader(holder, " for the field's defining class, "),
                      ", have different Class objects for type ", violated);
    });
}

Result<> constrainOverrides(Thread& thread, Class* type) {
    if (type->isInterface() || !hasSupertypeFromElsewhere(*type)) {
        return {};
    }
    for (const Method& method : type->methods) {
        if (mayNeedConstraints(method)) {
            TRY(constrainOverride(thread, method));
        }
    }
    for (Class* interface : type->allInterfaces) {
        for (const Method& method : interface->methods) {
            const Method* selected =
                mayNeedConstraints(method) ? findImplementation(type, {method.name, method.descriptor}) : nullptr;
            if (selected != nullptr) {
                TRY(constrain(thread, interface, selected->holder, method, [&](std::string_view violated) {
                    return concat(" in interface itable initialization for class ", type->externalName(),
                                  ": when selecting method '", method.describe(), "' ",
                                  describeLoader(interface, " for super interface "), ", and ",
                                  describeLoader(selected->holder, " of the selected method's class, "),
                                  describeDisagreement(violated));
                }));
            }
        }
    }
    return {};
}

Result<> satisfyConstraint(Thread& thread, Loader& loader, std::string_view name, Loader& definer) {
    const auto known = loader.constraints.find(name);
    if (known == loader.constraints.end()) {
        return {};
    }
    if (Loader* settled = known->second->definer; settled != nullptr && settled != &definer) {
        return thread.raise(errors::Linkage,
                            concat("loader constraint violation: loader ", loader.describe(), " wants to load class ",
                                   dotted(name), ". A different class with the same name was previously loaded by ",
                                   settled->describe(), ". (",
                                   describeLineage(name, *settled->package(packageNameOf(name)).module), ')'));
    }
    unite(loader, definer, name, &definer);
    return {};
}

void leaveConstraints(Loader& loader) {
    for (const auto& [name, constraint] : loader.constraints) {
        constraint->loaders.erase(&loader);
        constraint->definer = constraint->definer == &loader ? nullptr : constraint->definer;
    }
}

} // namespace rebrew
