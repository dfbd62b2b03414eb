#include "jit/builder.h"
#include "runtime/fdlibm.h"
#include "runtime/fuel.h"
#include "runtime/java_members.h"
#include "runtime/monitors.h"
#include "runtime/string_loops.h"
#include "runtime/unsafe_offsets.h"

namespace rebrew::jit {

using enum Wasm;

namespace {

Class* classOf(const Node* mirror) {
    const bool isKnown = mirror->op == NodeOp::ObjectConstant && mirror->known->object->type() == vm.classClass;
    return isKnown ? Class::ofMirror(mirror->known->object) : nullptr;
}

bool hasInstance(Object* mirror, Object* object) { return isInstance(object, Class::ofMirror(mirror)); }
bool isAssignable(Object* mirror, Object* other) {
    return Class::ofMirror(other)->isSubtypeOf(Class::ofMirror(mirror));
}
template <auto test>
bool passes(Object* mirror) {
    return (Class::ofMirror(mirror)->*test)();
}
jint hashOrZero(Object* object) { return object != nullptr ? identityHash(object) : 0; }

template <auto loop>
struct Charged;

template <class... Parameters, string_loops::Outcome (*loop)(Parameters...)>
struct Charged<loop> {
    static jint call(Parameters... arguments) {
        const auto [value, work] = loop(arguments...);
        helpers::chargeBytes(work);
        return value;
    }
};

Field* fieldAt(Class* type, i64 offset, BasicType basicType) {
    for (; type != nullptr; type = type->super) {
        for (Field& field : type->fields) {
            if (!field.isStatic() && field.offset == offset && field.type == basicType) {
                return &field;
            }
        }
    }
    return nullptr;
}

bool burnsFuel(Method& method) {
    if (method.native != nullptr) {
        return method.name == "arraycopy" || method.name == "clone";
    }
    ensureDecoded(method);
    return std::ranges::contains(method.code->origins, Op::Charge, &Origin::op);
}

bool consume(std::string_view& text, std::string_view prefix) {
    const bool matches = text.starts_with(prefix);
    text.remove_prefix(matches ? prefix.size() : 0);
    return matches;
}

} // namespace

bool Intrinsics::translate(Builder& builder, Method& method, Builder::Arguments arguments, Paths& results) {
    static constexpr std::pair<std::string_view, bool (Intrinsics::*)()> classes[] = {
        {"java/lang/Math", &Intrinsics::math},
        {"java/lang/StrictMath", &Intrinsics::math},
        {"java/lang/Integer", &Intrinsics::bits},
        {"java/lang/Long", &Intrinsics::bits},
        {"java/lang/Float", &Intrinsics::bits},
        {"java/lang/Double", &Intrinsics::bits},
        {"java/lang/Object", &Intrinsics::object},
        {"java/lang/System", &Intrinsics::system},
        {"java/lang/StringCoding", &Intrinsics::stringLoop},
        {"java/lang/StringLatin1", &Intrinsics::stringLoop},
        {"java/lang/StringUTF16", &Intrinsics::stringLoop},
        {"java/lang/Class", &Intrinsics::mirror},
        {"java/lang/Thread", &Intrinsics::thread},
        {"java/lang/reflect/Array", &Intrinsics::reflectedArray},
        {"java/lang/ref/Reference", &Intrinsics::reference},
        {"java/lang/invoke/MethodHandleImpl", &Intrinsics::methodHandles},
        {"jdk/internal/util/Preconditions", &Intrinsics::preconditions},
        {"jdk/internal/reflect/Reflection", &Intrinsics::caller},
        {"jdk/internal/misc/Unsafe", &Intrinsics::unsafe},
    };
    for (const auto& [name, translator] : classes) {
        if (method.holder->name == name && !(fuelMeter.isOn() && burnsFuel(method))) {
            Intrinsics intrinsics(builder, method, arguments, results);
            const bool isTranslated = (intrinsics.*translator)();
            if (isTranslated) {
                builder.deliver(intrinsics.result_, results);
            }
            return isTranslated;
        }
    }
    return false;
}

bool Intrinsics::math() {
    struct Row {
        std::string_view name;
        Wasm forFloat;
        Wasm forDouble;
    };
    static constexpr Row rows[] = {
        {"abs", F32Abs, F64Abs},           {"min", F32Min, F64Min},        {"max", F32Max, F64Max},
        {"sqrt", Unreachable, F64Sqrt},    {"ceil", Unreachable, F64Ceil}, {"floor", Unreachable, F64Floor},
        {"rint", Unreachable, F64Nearest},
    };
    if (arguments_.empty()) {
        return false;
    }
    Node* first = arguments_[0];
    if (first->kind == Kind::Int || first->kind == Kind::Long) {
        const auto isLess = [&](Node* left, Node* right) {
            return builder_.operation(first->kind == Kind::Long ? I64LtS : I32LtS, left, right);
        };
        if (name_ == "abs") {
            Node* zero = graph_.constant(first->kind, 0);
            Node* negated = builder_.operation(first->kind == Kind::Long ? I64Sub : I32Sub, zero, first);
            return yield(builder_.select(isLess(first, zero), negated, first));
        }
        if (name_ == "min") {
            return yield(builder_.select(isLess(first, second()), first, second()));
        }
        return name_ == "max" && yield(builder_.select(isLess(second(), first), first, second()));
    }
    for (const Row& row : rows) {
        if (name_ == row.name) {
            return apply(first->kind == Kind::Float ? row.forFloat : row.forDouble);
        }
    }
#define X(method, function)                                                                                            \
    if (name_ == #method) {                                                                                            \
        return yield(builder_.callHelper(NodeOp::PureHelper, helperOf<function>(), Kind::Double, arguments_));         \
    }
    REBREW_FDLIBM(X)
#undef X
    return false;
}

bool Intrinsics::bits() {
    struct Row {
        std::string_view name;
        Wasm forNarrow;
        Wasm forWide;
    };
    static constexpr Row rows[] = {
        {"bitCount", I32Popcnt, I64Popcnt},
        {"numberOfLeadingZeros", I32Clz, I64Clz},
        {"numberOfTrailingZeros", I32Ctz, I64Ctz},
        {"rotateLeft", I32Rotl, I64Rotl},
        {"rotateRight", I32Rotr, I64Rotr},
        {"floatToRawIntBits", I32ReinterpretF32, Unreachable},
        {"intBitsToFloat", F32ReinterpretI32, Unreachable},
        {"doubleToRawLongBits", Unreachable, I64ReinterpretF64},
        {"longBitsToDouble", Unreachable, F64ReinterpretI64},
    };
    const Row* row = std::ranges::find(rows, name_, &Row::name);
    if (row == std::end(rows)) {
        return false;
    }
    if (slotsOf(arguments_[0]->kind) == 1) {
        return apply(row->forNarrow);
    }
    Node* distance = second() != nullptr ? builder_.operation(I64ExtendI32U, second()) : nullptr;
    Node* result = builder_.operation(row->forWide, arguments_[0], distance);
    return yield(method_.descriptor.ends_with('I') ? builder_.operation(I32WrapI64, result) : result);
}

bool Intrinsics::allocateBy(const Helper& helper, Builder::Arguments arguments, Stamp stamp) {
    stamp.nonZero = false;
    Node* object = builder_.callHelper(NodeOp::Helper, helper, Kind::Reference, arguments, stamp);
    builder_.guard(object, true, Reason::SlowPath);
    return yield(object);
}

// A new hash is the next of a sequence, which a metered run must draw from exactly as the interpreter does.
bool Intrinsics::hash() {
    const NodeOp op = fuelMeter.isOn() ? NodeOp::Helper : NodeOp::PureHelper;
    Node* value = builder_.callHelper(op, helperOf<hashOrZero>(), Kind::Int, arguments_);
    if (op == NodeOp::Helper) {
        builder_.noteEffect();
    }
    return yield(value);
}

bool Intrinsics::clone(const Stamp& original) {
    static constinit JavaClass cloneable{"java/lang/Cloneable"};
    if (original.type == nullptr || original.type->isInterface() || !original.type->isSubtypeOf(cloneable)) {
        return false;
    }
    allocateBy(helperOf<helpers::clone>(), arguments_, original);
    // A copy that an exit abandoned would still be finalized.
    if (original.exact ? original.type->finalizable : !original.type->isArray()) {
        builder_.noteEffect();
    }
    return true;
}

bool Intrinsics::object() {
    Node* self = arguments_[0];
    const Stamp stamp = builder_.simplifier_.stampOf(self);
    if (name_ == "hashCode") {
        return hash();
    }
    if (name_ == "clone") {
        return clone(stamp);
    }
    if (name_ != "getClass") {
        return false;
    }
    if (stamp.exact) {
        return yield(builder_.mirrorOf(stamp.type));
    }
    Node* root = builder_.load(Place::Metadata, BasicType::Int, builder_.shapeOf(self), offsetof(Class, mirrorRoot));
    builder_.guard(root, true, Reason::Profile);
    const Stamp mirror{.type = vm.classClass, .exact = true, .nonZero = true};
    return yield(builder_.load(Place::Unknown, BasicType::Reference, root, 0, mirror));
}

bool Intrinsics::system() {
    if (name_ == "identityHashCode") {
        return hash();
    }
    if (name_ != "arraycopy") {
        return false;
    }
    Node* copied = builder_.callHelper(NodeOp::Helper, helperOf<helpers::copyArray>(), Kind::Int, arguments_);
    builder_.guard(copied, true, Reason::Check);
    builder_.noteEffect(arguments_[2]);
    return true;
}

// Only the overloads that have a native are among the loops. Under fuel, that is what charges for them.
bool Intrinsics::stringLoop() {
    const Helper* helper = nullptr;
#define X(holderName, method, Returned, loop)                                                                          \
    if (method_.holder->name == (holderName) && name_ == (method)) {                                                   \
        helper = &helperOf<Charged<string_loops::loop>::call>();                                                       \
    }
    REBREW_STRING_LOOPS(X)
#undef X
    if (helper == nullptr || method_.native == nullptr || fuelMeter.isOn()) {
        return false;
    }
    Node* value = builder_.callHelper(NodeOp::Helper, *helper, Kind::Int, arguments_);
    builder_.guard(builder_.operation(I32Eq, value, graph_.integer(string_loops::outOfRange)), false, Reason::Check);
    builder_.noteEffect();
    return yield(method_.descriptor.ends_with('V') ? nullptr : value);
}

bool Intrinsics::answerIf(Node* condition, float probability, bool truth) {
    Node* answer = graph_.integer(truth ? 1 : 0);
    auto [holds, fails] = builder_.split(condition, probability);
    if (fails.block == nullptr) {
        builder_.follow(std::move(holds));
        return yield(answer);
    }
    if (holds.block != nullptr) {
        builder_.follow(std::move(holds));
        builder_.deliver(answer, results_);
    }
    builder_.follow(std::move(fails));
    return false;
}

bool Intrinsics::mirror() {
    // Reflection mostly asks about the very class that it has, and that answer needs no call.
    constexpr float sameClass = 0.7F;
    constexpr float nullObject = 0.05F;
    Class* type = arguments_.empty() ? nullptr : classOf(arguments_[0]);
    const auto answer = [this](bool truth) { return yield(graph_.integer(truth ? 1 : 0)); };
    const auto ask = [this](const Helper& helper) {
        return yield(builder_.callHelper(NodeOp::PureHelper, helper, Kind::Int, arguments_, Stamp::range(0, 1)));
    };
    if (name_ == "isInstance") {
        if (type != nullptr) {
            return yield(builder_.simplifier_.typeTest(second(), type, 0));
        }
        Node* own = builder_.operation(I32WrapI64,
                                       builder_.loadField(arguments_[0], *method_.holder->findField("vm$class", "J")));
        return answerIf(builder_.operation(I32Eq, second(), graph_.constant(Kind::Reference, 0)), nullObject, false) ||
               answerIf(builder_.operation(I32Eq, builder_.shapeOf(second()), own), sameClass, true) ||
               ask(helperOf<hasInstance>());
    }
    if (name_ == "isAssignableFrom") {
        const bool isKnown = type != nullptr && classOf(second()) != nullptr;
        builder_.nonNull(second());
        if (isKnown) {
            return answer(classOf(second())->isSubtypeOf(type));
        }
        return answerIf(builder_.operation(I32Eq, arguments_[0], second()), sameClass, true) ||
               ask(helperOf<isAssignable>());
    }
#define X(test)                                                                                                        \
    if (name_ == #test) {                                                                                              \
        return type != nullptr ? answer(type->test()) : ask(helperOf<passes<&Class::test>>());                         \
    }
    X(isArray)
    X(isInterface)
    X(isPrimitive)
#undef X
    if (type != nullptr && name_ == "cast") {
        builder_.guard(builder_.simplifier_.typeTest(second(), type, type_test::NullPasses), true, Reason::Check);
        return yield(second());
    }
    return type != nullptr && name_ == "getComponentType" && type->isArray() &&
           yield(builder_.mirrorOf(type->component));
}

bool Intrinsics::reflectedArray() {
    if (name_ != "newArray") {
        return false;
    }
    const Class* component = classOf(arguments_[0]);
    if (component != nullptr && component->arrayClass != nullptr) {
        return yield(builder_.allocate(component->arrayClass, second()));
    }
    return allocateBy(helperOf<helpers::newArrayOf>(), arguments_, {});
}

// Known where the caller-sensitive method has been inlined.
bool Intrinsics::caller() {
    const Builder::Scope* scope = builder_.scope_->caller;
    while (scope != nullptr && isCallPlumbing(scope->method)) {
        scope = scope->caller;
    }
    return name_ == "getCallerClass" && scope != nullptr && yield(builder_.mirrorOf(scope->method.holder));
}

bool Intrinsics::thread() {
    if (name_ != "currentThread") {
        return false;
    }
    Node* running = builder_.load(Place::Unknown, BasicType::Int, graph_.address(&execution.thread), 0);
    const Stamp stamp{.type = method_.holder, .nonZero = true};
    return yield(builder_.load(Place::Unknown, BasicType::Reference, running, offsetof(Thread, object), stamp));
}

bool Intrinsics::reference() {
    if (name_ != "refersTo0") {
        return false;
    }
    Node* referent =
        builder_.loadField(arguments_[0], *fieldAt(method_.holder, heap.referentOffset, BasicType::Reference));
    return yield(builder_.operation(I32Eq, referent, second()));
}

bool Intrinsics::methodHandles() {
    return name_ == "isCompileConstant" && yield(graph_.integer(arguments_[0]->op == NodeOp::ObjectConstant ? 1 : 0));
}

bool Intrinsics::preconditions() {
    if (name_ != "checkIndex" || arguments_[0]->kind != Kind::Int) {
        return false;
    }
    builder_.guard(builder_.operation(I32LtS, second(), 0), false, Reason::Check);
    builder_.guard(builder_.operation(I32LtU, arguments_[0], second()), true, Reason::Check);
    return yield(arguments_[0]);
}

bool Intrinsics::unsafe() {
    static constexpr std::pair<std::string_view, BasicType> types[] = {
#define X(name, ...) {#name, BasicType::name},
        REBREW_PRIMITIVE_TYPES(X) X(Reference)
#undef X
    };
    if (name_.ends_with("Fence")) {
        return true;
    }
    if (name_ == "allocateInstance") {
        Class* type = classOf(second());
        const bool isPlain = type != nullptr && type->file != nullptr && type->isInitialized() &&
                             !type->is(access::Abstract | access::Interface) && type != vm.classClass;
        return isPlain && yield(builder_.allocate(type));
    }
    if (!method_.descriptor.starts_with("(Ljava/lang/Object;J")) {
        return false;
    }
    for (const std::string_view verb :
         {"getAndAdd", "getAndSet", "get", "put", "compareAndSet", "compareAndExchange"}) {
        std::string_view rest = name_;
        if (!consume(rest, verb)) {
            continue;
        }
        for (const auto& [typeName, type] : types) {
            // The unaligned accesses with one more parameter take a byte order.
            const size_t parameters = verb == "get" ? 3 : 4;
            const bool isExact = kindOf(type) != Kind::Float && kindOf(type) != Kind::Double && shiftOf(type) >= 2;
            if (consume(rest, typeName)) {
                const bool isPlain = (verb == "get" || verb == "put") && arguments_.size() == parameters;
                return (isPlain ? type != BasicType::Boolean : isExact && verb.size() > 3) && unsafeAccess(verb, type);
            }
        }
    }
    return false;
}

// No other thread runs meanwhile, so every ordering is a plain access, and an update is a load and a store.
bool Intrinsics::unsafeAccess(std::string_view verb, BasicType type) {
    Node* base = arguments_[1];
    Node* offset = arguments_[2];
    const Stamp stamp = builder_.simplifier_.stampOf(base);
    Field* field = offset->isConstant() && stamp.nonZero ? fieldAt(stamp.type, offset->bits, type) : nullptr;
    Node* address = nullptr;
    if (field == nullptr) {
        const bool isArray = stamp.type != nullptr && stamp.type->isArray();
        Node* tag = builder_.operation(I64And, offset, graph_.constant(Kind::Long, isArray ? 0 : staticOffsetTag));
        Node* isRelative = isArray ? graph_.integer(1) : builder_.operation(I64Eq, tag, graph_.constant(Kind::Long, 0));
        Node* origin = builder_.select(isRelative, base, graph_.constant(Kind::Reference, 0));
        address = builder_.operation(I32Add, origin, builder_.operation(I32WrapI64, offset));
    }
    const auto write = [&](Node* value) {
        if (field != nullptr) {
            builder_.storeField(base, *field, value);
        } else {
            builder_.store(graph_.newNode(NodeOp::Store, Kind::Void, {address, value}), type);
            builder_.noteEffect();
        }
    };
    if (verb == "put") {
        write(arguments_[3]);
        return true;
    }
    Node* found = field != nullptr ? builder_.loadField(base, *field)
                                   : builder_.load(Place::Unknown, type, address, 0, Stamp::of(type));
    const bool isLong = type == BasicType::Long;
    if (verb.starts_with("compare")) {
        Node* isExpected = builder_.operation(isLong ? I64Eq : I32Eq, found, arguments_[3]);
        write(builder_.select(isExpected, arguments_[4], found));
        return yield(verb == "compareAndSet" ? isExpected : found);
    }
    if (verb != "get") {
        write(verb == "getAndSet" ? arguments_[3] : builder_.operation(isLong ? I64Add : I32Add, found, arguments_[3]));
    }
    return yield(found);
}

} // namespace rebrew::jit
