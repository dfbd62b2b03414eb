package rebrew.packer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.internal.org.objectweb.asm.tree.AnnotationNode;

/** The annotations of package rebrew.patch. */
enum Marks {
    PATCH("Patch"),
    ALIAS("Alias"),
    REPLACE("Replace");

    static final String PACKAGE = "rebrew/patch";

    private final String descriptor;

    Marks(String name) {
        descriptor = "L" + PACKAGE + "/" + name + ";";
    }

    boolean isIn(List<AnnotationNode> annotations) {
        return elements(annotations) != null;
    }

    /** The elements that were given, or null if this annotation is not among those. */
    Map<Object, Object> elements(List<AnnotationNode> annotations) {
        for (AnnotationNode annotation : annotations == null ? List.<AnnotationNode>of() : annotations) {
            if (annotation.desc.equals(descriptor)) {
                Map<Object, Object> elements = new HashMap<>();
                for (int index = 0; annotation.values != null && index < annotation.values.size(); index += 2) {
                    elements.put(annotation.values.get(index), annotation.values.get(index + 1));
                }
                return elements;
            }
        }
        return null;
    }
}
