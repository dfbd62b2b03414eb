package rebrew.bridge;

/** A Java object that stands for a value of JavaScript's, and becomes that value again when it goes back. */
public interface Scripted {
    ScriptReference scriptReference();
}
