// Call sites that the VM links by itself. Each function gives a static method that does what the
// JDK's would, or null for a site that is unusual or wrong: the JDK then links it or reports the fault.
#pragma once

#include "runtime/invoke/signature.h"

namespace rebrew {

struct DynamicSite {
    Class* caller;
    std::string_view name;
    Signature signature;
    // The bootstrap method's static arguments, as constants of the caller.
    std::span<const u16> arguments;

    [[nodiscard]] bool hasArgument(size_t index, ConstantTag tag) const {
        return index < arguments.size() && caller->pool().tag(arguments[index]) == tag;
    }
    [[nodiscard]] std::string_view textOf(size_t index) const { return caller->pool().text(arguments[index]); }
};

// LambdaMetafactory.metafactory and altMetafactory.
Result<Method*> writeLambdaFactory(Thread& thread, const DynamicSite& site);
Result<Method*> writeExtendedLambdaFactory(Thread& thread, const DynamicSite& site);
// StringConcatFactory.makeConcatWithConstants.
Result<Method*> writeConcatenation(Thread& thread, const DynamicSite& site);
// ObjectMethods.bootstrap.
Result<Method*> writeRecordMethod(Thread& thread, const DynamicSite& site);

// A BiFunction that calls the method with a receiver and an array of arguments, and boxes the result.
Result<Class*> writeReflectiveCall(Thread& thread, Method& target, const Signature& signature);

// A call of one of VarHandle's access methods, which is quick for the handle that it met first. The
// method takes the handle, the site's arguments and then that first handle.
Result<Method*> writeVariableAccess(Thread& thread, Class* caller, Method& mode, const Signature& signature,
                                    Object* firstHandle);

} // namespace rebrew
