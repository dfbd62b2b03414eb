// Fields, arrays, allocation, type tests and monitors.
#include "jit/builder.h"

namespace rebrew::jit {

using enum Wasm;

namespace {

// Eden always admits an array of this size.
constexpr u32 largestInlineArrayBytes = 128 << 10;

} // namespace

void Builder::translateObjectOperation(const Instruction& instruction) {
    const Origin& origin = code().origins[scope_->index];
    const auto field = [&]() -> Field& {
        return *static_cast<Field*>(scope_->method.holder->resolved[origin.constant]);
    };
    const auto yield = [&](Node* value) { write(instruction.a, value); };
    const auto [op, a, b, c] = std::tuple(instruction.op, instruction.a, instruction.b, instruction.c);
    switch (op == Op::Link ? origin.op : op) {
#define X(name, ...)                                                                                                   \
    case Op::GetField##name: return yield(loadField(nonNull(read(b)), field()));                                       \
    case Op::PutField##name: return storeField(nonNull(read(b)), field(), read(a));                                    \
    case Op::GetStatic##name: return yield(loadField(graph_.integer(0), field()));                                     \
    case Op::PutStatic##name: return storeField(graph_.integer(0), field(), read(a));                                  \
    case Op::Load##name: return yield(loadElement(read(b), read(c), BasicType::name));                                 \
    case Op::Store##name: return storeElement(read(b), read(c), BasicType::name, read(a));
        REBREW_PRIMITIVE_TYPES(X)
        X(Reference)
#undef X
    case Op::ArrayLength: return yield(lengthOf(nonNull(read(b))));
    case Op::LoadConstant: return yield(constantAt(instruction.address));
    case Op::LoadOwnClass: return yield(mirrorOf(scope_->method.holder));
    case Op::New: return yield(allocate(instruction.type.target));
    case Op::NewArray: return yield(allocate(instruction.type.target, read(b)));
    case Op::NewMultiArray: return yield(allocateMatrix(*instruction.call));
    case Op::CheckCast: return guard(testInstance(instruction, read(a)), true, Reason::Check);
    case Op::InstanceOf: return yield(testInstance(instruction, read(b)));
    case Op::MonitorEnter: return lock(NodeOp::Lock, read(a));
    case Op::MonitorExit: return lock(NodeOp::Unlock, read(a));
    case Op::InvokeObjectConstructor: return constructObject(read(instruction.call->arguments[0]));
    case Op::Loop: return;
    default: fatal("the compiler has met an operation that it does not know");
    }
}

Node* Builder::nonNull(Node* object) {
    guard(object, true, Reason::Check);
    return object;
}

Stamp Builder::declaredStamp(const Class* from, std::string_view descriptor) {
    const size_t dimensions = descriptor.find_first_not_of('[');
    const BasicType basicType = rebrew::basicTypeOf(descriptor[dimensions]);
    if (dimensions == 0 && basicType != BasicType::Reference) {
        return Stamp::of(basicType);
    }
    Class* type = vm.classOf(basicType);
    if (basicType == BasicType::Reference) {
        const std::string_view name = descriptor.substr(dimensions + 1, descriptor.size() - dimensions - 2);
        type = from->loader->find(name);
    }
    // The verifier lets any object pass for an interface.
    if (type == nullptr || type->isInterface()) {
        return {};
    }
    for (size_t dimension = 0; dimension < dimensions && type != nullptr; dimension++) {
        type = type->arrayClass;
    }
    return Stamp::instanceOf(type);
}

Node* Builder::load(Place place, BasicType type, Node* base, u32 offset, Stamp stamp) {
    Node* access = graph_.newNode(NodeOp::Load, kindOf(type), {base});
    access->place = place;
    access->element = type;
    access->bits = offset;
    access->stamp = stamp;
    return add(access);
}

Node* Builder::lengthOf(Node* array) { return add(graph_.newLength(array)); }

Node* Builder::loadField(Node* base, Field& field) {
    Node* access = graph_.newNode(NodeOp::Load, kindOf(field.type), {base});
    access->place = Place::Field;
    access->field = &field;
    access->element = field.type;
    access->bits = field.offset;
    access->stamp = declaredStamp(field.holder, field.descriptor);
    return add(access);
}

void Builder::storeField(Node* base, Field& field, Node* value) {
    Node* access = graph_.newNode(NodeOp::Store, Kind::Void, {base, value});
    access->place = Place::Field;
    access->field = &field;
    access->bits = field.offset;
    store(access, field.type);
}

void Builder::store(Node* access, BasicType type) {
    access->element = type;
    access->inputs.back() = narrow(access->inputs.back(), type);
    add(access);
    noteEffect(access->inputs[0]);
}

Node* Builder::loadElement(Node* array, Node* index, BasicType type) {
    guard(operation(I32LtU, index, lengthOf(nonNull(array))), true, Reason::Check);
    Node* access = graph_.newNode(NodeOp::Load, kindOf(type), {array, index});
    access->place = Place::Element;
    access->element = type;
    access->bits = ArrayBase::dataOffset;
    access->stamp = Stamp::of(type);
    const Class* arrayClass = simplifier_.stampOf(array).type;
    if (type == BasicType::Reference && arrayClass != nullptr && arrayClass->form == Shape::Form::ReferenceArray) {
        access->stamp = Stamp::instanceOf(arrayClass->component);
    }
    return add(access);
}

void Builder::storeElement(Node* array, Node* index, BasicType type, Node* value) {
    guard(operation(I32LtU, index, lengthOf(nonNull(array))), true, Reason::Check);
    if (type == BasicType::Reference) {
        guard(add(graph_.newNode(NodeOp::CanStore, Kind::Int, {array, value})), true, Reason::Check);
    } else if (const Stamp stamp = simplifier_.stampOf(value);
               type == BasicType::Byte && (stamp.low < 0 || stamp.high > 1)) {
        Node* isBoolean =
            operation(I32Eq, shapeOf(array), graph_.address(arrayClassOf(vm.classOf(BasicType::Boolean))));
        value = operation(I32And, value, select(isBoolean, graph_.integer(1), graph_.integer(-1)));
    }
    Node* access = graph_.newNode(NodeOp::Store, Kind::Void, {array, index, value});
    access->place = Place::Element;
    access->bits = ArrayBase::dataOffset;
    store(access, type);
}

Node* Builder::allocate(Class* type, Node* length) {
    bool needsHelper = false;
    if (length != nullptr) {
        const auto limit = static_cast<i32>(largestInlineArrayBytes >> type->elementShift);
        needsHelper = simplifier_.stampOf(length).low >= limit ||
                      (!length->isConstant() && recordOf(*graph_.compilation.method).hasFailed(Reason::SmallArray));
        if (needsHelper) {
            guard(operation(I32LtS, length, 0), false, Reason::Check);
        } else {
            guard(operation(I32LtU, length, limit), true, length->isConstant() ? Reason::Check : Reason::SmallArray);
        }
    }
    State* before = state();
    Node* object = graph_.newNode(NodeOp::Allocate, Kind::Reference, std::span(&length, length != nullptr ? 1 : 0));
    object->type = type;
    object->bits = needsHelper ? 1 : 0;
    object->state = before;
    object->reason = Reason::SlowPath;
    object->stamp = {.type = type, .exact = true, .nonZero = true};
    graph_.compilation.dependOn(type);
    return add(object);
}

// The helper knows only two dimensions, and more are too rare to matter.
Node* Builder::allocateMatrix(const CallSite& call) {
    if (call.argumentSlots == 1) {
        return allocate(call.type, read(call.arguments[0]));
    }
    Node* matrix = graph_.constant(Kind::Reference, 0);
    if (call.argumentSlots == 2) {
        matrix = callHelper(NodeOp::Helper, helperOf<helpers::newMatrix>(), Kind::Reference,
                            {{graph_.address(call.type), read(call.arguments[0]), read(call.arguments[1])}},
                            Stamp::instanceOf(call.type, true));
    }
    guard(matrix, true, Reason::SlowPath);
    return matrix;
}

// For a CheckCast, null passes.
Node* Builder::testInstance(const Instruction& instruction, Node* object) {
    const bool isCast = code().origins[scope_->index].op == Op::CheckCast;
    if (instruction.op == Op::Link) {
        guard(object, false, Reason::Profile);
        return graph_.integer(isCast ? 1 : 0);
    }
    Class* target = instruction.type.target;
    Class* seen = instruction.type.seen;
    const Stamp stamp = simplifier_.stampOf(object);
    const bool isDecided = stamp.exact || stamp.isZero() || (stamp.type != nullptr && stamp.type->isSubtypeOf(target));
    if (!isDecided && !scope_->isCautious) {
        const bool sawNull = (instruction.c & type_profile::SawNull) != 0;
        const bool sawOne = seen != nullptr && (instruction.c & ~type_profile::SawNull) == 0;
        if (sawOne && (stamp.type == nullptr || seen->isSubtypeOf(stamp.type))) {
            const i64 flags = type_test::Exact | (sawNull ? type_test::NullPasses : 0);
            guard(simplifier_.typeTest(object, seen, flags), true, Reason::Profile);
        } else if (!sawNull) {
            guard(object, true, Reason::Profile);
        }
    }
    return simplifier_.typeTest(object, target, isCast ? type_test::NullPasses : 0);
}

void Builder::lock(NodeOp op, Node* object) {
    Node* node = graph_.newNode(op, Kind::Void, {nonNull(object)});
    node->state = state();
    node->bits = recordOf(*graph_.compilation.method).hasFailed(Reason::ThinLock) ? 1 : 0;
    node->reason = node->bits != 0 ? Reason::SlowPath : Reason::ThinLock;
    add(node);
    noteEffect(object);
}

void Builder::constructObject(Node* object) {
    const Stamp stamp = simplifier_.stampOf(object);
    if (stamp.exact ? stamp.type->finalizable : recordOf(*graph_.compilation.method).hasFailed(Reason::NoFinalizer)) {
        callHelper(NodeOp::Helper, helperOf<helpers::registerIfFinalizable>(), Kind::Void, {{object}});
        noteEffect();
    } else if (!stamp.exact) {
        Node* isFinalizable = load(Place::Metadata, BasicType::Boolean, shapeOf(object), offsetof(Shape, finalizable));
        guard(isFinalizable, false, Reason::NoFinalizer);
    }
}

// Until its initialiser ends, only the thread that runs that may use a class.
void Builder::requireInitializer(Class* type) {
    if (type->isInitialized()) {
        return;
    }
    const auto word = [this](BasicType size, const void* address) {
        return load(Place::Unknown, size, graph_.address(address), 0);
    };
    Node* isOurs = operation(I32Eq, word(BasicType::Int, &type->initializer), word(BasicType::Int, &execution.thread));
    Node* isOver = operation(I32Eq, word(BasicType::Byte, &type->state), static_cast<i32>(Class::State::Initialized));
    guard(operation(I32Or, isOurs, isOver), true, Reason::SlowPath);
}

// The root belongs to the method that is being translated.
Node* Builder::constantAt(const void* root) {
    return graph_.objectConstant(
        {static_cast<const Ref<>*>(root)->get(), addressOf(root), scope_->method.holder->group});
}

Node* Builder::mirrorOf(Class* type) {
    Object* mirror = type->mirror();
    graph_.compilation.dependOn(type);
    return graph_.objectConstant({mirror, addressOf(type->mirrorRoot), type->group});
}

} // namespace rebrew::jit
