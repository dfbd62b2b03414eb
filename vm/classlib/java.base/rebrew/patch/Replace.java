package rebrew.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Replaces the target's member of the same name and descriptor. A method keeps the original's visibility, checked
 * exceptions and annotations; whether it is native or synchronized comes from the patch.
 */
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Replace {
    /** The name of the method to replace, where it differs: {@code "<clinit>"} for the static initialiser. */
    String name() default "";

    /** Keeps the original method, private, under this name. Declare it with {@link Alias} to call it. */
    String keepAs() default "";
}
