package java.lang;

import rebrew.patch.Patch;

@Patch(name = "java.lang.StackStreamFactory$AbstractStackWalker")
final class StackWalkPatch {
    private int vm$framesLeft;
}
