package java.lang;

import rebrew.patch.Patch;

/** What the VM keeps in a Module object. */
@Patch(Module.class)
final class ModulePatch {
    private long vm$module;
}
