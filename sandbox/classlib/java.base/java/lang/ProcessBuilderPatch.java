package java.lang;

import java.util.List;
import rebrew.host.Denial;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(ProcessBuilder.class)
final class ProcessBuilderPatch {
    @Alias private List<String> command;

    @Replace
    @SuppressWarnings("removal")
    private Process start(ProcessBuilder.Redirect[] redirects) {
        String program = List.copyOf(command).get(0);
        SecurityManager manager = System.getSecurityManager();
        if (manager != null) {
            manager.checkExec(program);
        }
        throw Denial.ofProcess(program);
    }
}
