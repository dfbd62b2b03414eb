package jdk.internal.module;

import java.lang.module.ModuleFinder;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(SystemModuleFinders.class)
final class SystemModuleFindersPatch {
    @Alias private static volatile ModuleFinder cachedSystemModuleFinder;

    /** The original first looks under java.home for the kind of image. */
    @Replace
    public static ModuleFinder ofSystem() {
        if (cachedSystemModuleFinder == null) {
            cachedSystemModuleFinder = SystemModuleFinders.of(SystemModulesMap.allSystemModules());
        }
        return cachedSystemModuleFinder;
    }
}
