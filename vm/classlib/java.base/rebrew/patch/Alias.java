package rebrew.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Declares a member that the target has or inherits, so that the patch can use it. Its body is ignored. */
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Alias {}
