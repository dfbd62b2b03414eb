// The natives that ask who is on the stack, for AccessController, SecurityManager and serialization.
#include <algorithm>

#include "natives/native.h"

namespace rebrew {
namespace {

constexpr std::string_view controllerName = "java/security/AccessController";
constexpr std::string_view contextName = "java/security/AccessControlContext";
constinit JavaClass controllerClass{controllerName};
constinit JavaClass contextClass{contextName};
constinit JavaClass domainClass{"java/security/ProtectionDomain"};
constinit JavaField<Ref<>> contextDomains{contextName, "context"};
constinit JavaField<Ref<>> contextPrivileged{contextName, "privilegedContext"};
constinit JavaField<jboolean> contextIsPrivileged{contextName, "isPrivileged"};
constinit JavaField<jboolean> contextIsAuthorized{contextName, "isAuthorized"};
constinit JavaField<Ref<>> inheritedContext{"java/lang/Thread", "inheritedAccessControlContext"};
constinit JavaField<Ref<>> threadCall{"java/lang/Thread", "vm$privilegedCall"};
constexpr std::string_view callName = "java/security/PrivilegedCall";
constinit JavaClass callClass{callName};
constinit JavaField<Ref<>> callContext{callName, "context"};
constinit JavaField<Ref<>> callCaller{callName, "caller"};

Object* privilegedCall(Thread& thread) {
    Ref<>& call = threadCall(thread.object);
    if (call == nullptr) {
        call = allocateObject(callClass);
    }
    return call;
}

Object* getProtectionDomain(Class* caller) { return caller->protectionDomain(); }
Object* getInheritedContext(Thread& thread) { return inheritedContext(thread.object); }

// Null when only privileged system code is on the stack.
Object* getStackContext(Thread& thread) {
    std::vector<Object*> domains;
    bool isPrivileged = false;
    walkAndCharge(thread, [&](Activation activation) {
        const Method& method = *activation.method;
        isPrivileged = method.holder == controllerClass.get() && method.name == "executePrivileged";
        const Class* type = isPrivileged ? Class::ofMirror(callCaller(privilegedCall(thread))) : method.holder;
        Object* domain = type != nullptr ? type->protectionDomain() : nullptr;
        if (domain != nullptr && !std::ranges::contains(domains, domain)) {
            domains.push_back(domain);
        }
        return !isPrivileged;
    });
    Object* granted = isPrivileged ? callContext(privilegedCall(thread)).get() : nullptr;
    if (domains.empty() && isPrivileged && granted == nullptr) {
        return nullptr;
    }
    Object* context = allocateObject(contextClass);
    contextDomains(context) = domains.empty() ? nullptr : allocateObjectArray(domainClass, domains, std::identity{});
    contextPrivileged(context) = granted;
    contextIsPrivileged(context) = isPrivileged;
    contextIsAuthorized(context) = true;
    return context;
}

ObjectArray* getClassContext(Thread& thread, Object* /*self*/) {
    std::vector<Class*> classes;
    walkAndCharge(thread, [&](Activation activation) {
        if (!activation.method->is(access::Native) && !isCallPlumbing(*activation.method) &&
            !activation.method->isInjected()) {
            classes.push_back(activation.method->holder);
        }
        return true;
    });
    return allocateObjectArray(vm.classClass, classes, [](Class* type) { return type->mirror(); });
}

Object* latestUserDefinedLoader(Thread& thread) {
    Object* found = nullptr;
    walkAndCharge(thread, [&](Activation activation) {
        Object* loader = activation.method->holder->loader->object();
        if (loader != nullptr && loader->type()->name != "jdk/internal/loader/ClassLoaders$PlatformClassLoader") {
            found = loader;
        }
        return found == nullptr;
    });
    return found;
}

const NativeClass controllerNatives{controllerName,
                                    {native<getProtectionDomain>("getProtectionDomain"),
                                     native<getStackContext>("getStackAccessControlContext"),
                                     native<getInheritedContext>("getInheritedAccessControlContext")}};
const NativeClass callNatives{callName, {native<privilegedCall>("ofThread")}};
const NativeClass managerNatives{"java/lang/SecurityManager", {native<getClassContext>("getClassContext")}};
const NativeClass vmNatives{"jdk/internal/misc/VM", {native<latestUserDefinedLoader>("latestUserDefinedLoader0")}};

} // namespace
} // namespace rebrew
