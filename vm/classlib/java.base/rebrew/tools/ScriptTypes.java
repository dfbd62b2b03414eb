package rebrew.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.Type;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;

/** The TypeScript for a Java type, as rebrew.bridge converts it. Generic types are erased. */
final class ScriptTypes {
    /** Null for a class that cannot be found. */
    private final Function<String, ClassNode> classes;
    /** Null for a class that gets no declaration of its own. */
    private final Function<String, String> declaredNames;

    ScriptTypes(Function<String, ClassNode> classes, Function<String, String> declaredNames) {
        this.classes = classes;
        this.declaredNames = declaredNames;
    }

    /** Null unless JavaScript has a value for it. */
    private static String scalar(Type type) {
        return switch (type.getClassName().replace("java.lang.", "")) {
            case "void" -> "void";
            case "boolean", "Boolean" -> "boolean";
            case "char", "Character", "String" -> "string";
            case "long", "Long" -> "bigint";
            case "byte", "short", "int", "float", "double", "Byte", "Short", "Integer", "Float", "Double" -> "number";
            default -> null;
        };
    }

    private static String typedArray(Type type) {
        return switch (type.getDescriptor()) {
            case "[B" -> "Int8Array";
            case "[S" -> "Int16Array";
            case "[C" -> "Uint16Array";
            case "[I" -> "Int32Array";
            case "[J" -> "BigInt64Array";
            case "[F" -> "Float32Array";
            case "[D" -> "Float64Array";
            default -> null;
        };
    }

    static Type componentOf(Type array) {
        return Type.getType(array.getDescriptor().substring(1));
    }

    /** What comes from Java. Class files do not say what may be null, and neither does this. */
    String result(Type type) {
        if (type.getSort() == Type.ARRAY) {
            return typedArray(type) != null ? typedArray(type) : result(componentOf(type)) + "[]";
        }
        String name = scalar(type) != null ? scalar(type) : declaredNames.apply(type.getInternalName());
        return name != null ? name : "JavaObject";
    }

    /** What may go to Java. */
    String argument(Type type) {
        boolean isPrimitive = type.getSort() < Type.ARRAY;
        return forms(type) + (isPrimitive ? "" : " | null");
    }

    private String forms(Type type) {
        if (type.getSort() == Type.ARRAY) {
            String typed =
                    type.getDescriptor().equals("[B") ? "Int8Array | Uint8Array | ArrayBuffer" : typedArray(type);
            return (typed == null ? "" : typed + " | ") + "readonly (" + argument(componentOf(type)) + ")[]";
        }
        if (scalar(type) != null) {
            return scalar(type).replace("bigint", "bigint | number");
        }
        String declared = declaredNames.apply(type.getInternalName());
        MethodNode function = functionOf(type.getInternalName());
        if (function == null) {
            boolean isImplementable = declared != null && isInterface(classes.apply(type.getInternalName()));
            return declared == null   ? "JavaObject"
                    : isImplementable ? declared + " | Implementation<" + declared + ">"
                                      : declared;
        }
        List<String> parameters = new ArrayList<>();
        for (Type parameter : Type.getArgumentTypes(function.desc)) {
            parameters.add("value" + (parameters.size() + 1) + ": " + result(parameter));
        }
        return "((" + String.join(", ", parameters) + ") => unknown) | " + (declared == null ? "object" : declared);
    }

    static boolean isInterface(ClassNode node) {
        return node != null && (node.access & Opcodes.ACC_INTERFACE) != 0;
    }

    /** The one abstract method that an interface declares, or null. */
    private MethodNode functionOf(String name) {
        ClassNode node = classes.apply(name);
        if (!isInterface(node) || name.matches("java/lang/(Iterable|Comparable)")) {
            return null;
        }
        List<MethodNode> abstracts = new ArrayList<>(node.methods);
        abstracts.removeIf(method -> (method.access & Opcodes.ACC_ABSTRACT) == 0 || method.name.equals("equals"));
        return abstracts.size() == 1 ? abstracts.get(0) : null;
    }
}
