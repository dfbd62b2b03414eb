package java.lang;

import rebrew.host.Descriptors;
import rebrew.host.SystemCalls;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(ProcessEnvironment.class)
final class ProcessEnvironmentPatch {
    /** The names and values, in turn, of the variables that the policy grants. */
    @Replace
    private static byte[][] environ() {
        return Descriptors.split(Descriptors.ask(SystemCalls.ENVIRONMENT)).toArray(new byte[0][]);
    }
}
