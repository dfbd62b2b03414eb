#include "runtime/class.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "runtime/allocation.h"
#include "runtime/java_members.h"

namespace rebrew {
namespace {

constexpr std::string_view classClassName = "java/lang/Class";
constinit JavaField<Class*> mirrorClass{classClassName, "vm$class"};
constinit JavaField<Ref<>> mirrorAnchor{classClassName, "vm$anchor"};
constinit JavaField<Ref<>> mirrorDomain{classClassName, "vm$protectionDomain"};
constinit JavaField<Ref<>> mirrorLoader{classClassName, "classLoader"};
constinit JavaField<Ref<>> mirrorModule{classClassName, "module"};
constinit JavaField<Ref<>> mirrorComponent{classClassName, "componentType"};

template <class M>
M* findMember(std::vector<M>& members, std::string_view name, std::string_view descriptor) {
    for (M& member : members) {
        if (member.name == name && member.descriptor == descriptor) {
            return &member;
        }
    }
    return nullptr;
}

} // namespace

bool Member::isInjected() const { return holder->privileged && name.starts_with("vm$"); }

std::string describeMethod(std::string_view className, std::string_view name, std::string_view descriptor) {
    return concat(sourceTypeName(returnDescriptor(descriptor)), ' ', className, '.', name, '(',
                  sourceParameterList(descriptor), ')');
}

std::string Method::describe() const { return describeMethod(holder->externalName(), name, descriptor); }

Field* Class::findField(std::string_view fieldName, std::string_view descriptor) {
    return findMember(fields, fieldName, descriptor);
}

Method* Class::findMethod(std::string_view methodName, std::string_view descriptor) {
    return findMember(methods, methodName, descriptor);
}

bool Class::searchSupertypes(const Class* other) {
    bool found = false;
    if (other->isArray()) {
        found = form == Form::ReferenceArray && component->isSubtypeOf(other->component);
    } else if (other->isInterface()) {
        found = std::ranges::contains(allInterfaces, other);
    } else {
        for (const Class* ancestor = super; ancestor != nullptr && !found; ancestor = ancestor->super) {
            found = ancestor == other;
        }
    }
    if (found) {
        lastSupertype = other;
    }
    return found;
}

Class* Class::elementClass() {
    Class* element = this;
    while (element->isArray()) {
        element = element->component;
    }
    return element;
}

std::string Class::externalName() const {
    std::string external = dotted(name);
    if (const_cast<Class*>(this)->elementClass()->hidden) {
        external[external.rfind('+')] = '/';
    }
    return external;
}

std::string Class::sourceName() const { return isArray() ? component->sourceName() + "[]" : externalName(); }

std::string Class::descriptor() const {
    if (isPrimitive()) {
        return {descriptorOf(basicType)};
    }
    return isArray() ? name : concat('L', name, ';');
}

Object* Class::protectionDomain() const { return mirrorRoot != nullptr ? mirrorDomain(*mirrorRoot).get() : nullptr; }

Class* Class::ofMirror(Object* mirror) { return mirror != nullptr ? mirrorClass(mirror) : nullptr; }

Object* Class::createMirror() {
    Object* object = allocateObject(vm.classClass);
    mirrorRoot = group->newRoot(object);
    mirrorClass(object) = this;
    mirrorAnchor(object) = anchor;
    mirrorLoader(object) = loader->object();
    mirrorModule(object) = *moduleOf(this).object;
    if (isArray()) {
        mirrorComponent(object) = component->mirror();
        mirrorDomain(object) = component->protectionDomain();
    }
    return object;
}

} // namespace rebrew
