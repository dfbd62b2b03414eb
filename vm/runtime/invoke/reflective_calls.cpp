// A Method or Constructor that is called often gets a class that calls it, which the compiler can inline.
#include "runtime/invoke/class_writer.h"
#include "runtime/invoke/shortcuts.h"
#include "runtime/java_members.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

constinit JavaClass biFunction{"java/util/function/BiFunction"};

} // namespace

Result<Class*> writeReflectiveCall(Thread& thread, Method& target, const Signature& signature) {
    constexpr u32 receiver = 1;
    constexpr u32 arguments = 2;
    ClassWriter writer(target.holder, "Call");
    writer.addInterface(biFunction);
    writer.beginMethod(access::Public, "apply", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;",
                       signature.parameterSlots() + 4);
    if (target.isConstructor()) {
        writer.emit(Opcode::new_, writer.constantFor(target.holder));
        writer.emit(Opcode::dup);
    } else if (!target.isStatic()) {
        writer.load(receiver);
        writer.convert(vm.objectClass, target.holder);
    }
    jint index = 0;
    for (Class* parameter : signature.parameters) {
        writer.load(arguments);
        writer.convert(vm.objectClass, vm.objectArrayClass);
        writer.push(index++);
        writer.emit(Opcode::aaload);
        writer.convert(vm.objectClass, parameter);
    }
    writer.invoke(target);
    if (valueTypeOf(signature.result) != BasicType::Void) {
        writer.convert(signature.result, vm.objectClass);
    } else if (!target.isConstructor()) {
        writer.emit(Opcode::aconst_null);
    }
    writer.returnValue(vm.objectClass);
    const Method* apply = TRY(writer.define(thread));
    return apply != nullptr ? apply->holder : nullptr;
}

} // namespace rebrew
