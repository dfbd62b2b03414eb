// What needs Java goes through java.lang.invoke.Linkage, which hands its answer or its failure back
// through natives. Several threads may work on one site, and the first answer stands.
#include "runtime/dynamic_linking.h"

#include <algorithm>

#include "runtime/allocation.h"
#include "runtime/boxing.h"
#include "runtime/exceptions.h"
#include "runtime/invoke/member_names.h"
#include "runtime/invoke/shortcuts.h"
#include "runtime/java_members.h"
#include "runtime/linking.h"
#include "runtime/resolution.h"

namespace rebrew {
namespace {

constexpr std::string_view linkage = "java/lang/invoke/Linkage";
constinit JavaMethod methodTypeDriver{linkage, "linkMethodType"};
constinit JavaMethod methodHandleDriver{linkage, "linkMethodHandle"};
constinit JavaMethod constantDriver{linkage, "linkConstant"};
constinit JavaMethod callSiteDriver{linkage, "linkCallSite"};
constinit JavaMethod polymorphicDriver{linkage, "linkPolymorphicCall"};

struct Shortcut {
    std::string_view className;
    std::string_view name;
    // What follows the three parameters that every bootstrap method has.
    std::string_view descriptorEnd;
    Result<Method*> (*write)(Thread& thread, const DynamicSite& site);
};

// No other loader than the JDK's can give a class for these names.
constexpr Shortcut shortcuts[] = {
    {"java/lang/invoke/LambdaMetafactory", "metafactory",
     "MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;)"
     "Ljava/lang/invoke/CallSite;",
     writeLambdaFactory},
    {"java/lang/invoke/LambdaMetafactory", "altMetafactory",
     "MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;", writeExtendedLambdaFactory},
    {"java/lang/invoke/StringConcatFactory", "makeConcatWithConstants",
     "MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;", writeConcatenation},
    {"java/lang/runtime/ObjectMethods", "bootstrap",
     "TypeDescriptor;Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/invoke/MethodHandle;)Ljava/lang/Object;",
     writeRecordMethod},
};

const Shortcut* shortcutFor(const ConstantPool& pool, const BootstrapMethod& bootstrap) {
    constexpr std::string_view descriptorStart =
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/";
    const MethodHandleReference handle = pool.methodHandle(bootstrap.methodHandleIndex);
    if (static_cast<ReferenceKind>(handle.kind) != ReferenceKind::InvokeStatic ||
        pool.tag(handle.memberIndex) != ConstantTag::Methodref) {
        return nullptr;
    }
    const MemberReference member = pool.member(handle.memberIndex);
    for (const Shortcut& shortcut : shortcuts) {
        if (member.name == shortcut.name && pool.text(member.classIndex) == shortcut.className &&
            member.descriptor == concat(descriptorStart, shortcut.descriptorEnd)) {
            return &shortcut;
        }
    }
    return nullptr;
}

template <class... Arguments>
Result<> callDriver(Thread& thread, Method* driver, Class* from, Arguments... arguments) {
    TRY(initialize(thread, driver->holder));
    return thread.upcall(driver, from->mirror(), arguments...);
}

// Linkage takes a method type as its result, followed by its parameters.
ObjectArray* mirrorsOf(Signature signature) {
    signature.parameters.insert(signature.parameters.begin(), signature.result);
    return allocateObjectArray(vm.classClass, signature.parameters, [](Class* type) { return type->mirror(); });
}

// A call site's key in Class::failures, and its name in Linkage, has its method's index plus one above
// its bytecode index. So it is never that of a constant.
constexpr u32 keyShift = 16;

jint keyOf(const Method& caller, const Instruction& instruction) {
    const auto method = static_cast<u32>(&caller - caller.holder->methods.data());
    const Origin& origin = caller.code->origins[caller.code->indexOf(&instruction)];
    return static_cast<jint>(((method + 1) << keyShift) | origin.bytecodeIndex);
}

// Any loadable constant, as an object.
Result<Object*> resolveArgument(Thread& thread, Class* from, u32 index) {
    const ConstantPool& pool = from->pool();
    switch (pool.tag(index)) {
    case ConstantTag::Integer: return box(thread, {BasicType::Int, pool.bits32(index)});
    case ConstantTag::Float: return box(thread, {BasicType::Float, pool.bits32(index)});
    case ConstantTag::Long: return box(thread, {BasicType::Long, pool.bits64(index)});
    case ConstantTag::Double: return box(thread, {BasicType::Double, pool.bits64(index)});
    case ConstantTag::Class: return TRY(resolveClass(thread, from, index))->mirror();
    case ConstantTag::String: return resolveString(from, index)->get();
    default: return TRY(resolveDynamicConstant(thread, from, index))->get();
    }
}

Result<ObjectArray*> resolveArguments(Thread& thread, Class* from, const BootstrapMethod& bootstrap) {
    std::vector<Object*> arguments;
    arguments.reserve(bootstrap.argumentIndexes.size());
    for (const u16 index : bootstrap.argumentIndexes) {
        arguments.push_back(TRY(resolveArgument(thread, from, index)));
    }
    return allocateObjectArray(vm.objectClass, arguments, [](Object* argument) { return argument; });
}

Result<> requestMethodType(Thread& thread, Class* from, u32 index) {
    const Signature signature = TRY(resolveSignature(thread, from, from->pool().text(index)));
    return callDriver(thread, methodTypeDriver, from, static_cast<jint>(index), mirrorsOf(signature));
}

Result<> requestMethodHandle(Thread& thread, Class* from, u32 index) {
    const HandleTarget target = TRY(resolveHandleTarget(thread, from, index));
    const MemberReference member = from->pool().member(from->pool().methodHandle(index).memberIndex);
    const Signature signature = target.field != nullptr
                                    ? Signature{.result = TRY(resolveDescriptor(thread, from, member.descriptor))}
                                    : TRY(resolveSignature(thread, from, member.descriptor));
    return callDriver(thread, methodHandleDriver, from, static_cast<jint>(index), static_cast<jint>(target.kind),
                      target.named->mirror(), internString(member.name), mirrorsOf(signature));
}

Result<> requestConstant(Thread& thread, Class* from, u32 index) {
    const DynamicReference constant = from->pool().dynamic(index);
    const BootstrapMethod& bootstrap = from->file->bootstrapMethods[constant.bootstrapIndex];
    Object* handle = TRY(resolveArgument(thread, from, bootstrap.methodHandleIndex));
    Class* type = TRY(resolveDescriptor(thread, from, constant.descriptor));
    ObjectArray* arguments = TRY(resolveArguments(thread, from, bootstrap));
    return callDriver(thread, constantDriver, from, static_cast<jint>(index), handle, internString(constant.name),
                      type->mirror(), arguments);
}

// Completes only when a shortcut has given the site its target.
Result<> requestCallSite(Thread& thread, Method& caller, Instruction& instruction, u32 constant) {
    Class* from = caller.holder;
    const DynamicReference site = from->pool().dynamic(constant);
    const BootstrapMethod& bootstrap = from->file->bootstrapMethods[site.bootstrapIndex];
    if (const Shortcut* shortcut = shortcutFor(from->pool(), bootstrap); shortcut != nullptr) {
        const Signature signature = TRY(resolveSignature(thread, from, site.descriptor));
        instruction.call->target =
            TRY(shortcut->write(thread, {from, site.name, signature, bootstrap.argumentIndexes}));
        if (instruction.call->target != nullptr) {
            return {};
        }
    }
    Object* handle = TRY(resolveArgument(thread, from, bootstrap.methodHandleIndex));
    const Signature signature = TRY(resolveSignature(thread, from, site.descriptor));
    ObjectArray* arguments = TRY(resolveArguments(thread, from, bootstrap));
    return callDriver(thread, callSiteDriver, from, keyOf(caller, instruction), handle, internString(site.name),
                      mirrorsOf(signature), arguments);
}

// The same for `invoke`, `invokeExact` and VarHandle's access methods.
Result<> requestPolymorphicCall(Thread& thread, Method& caller, Instruction& instruction, u32 constant,
                                Method& declaration) {
    Class* from = caller.holder;
    CallSite& call = *instruction.call;
    const Signature signature = TRY(resolveSignature(thread, from, from->pool().member(constant).descriptor));
    // A hidden frame may be a shortcut's own way to the JDK.
    if (declaration.holder->name == "java/lang/invoke/VarHandle" && !caller.hasHint(hint::Hidden)) {
        auto* handle = pointerAt<Object>(thread.top->slots()[call.arguments[0] / sizeof(Slot)]);
        call.target =
            handle != nullptr ? TRY(writeVariableAccess(thread, from, declaration, signature, handle)) : nullptr;
        if (call.target != nullptr) {
            call.appendix = from->group->newRoot(handle);
            return {};
        }
    }
    return callDriver(thread, polymorphicDriver, from, keyOf(caller, instruction), declaration.holder->mirror(),
                      internString(declaration.name), mirrorsOf(signature));
}

// The reference kind of a `linkTo` method.
std::optional<ReferenceKind> kindOfLinker(std::string_view name) {
    constexpr std::pair<std::string_view, ReferenceKind> linkers[] = {
        {"linkToVirtual", ReferenceKind::InvokeVirtual},
        {"linkToStatic", ReferenceKind::InvokeStatic},
        {"linkToSpecial", ReferenceKind::InvokeSpecial},
        {"linkToInterface", ReferenceKind::InvokeInterface},
    };
    for (const auto& [linker, kind] : linkers) {
        if (name == linker) {
            return kind;
        }
    }
    return std::nullopt;
}

} // namespace

Result<Op> linkInvokeDynamic(Thread& thread, Method& caller, Instruction& instruction, u32 constant) {
    const CallSite& call = *instruction.call;
    if (call.target == nullptr) {
        const auto key = static_cast<u32>(keyOf(caller, instruction));
        TRY(checkEarlierFailure(thread, caller.holder, key));
        if (!requestCallSite(thread, caller, instruction, constant).completed()) {
            return rememberFailure(thread, caller.holder, key);
        }
    }
    TRY(initialize(thread, call.target->holder));
    return call.appendix != nullptr ? Op::InvokeDynamic : Op::InvokeStatic;
}

Result<Op> linkPolymorphicCall(Thread& thread, Method& caller, Instruction& instruction, u32 constant,
                               Method& declaration) {
    CallSite& call = *instruction.call;
    if (declaration.name == "invokeBasic") {
        return Op::InvokeBasic;
    }
    if (const std::optional<ReferenceKind> kind = kindOfLinker(declaration.name)) {
        call.index = static_cast<u32>(*kind);
        return Op::InvokeMember;
    }
    if (call.target == nullptr) {
        TRY(requestPolymorphicCall(thread, caller, instruction, constant, declaration));
    }
    TRY(initialize(thread, call.target->holder));
    return Op::InvokeHandle;
}

Result<Ref<>*> resolveDynamicConstant(Thread& thread, Class* from, u32 index) {
    // Constants may be each other's arguments, in a circle too (JVMS 5.4.3.6).
    constexpr u32 deepestNesting = 200;
    static u32 nesting = 0;

    if (from->resolved[index] != nullptr) {
        return static_cast<Ref<>*>(from->resolved[index]);
    }
    TRY(checkEarlierFailure(thread, from, index));
    if (nesting == deepestNesting) {
        return thread.raise("java/lang/StackOverflowError");
    }
    const ConstantTag tag = from->pool().tag(index);
    const auto request = tag == ConstantTag::MethodType     ? requestMethodType
                         : tag == ConstantTag::MethodHandle ? requestMethodHandle
                                                            : requestConstant;
    nesting++;
    (void)request(thread, from, index);
    nesting--;
    return rememberFailure(thread, from, index);
}

CallSite& callSiteOfKey(Class* from, u32 key) {
    Code& code = *from->methods[(key >> keyShift) - 1].code;
    const auto origin = std::find_if(code.origins.begin(), code.origins.end(), [&](const Origin& candidate) {
        return candidate.bytecodeIndex == static_cast<u16>(key) && candidate.op >= Op::InvokeStatic &&
               candidate.op <= Op::InvokeMember;
    });
    return *code.instructions[origin - code.origins.begin()].call;
}

} // namespace rebrew
