package java.lang;

import rebrew.patch.Patch;

@Patch(Class.class)
final class ClassSignersPatch {
    private transient Object[] vm$signers;
}
