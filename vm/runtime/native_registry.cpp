#include "runtime/native_registry.h"

#include "classfile/descriptor.h"

namespace rebrew {
namespace {

using Registry = std::unordered_map<std::string_view, std::vector<NativeBinding>>;

Registry& registry() {
    [[clang::no_destroy]] static Registry classes;
    return classes;
}

std::string shapeOf(const Method& method) {
    std::string shape = method.isStatic() ? "" : "L";
    for (const std::string_view parameter : Parameters(method.descriptor)) {
        shape += descriptorOf(basicTypeOf(parameter[0]));
    }
    return shape + descriptorOf(basicTypeOf(returnDescriptor(method.descriptor)[0]));
}

bool doNothing(Thread& /*thread*/, Slot* /*slots*/) { return true; }

} // namespace

NativeClass::NativeClass(std::string_view className, std::initializer_list<NativeBinding> bindings) {
    registry()[className].append_range(bindings);
}

void bindNatives(Class& type) {
    const auto found = registry().find(type.name);
    for (Method& method : type.methods) {
        // These only prepare JNI's tables, and there is no JNI here.
        if (method.is(access::Native) && (method.name == "registerNatives" || method.name == "initIDs") &&
            method.descriptor.ends_with('V')) {
            method.native = doNothing;
        }
        if (found == registry().end()) {
            continue;
        }
        for (const NativeBinding& binding : found->second) {
            if (binding.name == method.name &&
                (binding.descriptor.empty() || binding.descriptor == method.descriptor) &&
                binding.shape == shapeOf(method)) {
                method.native = binding.function;
            }
        }
    }
}

} // namespace rebrew
