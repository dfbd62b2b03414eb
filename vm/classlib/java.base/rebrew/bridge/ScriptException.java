package rebrew.bridge;

/** What a function of JavaScript's threw. If Java lets it through, the caller gets the very same value. */
@SuppressWarnings("serial")
final class ScriptException extends RuntimeException implements Scripted {
    private final transient ScriptReference thrown;

    ScriptException(String message, ScriptReference thrown) {
        super(message);
        this.thrown = thrown;
    }

    @Override
    public ScriptReference scriptReference() {
        return thrown;
    }
}
