package java.lang.invoke;

import rebrew.patch.Patch;

@Patch(MemberName.class)
final class MemberNamePatch {
    /** The VM's method or field, once this is resolved. The declaring class keeps it loaded. */
    private long vm$target;
}
