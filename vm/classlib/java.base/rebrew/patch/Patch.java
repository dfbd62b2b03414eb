package rebrew.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a class whose members the packer merges into a JDK class of the same package. The patch class itself is
 * dropped, and every mention of it in our code comes to mean its target.
 *
 * <p>Members marked neither {@link Alias} nor {@link Replace} are added, as are the patch's interfaces. Its static
 * initialiser runs before the target's. Instance fields cannot have initialisers, since the target's constructors would
 * not run them.
 */
@Target(ElementType.TYPE)
public @interface Patch {
    Class<?> value() default Patch.class;

    /** The target's binary name, for a class that the patch cannot see. */
    String name() default "";
}
