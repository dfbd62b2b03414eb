package jdk.internal.reflect;

import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(DelegatingConstructorAccessorImpl.class)
final class DelegatingConstructorAccessorImplPatch {
    @Alias private ConstructorAccessorImpl delegate;

    /** Null when MethodAccessorGenerator has nothing better than the present one. */
    @Replace
    void setDelegate(ConstructorAccessorImpl better) {
        if (better != null) {
            delegate = better;
        }
    }
}
