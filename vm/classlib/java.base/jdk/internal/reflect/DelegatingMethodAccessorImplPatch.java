package jdk.internal.reflect;

import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(DelegatingMethodAccessorImpl.class)
final class DelegatingMethodAccessorImplPatch {
    @Alias private MethodAccessorImpl delegate;

    /** Null when MethodAccessorGenerator has nothing better than the present one. */
    @Replace
    void setDelegate(MethodAccessorImpl better) {
        if (better != null) {
            delegate = better;
        }
    }
}
